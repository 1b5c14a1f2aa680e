"""The check of matrix weights, against the condition tried on every two values."""

import tracemalloc

import numpy as np
import pytest

import hoplib as hl


def accepted(there, back, neuron):
    zero = np.zeros_like(there)
    try:
        hl.Network([[zero, there], [back, zero]], neuron)
    except ValueError as error:
        assert "break the condition" in str(error)
        return False
    return True


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_definition(seed):
    """Sparse whole numbers give degenerate forms, and values that do not span."""
    rng = np.random.default_rng(seed)
    d = rng.integers(2, 5)
    form = rng.integers(-2, 3, (d, d)) * rng.integers(2, size=(d, d))
    form[0, -1] = 1
    values = np.unique([np.eye(d)[0], *rng.integers(-1, 1, (3, d))], axis=0)
    neuron = hl.Neuron(values, form)
    good = hl.solve_condition(neuron).random_weights(2, seed)
    assert accepted(good[0, 1], good[1, 0], neuron)
    for nudge in 1e-6 * np.eye(d * d).reshape(-1, d, d):
        unseen = not (values @ form @ nudge @ values.T).any()
        assert accepted(good[0, 1] + nudge, good[1, 0], neuron) == unseen
        assert accepted(good[0, 1], good[1, 0] + nudge, neuron) == unseen


def test_a_faint_direction_of_the_form_still_counts():
    neuron = hl.Neuron(np.eye(2), np.diag([1, 1e-9]))
    there, back = np.float32([np.diag([1, 1]), np.diag([1, -1])])
    assert accepted(there, there, neuron) and not accepted(there, back, neuron)


def test_large_matrices_take_little_more_than_their_own_room():
    neuron, rng = hl.potts(200), np.random.default_rng(0)
    there, patterns = rng.normal(size=(200, 200)), neuron.values[[[0, 1, 2], [3, 4, 5]]]
    tracemalloc.start()
    verdicts = accepted(there, there.T, neuron), accepted(there, there, neuron)
    held = hl.hebb(patterns, neuron).stable(patterns)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdicts == (True, False) and held.all()
    assert peak < 100 * there.nbytes
