"""Fitted values and forecasts at given ARMA terms, for a batch."""

from functools import cached_property

import numpy as np

from ..tables.table import Array
from .fitting import standardise
from .likelihood import Profile
from .process import Arma


class ArimaPrediction:
    """`changes` are (steps, columns, batch) as for `maximise`, and `terms` (4, batch). Either batch may be 1."""

    def __init__(self, terms: Array, changes: Array, horizon: int) -> None:
        self.columns, self._centres, self.scales = standardise(changes)
        self._steps, self._horizon = len(changes), horizon
        self._arma = Arma(terms, self._steps + horizon)
        self.profile = Profile(self._arma, self.columns)
        self.weights = self.profile.weights()

    def errors(self) -> Array:
        """One-step errors (steps, batch), in the series' units."""
        return np.asarray((self.profile.errors * self.weights).sum(1) * self.scales[-1])

    def residuals(self) -> Array:
        """The one-step errors scaled to one variance: the first few rest on less history, and are larger."""
        return np.asarray(self.errors() / np.sqrt(self.profile.variances))

    def slopes(self) -> Array:
        """The predictors' coefficients (predictors, batch), in the data's units."""
        return np.asarray(-self.weights[1:-1] * self.scales[-1] / self.scales[:-1])

    def drift(self) -> Array:
        at_centres = self._centres[-1] - self.weights[0] * self.scales[-1]
        return np.asarray(at_centres - (self.slopes() * self._centres[:-1]).sum(0))

    def coefficient_variances(self) -> Array:
        """Of the drift and the slopes (1 + predictors, batch), given the terms, in units of the shocks'."""
        count = len(self.scales)
        rows = np.repeat(np.eye(count)[..., None], self.scales.shape[1], 2)
        rows[0, 1:] = -self._centres[:-1]
        rows[:, 1:] /= self.scales[:-1]
        return self.profile.leverage(rows)

    def shock_variance(self, freedom: int | Array) -> Array:
        return np.asarray(self.profile.squares / freedom * self.scales[-1] ** 2)

    def change(self, future: Array) -> Array:
        """The series' change from its last value (horizon, batch), if the predictors' changes are `future`."""
        standard = self._carried[:, -1].cumsum(0) - (self._news(future) * self.weights[:-1]).sum(1)
        return np.asarray(standard * self.scales[-1] + np.arange(1, self._horizon + 1)[:, None] * self._centres[-1])

    def spread(self, future: Array) -> Array:
        """The variance of `change` in units of the shocks': from future shocks, the drift and the slopes."""
        impulses = np.eye(self._horizon)[..., None]
        effects = self._arma.continued(np.zeros((self._steps, self._horizon, 1)), impulses).cumsum(0)
        noise = (effects**2 * self._arma.variances[self._steps :]).sum(1)
        return np.asarray(noise + self.profile.leverage(self._news(future)))

    @cached_property
    def _carried(self) -> Array:
        """Each column's future as the ARMA process would forecast it."""
        return self._arma.continued(self.columns, np.zeros((self._horizon, 1, 1)))

    def _news(self, future: Array) -> Array:
        """How far the regressors' levels go beyond that. `future` is (horizon, predictors, batch)."""
        ones = np.ones((self._horizon, 1, future.shape[2]))
        regressors = np.concatenate([ones, (future - self._centres[:-1]) / self.scales[:-1]], 1)
        return np.asarray((regressors - self._carried[:, :-1]).cumsum(0))
