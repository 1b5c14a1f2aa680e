"""The mathematics behind a course on why Hopfield networks converge."""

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
