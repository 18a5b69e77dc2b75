"""A batch of ARMA(2, 2) processes with shocks of variance 1. Lower orders have zeros for coefficients.

Time is the first axis of every series here, and the batch the last, so that each step of a recursion is one
operation on the whole batch.
"""

import numpy as np

from ..tables.table import Array

# The likelihood has no limit at an AR unit root. It has one at an MA unit root, and often its maximum.
AR_LIMIT = 0.9995


def coefficients(angles: Array) -> Array:
    """(φ₁, φ₂, θ₁, θ₂) from four angles whose sines are partial autocorrelations.

    Any angles give a stationary, invertible process, so the search needs no bounds.
    """
    ar1, ar2 = AR_LIMIT * np.sin(angles[:2])
    ma1, ma2 = np.sin(angles[2:])
    return np.stack([ar1 * (1 - ar2), ar2, ma1 * (1 + ma2), ma2])


class Arma:
    """(1 - φ₁B - φ₂B²) y = (1 + θ₁B + θ₂B²) ε over `length` steps, for `terms` of shape (4, *batch).

    From the third step on, the left side is a moving average, so its covariance matrix has five diagonals. Its LDL'
    factors give the exact one-step errors and their `variances`, as a Kalman filter would (Ansley's transformation).
    """

    def __init__(self, terms: Array, length: int) -> None:
        ar1, ar2, ma1, ma2 = terms
        self._ar1, self._ar2 = ar1, ar2
        moving0, moving1 = 1 + ma1**2 + ma2**2, ma1 * (1 + ma2)
        # Autocovariances of the AR part alone, then of the whole process.
        rho = ar1 / (1 - ar2)
        pure0 = 1 / ((1 - rho**2) * (1 - ar2**2))
        pure1 = rho * pure0
        pure2 = ar1 * pure1 + ar2 * pure0
        pure3 = ar1 * pure2 + ar2 * pure1
        whole0 = moving0 * pure0 + 2 * (moving1 * pure1 + ma2 * pure2)
        whole1 = moving0 * pure1 + moving1 * (pure0 + pure2) + ma2 * (pure1 + pure3)

        variances, lag1, lag2 = np.zeros((3, max(length, 2), *ar1.shape))
        variances[0], lag1[1] = whole0, whole1 / whole0
        variances[1] = whole0 - lag1[1] * whole1
        for step in range(2, length):
            shared = (moving1 + ma2 * ar1 if step == 2 else moving1) - ma2 * lag1[step - 1]
            np.divide(shared, variances[step - 1], out=lag1[step])
            np.divide(ma2, variances[step - 2], out=lag2[step])
            np.subtract(moving0, lag1[step] * shared + lag2[step] * ma2, out=variances[step])
        self.variances, self._lag1, self._lag2 = variances[:length], lag1, lag2

    def errors(self, series: Array) -> Array:
        """One-step errors of `series` (steps, ..., *batch), whose last axes may be 1."""
        errors = np.empty((len(series), *np.broadcast_shapes(series.shape[1:], self._ar1.shape)))
        errors[0] = series[0]
        errors[1:2] = series[1:2] - self._lag1[1] * errors[0]
        for step in range(2, len(series)):
            np.subtract(series[step], self._expected(step, series, errors), out=errors[step])
        return errors

    def continued(self, series: Array, shocks: Array) -> Array:
        """The steps that follow `series` (at least two long) if the next one-step errors are `shocks`."""
        past = self.errors(series)
        future = np.broadcast_to(shocks, (len(shocks), *past.shape[1:]))
        errors = np.concatenate([past, future])
        values = np.concatenate([np.broadcast_to(series, past.shape), future])
        for step in range(len(series), len(values)):
            values[step] += self._expected(step, values, errors)
        return values[len(series) :]

    def _expected(self, step: int, series: Array, errors: Array) -> Array:
        expected: Array = self._lag1[step] * errors[step - 1]
        expected += self._lag2[step] * errors[step - 2]
        expected += self._ar1 * series[step - 1]
        expected += self._ar2 * series[step - 2]
        return expected
