"""From a tested model to the forecast that users see: on the calendar, with bounds, and with the parents."""

from collections.abc import Iterator

import numpy as np

from ..series.panel import Panel
from ..tables.table import Array
from . import intervals
from .backtest import Tested, Trial
from .gaps import fill_gaps, following
from .history import History
from .parents import Parents
from .table import Forecast


def finished(panel: Panel, tested: Tested, model: str, end_year: int, parents: Parents | None) -> Forecast:
    years, history = np.arange(panel.years[0], end_year + 1), tested.history
    future = _on_calendar(tested.future, history.last, len(years))
    limits = intervals.bounds(history, tested.future, tested.trials)
    bounds = np.stack([_on_calendar(limit, history.last, len(years)) for limit in limits])
    observed, fitted = (_padded(values, len(years)) for values in (panel.values, tested.fitted))
    simpler = np.where(history.first == history.last, "constant", np.where(tested.served, model, "trend"))
    regions, models = panel.regions, simpler.tolist()
    if parents and parents.names:
        known = _padded(history.values(history.series), len(years))
        path, spread = (np.where(np.isnan(future), known, values) for values in (future, bounds))
        theirs = _of_parents(parents, tested, panel.names, observed, fitted, path, spread)
        observed, fitted, future, bounds = (
            np.concatenate(pair, -3) for pair in zip((observed, fitted, future, bounds), theirs, strict=True)
        )
        regions, models = regions + parents.names, models + [model] * len(parents.names)
    return Forecast(regions, years, panel.names, observed, fitted, future, bounds, models)


def _of_parents(
    parents: Parents, tested: Tested, names: list[str], observed: Array, fitted: Array, path: Array, spread: Array
) -> tuple[Array, Array, Array, Array]:
    """`path` is the regions' past and future, and `spread` its bounds, which have no width in the past.

    The parents' bounds come from their own summed backtests, since their regions' errors partly cancel.
    """

    def total(values: Array) -> Array:
        return parents.total(values, tested.history.extensive)

    sums, whole, years = total(observed), total(path), np.arange(observed.shape[1])
    ends = tested.history.last[parents.region]
    first_end, last_end = np.full(len(sums), len(years)), np.zeros(len(sums), int)
    np.minimum.at(first_end, parents.parent, ends)
    np.maximum.at(last_end, parents.parent, ends)
    history = History.of(np.where((years <= last_end[:, None])[:, :, None], total(fill_gaps(path)), np.nan), names)
    trials = list(_summed_trials(tested, parents, names))
    limits = intervals.bounds(history, following(whole, last_end, tested.future.shape[1]), trials)
    own = np.nan_to_num(np.stack([_on_calendar(limit, last_end, len(years)) for limit in limits]) - whole)
    # Regions that end early are already uncertain when the last one ends.
    upto = np.minimum(years, last_end[:, None])[:, :, None]
    early = np.nan_to_num([np.take_along_axis(total(limit) - whole, upto, 1) for limit in spread])
    future = np.where((years > first_end[:, None])[:, :, None], whole, np.nan)
    bounds = future + np.array([-1, 1, -1, 1]).reshape(4, 1, 1, 1) * np.hypot(own, early)
    return sums, total(fitted), future, np.where(tested.history.signed, bounds, np.maximum(bounds, 0))


def _summed_trials(tested: Tested, parents: Parents, names: list[str]) -> Iterator[Trial]:
    """The parents' backtests. A region that is new or has a gap adds no error, and does not void its parent's."""
    history = tested.history

    def total_where_any(known: Array, values: Array) -> Array:
        return np.where(parents.sum(known) > 0, parents.total(values, history.extensive), np.nan)

    filled = fill_gaps(history.values(history.series))
    past = total_where_any(np.isfinite(history.observed), filled)
    for trial in tested.trials:
        stand_in = following(filled, np.full(len(filled), trial.origin), trial.actual.shape[1])
        scored = np.isfinite(trial.predicted + trial.actual)
        predicted, actual = (
            total_where_any(scored, np.where(scored, values, stand_in)) for values in (trial.predicted, trial.actual)
        )
        yield Trial(trial.origin, History.of(past[:, : trial.origin + 1], names), predicted, actual)


def _on_calendar(future: Array, last: Array, count: int) -> Array:
    step = np.arange(count) - last[:, None] - 1
    taken = np.take_along_axis(future, np.clip(step, 0, future.shape[1] - 1)[:, :, None], 1)
    return np.where((step >= 0)[:, :, None], taken, np.nan)


def _padded(values: Array, count: int) -> Array:
    return np.pad(values, ((0, 0), (0, count - values.shape[1]), (0, 0)), constant_values=np.nan)
