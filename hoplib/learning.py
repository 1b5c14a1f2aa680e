"""Rules that turn patterns into weights."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import orth

from hoplib.catalogue import BIPOLAR
from hoplib.condition import unbalanced_pair
from hoplib.inputs import Array, limit_weights
from hoplib.network import Network
from hoplib.neuron import Neuron, read_patterns
from hoplib.wiring import Layout, Wiring


def hebb(patterns: ArrayLike, neuron: Neuron = BIPOLAR) -> Network:
    """Store `patterns`, one a row, by Hebb's rule.

    With m the mean of V, component c of w_ij is Σ ⟨x_i − m, L_c (x_j − m)⟩ over the
    patterns; w_ii = 0 and θ_i = Σ_j w_ij m. That is Σ x_i x_j for ±1 neurons and
    Σ x_i x̄_j for phasors. It is not divided by N.

    >>> hebb([[1, -1, 1]]).weights
    array([[ 0., -1.,  1.],
           [-1.,  0., -1.],
           [ 1., -1.,  0.]])
    """
    places = read_patterns(neuron, patterns)
    layout = Layout.of(neuron)
    limit_weights(places.shape[1] ** 2 * layout.height * layout.width)
    if not _hebb_converges(neuron):
        raise ValueError(
            f"Hebb's rule does not suit {neuron}: with this form its weights break the "
            "condition ⟨x, w_ik y⟩ = ⟨y, w_ki x⟩. Choose another form, or give weights "
            "of your own to hl.Network."
        )
    points = centred(neuron).take(places.T, axis=0)
    return network_from(correlations(points, neuron, layout), neuron, layout)


def mean_value(neuron: Neuron) -> Array:
    """m, the mean of V, as coordinates. Rounding error counts as 0."""
    mean = neuron.points.mean(axis=0)
    return np.where(np.abs(mean) < 1e-14 * np.abs(neuron.points).max(), 0, mean)


def centred(neuron: Neuron) -> Array:
    """u − m for each u in V, as coordinates."""
    return neuron.points - mean_value(neuron)


def correlations(points: Array, neuron: Neuron, layout: Layout) -> Array:
    """Σ ⟨x_i, L_c x_j⟩ over P patterns given as `points` (N, P, d), laid out as weights."""
    n, count, _ = points.shape
    left = points.reshape(n * count, -1).dot(neuron.form)
    left = left.reshape(n, count, layout.height, -1).swapaxes(1, 2)
    right = layout.offer(points).swapaxes(1, 2)
    matrix = left.reshape(n * layout.height, -1) @ right.reshape(n * layout.width, -1).T
    if not all(np.array_equal(np.rint(side), side) for side in (left, right)):
        drop_rounding(matrix)
    return np.asarray(matrix)


def drop_rounding(matrix: Array) -> None:
    """Make 0 of sums that cancelled, or a neuron with no real input would obey noise."""
    noise = 1e-13 * max(matrix.max(), -matrix.min())
    matrix[(matrix < noise) & (matrix > -noise)] = 0


def network_from(matrix: Array, neuron: Neuron, layout: Layout) -> Network:
    """Take over a rule's `matrix`: clear its diagonal, and centre the fields on m."""
    wiring, mean = Wiring(matrix, layout), mean_value(neuron)
    n = len(wiring)
    matrix.reshape(n, layout.height, n, layout.width)[range(n), :, range(n)] = 0
    theta = np.zeros((n, neuron.dimension))
    if mean.any():
        theta = wiring.fields(np.tile(mean, (n, 1, 1)))[:, 0]
    return Network._trusting(wiring, neuron, theta)


@lru_cache(maxsize=16)
def _hebb_converges(neuron: Neuron) -> bool:
    """Whether Hebb's weights meet the condition, whatever the patterns.

    The breach is bilinear in the two neurons' values, so if there is one, two points in
    general position within the span of V − m show it.
    """
    layout, basis = Layout.of(neuron), orth(centred(neuron).T)
    points = np.random.default_rng(0).normal(size=(2, 1, basis.shape[1])) @ basis.T
    wiring = Wiring(correlations(points, neuron, layout), layout)
    return unbalanced_pair(wiring, neuron) is None
