"""Rolling-origin backtests: cut the table at an earlier year, fit afresh, and forecast what then happened.

They weigh a blend's members and score the model, for each variable apart.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..series.panel import Panel
from ..tables.table import Array
from ..threads import thread_map
from .forecaster import Member, Prediction, Predictions, Request
from .gaps import following, mean_of_known
from .history import History
from .univariate import trend

_MOST_ORIGINS = 6
_FEWEST_YEARS = 6  # the paper's longest window and the year that it predicts
_SHARPEST = 30.0
_WORST = 0.5  # so that one disaster does not settle the weights


@dataclass(frozen=True)
class Fold:
    """One origin. The arrays are (regions, steps), and `actual` is NaN for a region with no value in that year."""

    origin: int  # a place along the years
    history: History
    predicted: Array
    actual: Array


@dataclass(frozen=True)
class Score:
    """`mape` is in per cent. `backtest` is over all years ahead; `one_year` is the part to set beside `in_sample`."""

    variable: str
    metric: str
    backtest: float
    one_year: float
    in_sample: float
    by_horizon: dict[int, float]  # the backtests' error so many years ahead, where they reach

    @staticmethod
    def of(variable: str, metric: str, missed: Sequence[Array], in_sample: Sequence[Array] = ()) -> "Score":
        """`missed` has each backtest's errors, as (regions, steps)."""

        def mean(parts: Sequence[Array]) -> float:
            return float(mean_of_known(np.hstack(parts))) if parts else np.nan

        steps = range(max((each.shape[1] for each in missed), default=0))
        ahead = {step + 1: mean([each[:, step : step + 1] for each in missed]) for step in steps}
        tested = {years: error for years, error in ahead.items() if np.isfinite(error)}
        return Score(variable, metric, mean(missed), tested.get(1, np.nan), mean(in_sample), tested)

    def nearest(self, horizon: int) -> int | None:
        """The years ahead that the backtests reach, up to `horizon` if they can."""
        within = [years for years in self.by_horizon if years <= horizon]
        return max(within) if within else min(self.by_horizon, default=None)


@dataclass(frozen=True)
class Backtest:
    """A model's forecast of one variable from all years, as values, with its folds."""

    variable: str
    history: History
    future: Array  # (regions, steps), from each region's own last year
    fitted: Array  # (regions, years)
    served: Array  # (regions,) false where the series is too short, and `trend` stood in
    folds: list[Fold]
    weights: dict[str, float]

    @property
    def score(self) -> Score:
        """MAPE, or MAE for a variable that is ever zero, as in the paper."""
        observed = self.history.series[self.variable].observed
        is_absolute = (observed == 0).any() or any((fold.actual == 0).any() for fold in self.folds)

        def errors(predicted: Array, actual: Array) -> Array:
            return np.asarray(np.abs(predicted - actual) / (1 if is_absolute else np.abs(actual) / 100))

        missed = [errors(fold.predicted, fold.actual) for fold in self.folds]
        return Score.of(self.variable, "mae" if is_absolute else "mape", missed, [errors(self.fitted, observed)])


@dataclass(frozen=True)
class _Attempt:
    """What was forecast at one origin."""

    origin: int
    history: History
    steps: int
    by_member: dict[str, Predictions]
    fallback: Predictions


def choose_origins(population: Array, horizon: int) -> list[int]:
    """The last years of the backtests: recent ones, reaching back far enough to test the whole horizon."""
    seen = np.isfinite(population)
    count = seen.cumsum(1)
    usable = (seen & (count >= 2) & (count < count[:, -1:])).sum(0)
    years = np.flatnonzero((usable > 0) & (usable >= usable.max() / 4))
    if not len(years):
        return []
    # A short table gives up the longest window's need rather than go untested.
    years = years[years >= min(_FEWEST_YEARS - 1, years[-1])]
    recent = years[-max(_MOST_ORIGINS, np.sum(years >= years[-1] - horizon - 4)) :]
    return np.unique(recent[np.linspace(0, len(recent) - 1, _MOST_ORIGINS).round().astype(int)]).tolist()


