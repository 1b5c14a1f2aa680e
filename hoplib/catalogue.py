"""The named neurons. Each is a choice of V, form and algebra, and nothing more."""

import numpy as np

from hoplib.inputs import Array, whole
from hoplib.neuron import Neuron
from hoplib.values import MOST_VALUES


def bipolar() -> Neuron:
    """Hopfield's neuron: V = (−1, 1)."""
    return Neuron([-1, 1])


def binary() -> Neuron:
    """The neuron of the Boltzmann machine: V = (0, 1)."""
    return Neuron([0, 1])


def phasor(k: int) -> Neuron:
    """The k complex roots of unity, exp(2πi·n/k) for n = 0 … k − 1.

    >>> phasor(4).values
    array([ 1.+0.j,  0.+1.j, -1.+0.j,  0.-1.j])
    """
    return Neuron(_circle(k) @ [1, 1j])


def potts(q: int) -> Neuron:
    """q labels with no order among them: the q one-hot rows."""
    return Neuron(np.eye(whole(q, "The number of values", 2, MOST_VALUES)))


def _circle(k: int) -> Array:
    """k evenly spaced points of the unit circle, exact where they lie on an axis."""
    angles = 2 * np.pi * np.arange(whole(k, "The number of values", 2, MOST_VALUES)) / k
    points = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.where(np.abs(points) < 1e-12, 0, points)


BIPOLAR = bipolar()
BINARY = binary()
