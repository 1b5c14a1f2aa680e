"""Runs first in each kernel under test, so that a warning fails its cell."""

import warnings

from IPython import get_ipython

if __name__ == "__main__":  # only within cells: the kernel's own warnings are not ours
    events = get_ipython().events
    events.register("pre_run_cell", lambda _: warnings.simplefilter("error"))
    events.register("post_run_cell", lambda _: warnings.simplefilter("default"))
