"""Support vector regression. Each kernel matrix is computed once for all the values of C."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from sklearn.svm import SVR

from ..tables.table import Array
from ..text import tr
from .distances import row_runs, snapped, squared_distances
from .family import Family, Line, Predictor, Setting, combinations
from .sample import Sample

# The solver's time grows faster than the square of the zones.
MOST_ZONES = 1500


@dataclass(frozen=True)
class RadialSum:
    centres: Array
    weights: Array
    gamma: float
    intercept: float

    def __call__(self, x: Array) -> Array:
        sums = np.empty(len(x))
        for rows in row_runs(len(x), len(self.centres)):
            kernel = np.exp(-self.gamma * squared_distances(snapped(x[rows]), self.centres))
            sums[rows] = (kernel * self.weights).sum(axis=1)
        return sums + self.intercept


class SupportVectors(Family):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        """C and epsilon go by the spread of the densities, and gamma by that of the factors."""
        spread, variance = float(sample.y.std()), sample.x.var(axis=0).sum()
        costs, gammas = spread * np.array([0.1, 1, 10, 100]), np.array([0.01, 0.05, 0.25, 1]) / variance
        linear = combinations(kernel=["linear"], C=costs[:3] / max(variance, 1), epsilon=[spread / 10])
        return linear + combinations(kernel=["rbf"], gamma=gammas, C=costs, epsilon=[spread / 10])

    def predict_grid(self, sample: Sample, grid: Sequence[Setting], x: Array) -> Array:
        return np.array([predict(x) for predict in self._fits(sample, grid)])

    def fit(self, sample: Sample, setting: Setting) -> Predictor:
        return next(self._fits(sample, [setting]))

    def notes(self, sample: Sample, chosen: Setting) -> list[str]:
        note = tr("Each fit of SVR learnt from a random {most} of the {count} zones.")
        return [note.format(most=MOST_ZONES, count=len(sample.y))] if len(sample.y) > MOST_ZONES else []

    def _fits(self, sample: Sample, grid: Sequence[Setting]) -> Iterator[Predictor]:
        sample = sample.at_most(MOST_ZONES, self.seed)
        x, y = snapped(sample.x), sample.y
        squares = squared_distances(x, x)
        for gamma, settings in groupby(grid, lambda setting: setting.get("gamma")):
            kernel = x @ x.T if gamma is None else np.exp(-gamma * squares)
            for setting in settings:
                self.monitor.check()
                epsilon = setting["epsilon"]
                solved = SVR(kernel="precomputed", C=setting["C"], epsilon=epsilon, tol=epsilon / 100).fit(kernel, y)
                centres, weights, intercept = x[solved.support_], solved.dual_coef_[0], float(solved.intercept_[0])
                if gamma is None:
                    yield Line(weights @ centres, intercept)
                else:
                    yield RadialSum(centres, weights, gamma, intercept)
