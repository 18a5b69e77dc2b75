"""The whole method for each region: search, elimination, test, refit and forecast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ..errors import InputError
from ..forecasting.guards import least_rise
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Array
from ..text import tr
from .census_cycle import shock_variances
from .frameworks import term_sets
from .history import History, make_history
from .model import Model, Request, fit_models, held_out_rmse
from .notes import log_notes, remarks
from .outlook import Outlook, Trend, carried_variance, fields_of, forecast_trends, make_outlook, training_past
from .projection import Path, expected, project
from .results import Results, Study, Trial
from .selection import Candidate, choose, judge, search_p_value
from .settings import MOST_PREDICTORS, Settings

_FITS_AT_ONCE = 1000


def study_regions(panel: Panel, settings: Settings, monitor: Monitor = SILENT) -> Results:
    if len(settings.predictors) > MOST_PREDICTORS:
        message = tr("There are {count} predictors; choose at most {most} in PREDICTORS.")
        raise InputError(message.format(count=len(settings.predictors), most=MOST_PREDICTORS))
    has_counts = np.isfinite(panel.values[..., 0]).any(1)
    reason = tr("{field} has no value in any year.").format(field=panel.names[0])
    failures = {panel.regions[row]: reason for row in np.flatnonzero(~has_counts)}
    rows, studies = np.flatnonzero(has_counts).tolist(), []
    cycle = shock_variances(panel)
    if len(cycle) > 1:
        message = tr("Growth turns most every {count} years, as in {year}, so the intervals allow for a census cycle.")
        year = panel.years[-1] - (panel.years[-1] - cycle.argmax()) % len(cycle)
        monitor.info(message.format(year=year, count=len(cycle)))
    size = max(_FITS_AT_ONCE // (len(settings.predictors) ** 2 + len(settings.predictors) + 4), 1)
    for first in range(0, len(rows), size):
        part = monitor.part(first / len(rows), min(first + size, len(rows)) / len(rows))
        studies += _study_together(panel, rows[first : first + size], settings, cycle, part)
    results = Results(panel.years, panel.names, studies, failures)
    log_notes(results, monitor)
    return results


def _study_together(
    panel: Panel, rows: Sequence[int], settings: Settings, cycle: Array, monitor: Monitor
) -> list[Study]:
    """Each region is searched on its own; only the arithmetic is shared."""
    fields = panel.names[1:]
    histories = [make_history(panel.years, panel.values[row], panel.names, settings, cycle) for row in rows]
    searches = [
        [
            Request(history, terms, history.training, settings.order)
            for terms in term_sets(history, fields, settings, monitor.quiet())
        ]
        for history in histories
    ]
    models = iter(fit_models([request for search in searches for request in search], monitor.part(0, 0.6)))
    judged = [
        judge(list(islice(models, len(search))), history, settings.signs, fields)
        for history, search in zip(histories, searches, strict=True)
    ]
    choices = [choose(candidates) for candidates in judged]
    refits = [
        Request(history, model.terms, len(history.years), model.order)
        for history, model in zip(histories, choices, strict=True)
    ]
    plain = [replace(request, terms=()) for request in refits]
    refitted = fit_models([*refits, *plain], monitor.part(0.6, 0.7))
    finals, baselines = refitted[: len(rows)], refitted[len(rows) :]

    pasts = [list(_pasts(*region)) for region in zip(histories, judged, choices, strict=True)]
    trends = iter(forecast_trends([past for region in pasts for past in region], monitor))
    studies = []
    for place in monitor.part(0.7, 1).steps(range(len(rows))):
        history, candidates, final = histories[place], judged[place], finals[place]
        trials = _trials(
            history, candidates, {number: next(trends) for number in _tested(history, candidates)}, settings
        )
        chosen = next(trial for trial in trials if trial.model is choices[place])
        outlook = make_outlook(history, {number: next(trends) for number in fields_of(final.terms)})
        request = replace(chosen.request, length=len(history.years))
        path = _final_path(final, request, outlook)
        region, observed = panel.regions[rows[place]], panel.values[rows[place]]
        p = search_p_value(final, baselines[place], len(history.years) - 1, len(candidates) - 1)
        studies.append(Study(region, observed, history, candidates, trials, chosen, final, p, outlook, path))
        history.notes.extend(remarks(studies[-1], fields, settings))
    return studies


def _final_path(model: Model, request: Request, outlook: Outlook) -> Path:
    """A population that has grown every year goes on growing, unless the user's scenario says otherwise."""
    history, values = request.history, expected(model, request, outlook.values)
    floor = history.population[-1] + least_rise(np.diff(history.population), len(values))
    if (values < floor).any() and np.isnan(history.scenario[:, fields_of(model.terms)]).all():
        values = np.maximum(values, floor)
        history.notes.append(tr("The population has grown every year, so its forecast is kept above its last value."))
    return project(model, request, outlook.values, values, carried_variance(model, outlook), history.shocks)


def _tested(history: History, candidates: Sequence[Candidate]) -> list[int]:
    """The fields that must be forecast over the test years."""
    if history.training == len(history.years):
        return []
    return fields_of(tuple(term for candidate in candidates if candidate.winner for term in candidate.model.terms))


def _pasts(history: History, candidates: Sequence[Candidate], chosen: Model) -> Iterator[tuple[Array, int]]:
    for number in _tested(history, candidates):
        yield training_past(history, number), len(history.years) - history.training
    for number in fields_of(chosen.terms):
        yield history.predictors[:, number], len(history.scenario)


def _trials(
    history: History, candidates: Sequence[Candidate], trends: dict[int, Trend], settings: Settings
) -> list[Trial]:
    guessed = np.full(history.predictors[history.training :].shape, np.nan)
    for number, trend in trends.items():
        start = history.predictors[history.training - 1, number]
        guessed[:, number] = np.maximum(start + trend.rise, history.floors[number])
    trials = []
    for model in (candidate.model for candidate in candidates if candidate.winner):
        request = Request(history, model.terms, history.training, settings.order)
        blind_rmse = held_out_rmse(history, expected(model, request, guessed)) if len(guessed) else np.nan
        trials.append(Trial(model, request, blind_rmse))
    return trials
