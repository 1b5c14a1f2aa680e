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
# has next painted. It reports by itself: a question from Playwright would take time too.
STOPWATCH = """(box, selector) => {
    const shown = () => box.querySelector(selector), before = shown().outerHTML;
    let start;
    addEventListener("keydown", e => start = e.timeStamp, {once: true, capture: true});
    const watcher = new MutationObserver(async () => {
        const picture = shown();
        if (!picture) return;
        await picture.decode?.();
        picture.getBoundingClientRect();
        const ready = performance.now() - start;
        if (picture.outerHTML === before) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(
            () => console.debug("lap", ready, performance.now() - start)));
    });
    watcher.observe(box, {childList: true, subtree: true, attributeFilter: ["src"]});
}"""


def press(box, handle, selector):
    """Walk a slider to and fro. Returns each press's ms until ready and until painted."""
    page = box.page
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
        with page.expect_console_message(lambda m: m.text.startswith("lap ")) as lap:
            page.wait_for_timeout(random.uniform(60, 77))  # any phase of the display
            page.keyboard.down(key)
        page.keyboard.up(key)
        laps.append([float(ms) for ms in lap.value.text.split()[1:]])
    for _ in range(PRESSES):  # back, since one slider may set the range of another
        gap = float(opening) - float(handle.get_attribute("aria-valuenow"))
        if gap:
            page.keyboard.press("ArrowRight" if gap > 0 else "ArrowLeft")
            page.wait_for_timeout(40)
    return laps


def latencies(sliders):
    """For each (box, handle, selector), ms until ready, the same for 9 presses in 10, and
    ms until painted. The sliders take turns, since the machine's speed drifts."""
    laps = np.hstack([[press(*slider) for slider in sliders] for _ in range(ROUNDS)])
    ready, painted = np.median(laps, axis=1).T
    return np.stack([ready, np.quantile(laps[..., 0], 0.9, axis=1), painted], axis=1)


def kernel_megabytes():
    """The resident memory of the newest kernel, at its peak where Linux tells."""
    children = psutil.Process().children(recursive=True)
    kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
    kernel = max(kernels, key=psutil.Process.create_time)
    if not psutil.LINUX:
        return kernel.memory_info().rss / 1e6
    status = Path(f"/proc/{kernel.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def lesson_sliders(page, prefix):
    """The sliders of the open lesson, by name."""
    sliders = {}
    for number, box in enumerate(explorers(page), 1):
        for handle in handles(box):
            label = handle.locator("xpath=ancestor::*[label][1]/label").text_content()
            sliders[f"{prefix}.{number} {label}"] = box, handle, "svg[role=img]"
    assert sliders, f"Lesson {prefix} shows no slider."
    return sliders


def compare(only=""):
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline.ipynb")
        book = nbformat.read(LESSONS[0], 4)
        book.cells = [nbformat.v4.new_code_cell(code) for code in (INTERACT, LABEL)]
        nbformat.write(book, baseline)
        with jupyterlab([baseline, *LESSONS]) as url, chromium_page() as page:
            beside = page.context.browser.new_page(viewport=page.viewport_size)
            run_all(beside, url(baseline.name))
            plot, label = beside.locator(".jp-OutputArea-output .widget-vbox").all()
            peers = {
                "`interact` with matplotlib": (plot, handles(plot)[0], "img"),
                "A slider that sets a Label": (
                    label,
                    handles(label)[0],
                    "div.widget-label",
                ),
            }
            print("\nSliders, in ms from the key press, and the ratio to `interact`\n")
            print("| Slider | Ready | 9 in 10 ready | Painted |\n|:--|--:|--:|--:|")
            costs = []
            for lesson in (path for path in LESSONS if path.name.startswith(only)):
                seconds = run_all(page, url(lesson.name))
                sliders = peers | lesson_sliders(page, lesson.name[:2])
                times = latencies(sliders.values())
                for name, row, ratios in zip(
                    sliders, times, times[0] / times, strict=True
                ):
                    cells = map("{:.1f} ({:.1f}×)".format, row, ratios)
                    print(f"| {name} | {' | '.join(cells)} |", flush=True)
                costs.append(
                    f"| {lesson.stem} | {seconds:.1f} | {kernel_megabytes():.0f} |"
                )
    print("\nLessons\n\n| Lesson | Run All, s | Kernel, MB |\n|:--|--:|--:|")
    print("\n".join(costs))
