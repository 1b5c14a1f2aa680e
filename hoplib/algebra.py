"""Number systems for weights, each given by its multiplication table."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from hoplib.inputs import Array, frozen, real, whole

LARGEST_MATRICES = 32


class Algebra:
    """How a weight acts on a value: L(w) = Σ_c w_c L_c.

    `table[a, b]` holds the components of the product of unit a and unit b.

    >>> complexes().actions[1]  # multiplying by i is a quarter turn
    array([[ 0., -1.],
           [ 1.,  0.]])
    """

    def __init__(
        self, table: ArrayLike, units: Sequence[str] | None = None, name: str = "own"
    ) -> None:
        products = real(table, "table")
        if products.ndim != 3 or len(set(products.shape)) != 1 or not products.size:
            raise ValueError(
                f"A multiplication table has shape (d, d, d), not {products.shape}: "
                "table[a, b] holds the d components of unit a times unit b."
            )
        self._hold(products.swapaxes(1, 2), units, name)

    @classmethod
    def _acting(cls, actions: Array, units: Sequence[str], name: str) -> Self:
        algebra = cls.__new__(cls)
        algebra._hold(actions, units, name)
        return algebra

    def _hold(self, actions: Array, units: Sequence[str] | None, name: str) -> None:
        self._actions = actions
        self.units = tuple(units or (f"e{c}" for c in range(len(actions))))
        self.name = name

    @property
    def actions(self) -> Array:
        """The matrices L_c, of shape (c, d, d)."""
        return frozen(self._actions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Algebra) and np.array_equal(
            self.actions, other.actions
        )

    def __hash__(self) -> int:
        return hash(self.actions.shape)

    def __repr__(self) -> str:
        return f"Algebra({self.name}: {', '.join(self.units)})"


def reals() -> Algebra:
    """The real numbers."""
    return Algebra([[[1]]], ["1"], "real")


def complexes() -> Algebra:
    """The complex numbers: i² = −1."""
    return Algebra([[[1, 0], [0, 1]], [[0, 1], [-1, 0]]], ["1", "i"], "complex")


def matrices(d: int) -> Algebra:
    """All d × d matrices. A weight's components are its entries, row by row."""
    d = whole(d, "The size of matrix weights", 1, LARGEST_MATRICES)
    units = [f"e{a}{b}" for a in range(d) for b in range(d)]
    return Algebra._acting(np.eye(d * d).reshape(-1, d, d), units, f"{d}×{d} matrices")
