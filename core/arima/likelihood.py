"""The exact likelihood with the regression and the variance profiled out, which leaves four ARMA terms.

`columns` are (steps, columns, batch): the regressors, then the series. A regressor of zeros is padding.
The deviance is -2 log-likelihood, less a constant that depends on the number of steps alone.
"""

import numpy as np

from ..tables.table import Array
from .process import Arma, coefficients

# Columns are scaled to about 1, so this much of a sum of squares is rounding.
NEGLIGIBLE = 1e-12
_NUDGE = 1e-6


def eliminate(gram: Array) -> Array:
    """Gaussian elimination, in place, of the upper triangle of (columns, columns, *batch) cross-products.

    The diagonal then holds each column's residual sum of squares on the columns before it.
    """
    for pivot in range(len(gram) - 1):
        gram[pivot, pivot] = np.where(gram[pivot, pivot] > NEGLIGIBLE, gram[pivot, pivot], np.inf)
        for row in range(pivot + 1, len(gram)):
            gram[row, row:] -= gram[pivot, row] / gram[pivot, pivot] * gram[pivot, row:]
    return gram


class Profile:
    """Generalised least squares at given ARMA terms."""

    def __init__(self, arma: Arma, columns: Array) -> None:
        steps, count = columns.shape[:2]
        self.variances = arma.variances[:steps]
        self.errors = arma.errors(columns)
        weighted = self.errors / self.variances[:, None]
        gram = np.zeros((count, *self.errors.shape[1:]))
        for row in range(count):
            np.einsum("t...,tc...->c...", weighted[:, row], self.errors[:, row:], out=gram[row, row:])
        self._triangle = eliminate(gram)
        self.squares = np.maximum(gram[-1, -1], 0)
        self.deviance = deviance(self.squares, self.variances)

    def weights(self) -> Array:
        """Of each column in the regression's residual: minus the coefficients, then 1."""
        weights = np.ones(self._triangle.shape[1:])
        for row in reversed(range(len(weights) - 1)):
            weights[row] = -(self._triangle[row, row + 1 :] * weights[row + 1 :]).sum(0) / self._triangle[row, row]
        return weights

    def leverage(self, rows: Array) -> Array:
        """x'(X'Σ⁻¹X)⁻¹x for `rows` (rows, regressors, batch): the variance of x'β in units of the shocks'."""
        rows, total = rows.copy(), np.zeros(rows[:, 0].shape)
        for pivot in range(rows.shape[1]):
            scaled = rows[:, pivot] / self._triangle[pivot, pivot]
            total += scaled * rows[:, pivot]
            rows[:, pivot + 1 :] -= scaled[:, None] * self._triangle[pivot, pivot + 1 : -1]
        return total

    def log_information(self) -> Array:
        """log |X'Σ⁻¹X|, by which the restricted likelihood differs."""
        pivots = np.diagonal(self._triangle)[..., :-1]
        return np.asarray(np.log(np.where(np.isfinite(pivots), pivots, 1)).sum(-1))


def deviance(squares: Array, variances: Array) -> Array:
    # The variances fall toward 1, so their product stays in range, and one logarithm serves.
    return np.asarray(len(variances) * np.log(np.maximum(squares, 0) + NEGLIGIBLE) + np.log(variances.prod(0)))


def series_deviance(terms: Array, series: Array) -> Array:
    """Of a series with no regressors."""
    arma = Arma(terms, len(series))
    errors = arma.errors(series)
    return deviance(np.einsum("t...,t...->...", errors, errors / arma.variances), arma.variances)


def deviance_and_slope(angles: Array, free: Array, columns: Array) -> tuple[Array, Array]:
    """The deviance at `angles` (4, batch), and its gradient in the `free` ones.

    At the best regression coefficients their own change adds nothing to the gradient, so only the residual series is
    filtered again at nudged angles.
    """
    profile = Profile(Arma(coefficients(angles), len(columns)), columns)
    weights = profile.weights()
    errors = np.einsum("tcb,cb->tb", profile.errors, weights)
    value = deviance(np.einsum("tb,tb->b", errors, errors / profile.variances), profile.variances)
    term, fit = np.nonzero(free)
    nudged = angles.take(fit, 1)
    nudged[term, np.arange(len(fit))] += _NUDGE
    residuals = np.einsum("tcb,cb->tb", columns, weights).take(fit, 1)
    slope = np.zeros(angles.shape)
    slope[term, fit] = (series_deviance(coefficients(nudged), residuals) - value[fit]) / _NUDGE
    return value, slope
