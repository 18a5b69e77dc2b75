"""OLS, ridge, PCR and PLS. A whole grid costs one decomposition of the covariance matrix."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .family import LinearFamily, Setting, column, combinations
from .sample import Sample

# A direction with less than this share of the greatest variance is rounding error.
_NEGLIGIBLE = 1e-12


def components(moments: Array) -> tuple[Array, Array, Array]:
    """The principal components, largest first: variances, axes (components, factors) and covariances with y."""
    variances, axes = np.linalg.eigh(moments[:-1, :-1])
    real = np.flatnonzero(variances > _NEGLIGIBLE * max(variances[-1], _NEGLIGIBLE))[::-1]
    axes = axes.T[real]
    return variances[real], axes, axes @ moments[:-1, -1]


def least_squares(moments: Array) -> Array:
    """The slopes; of equally good ones, the shortest."""
    variances, axes, covariances = components(moments)
    return (covariances / variances) @ axes


class Ordinary(LinearFamily):
    needs_more_zones_than_factors = True

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(fit_intercept=(True, False))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        free = sample.with_intercepts(least_squares(sample.moments)[None])
        through_zero = np.append(least_squares(sample.moments + np.outer(sample.centre, sample.centre)), 0)
        return np.where(column(grid, "fit_intercept")[:, None], free, through_zero)


class Ridge(LinearFamily):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(alpha=np.logspace(3, -4, 29))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        variances, axes, covariances = components(sample.moments)
        penalties = column(grid, "alpha")[:, None] / len(sample.y)
        return sample.with_intercepts((covariances / (variances + penalties)) @ axes)


class PrincipalComponents(LinearFamily):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        return combinations(n_components=range(1, min(len(components(sample.moments)[0]), zones - 2) + 1))

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        variances, axes, covariances = components(sample.moments)
        used = np.arange(len(variances)) < column(grid, "n_components")[:, None]
        return sample.with_intercepts((used * covariances / variances) @ axes)


class PartialLeastSquares(PrincipalComponents):
    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        """With one target, PLS is conjugate gradients on the normal equations, here in the components' axes."""
        variances, axes, remainder = components(sample.moments)
        counts = column(grid, "n_components")
        steps = np.zeros((counts.max(), len(variances)))
        directions, converged = np.zeros_like(steps), _NEGLIGIBLE * np.linalg.norm(remainder)
        for step in range(min(steps.shape)):
            if np.linalg.norm(remainder) <= converged:
                break
            direction = remainder
            for _ in range(2):  # one pass leaves rounding errors that grow
                direction = direction - (directions @ (variances * direction)) @ directions
            directions[step] = direction = direction / np.sqrt(variances @ direction**2)
            steps[step] = (direction @ remainder) * direction
            remainder = remainder - variances * steps[step]
        return sample.with_intercepts(steps.cumsum(axis=0)[counts - 1] @ axes)
