"""Training a restricted Boltzmann machine, beside scikit-learn."""

from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM
from timing import heading, race, row

import hoplib as hl

RATES = 0.02, 0.05, 0.1, 0.15, 0.2


def compare(seed=0):
    digits = (load_digits().data > 8).astype(float)

    def fit(rate):
        peer = BernoulliRBM(
            64, learning_rate=rate, batch_size=10, n_iter=20, random_state=seed
        )
        return peer.fit(digits)

    def quality(rn):
        return hl.pseudo_likelihood(rn, digits).mean()

    rate = max(RATES, key=lambda rate: quality(hl.from_sklearn(fit(rate))))
    ours, theirs, a, b = race(lambda: hl.train_rbm(digits, 64, seed), lambda: fit(rate))
    a, b = quality(a), quality(hl.from_sklearn(b))
    assert a >= b
    heading("Training")
    peer, answers = f"BernoulliRBM, rate {rate}", f"pseudo-likelihood {a:.1f}, {b:.1f}"
    row("Digits, 64 hidden neurons", peer, ours, theirs, 2, answers)
