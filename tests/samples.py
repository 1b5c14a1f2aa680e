"""Networks of every kind and awkward size, such as a learner might hand an explorer."""

import numpy as np
from scipy import sparse

import hoplib as hl


def own_networks(most_neurons=100, most_states=np.inf):
    """Named networks within an explorer's limits."""
    rng = np.random.default_rng(0)

    def stored(neuron, n):
        return hl.hebb(
            neuron.values[rng.integers(len(neuron.values), size=(2, n))], neuron
        )

    w = rng.normal(size=(12, 12))
    rows = hl.Neuron(rng.normal(size=(5, 3)))
    networks = {
        "one neuron": hl.Network([[0]]),
        "no weights": hl.Network(np.zeros((3, 3))),
        "tiny weights": hl.Network(1e-9 * stored(hl.bipolar(), 4).weights),
        "huge weights": hl.Network(1234567.8 * stored(hl.bipolar(), 4).weights),
        "twelve": hl.Network(np.triu(w, 1) + np.triu(w, 1).T, thresholds=w[0]),
        "broken": hl.Network(w[:4, :4], check=False),
        "binary": stored(hl.binary(), 6),
        "three reals": stored(hl.Neuron([-1, 0.25, 2]), 4),
        "phasor": stored(hl.phasor(5), 4),
        "potts": stored(hl.potts(3), 5),
        "rows": stored(rows, 3),
        "sparse": hl.Network(sparse.csr_array(stored(hl.bipolar(), 6).weights)),
        "twenty": stored(hl.phasor(8), 20),
        "a hundred": stored(hl.bipolar(), 100),
    }
    return {
        name: net
        for name, net in networks.items()
        if len(net) <= most_neurons
        and len(net.neuron.values) ** len(net) <= most_states
    }
