"""From a tested model to the forecast that users see: on the calendar, with bounds, and with the parents."""

import numpy as np

from ..series.panel import Panel
from ..tables.table import Array
from . import intervals
from .backtest import Tested, Trial
from .history import History, following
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
        theirs = _of_parents(parents, tested, panel.names, observed, fitted, np.where(np.isnan(future), known, future))
        observed, fitted, future, bounds = (
            np.concatenate(pair, -3) for pair in zip((observed, fitted, future, bounds), theirs, strict=True)
        )
        regions, models = regions + parents.names, models + [model] * len(parents.names)
    return Forecast(regions, years, panel.names, observed, fitted, future, bounds, models)


def _of_parents(
    parents: Parents, tested: Tested, names: list[str], observed: Array, fitted: Array, path: Array
) -> tuple[Array, Array, Array, Array]:
    """Their bounds come from their own summed backtests, since their regions' errors partly cancel."""
    counted, count = tested.history.counted, observed.shape[1]
    sums = parents.total(observed, counted)
    # The forecast starts when the first of a parent's regions ends.
    last = np.full(len(parents.names), count)
    np.minimum.at(last, parents.parent, tested.history.last[parents.region])
    whole_path, past = parents.total(path, counted), np.arange(count) <= last[:, None]
    history = History.of(np.where(past[:, :, None], whole_path, np.nan), names)
    trials = []
    for trial in tested.trials:
        predicted, actual = (parents.total(values, counted) for values in (trial.predicted, trial.actual))
        trials.append(Trial(trial.origin, History.of(sums[:, : trial.origin + 1], names), predicted, actual))
    future = following(whole_path, last, tested.future.shape[1])
    bounds = np.stack([_on_calendar(limit, last, count) for limit in intervals.bounds(history, future, trials)])
    return sums, parents.total(fitted, counted), _on_calendar(future, last, count), bounds


def _on_calendar(future: Array, last: Array, count: int) -> Array:
    step = np.arange(count) - last[:, None] - 1
    taken = np.take_along_axis(future, np.clip(step, 0, future.shape[1] - 1)[:, :, None], 1)
    return np.where((step >= 0)[:, :, None], taken, np.nan)


def _padded(values: Array, count: int) -> Array:
    return np.pad(values, ((0, 0), (0, count - values.shape[1]), (0, 0)), constant_values=np.nan)
