"""Maximum likelihood for many regressions of one length, at each of several orders."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from .descent import minimise
from .likelihood import deviance_and_slope
from .process import coefficients
from .starts import Order, StartGrid, free_terms

ORDERS: list[Order] = sorted(((p, q) for p in range(3) for q in range(3)), key=sum)
_STEPS_PER_TERM = 4
_CELLS = 4_000_000  # numbers held at once: bounds memory, and the wait for Cancel


@dataclass(frozen=True)
class SearchEffort:
    ticks: tuple[float, ...]
    starts: int
    tolerance: float


THOROUGH = SearchEffort((-1.35, -0.9, -0.45, 0, 0.45, 0.9, 1.35), 4, 1e-6)
QUICK = SearchEffort((-0.7, 0, 0.7), 1, 2e-2)


@dataclass(frozen=True)
class Maxima:
    """By order and fit. `terms` (4, orders, fits) are φ₁, φ₂, θ₁, θ₂."""

    terms: Array
    loglik: Array
    aic: Array


def orders_for(steps: int, regressors: int) -> list[Order]:
    """The orders that this many differences can carry beside the regressors, the drift being one of them."""
    return [order for order in ORDERS if sum(order) <= max(steps - regressors - 1, 0) // _STEPS_PER_TERM]


def standardise(changes: Array) -> tuple[Array, Array, Array]:
    """Columns for the likelihood, from `changes` (steps, columns, fits), with the centres and scales taken off.

    A first column of ones is added for the drift. A column that does not vary becomes zeros.
    """
    centres, spreads = changes.mean(0), changes.std(0)
    varies = spreads > 1e-9 * np.abs(centres)
    scales = np.where(varies, spreads, 1)
    columns = np.where(varies, (changes - centres) / scales, 0)
    return np.concatenate([np.ones_like(columns[:, :1]), columns], 1), centres, scales


def maximise(
    changes: Array, orders: Sequence[Order], effort: SearchEffort = THOROUGH, monitor: Monitor = SILENT
) -> Maxima:
    """Fit `changes` (steps, columns, fits): the first differences of the predictors, if any, then of the series."""
    columns, _, scales = standardise(changes)
    steps, count, fits = columns.shape
    lattice = StartGrid(effort.ticks, orders, steps)
    angles, deviances = np.zeros((4, len(orders), fits)), np.zeros((len(orders), fits))
    size = max(_CELLS // (count * max(steps * len(orders) * effort.starts * 4, lattice.angles.shape[1] * 2)), 1)
    for first in monitor.steps(range(0, fits, size)):
        part = slice(first, first + size)
        angles[..., part], deviances[:, part] = _climb(columns[..., part], orders, lattice, effort, monitor)
    loglik = -(deviances + steps * (1 + np.log(2 * np.pi / steps))) / 2 - steps * np.log(scales[-1])
    parameters = np.sum(orders, 1)[:, None] + columns[:, :-1].any(0).sum(0) + 1
    return Maxima(coefficients(angles), loglik, 2 * (parameters - loglik))


def _climb(
    columns: Array, orders: Sequence[Order], lattice: StartGrid, effort: SearchEffort, monitor: Monitor
) -> tuple[Array, Array]:
    starts, order, fit = lattice.peaks(columns, effort.starts)
    free = np.array([free_terms(each) for each in orders]).T[:, order]

    def objective(points: Array, live: Array) -> tuple[Array, Array]:
        # In pieces that stay in the processor's cache.
        pieces = np.array_split(np.arange(len(live)), len(live) // 1500 + 1)
        results = [
            deviance_and_slope(points[:, piece], free[:, live[piece]], columns.take(fit[live[piece]], 2))
            for piece in pieces
        ]
        return np.concatenate([value for value, _ in results]), np.hstack([slope for _, slope in results])

    angles, deviances = minimise(objective, starts, 2 * len(columns), effort.tolerance, monitor)
    group = order * columns.shape[2] + fit
    ranked = np.lexsort((deviances, group))
    best = ranked[np.unique(group[ranked], return_index=True)[1]].reshape(len(orders), -1)
    return angles[:, best], deviances[best]
