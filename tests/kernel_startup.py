"""Runs first in each kernel under test, so that a warning fails its cell."""

import warnings

if __name__ == "__main__":
    warnings.simplefilter("error")
