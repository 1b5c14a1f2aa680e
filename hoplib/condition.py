"""The two things that the proof asks of the weights, and where they fail."""

import numpy as np
from scipy.linalg import orth

from hoplib.inputs import Array, first
from hoplib.neuron import Neuron
from hoplib.wiring import Layout, Wiring


def equations(neuron: Neuron, layout: Layout) -> Array:
    """⟨x, w_ik y⟩ = ⟨y, w_ki x⟩ for all x, y in V, as linear equations in the weights.

    Each row, times the components of w_ik followed by those of w_ki, must give 0. The
    rows are orthonormal. Both sides are linear in x and y, so a basis of V's span does.
    """
    basis = orth(neuron.points.T)
    units = layout.blocks(np.eye(layout.height * layout.width))
    sides = basis.T @ neuron.form @ units @ basis
    both = np.concatenate([sides, -sides.swapaxes(1, 2)]).reshape(2 * len(units), -1)
    # Rounding is judged against the form, since `both` may be nothing but rounding.
    directions, lengths, _ = np.linalg.svd(both, full_matrices=False)
    noise = 1e-11 * np.abs(neuron.form).max() * np.abs(units).max()
    return np.asarray(directions[:, lengths > noise].T)


def unbalanced_pair(wiring: Wiring, neuron: Neuron) -> tuple[int, int] | None:
    """A pair i ≤ k at which ⟨x, w_ik y⟩ = ⟨y, w_ki x⟩ fails, or None."""
    rows, sizes = equations(neuron, wiring.layout), wiring.sizes()
    # Rounding is judged by the two neurons' own weights, so that a huge weight
    # elsewhere hides nothing.
    slack = 8 * wiring.precision * sizes + 1e-15 * sizes.max()
    for i, k in wiring.pairs():
        both = np.hstack([wiring.components(i, k), wiring.components(k, i)])
        gaps = np.abs(rows @ both.T).max(axis=0, initial=0)
        broken = gaps > np.minimum(slack[i], slack[k])
        if broken.any():
            return int(i[broken.argmax()]), int(k[broken.argmax()])
    return None


def self_couplings(wiring: Wiring) -> Array:
    """The components of each w_kk, one row a neuron."""
    return wiring.components(np.arange(len(wiring)), np.arange(len(wiring)))


def negative_self_coupling(wiring: Wiring, neuron: Neuron) -> int | None:
    """A neuron k with ⟨δ, w_kk δ⟩ < 0 for a difference δ of two values, or None."""
    diagonal = self_couplings(wiring)
    if not diagonal.any():
        return None
    sizes = wiring.sizes() * neuron.reach(np.abs(neuron.points).max())
    for k in np.sort(np.unique(diagonal, axis=0, return_index=True)[1]):
        table = _table(neuron, wiring.layout.blocks(diagonal[k]))
        own = table.diagonal()
        if (own[:, None] + own - table - table.T).min() < -wiring.precision * sizes[k]:
            return int(k)
    return None


def objection(wiring: Wiring, neuron: Neuron) -> str | None:
    """Why the proof does not apply to these weights, in a sentence; None if it does."""
    if pair := unbalanced_pair(wiring, neuron):
        i, k = pair
        there, back = wiring.layout.blocks(
            wiring.components(np.array([i, k]), np.array([k, i]))
        )
        left, right = _table(neuron, there), _table(neuron, back).T
        a, b = first(np.abs(left - right) == np.abs(left - right).max())
        return (
            f"The weights break the condition ⟨x, w_ik y⟩ = ⟨y, w_ki x⟩ at the pair "
            f"({i}, {k}): with x = {neuron.values[a].round(3)} and "
            f"y = {neuron.values[b].round(3)}, weights[{i}, {k}] gives "
            f"{left[a, b]:.12g} and weights[{k}, {i}] gives {right[a, b]:.12g}."
        )
    if (k_self := negative_self_coupling(wiring, neuron)) is not None:
        return (
            f"The self-coupling weights[{k_self}, {k_self}] is negative: ⟨δ, w_kk δ⟩ < 0 "
            f"for a change δ of neuron {k_self}."
        )
    return None


def _table(neuron: Neuron, block: Array) -> Array:
    """⟨x, w y⟩ for each x and y in V."""
    return np.asarray(neuron.points @ neuron.form @ block @ neuron.points.T)
