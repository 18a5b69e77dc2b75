"""Rolling-origin backtests: cut the table at an earlier year, fit afresh, and forecast what then happened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..threads import thread_map
from . import trend
from .blend import blend, weights_from
from .history import History, following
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
    misses: list[tuple[int, Array]] = []
    prior = np.array([member.weight for member in members])
    for origin, (history, predictions) in zip(
        [*origins, end], thread_map(attempt, [*origins, end], monitor), strict=True
    ):
        weights = weights_from(prior, [errors[:, :, : origin - earlier] for earlier, errors in misses])
        future = blend([prediction.future for prediction in predictions], weights)
        if origin < end:
            counts = (history.last == origin) & (history.first < origin)
            actual = np.where(counts[:, None, None], following(values, history.last, future.shape[1]), np.nan)
            trials.append(Trial(origin, history, history.values(future), actual))
            candidates = np.stack([prediction.future[:, :, 0] for prediction in predictions[:-1]])
            misses.append((origin, candidates - history.scaled(actual)[:, :, 0]))
    unfitted = np.full_like(values, np.nan)
    fits = [unfitted if prediction.fitted is None else prediction.fitted for prediction in predictions]
    served = np.any([np.isfinite(prediction.future[:, 0, 0]) for prediction in predictions[:-1]], 0)
    fits[-1] = np.where(served[:, None, None], np.nan, fits[-1])
    fitted = np.where(np.isfinite(history.series), history.values(blend(fits, weights)), np.nan)
    shares = {member.name: float(weight) for member, weight in zip(members, weights, strict=True)}
    return Tested(history, history.values(future), fitted, served, trials, shares)
