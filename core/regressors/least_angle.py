"""LARS, the lasso and the elastic net, read off their exact piecewise-linear paths."""

from collections.abc import Sequence

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .family import LinearFamily, Setting, column, combinations
from .sample import Sample
from .sweep import Sweep


def knots(moments: Array, monitor: Monitor, lowest: float = 0) -> tuple[Array, Array]:
    """The falling penalties at which a factor enters or leaves, down to `lowest`, and the slopes at each.

    At penalty λ, every factor in the fit has covariance ±λ with the residual. One leaves when its slope reaches
    zero.
    """
    fit, signs = Sweep(moments), np.zeros(len(moments) - 1)
    penalties, slopes = [], []
    penalty = np.inf
    for _ in range(20 * len(moments)):  # far more than a path takes, unless exact ties make it circle
        monitor.check()
        # Slopes inside and covariances outside are both at_zero + λ · rate.
        at_zero, rate = fit.matrix[-1, :-1], signs @ fit.matrix[:-1, :-1]
        closing = 1 - np.sign(at_zero) * rate
        events = np.divide(abs(at_zero), closing, out=np.zeros_like(rate), where=fit.can_enter() & (closing > 1e-10))
        np.divide(-at_zero, rate, out=events, where=(at_zero * signs < 0) & (rate * signs > 0))
        factor = int(events.argmax())
        penalty = max(min(events[factor], penalty), lowest)
        penalties.append(penalty)
        slopes.append(np.where(fit.inside, at_zero + penalty * rate, 0))
        if penalty <= lowest:
            break
        slopes[-1][factor] = 0
        signs[factor] = 0 if fit.inside[factor] else np.sign(at_zero[factor])
        fit.toggle(factor)
    return np.array(penalties), np.array(slopes)


def lasso_slopes(moments: Array, wanted: Array, monitor: Monitor) -> Array:
    penalties, slopes = knots(moments, monitor, lowest=wanted.min())
    return np.column_stack([np.interp(-wanted, -penalties, factor) for factor in slopes.T])


def _penalties(sample: Sample, count: int) -> Array:
    """From the penalty that leaves no factor in the fit down to a ten-thousandth of it."""
    return abs(sample.moments[-1, :-1]).max() * np.logspace(0, -4, count)


class LeastAngle(LinearFamily):
    """LARS with the lasso modification, stopped after `max_iter` steps."""

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(max_iter=range(1, max(len(knots(sample.moments, self.monitor)[0]), 2)))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        _, slopes = knots(sample.moments, self.monitor)
        return sample.with_intercepts(slopes.take(column(grid, "max_iter"), axis=0, mode="clip"))


class Lasso(LinearFamily):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(alpha=_penalties(sample, 33))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        return sample.with_intercepts(lasso_slopes(sample.moments, column(grid, "alpha"), self.monitor))


class ElasticNet(LinearFamily):
    """Minimises mean(r²) / 2 + l1 · Σ|w| + l2 · Σw² / 2: for each l2, a lasso with l2 added to the variances."""

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(l2=(1e-1, 1e-2, 1e-3, 1e-4), l1=_penalties(sample, 13))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        l1, l2 = column(grid, "l1"), column(grid, "l2")
        slopes = np.empty((len(grid), sample.x.shape[1]))
        for ridge in np.unique(l2):
            moments = sample.moments + ridge * np.eye(len(sample.moments))
            slopes[l2 == ridge] = lasso_slopes(moments, l1[l2 == ridge], self.monitor)
        return sample.with_intercepts(slopes)
