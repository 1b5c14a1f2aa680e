"""The mathematics behind a course on why Hopfield networks converge."""

import importlib
import re
from pathlib import Path
from typing import Any

from hoplib import algebra
from hoplib.algebra import Algebra
from hoplib.catalogue import binary, bipolar, phasor, potts
from hoplib.learning import hebb
from hoplib.network import Network
from hoplib.neuron import Neuron
from hoplib.restricted import RestrictedNetwork
from hoplib.states import all_states

__all__ = [
    "Algebra",
    "Network",
    "Neuron",
    "RestrictedNetwork",
    "algebra",
    "all_states",
    "binary",
    "bipolar",
    "hebb",
    "phasor",
    "potts",
]


def __getattr__(name: str) -> Any:
    for file in Path(__file__).parent.glob("*.py"):
        if re.search(rf"^(class|def) {name}\(", file.read_text("utf-8"), re.M):
            return getattr(importlib.import_module(f"{__name__}.{file.stem}"), name)
    raise AttributeError(name)
