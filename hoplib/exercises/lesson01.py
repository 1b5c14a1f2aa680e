"""Checkers for lesson 01, Why the energy falls."""

from collections.abc import Callable, Iterator

import numpy as np

from hoplib.exercises.cases import small_networks
from hoplib.exercises.checker import Case, Exercise, Question
from hoplib.inputs import Array
from hoplib.network import Network

by_hand = Question(
    (6, 5, -10),
    why="The energy falls by twice the size of the field.",
    nudge="Give three numbers. Write out x_i w_ij x_j for each of the three pairs first.",
    mistakes={
        "Your E counts each pair twice: is the ½ missing?": (12, 5, -10),
        "Your E and ΔE count each pair twice: is the ½ missing?": (12, 5, -20),
        "Check the sign of E: (1.4) begins with a minus.": (-6, 5, -10),
        "You halved a sum that already took each pair once.": (3, 5, -10),
        "ΔE has two terms, −x_k′S_k and x_kS_k, and each is negative.": (6, 5, -5),
        "ΔE is the energy after, less the energy before.": (6, 5, 10),
        "That is the new energy. ΔE is the change.": (6, 5, -4),
    },
)


def _turns() -> Iterator[Case]:
    return (
        {"w": w, "x": x, "k": k} for w, x in small_networks(4) for k in range(len(x))
    )


def _delta(w: Array, x: Array, k: int) -> float:
    return float(Network(w).step(x, k).delta_energy)


delta_energy = Exercise(
    _delta,
    _turns,
    {
        "That is ΔE for a forced flip. A neuron that agrees with its field stays.": (
            lambda w, x, k: 2 * x[k] * (w[k] @ x)
        ),
        "−2|S_k| holds only if the neuron changes. Otherwise ΔE = 0.": (
            lambda w, x, k: -2 * abs(w[k] @ x)
        ),
        "You have half of it: both row k and column k change.": lambda w, x, k: (
            _delta(w, x, k) / 2
        ),
        "You have twice ΔE: is the ½ of the energy missing?": lambda w, x, k: (
            _delta(w, x, k) * 2
        ),
        "The sign is reversed: ΔE is after, less before.": lambda w, x, k: (
            -_delta(w, x, k)
        ),
    },
)


def _sweeper(sweeps: int, tie: int | None) -> Callable[[Array, Array], Array]:
    def settle(w: Array, x: Array) -> Array:
        for k in list(range(len(x))) * sweeps:
            x[k] = np.sign(w[k] @ x) or (x[k] if tie is None else tie)
        return x

    return settle


_TIE = "Look at the tie: a neuron whose field is 0 must keep its value."
_AGAIN = "One sweep is not always enough: go on until no neuron can change."

settle = Exercise(
    lambda w, x: Network(w).run(x).state.astype(int),
    lambda: ({"w": w, "x": x} for w, x in small_networks()),
    {
        "Both mistakes are still there. Follow this case by hand.": _sweeper(1, 1),
        _AGAIN: _sweeper(1, None),
        _TIE: _sweeper(12, 1),
        f"np.sign(0) is 0, which is no value of a neuron. {_TIE}": _sweeper(12, 0),
    },
)

most_changes = Question(
    4950,
    why="With small whole weights, the bound grows only like N².",
    nudge="Divide the most that E can fall in all by the least that one change gives.",
    mistakes={
        "Each change lowers E by 2|S_k|, and each pair counts once in E.": 9900,
        "E can fall all the way from +B to −B.": 2475,
        "A neuron does not pair with itself.": 5000,
    },
)
