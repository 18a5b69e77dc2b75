"""RANSAC: least squares on the largest set of zones that one random trial's fit comes close to."""

from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .family import LinearFamily, Setting, along_path, column, combinations
from .least_squares import least_squares
from .sample import Sample

TRIALS = 100
_RISK_OF_NO_CLEAN_TRIAL = 0.01


class Ransac(LinearFamily):
    needs_more_zones_than_factors = True

    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        fewest = sample.x.shape[1] + 1
        sizes = {max(fewest, min(times * fewest, 3 * zones // 4)) for times in (1, 2, 4)}
        # The usual median deviation is zero when most zones are empty.
        deviation = np.abs(sample.y - np.median(sample.y)).mean()
        return combinations(
            min_samples=sorted(sizes, reverse=True), residual_threshold=deviation * np.array([2, 1, 0.5, 0.25])
        )

    def path(self, sample: Sample, grid: Sequence[Setting]) -> Array:
        """All thresholds judge the same trials."""
        sizes = column(grid, "min_samples").tolist()
        # The legacy generator draws what scikit-learn draws, so the two can be compared exactly.
        rng = np.random.RandomState(self.seed)
        orders = [rng.permutation(len(sample.y)) for _ in range(TRIALS)]
        misses = {size: self._misses(sample, [order[:size] for order in orders]) for size in set(sizes)}
        rows = []
        for size, threshold in zip(sizes, column(grid, "residual_threshold"), strict=True):
            self.monitor.check()
            inliers = _consensus(misses[size], sample.y, size, threshold)
            agreed = Sample(sample.x[inliers], sample.y[inliers]) if inliers.any() else sample
            rows.append(agreed.with_intercepts(least_squares(agreed.moments)[None]))
        return np.vstack(rows)

    def _misses(self, sample: Sample, trials: Sequence[Array]) -> Array:
        """(trials, zones): the absolute residuals of a fit to each trial's zones."""
        # A few zones often leave a sparse factor constant; a trace of ridge gives it no slope.
        ridge, fits = 1e-12 * np.eye(sample.x.shape[1]), []
        for chosen in trials:
            self.monitor.check()
            trial = Sample(sample.x[chosen], sample.y[chosen])
            slopes = np.linalg.solve(trial.moments[:-1, :-1] + ridge, trial.moments[-1, :-1])
            fits.append(trial.with_intercepts(slopes[None]))
        return np.abs(along_path(np.vstack(fits), sample.x) - sample.y)


def _consensus(misses: Array, y: Array, size: int, threshold: float) -> Array:
    """The inliers of the trial that has most, and of those the best R², up to where the stopping rule ends."""
    inliers = misses <= threshold
    counts = inliers.sum(axis=1)
    clean = (np.maximum.accumulate(counts) / len(y)) ** size
    enough = (1 - clean) ** np.arange(1, len(counts) + 1) <= _RISK_OF_NO_CLEAN_TRIAL
    counts = counts[: enough.argmax() + 1] if enough.any() else counts
    leaders = np.flatnonzero(counts == counts.max())
    if len(leaders) == 1 or counts.max() < 2:
        return inliers[leaders[0]]
    unexplained = [np.mean(misses[t, inliers[t]] ** 2) / (y[inliers[t]].var() or 1) for t in leaders]
    return inliers[leaders[np.argmin(unexplained)]]
