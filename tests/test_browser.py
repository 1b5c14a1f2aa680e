"""Lesson 01 in real JupyterLab, worked by keyboard."""

import os

import pytest
from browser import (
    chromium_page,
    explorers,
    find_chromium,
    handles,
    jupyterlab,
    run_all,
)
from lessons import NOTEBOOKS
from playwright.sync_api import expect


def test_the_stepper_is_live_in_jupyterlab():
    if not find_chromium():
        if os.environ.get("HOPLIB_REQUIRE_BROWSER"):
            pytest.fail("Chromium is required, and was not found.")
        pytest.skip(
            "No Chromium: install it, or give its path in the variable CHROMIUM."
        )
    (path,) = (path for path in NOTEBOOKS if path.name.startswith("01"))
    expect.set_options(timeout=30_000)
    with jupyterlab([path]) as url, chromium_page() as page:
        run_all(page, url(path.name))
        expect(page.locator(".jp-OutputArea-output svg[role=img]")).to_have_count(3)
        expect(page.locator("[data-mime-type$=stderr], mjx-merror")).to_have_count(0)
        stepper = explorers(page)[0]
        neuron, step = handles(stepper)

        neuron.press("ArrowRight")
        expect(stepper).to_contain_text("ΔE = −14")
        stepper.locator(".widget-play button").first.press("Enter")
        expect(stepper).to_contain_text("The network at step 5")
        stepper.get_by_role("button", name="Reset").press("Enter")
        expect(stepper).to_contain_text("The network at step 0")
        stepper.get_by_role("button", name="Update").press("Enter")
        expect(stepper).to_contain_text("The network at step 1")
        expect(stepper).to_contain_text("E = −13, a fixed point")

        # A run that outgrows the step slider carries the slider along to its end.
        stepper.get_by_role("button", name="Reset").press("Enter")
        expect(stepper).to_contain_text("The network at step 0")
        for key in "End", "ArrowLeft":
            neuron.press(key)
        expect(stepper).to_contain_text("If neuron 3 updates")
        for name in "Update", "Run on":
            stepper.get_by_role("button", name=name).press("Enter")
        expect(stepper).to_contain_text("The network at step 6")
        expect(step).to_have_attribute("aria-valuenow", "6.0")
