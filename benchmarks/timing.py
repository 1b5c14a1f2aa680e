"""Time two calls side by side, and print a row of the table."""

import statistics
import time


def race(ours, theirs, seconds=1.5):
    """The median time of each call, taken in turns after one warm-up, and their results."""
    results, times, start = (ours(), theirs()), ([], []), time.perf_counter()
    while len(times[0]) < 3 or time.perf_counter() - start < seconds:
        for call, taken in zip((ours, theirs), times, strict=True):
            before = time.perf_counter()
            call()
            taken.append(time.perf_counter() - before)
    return (*map(statistics.median, times), *results)


def heading(title):
    print(
        f"\n{title}\n\n| Job | Peer | hoplib, ms | Peer, ms | Ratio | Target | Answers |"
    )
    print("|:--|:--|--:|--:|--:|--:|:--|")


def row(job, peer, ours, theirs, target, answers):
    goal = f"{target}×{' missed' * (theirs < target * ours)}" if target else ""
    times = (f"{1000 * t:.3g}" if t < 1 else f"{1000 * t:,.0f}" for t in (ours, theirs))
    cells = job, peer, *times, f"{theirs / ours:.1f}×", goal, answers
    print("|", " | ".join(cells), "|", flush=True)
