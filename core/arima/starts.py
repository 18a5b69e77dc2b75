"""Where to start climbing: the likelihood has several peaks, so it is first scanned on a lattice of ARMA terms."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ..tables.table import Array
from .likelihood import deviance, eliminate
from .process import Arma, coefficients

Order = tuple[int, int]


def free_terms(order: Order) -> Array:
    return np.array([order[0] > 0, order[0] > 1, order[1] > 0, order[1] > 1])


class StartGrid:
    """Every combination of `ticks`, an odd number of angles with 0 in the middle. It holds the lower orders too."""

    def __init__(self, ticks: Sequence[float], orders: Sequence[Order], steps: int) -> None:
        axes = [ticks if used else [0.0] for used in np.any([free_terms(order) for order in orders], 0)]
        self._orders, self._shape = orders, tuple(map(len, axes))
        self.angles = np.array(list(product(*axes))).T
        self._arma = Arma(coefficients(self.angles), steps)

    def peaks(self, columns: Array, most: int) -> tuple[Array, Array, Array]:
        """Up to `most` peaks for each order and fit: their angles (4, peaks), and the numbers of the order and fit."""
        scan = self._scan(columns).reshape(-1, *self._shape)
        places = np.arange(self.angles.shape[1]).reshape(self._shape)
        found = []
        for number, order in enumerate(self._orders):
            face = [
                slice(None) if free else slice(size // 2, size // 2 + 1)
                for free, size in zip(free_terms(order), self._shape, strict=True)
            ]
            lows = _local_minima(scan[(slice(None), *face)]).reshape(len(scan), -1)
            best = np.argsort(lows, axis=1, kind="stable")[:, :most]
            fit, rank = np.nonzero(np.isfinite(np.take_along_axis(lows, best, 1)))
            found.append([places[tuple(face)].ravel()[best[fit, rank]], np.full(len(fit), number), fit])
        place, order_number, fit = np.concatenate(found, axis=1)
        return self.angles[:, place], order_number, fit

    def _scan(self, columns: Array) -> Array:
        """Deviances (fits, lattice). A column that several fits share is filtered once, and so is each product."""
        steps, count, fits = columns.shape
        distinct, code = np.unique(columns.reshape(steps, -1), axis=1, return_inverse=True)
        code = code.reshape(count, fits)
        white = self._arma.errors(distinct[..., None])
        white /= np.sqrt(self._arma.variances)[:, None]
        upper, size = np.triu_indices(count), distinct.shape[1]
        pairs, pair = np.unique(code[upper[0]] * size + code[upper[1]], return_inverse=True)
        products = np.zeros((len(pairs), white.shape[2]))
        left, right = np.divmod(pairs, size)
        for row in white:
            products += row[left] * row[right]
        gram = np.zeros((count, count, fits, white.shape[2]))
        gram[upper] = products[pair.reshape(-1, fits)]
        return deviance(eliminate(gram)[-1, -1], self._arma.variances)


def _local_minima(values: Array) -> Array:
    """Infinity in place of each value that has a lower neighbour along any axis but the first."""
    lows = values.copy()
    for axis in range(1, values.ndim):
        rise, marked = np.diff(np.moveaxis(values, axis, 0), axis=0), np.moveaxis(lows, axis, 0)
        marked[1:][rise > 0] = np.inf
        marked[:-1][rise < 0] = np.inf
    return lows
