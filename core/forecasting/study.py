"""The whole job: check the panel, backtest each model at each window, and forecast with each one's best."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

import numpy as np

from ..errors import InputError
from ..libraries import require
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Table, objects, stack
from ..text import listing, tr
from .backtest import Tested, backtest
from .catalogue import HORIZON, LONGEST_HORIZON, MODELS, WINDOWS
from .finishing import finished
from .member import Member
from .outcome import Outcome
from .parents import split_parents
from .scores import Score, scores
from .table import long_table
from .windows import predict as predict_on_windows

MOST_VALUES = 5_000_000  # regions × years, past and future × variables


def forecast_panel(
    panel: Panel,
    models: Sequence[str] = ("auto",),
    windows: Sequence[int] = WINDOWS,
    *,
    horizon: int = HORIZON,
    end_year: int | None = None,
    parent_field: str | None = None,
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> list[Outcome]:
    """The models' outcomes, best backtest first.

    Every region is forecast from its own last year to one end: `end_year`, or `horizon` years after the table's last.
    Each must have a population in some year, as `read_panel` ensures.
    """
    for model in models:
        for library in MODELS[model].needs:
            require(library)
    if np.isfinite(panel.values[:, :, 0]).sum(1).max() < 2:
        raise InputError(tr("No region has a population for two years or more; add earlier years to the table."))
    parents = None
    if parent_field:
        panel, parents = split_parents(panel, parent_field, monitor)
    end_year = _checked_end(panel, horizon, end_year)
    _log_gaps(panel, monitor)
    horizon = end_year - int(panel.years[-1])
    steps = horizon + int(np.isfinite(panel.values[:, ::-1, 0]).argmax(1).max())
    choices: dict[str, Sequence[int | None]] = {key: windows if MODELS[key].windowed else [None] for key in models}
    outcomes, parts = [], (part for _, part in monitor.parts(range(sum(map(len, choices.values())))))
    for model, options in choices.items():
        runs = {
            window: backtest(
                members_of(model, panel.names, window, seed), panel.values, panel.names, horizon, steps, next(parts)
            )
            for window in options
        }
        table = {window: scores(tested, panel.names) for window, tested in runs.items()}
        # A window too long for every series is only `trend` under another name.
        window = min(options, key=lambda window: (not runs[window].served.any(), _error(table[window][0])))
        tested = runs[window]
        _log_models(panel, tested, model, monitor)
        forecast = finished(panel, tested, model, end_year, parents)
        origins = [int(panel.years[trial.origin]) for trial in tested.trials]
        outcomes.append(Outcome(model, window, forecast, table, tested.weights, origins, len(panel.regions)))
    if parents and (averaged := objects(panel.names)[~tested.history.extensive].tolist()):
        monitor.info(tr("Parents get the mean, by population, of: {fields}.").format(fields=listing(averaged)))
    return sorted(outcomes, key=lambda outcome: _error(outcome.score))


def forecast_table(outcomes: Sequence[Outcome]) -> Table:
    """Every model's rows. Among several models, a stand-in is named with the one that it stands in for."""
    tables = []
    for outcome in outcomes:
        result, model = outcome.forecast, outcome.model
        models = [used if used == model or len(outcomes) == 1 else f"{model} ({used})" for used in result.models]
        tables.append(long_table(replace(result, models=models)))
    return stack(tables)


def members_of(model: str, names: Sequence[str], window: int | None, seed: int) -> list[Member]:
    """The forecasters to blend for these variables: mostly just one."""
    module = import_module(f".{MODELS[model].module}", __package__)
    if hasattr(module, "members"):
        return list(module.members(names, seed))
    return [Member(model, partial(predict_on_windows, module.learn, window, seed) if window else module.predict)]


def _error(score: Score) -> float:
    return float(np.nan_to_num(score.backtest, nan=np.inf))


def _checked_end(panel: Panel, horizon: int, end_year: int | None) -> int:
    last = int(panel.years[-1])
    end = last + horizon if end_year is None else end_year
    if not last < end <= last + LONGEST_HORIZON:
        message = tr("The table ends in {last}, so it cannot be forecast to {end}; choose a year from {low} to {high}.")
        raise InputError(message.format(last=last, end=end, low=last + 1, high=last + LONGEST_HORIZON))
    count = len(panel.regions) * (end + 1 - int(panel.years[0])) * len(panel.names)
    if count > MOST_VALUES:
        message = tr(
            "The regions, years and variables make {count:,} values, past the limit of {most:,}; "
            "filter the table to fewer regions or years, or choose fewer variables."
        )
        raise InputError(message.format(count=count, most=MOST_VALUES))
    return end


def _log_models(panel: Panel, tested: Tested, model: str, monitor: Monitor) -> None:
    short = ~tested.served | (tested.history.first == tested.history.last)
    if short.any():
        message = tr("These regions are too short for {model}, and get a simpler model: {regions}.")
        monitor.info(message.format(model=model, regions=listing(objects(panel.regions)[short])))


def _log_gaps(panel: Panel, monitor: Monitor) -> None:
    seen, regions = np.isfinite(panel.values), objects(panel.regions)
    unfinished = np.logical_or.accumulate(seen[:, ::-1, 0], 1)[:, ::-1]
    for place, name in enumerate(panel.names):
        has_any = seen[:, :, place].any(1)
        gaps = np.logical_or.accumulate(seen[:, :, place], 1) & ~seen[:, :, place] & unfinished
        if gaps.any():
            message = tr("Filled {count} missing values of {field} from the nearest years, in: {regions}.")
            monitor.info(message.format(count=gaps.sum(), field=name, regions=listing(regions[gaps.any(1)])))
        if not has_any.all():
            message = tr("{field} has no values, and so no forecast, in: {regions}.")
            monitor.info(message.format(field=name, regions=listing(regions[~has_any])))
    if not unfinished[:, -1].all():
        message = tr("These regions end before {year}, and are forecast from their own last year: {regions}.")
        monitor.info(message.format(year=panel.years[-1], regions=listing(regions[~unfinished[:, -1]])))
