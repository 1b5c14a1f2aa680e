"""The mathematics written as plainly as possible, sharing no code with hoplib."""

import numpy as np


def points(neuron, x):
    """A state as rows of real coordinates."""
    x = np.asarray(x)
    if np.iscomplexobj(neuron.values):
        return np.stack([x.real, x.imag], axis=-1)
    return x.astype(float) if neuron.values.ndim == 2 else x[..., None].astype(float)


def blocks(net):
    """The weights as (N, N, d, d) matrices."""
    w = net.weights
    w = w.toarray() if hasattr(w, "toarray") else w
    if np.iscomplexobj(w):
        return np.array([[w.real, -w.imag], [w.imag, w.real]]).transpose(2, 3, 0, 1)
    if w.ndim == 2:
        return w[:, :, None, None] * np.eye(net.neuron.dimension)
    return (
        w if w.ndim == 4 else np.einsum("ijc,cab->ijab", w, net.neuron.algebra.actions)
    )


class Plain:
    """One neuron at a time, by the definitions."""

    def __init__(self, net):
        self.neuron, self.w, self.g = net.neuron, blocks(net), net.neuron.form
        self.theta = points(net.neuron, net.thresholds)
        self.v = points(net.neuron, net.neuron.values)

    def field(self, x, k):
        return np.einsum("jab,jb->a", self.w[k], points(self.neuron, x))

    def energy(self, x):
        p = points(self.neuron, x)
        pairs = np.einsum("ia,ab,ijbc,jc->", p, self.g, self.w, p)
        return -pairs / 2 + np.einsum("ia,ab,ib->", p, self.g, self.theta)

    def choice(self, x, k):
        pull = self.g @ (self.field(x, k) - self.theta[k])
        scores = self.v @ pull
        if points(self.neuron, x)[k] @ pull >= scores.max() - 1e-9:
            return x[k]
        return self.neuron.values[np.flatnonzero(scores >= scores.max() - 1e-9)[0]]

    def step(self, x, k):
        new = np.array(x, self.neuron.values.dtype)
        new[k] = self.choice(x, k)
        return new

    def stable(self, x):
        return all(np.array_equal(self.choice(x, k), x[k]) for k in range(len(x)))

    def run(self, x, next_order, max_sweeps=1000):
        for sweeps in range(1, max_sweeps + 1):
            before = x
            for k in next_order():
                x = self.step(x, k)
            if np.array_equal(before, x):
                return x, sweeps
        return x, max_sweeps
