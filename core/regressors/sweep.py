"""A least-squares fit that factors enter and leave one at a time, by the sweep operator."""

import numpy as np

from ..tables.table import Array


class Sweep:
    """`matrix` starts as the moments of the factors and y.

    Its last column then holds the slopes of the factors `inside`, the covariance of the others with the residual,
    and the residual variance. Among the factors inside it is minus the inverse of their covariance.
    """

    def __init__(self, moments: Array) -> None:
        self.matrix = moments.copy()
        self.inside = np.zeros(len(moments) - 1, bool)
        self._rounding = 1e-10 * moments.diagonal()[:-1] + 1e-20

    def can_enter(self) -> Array:
        """The factors that those inside do not already determine."""
        return ~self.inside & (self.matrix.diagonal()[:-1] > self._rounding)

    def toggle(self, factor: int) -> None:
        row, pivot = self.matrix[factor].copy(), self.matrix[factor, factor]
        self.matrix -= np.outer(row, row / pivot)
        self.matrix[factor] = self.matrix[:, factor] = row / abs(pivot)
        self.matrix[factor, factor] = -1 / pivot
        self.inside[factor] ^= True
