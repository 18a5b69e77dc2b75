"""Rolling-origin backtests: cut the table at an earlier year, fit afresh, and forecast what then happened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..threads import thread_map
from . import trend
from .blend import blend, tally, weights_from
from .gaps import following
from .history import History
from .member import Member, Prediction

_MOST_ORIGINS = 6
_FEWEST_YEARS = 6  # the paper's longest window and the year that it predicts


@dataclass(frozen=True)
class Trial:
    """One origin. The arrays are (regions, steps, variables), and NaN for a region with no value in that year."""

    origin: int
    history: History
    predicted: Array
    actual: Array


@dataclass(frozen=True)
class Tested:
    """A model's forecast from all years, as values, with its backtests."""

    history: History
    future: Array  # (regions, steps, variables), from each region's own last year
    fitted: Array  # (regions, years, variables)
    served: Array  # (regions,) false where the series is too short, and `trend` stood in
    trials: list[Trial]
    weights: dict[str, float]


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


def backtest(
    members: Sequence[Member], values: Array, names: Sequence[str], horizon: int, steps: int, monitor: Monitor
) -> Tested:
    """Forecast `steps` years, and backtest `horizon`. Each origin's blend is weighted by earlier origins alone."""
    end, quiet = values.shape[1] - 1, monitor.quiet()
    origins = choose_origins(values[:, :, 0], horizon)
    census_years = np.flatnonzero(np.isfinite(values[:, :, 0]).any(0))

    def attempt(origin: int) -> tuple[History, list[Prediction]]:
        history, final = History.of(values[:, : origin + 1], names), origin == end
        # Between censuses there may be nothing to score within the horizon.
        ahead = steps if final else max(min(horizon, end - origin), census_years[census_years > origin][0] - origin)
        predictors = [*(member.predict for member in members), trend.predict]
        return history, [predict(history, int(ahead), final, quiet) for predict in predictors]

    trials: list[Trial] = []
    tallies: dict[int, Array] = {}
    prior = np.array([[member.weight, *[member.variables_weight] * (len(names) - 1)] for member in members])
    attempts = zip([*origins, end], thread_map(attempt, [*origins, end], monitor), strict=True)
    for origin, (history, (*predictions, simple)) in attempts:
        weights = weights_from(prior, [errors[:, : origin - earlier] for earlier, errors in tallies.items()])
        paths = [prediction.future for prediction in predictions]
        future = blend(list(map(history.values, paths)), weights, history.values(simple.future))
        if origin < end:
            counts = (history.last == origin) & (history.first < origin)
            actual = np.where(counts[:, None, None], following(values, history.last, future.shape[1]), np.nan)
            trials.append(Trial(origin, history, future, actual))
            tallies[origin] = tally(np.stack(paths), history.scaled(actual))
    served = np.any([np.isfinite(path[:, 0]) for path in paths], 0)
    fits = [history.values(prediction.fitted) for prediction in predictions]
    fitted = blend(fits, weights, np.where(served[:, None], np.nan, history.values(simple.fitted)))
    used = weights[:, 0] * [np.isfinite(path[:, 0, 0]).any() for path in paths]
    shares = {member.name: float(share / used.sum()) for member, share in zip(members, used, strict=True) if share}
    return Tested(history, future, np.where(np.isnan(history.series), np.nan, fitted), served[:, 0], trials, shares)
