"""The whole job: check the panel, backtest each model at each window, and forecast with each one's best."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

import numpy as np

from ..errors import InputError
from ..libraries import require
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Array, objects
from ..text import listing, tr
from .backtest import Backtest, Score, backtest
from .catalogue import HORIZON, LONGEST_HORIZON, MODELS, WINDOWS
from .controls import Controls
from .forecaster import Member, Request
from .past import Past, prepare
from .plans import NO_PLANS, Plans, added_people, controlled, controls_of, with_added
from .reconcile import reconciled
from .results import Forecast, Outcome

MOST_VALUES = 5_000_000  # regions × years, past and future × variables


@dataclass(frozen=True)
class ForecastJob:
    """What is to be forecast: from which past, how far, and under which controls."""

    past: Past
    end_year: int
    controls: Controls
    years: Array  # past and future; the years before a later control move toward it, so they go on to that

    @staticmethod
    def of(
        panel: Panel, horizon: int, end_year: int | None, parent_field: str | None, plans: Plans, monitor: Monitor
    ) -> "ForecastJob":
        if np.isfinite(panel.totals).sum(1).max() < 2:
            raise InputError(tr("No region has a population for two years or more; add earlier years to the table."))
        past = prepare(panel, parent_field, plans.changes, monitor)
        end_year = last_year(past.modelled, horizon, end_year)
        controls = controls_of(plans.controls, past, monitor).reaching(end_year)
        _log_gaps(past.observed.of_regions(~past.is_gone), monitor)
        furthest = last_year(past.modelled, 0, max([end_year, *controls.years]))
        return ForecastJob(past, end_year, controls, np.arange(past.modelled.years[0], furthest + 1))

    @property
    def horizon(self) -> int:
        return self.end_year - int(self.past.modelled.years[-1])

    @property
    def steps(self) -> int:
        """From the last count of the region that ends first."""
        panel = self.past.modelled
        return int(self.years[-1] - panel.years[-1] + np.isfinite(panel.totals[:, ::-1]).argmax(1).max())


def forecast_panel(
    panel: Panel,
    models: Sequence[str] = ("auto",),
    windows: Sequence[int] = WINDOWS,
    *,
    horizon: int = HORIZON,
    end_year: int | None = None,
    parent_field: str | None = None,
    plans: Plans = NO_PLANS,
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> list[Outcome]:
    """The models' outcomes, best backtest first.

    Every region is forecast from its own last year to one end: `end_year`, or `horizon` years after the table's last.
    """
    require_for(models)
    job = ForecastJob.of(panel, horizon, end_year, parent_field, plans, monitor)
    past, years, controls, horizon, end_year = job.past, job.years, job.controls, job.horizon, job.end_year
    panel, hierarchy, last = past.modelled, past.hierarchy, end_year - horizon
    added = added_people(plans.scenarios, past, np.arange(last + 1, end_year + 1), monitor)
    choices: dict[str, Sequence[int | None]] = {key: windows if MODELS[key].windowed else [None] for key in models}
    outcomes, parts = [], (part for _, part in monitor.parts(range(sum(map(len, choices.values())))))
    people = panel.population_field
    for model, options in choices.items():
        runs = {
            window: backtest(members_of(model), panel, horizon, Request(job.steps, True, window, seed, next(parts)))
            for window in options
        }
        scores = {window: {name: test.score for name, test in tests.items()} for window, tests in runs.items()}
        # A window too long for every series is only `trend` under another name.
        window = min(options, key=lambda each: (not runs[each][people].served.any(), _error(scores[each][people])))
        test, paths = runs[window][people], reconciled(past, runs[window], len(years))
        paths[people] = controlled(paths[people], years[years > last], controls, past.today)
        paths = {name: each.map(lambda values: values[:, years <= end_year]) for name, each in paths.items()}
        used = _models_used(panel, test, model, monitor) + [model] * len(hierarchy.parents)
        scenarios = with_added(paths[people], added, past.today)
        forecast = Forecast(hierarchy.ids, years[years <= end_year], paths, people, used, panel.region_names, scenarios)
        origins = [int(panel.years[fold.origin]) for fold in test.folds]
        outcomes.append(Outcome(model, window, forecast, scores, test.weights, origins, len(panel.regions)))
    averaged = [name for name, series in test.history.variables.items() if not series.extensive]
    if hierarchy.parents and averaged:
        monitor.info(tr("Parents get the mean, by population, of: {fields}.").format(fields=listing(averaged)))
    return sorted(outcomes, key=lambda outcome: _error(outcome.score))


def require_for(models: Sequence[str]) -> None:
    for model in models:
        for library in MODELS[model].needs:
            require(library)


def members_of(model: str) -> list[Member]:
    """The forecasters to blend: mostly just one."""
    found = getattr(import_module(f".{MODELS[model].module}", __package__), MODELS[model].function)
    return list(found()) if MODELS[model].is_blend else [Member(model, found)]


def last_year(panel: Panel, horizon: int, end_year: int | None) -> int:
    """Of the forecast. One past the limits is refused."""
    last = int(panel.years[-1])
    end = last + horizon if end_year is None else end_year
    if not last < end <= last + LONGEST_HORIZON:
        message = tr("The table ends in {last}, so it cannot be forecast to {end}; choose a year from {low} to {high}.")
        raise InputError(message.format(last=last, end=end, low=last + 1, high=last + LONGEST_HORIZON))
    count = len(panel.regions) * (end + 1 - int(panel.years[0])) * len(panel.series)
    if count > MOST_VALUES:
        message = tr(
            "The regions, years and variables make {count:,} values, past the limit of {most:,}; "
            "filter the table to fewer regions or years, or choose fewer variables."
        )
        raise InputError(message.format(count=count, most=MOST_VALUES))
    return end


def _error(score: Score) -> float:
    return float(np.nan_to_num(score.backtest, nan=np.inf))


def _models_used(panel: Panel, test: Backtest, model: str, monitor: Monitor) -> list[str]:
    used = np.where(test.history.first == test.history.last, "constant", np.where(test.served, model, "trend"))
    if (used != model).any():
        message = tr("These regions are too short for {model}, and get a simpler model: {regions}.")
        monitor.info(message.format(model=model, regions=listing(objects(panel.regions)[used != model])))
    return list(used.tolist())


def _log_gaps(panel: Panel, monitor: Monitor) -> None:
    regions = objects(panel.regions)
    unfinished = np.logical_or.accumulate(np.isfinite(panel.totals[:, ::-1]), 1)[:, ::-1]
    for name, values in panel.series.items():
        seen = np.isfinite(values)
        gaps = np.logical_or.accumulate(seen, 1) & ~seen & unfinished
        if gaps.any():
            message = tr("Filled {count} missing values of {field} from the nearest years, in: {regions}.")
            monitor.info(message.format(count=gaps.sum(), field=name, regions=listing(regions[gaps.any(1)])))
        if not seen.any(1).all():
            message = tr("{field} has no values, and so no forecast, in: {regions}.")
            monitor.info(message.format(field=name, regions=listing(regions[~seen.any(1)])))
    if not unfinished[:, -1].all():
        message = tr("These regions end before {year}, and are forecast from their own last year: {regions}.")
        monitor.info(message.format(year=panel.years[-1], regions=listing(regions[~unfinished[:, -1]])))