def backtest(members: Sequence[Member], panel: Panel, horizon: int, request: Request) -> dict[str, Backtest]:
    """By field: the forecast that is requested, and backtests over `horizon` years."""
    end = len(panel.years) - 1
    census_years = np.flatnonzero(np.isfinite(panel.totals).any(0))

    def attempt(origin: int) -> _Attempt:
        history = History.of(panel.of_years(panel.years[0], panel.years[origin]))
        asked = replace(request, monitor=request.monitor.quiet())
        if origin < end:
            # Between censuses there may be nothing to score within the horizon.
            steps = max(min(horizon, end - origin), census_years[census_years > origin][0] - origin)
            asked = replace(asked, steps=int(steps), with_fitted=False)
        made = {member.name: member.predict(history, asked) for member in members}
        return _Attempt(origin, history, asked.steps, made, trend(history, asked))

    attempts = list(thread_map(attempt, [*choose_origins(panel.totals, horizon), end], request.monitor))
    even, weighted = ({member.name: 1.0 for member in members}, {member.name: member.weight for member in members})
    return {
        name: _blended(name, values, attempts, weighted if name == panel.population_field else even)
        for name, values in panel.series.items()
    }


def _blended(name: str, values: Array, attempts: Sequence[_Attempt], prior: Mapping[str, float]) -> Backtest:
    """Each origin's blend is weighted by what earlier origins had shown by then."""
    folds: list[Fold] = []
    tallies: dict[int, Array] = {}
    for attempt in attempts:
        history, origin, series = attempt.history, attempt.origin, attempt.history.series[name]
        nothing, fallback = Prediction.empty(history, attempt.steps), attempt.fallback[name]
        made = [attempt.by_member[member].get(name, nothing) for member in prior]
        paths = np.stack([each.future for each in made])
        shown = [errors[:, : origin - earlier] for earlier, errors in tallies.items()]
        weights = _weights(np.array(list(prior.values())), shown)
        future = _weighted_mean(series.unscale(paths), weights, series.unscale(fallback.future))
        if attempt is not attempts[-1]:
            is_scored = (history.last == origin) & (history.first < origin)
            actual = np.where(is_scored[:, None], following(values, history.last, attempt.steps), np.nan)
            folds.append(Fold(origin, history, future, actual))
            tallies[origin] = _tally(paths, series.scale(actual))
    serves = np.isfinite(paths[:, :, 0])
    served, used = serves.any(0), weights * serves.any(1)
    fits = series.unscale(np.stack([each.fitted for each in made]))
    fitted = _weighted_mean(fits, weights, np.where(served[:, None], np.nan, series.unscale(fallback.fitted)))
    shares = {member: float(share / used.sum()) for member, share in zip(prior, used, strict=True) if share}
    return Backtest(name, history, future, np.where(np.isnan(series.scaled), np.nan, fitted), served, folds, shares)


def _tally(paths: Array, actual: Array) -> Array:
    """The members' summed errors, then the count of values summed: (members + 1, steps).

    `paths` is (members, regions, steps). Members are compared where all that serve have a value.
    """
    errors = np.minimum(np.abs(paths - actual), _WORST)
    serves = np.isfinite(paths).any((1, 2))
    shared = np.isfinite(errors[serves]).all(0) & np.isfinite(actual) & serves.any()
    sums = np.where(shared, errors, 0).sum(1)
    # A member that could not serve is neither ahead nor behind.
    sums[~serves] = mean_of_known(sums[serves], 0)
    return np.vstack([sums, shared.sum(0)])


def _weights(prior: Array, tallies: Sequence[Array]) -> Array:
    """Move `prior` toward the members that erred least.

    Weights fitted outright forecast worse than even ones, so a lead counts only as far as the evidence goes.
    """
    *errors, count = sum((np.nansum(part, 1) for part in tallies), np.zeros(len(prior) + 1))
    lead = (min(errors) + 1e-9) / (np.array(errors) + 1e-9)
    return np.maximum(prior * lead ** min(np.sqrt(count) / 10, _SHARPEST), 1e-12)


def _weighted_mean(paths: Array, weights: Array, otherwise: Array) -> Array:
    """Of the members that have a value, and `otherwise` where none has."""
    total, weight = (np.einsum("m,mry->ry", weights, each) for each in (np.nan_to_num(paths), np.isfinite(paths)))
    return np.asarray(np.divide(total, weight, out=otherwise.copy(), where=weight > 0))
