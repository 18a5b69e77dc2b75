"""Learn, from all regions' past, where the expected growth goes wrong in this table.

The loss is the absolute percentage error. Corrections start at zero and grow with the evidence.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .boosting import grow
from .clues import Clues
from .expected import Expected, faded_years
from .gaps import mean_of_known, median_of_known
from .growth import FEWEST_REGIONS, Growth
from .history import History, Series

_HORIZONS = (1, 2, 3, 5, 7, 10, 15, 20)
_SAMPLES = 8000  # for one year ahead; longer stretches overlap, so fewer of them say as much
_RECENCY = 0.9  # a sample's weight, per year of age
_RIDGE, _NEXT_YEAR_RIDGE = 150.0, 15.0  # how much evidence it takes to move a coefficient
_TREES = {"max_depth": 5, "eta": 0.15, "max_bin": 32, "subsample": 0.7, "colsample_bynode": 0.6, "base_score": 0}
_LEAVES = {"min_child_weight": 100, "lambda": 200}
_ROUNDS = 36
_REWEIGHTINGS = 6
_SEASONED = 3  # years that a region needs behind it to be learnt from
_LEAD_YEARS = 5
_FADING = 0.85  # of a correction, per year past the last horizon that it has learnt


@dataclass(frozen=True)
class Evidence:
    """What the learners see of some regions in some years, with rates in `Samples.unit`."""

    terms: Array  # for a regression
    traits: Array  # for trees
    scale: Array  # how large the region's misses may be, (rows,)

    @staticmethod
    def of(expected: Expected, clues: Clues, ahead: Array, unit: float) -> tuple[Array, "Evidence"]:
        """With the expected lead so many years `ahead`, which it works out on the way."""
        own, at, traits = expected.growth.own, (clues.region, clues.year), clues.own_traits
        leads = expected.lead(clues, np.append(ahead, _LEAD_YEARS))
        lead, summaries = leads[:, -1:] / _LEAD_YEARS / unit, clues.summaries / unit
        parts, usual, rough = clues.parts / unit, clues.usual[:, None] / unit, own.roughness[at][:, None]
        size = expected.growth.bounded_size[at][:, None] / 1.5
        shaped = [parts * rough, parts * size, parts.clip(0), lead.clip(0), lead / 2 * traits, usual / 4 * traits]
        rates = own.latest[at], own.recent[at], own.long_run[at], own.step[at]
        return leads[:, :-1], Evidence(
            np.hstack([clues.own_rates / unit, *shaped, size, rough, summaries]),
            np.column_stack([traits, lead, *rates, summaries]).astype(np.float32),
            (clues.usual + own.noise[at] / 2) / 1.5 / unit,
        )

    def having(self, more: Array) -> "Evidence":
        return replace(self, terms=np.hstack([self.terms, more]), traits=np.hstack([self.traits, more]))


@dataclass(frozen=True)
class Samples:
    """From a `row` of `clues`, `ahead` years on, the expected growth fell short by `miss` × `unit` a year."""

    clues: Clues
    evidence: Evidence
    row: Array
    ahead: Array
    miss: Array
    weight: Array
    unit: float

    def of_horizon(self, years: int) -> "Samples":
        at = self.ahead == years
        return replace(self, row=self.row[at], ahead=self.ahead[at], miss=self.miss[at], weight=self.weight[at])

    def pull(self, correction: Array) -> tuple[Array, Array]:
        """The gradient and a curvature of the absolute percentage error, rounded off at zero."""
        error = correction - self.miss
        # Too high a forecast can be off by more than 100%, and too low a one cannot.
        tilt = np.exp(np.clip(error * self.unit * self.ahead, -2, 1))
        curvature = self.weight * tilt / np.sqrt(error**2 + 0.01)
        return error * curvature, curvature


@dataclass(frozen=True)
class Correction:
    horizons: Array  # that it has learnt
    yearly: Callable[[Evidence, int], Array]  # what to add to the growth up to one of them, in `unit`
    unit: float

    def change(self, evidence: Evidence, ahead: Array) -> Array:
        """The log change to add, (rows, ahead). It is interpolated between the horizons, and fades past them."""
        shares = np.array([np.interp(ahead, self.horizons, row) for row in np.eye(len(self.horizons))])
        beyond = np.maximum(ahead - self.horizons[-1], 0)
        shares *= self.unit * (ahead - beyond + faded_years(_FADING, beyond))
        needed = shares.any(1)
        rates = np.column_stack([self.yearly(evidence, years) for years in self.horizons[needed]])
        return np.asarray(rates @ shares[needed])


def past_misses(expected: Expected, steps: int, seed: int) -> Samples | None:
    """None if there are too few regions or years to learn from."""
    growth = expected.growth
    if not (drawn := list(_drawn(growth, steps, np.random.default_rng(seed)))):
        return None
    region, year, ahead, lead, weight = map(np.concatenate, zip(*drawn, strict=True))
    _, first, row = np.unique(region * growth.logs.shape[1] + year, return_index=True, return_inverse=True)
    clues, (horizons, column) = Clues.of(growth, region[first], year[first]), np.unique(ahead, return_inverse=True)
    unit = float(np.abs(growth.own.recent[growth.surveyed]).mean()) + 1e-6
    expected_lead, evidence = Evidence.of(expected, clues, horizons, unit)
    return Samples(clues, evidence, row, ahead, (lead - expected_lead[row, column]) / ahead / unit, weight, unit)


def _drawn(growth: Growth, steps: int, rng: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    """For each horizon: regions, years, the horizon, the leads that followed, and weights."""
    logs, surveyed = growth.logs, growth.surveyed
    seasoned = surveyed & (np.isfinite(logs).cumsum(1) >= _SEASONED)
    for ahead in _HORIZONS:
        known = seasoned[:, :-ahead] & surveyed[:, ahead:]
        known &= known.sum(0) >= FEWEST_REGIONS
        if known.any():
            change = np.where(known, logs[:, ahead:] - logs[:, :-ahead], np.nan)
            region, year = np.nonzero(known)
            weight = _RECENCY ** (year.max() - year)
            # Drawing by weight keeps as much of it as a limited number of samples can.
            chance = np.minimum(1, weight * _SAMPLES / np.sqrt(ahead) / weight.sum())
            kept = rng.random(len(year)) < np.where(weight > 0.02, chance, 0)
            at = region[kept], year[kept]
            yield *at, np.full(kept.sum(), ahead), (change - median_of_known(change))[at], (weight / chance)[kept]
            if ahead >= steps:
                break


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


def by_regression(samples: Samples, seed: int, monitor: Monitor, ridge: float = _RIDGE) -> Correction:
    """A ridge regression for each horizon, by reweighted least squares."""
    horizons, slopes = np.unique(samples.ahead), {}
    for ahead in horizons:
        monitor.check()
        own = samples.of_horizon(ahead)
        terms = own.evidence.terms[own.row]
        slopes[ahead] = np.zeros(terms.shape[1])
        for _ in range(_REWEIGHTINGS):
            # Overlapping stretches repeat each other, so long horizons have less evidence than rows.
            root = np.sqrt(own.pull(terms @ slopes[ahead])[1] / ahead)
            weighted = terms * root[:, None]
            normal = weighted.T @ weighted + ridge * np.eye(terms.shape[1])
            slopes[ahead] = np.linalg.solve(normal, (own.miss * root) @ weighted)
    return Correction(horizons, lambda evidence, ahead: evidence.terms @ slopes[ahead], samples.unit)


def by_next_year(samples: Samples, seed: int, monitor: Monitor) -> Correction:
    """The shortest horizon learns from the newest years, and one period's boom misleads it least."""
    return by_regression(samples.of_horizon(samples.ahead.min()), seed, monitor, _NEXT_YEAR_RIDGE)


def by_trees(samples: Samples, seed: int, monitor: Monitor) -> Correction:
    """One XGBoost model for all horizons. It learns in each region's own scale, so calm and wild ones share leaves."""
    scale = samples.evidence.scale[samples.row]

    def objective(predicted: Array) -> tuple[Array, Array]:
        gradient, curvature = samples.pull(predicted * scale)
        return gradient * scale, np.minimum(curvature * scale, 3 * samples.weight) * scale

    def yearly(evidence: Evidence, ahead: int) -> Array:
        inputs = np.column_stack([evidence.traits, np.full(len(evidence.scale), ahead, np.float32)])
        return np.asarray(booster.inplace_predict(inputs) * evidence.scale)

    inputs = np.column_stack([samples.evidence.traits[samples.row], samples.ahead.astype(np.float32)])
    booster = grow(inputs, objective, _TREES | _LEAVES | {"seed": seed}, _ROUNDS, monitor)
    return Correction(np.unique(samples.ahead), yearly, samples.unit)
