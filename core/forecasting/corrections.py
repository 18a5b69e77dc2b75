"""Learn, from all regions' past, where the expected growth goes wrong in this table.

Each horizon is learnt directly, with absolute error as the loss. Corrections start at zero and grow with the evidence.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .boosting import grow
from .expected import Expected
from .gaps import mean_of_known, median_of_known
from .growth import FEWEST_REGIONS, Growth
from .history import History, Series

_HORIZONS = (1, 2, 3, 5, 7, 10, 15, 20)
_SAMPLES = 8000  # for each horizon
_RECENCY = 0.9  # a sample's weight, per year of age
_RIDGE, _LEAF = 150.0, 300.0  # how much evidence it takes to move a coefficient, or a leaf
_TREES = {"max_depth": 4, "eta": 0.12, "max_bin": 64, "subsample": 0.7, "colsample_bynode": 0.6, "base_score": 0}
_ROUNDS = 45
_SEASONED = 3  # years that a region needs behind it to be learnt from

# correct(region, year, horizon) gives what to add to the rule's yearly growth, in `Samples.unit`.
Correction = Callable[[Array, Array, int], Array]


@dataclass(frozen=True)
class Samples:
    """Past forecasts of the rule: from `year`, `ahead` years on, it fell short by `miss` × `unit` a year."""

    region: Array
    year: Array
    ahead: Array
    miss: Array
    weight: Array
    unit: float

    def pull(self, correction: Array, rows: Array | slice = slice(None)) -> tuple[Array, Array]:
        """The gradient and a curvature of the absolute percentage error, rounded off at zero."""
        error = correction - self.miss[rows]
        # Too high a forecast can be off by more than 100%, and too low a one cannot.
        tilt = np.exp(np.clip(error * self.unit * self.ahead[rows], -2, 1))
        curvature = self.weight[rows] * tilt / np.sqrt(error**2 + 0.01)
        return error * curvature, curvature


def past_misses(expected: Expected, steps: int, seed: int) -> Samples | None:
    """None if there are too few regions or years to learn from."""
    logs, surveyed, rng = expected.growth.logs, expected.growth.surveyed, np.random.default_rng(seed)
    seasoned = np.isfinite(logs).cumsum(1) >= _SEASONED
    parts = []
    for ahead in _HORIZONS:
        known = (surveyed & seasoned)[:, :-ahead] & surveyed[:, ahead:]
        known &= known.sum(0) >= FEWEST_REGIONS
        if known.any():
            change = np.where(known, logs[:, ahead:] - logs[:, :-ahead], np.nan)
            region, year = np.nonzero(known)
            weight = _RECENCY ** (year.max() - year)
            # Drawing by weight keeps as much of it as a limited number of samples can.
            chance = np.minimum(1, weight * _SAMPLES / weight.sum())
            drawn = rng.random(len(year)) < np.where(weight > 0.02, chance, 0)
            region, year, aheads = region[drawn], year[drawn], np.full(drawn.sum(), ahead)
            miss = (change - median_of_known(change))[region, year] - expected.lead(
                region, year, np.array([ahead])
            ).ravel()
            parts.append((region, year, aheads, miss / ahead, weight[drawn] / chance[drawn]))
            if ahead >= steps:
                break
    if not parts:
        return None
    region, year, aheads, miss, weight = map(np.concatenate, zip(*parts, strict=True))
    unit = float(np.abs(expected.growth.own.recent[surveyed]).mean()) + 1e-6
    return Samples(region, year, aheads, miss / unit, weight, unit)


def corrected(correction: Correction, samples: Samples, region: Array, year: Array, ahead: Array) -> Array:
    """The log change to add, (region, ahead). It is interpolated between learnt horizons, and fades past them."""
    learnt = np.unique(samples.ahead)
    shares = np.array([np.interp(ahead, learnt, row) for row in np.eye(len(learnt))])
    shares *= samples.unit * ahead * np.sqrt(np.minimum(1, learnt[-1] / ahead))
    needed = shares.any(1)
    return np.asarray(np.column_stack([correction(region, year, years) for years in learnt[needed]]) @ shares[needed])


def rates_of(history: History) -> Array:
    """Each other variable's recent mean and latest move: (regions, years, 2 × variables).

    Counts are per head. All are set against the median region, and scaled to about ±1.
    """

    def per_head(series: Series, years: int) -> Array:
        is_count = series.extensive and not series.signed
        return series.before(years) - history.population.before(years) if is_count else series.before(years)

    lagged = np.stack([[per_head(each, years) for years in range(3)] for each in history.variables.values()], -1)
    values = np.concatenate([lagged.mean(0), lagged[0] - lagged.mean(0)], 2)
    values -= median_of_known(values)
    return np.nan_to_num(np.arcsinh(values / (mean_of_known(np.abs(values), (0, 1)) + 1e-12)))


def by_regression(growth: Growth, rates: Array, samples: Samples, seed: int, monitor: Monitor) -> Correction:
    """A ridge regression for each horizon, by reweighted least squares."""
    own, size = growth.own, growth.size
    size = size / (np.sqrt(mean_of_known(size**2)) + 0.5)

    def inputs(region: Array, year: Array) -> Array:
        parts, rough = own.parts[region, year] / samples.unit, own.roughness[region, year, None]
        large, ones = size[region, year, None], np.ones_like(rough)
        levels = np.column_stack([own.recent[region, year], own.lasting[region, year]]) / samples.unit
        shaped = [parts, parts * rough, np.maximum(levels, 0), levels * large]
        step = np.clip(own.step[region, year], -0.1, 0.1) / samples.unit
        return np.column_stack([*shaped, step, ones, large, rough, rates[region, year]])

    weights = {}
    for ahead in np.unique(samples.ahead):
        monitor.check()
        rows = np.flatnonzero(samples.ahead == ahead)
        x = inputs(samples.region[rows], samples.year[rows])
        weights[ahead] = np.zeros(x.shape[1])
        for _ in range(10):
            # Overlapping stretches repeat each other, so long horizons have less evidence than rows.
            weighted = x.T * samples.pull(x @ weights[ahead], rows)[1] / ahead
            weights[ahead] = np.linalg.solve(weighted @ x + _RIDGE * np.eye(x.shape[1]), weighted @ samples.miss[rows])
    return lambda region, year, ahead: inputs(region, year) @ weights[ahead]


def by_trees(growth: Growth, rates: Array, samples: Samples, seed: int, monitor: Monitor) -> Correction:
    """One XGBoost model for all horizons."""
    own, size = growth.own, growth.size

    described = own.latest, own.recent, own.long_run, own.parts, own.noise, own.usual, own.bounce, own.step

    def inputs(region: Array, year: Array, ahead: Array) -> Array:
        earlier = (own.latest[region, np.maximum(year - years, 0)] for years in (1, 2))
        now = (values[region, year] for values in (*described, size, rates))
        return np.column_stack([*now, *earlier, ahead])

    def objective(correction: Array) -> tuple[Array, Array]:
        gradient, curvature = samples.pull(correction)
        return gradient, np.minimum(curvature, 3 * samples.weight)

    options = _TREES | {"seed": seed, "min_child_weight": _LEAF, "lambda": _LEAF}
    booster = grow(inputs(samples.region, samples.year, samples.ahead), objective, options, _ROUNDS, monitor)
    return lambda region, year, ahead: booster.inplace_predict(inputs(region, year, np.full(len(year), ahead)))
