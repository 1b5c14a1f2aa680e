"""Key press to new picture, for every slider of every lesson, in real JupyterLab."""

import random
import tempfile
from pathlib import Path

import nbformat
import numpy as np
import psutil
from browser import chromium_page, explorers, handles, jupyterlab, run_all

PRESSES, ROUNDS = 15, 3
LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))

INTERACT = """
import ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np
rng = np.random.default_rng(0)
w, energies = rng.normal(size=(8, 8)), -rng.random(8).cumsum()

@widgets.interact(step=(0, 7))
def show(step=0):
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(9, 3))
    left.imshow(w)
    middle.bar(range(8), w[step])
    right.plot(energies)
    right.axvline(step)
    plt.show()
"""
LABEL = """
slider, label = widgets.IntSlider(max=7), widgets.Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([slider, label])
"""

# From the key event until the new picture is decoded and laid out, and until the browser
# has next painted.
STOPWATCH = """(box, selector) => {
    const shown = () => box.querySelector(selector), before = shown().outerHTML;
    window.lap = new Promise(resolve => {
        let start;
        addEventListener("keydown", e => start = e.timeStamp, {once: true, capture: true});
        const watcher = new MutationObserver(async () => {
            const picture = shown();
            if (!picture || picture.outerHTML === before) return;
            watcher.disconnect();
            await picture.decode?.();
            picture.getBoundingClientRect();
            const ready = performance.now() - start;
            requestAnimationFrame(() => setTimeout(
                () => resolve([ready, performance.now() - start])));
        });
        watcher.observe(box, {childList: true, subtree: true, attributeFilter: ["src"]});
        setTimeout(() => resolve(null), 5000);
    });
}"""


def press(page, box, handle, selector):
    """Walk a slider to and fro. Returns each press's ms until ready and until painted."""
    box.scroll_into_view_if_needed()
    handle.focus()
    page.wait_for_timeout(500)  # JupyterLab renders the cells that came into view
    laps, key, opening = [], "ArrowRight", handle.get_attribute("aria-valuenow")
    for _ in range(PRESSES):
        now = float(handle.get_attribute("aria-valuenow"))
        for end, back in ("max", "ArrowLeft"), ("min", "ArrowRight"):
            key = (
                back if now == float(handle.get_attribute(f"aria-value{end}")) else key
            )
        box.evaluate(STOPWATCH, selector)
        page.keyboard.press(key)
        laps.append(page.evaluate("lap"))
        assert laps[-1], "The picture did not change."
        page.wait_for_timeout(random.uniform(60, 77))  # at any phase of the display
    for _ in range(PRESSES):  # back, since one slider may set the range of another
        gap = float(opening) - float(handle.get_attribute("aria-valuenow"))
        if gap:
            page.keyboard.press("ArrowRight" if gap > 0 else "ArrowLeft")
            page.wait_for_timeout(40)
    return laps


def latencies(page, sliders):
    """Median times of each (box, handle, selector), taken in rounds to spread the noise."""
    rounds = [[press(page, *slider) for slider in sliders] for _ in range(ROUNDS)]
    return np.median(rounds, axis=(0, 2))


def kernel_megabytes():
    """The resident memory of the newest kernel, at its peak where Linux tells."""
    children = psutil.Process().children(recursive=True)
    kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
    kernel = max(kernels, key=psutil.Process.create_time)
    if not psutil.LINUX:
        return kernel.memory_info().rss / 1e6
    status = Path(f"/proc/{kernel.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def compare(only=""):
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline.ipynb")
        book = nbformat.read(LESSONS[0], 4)
        book.cells = [nbformat.v4.new_code_cell(code) for code in (INTERACT, LABEL)]
        nbformat.write(book, baseline)
        with jupyterlab([baseline, *LESSONS]) as url, chromium_page() as page:
            run_all(page, url(baseline.name))
            boxes = page.locator(".jp-OutputArea-output .widget-vbox").all()
            pairs = zip(boxes, ("img", "div.widget-label"), strict=True)
            peer, floor = latencies(page, [(b, handles(b)[0], s) for b, s in pairs])
            print("\nSliders, in ms from the key press\n")
            print("| Slider | Ready | Ratio | Painted | Ratio |\n|:--|--:|--:|--:|--:|")

            def show(name, times):
                cells = (
                    f"{t:.1f} | {p / t:.1f}×" for t, p in zip(times, peer, strict=True)
                )
                print(f"| {name} | {' | '.join(cells)} |", flush=True)

            show("`interact` with matplotlib", peer)
            show("A slider that sets a Label", floor)
            costs = []
            for lesson in (path for path in LESSONS if path.name.startswith(only)):
                seconds = run_all(page, url(lesson.name))
                sliders = {}
                for number, box in enumerate(explorers(page), 1):
                    for handle in handles(box):
                        label = handle.locator("xpath=ancestor::*[label][1]/label")
                        name = f"{lesson.name[:2]}.{number} {label.text_content()}"
                        sliders[name] = box, handle, "svg[role=img]"
                assert sliders, f"{lesson.name} shows no slider."
                for row in zip(sliders, latencies(page, sliders.values()), strict=True):
                    show(*row)
                costs.append(
                    f"| {lesson.stem} | {seconds:.1f} | {kernel_megabytes():.0f} |"
                )
    print("\nLessons\n\n| Lesson | Run All, s | Kernel, MB |\n|:--|--:|--:|")
    print("\n".join(costs))
