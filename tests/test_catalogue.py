"""Every named neuron: the energy falls on all states, and Hebb's rule recalls."""

import itertools

import numpy as np
import pytest
from plain import blocks, points

import hoplib as hl

pytestmark = pytest.mark.parametrize("name", hl.zoo())


def changes(net):
    """ΔE of every update that changes a state, by the definitions and by `net.step`."""
    neuron, n = net.neuron, len(net)
    places = np.array(list(itertools.product(range(len(neuron.values)), repeat=n)))
    w, v = blocks(net), points(neuron, neuron.values)
    # tables[i, j, a, b] is ⟨u_a, w_ij u_b⟩.
    tables = v @ neuron.form @ w @ v.T

    def energy(x):
        return -sum(tables[i, j, x[:, i], x[:, j]] for i, j in np.ndindex(n, n)) / 2

    found = []
    for k in range(n):
        step = net.step(neuron.values[places], k)
        after = neuron.places(step.state)
        delta = energy(after) - energy(places)
        assert np.allclose(step.delta_energy, delta)
        found.append(delta[after[:, k] != places[:, k]])
    return np.concatenate(found)


def size(neuron):
    return 2 if len(neuron.values) > 25 else 3


def test_each_change_lowers_the_energy_under_the_solved_constraint(name):
    for k in (3, 4) if name != "octonion_signs" else (3,):
        neuron = hl.zoo(k)[name]
        weights = hl.solve_condition(neuron).random_weights(size(neuron), seed=k)
        deltas = changes(hl.Network(weights, neuron))
        assert len(deltas)
        assert deltas.max() < 0


def test_the_energy_can_rise_outside_it(name):
    neuron = hl.zoo()[name]
    weights = hl.solve_condition(neuron).random_weights(2, seed=0)
    weights[1, 0] *= -2
    with pytest.raises(ValueError, match="break the condition"):
        hl.Network(weights, neuron)
    assert changes(hl.Network(weights, neuron, check=False)).max() > 0.01


def test_hebb_recalls_noisy_patterns_for_all_but_the_dual_neuron(name):
    neuron, rng = hl.zoo(8)[name], np.random.default_rng(0)
    places = rng.integers(len(neuron.values), size=(5, 200))
    noisy = places.copy()
    noisy[:, :20] = rng.integers(len(neuron.values), size=(5, 20))
    net = hl.hebb(neuron.values[places], neuron)
    hl.Network(net.weights, neuron)  # they meet the condition
    run = net.run(neuron.values[noisy])
    assert run.converged.all()
    right = (neuron.places(run.state) == places).mean()
    assert right < 0.9 if name == "dual" else right > 0.99
