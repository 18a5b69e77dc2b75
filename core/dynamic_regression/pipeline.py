"""The whole method for each region: search, elimination, test, refit and forecast."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ..errors import InputError
from ..forecasting.forecaster import least_rise
from ..forecasting.past import Past, prepare
from ..forecasting.plans import NO_PLANS, Plans, added_people
from ..monitor import SILENT, Monitor
from ..series.panel import Panel
from ..tables.table import Array
from ..text import listing, tr
from .census_cycle import shock_variances
from .design import Design, make_design
from .flows import flow_lag
from .frameworks import term_sets
from .model import Projection, Regression, Specification, expected, fit_models, held_out_rmse, project
from .predictors import (
    PredictorForecast,
    Trend,
    carried_variance,
    fields_of,
    forecast_predictors,
    forecast_trends,
    training_past,
)
from .results import Holdout, RegionFit, Results
from .selection import Candidate, choose, judge, refit_objection, search_p_value
from .settings import MOST_PREDICTORS, Settings

_FITS_AT_ONCE = 1000
_MOST_LOGGED = 30


def fit_regions(panel: Panel, settings: Settings, monitor: Monitor = SILENT, plans: Plans = NO_PLANS) -> Results:
    if len(settings.predictors) > MOST_PREDICTORS:
        message = tr("There are {count} predictors; choose at most {most} in PREDICTORS.")
        raise InputError(message.format(count=len(settings.predictors), most=MOST_PREDICTORS))
    used = {number: list(panel.variables)[number] for number in (*settings.predictors, *(settings.interaction or ()))}
    reason = tr("{field} has no value in any year.").format(field=panel.population_field)
    failures = {panel.regions[row]: reason for row in np.flatnonzero(np.isnan(panel.population).all(1))}
    past = prepare(panel, None, plans.changes, monitor, list(used.values()))
    reason = tr("It was merged into another region, or has a new code.")
    failures |= {past.observed.regions[row]: reason for row in np.flatnonzero(past.is_gone)}
    panel, settings = _with_flows(past, used, settings, monitor)
    rows, fits = np.flatnonzero(~past.is_gone).tolist(), []
    cycle = shock_variances(panel)
    if len(cycle) > 1:
        message = tr("Growth turns most every {count} years, as in {year}, so the intervals allow for a census cycle.")
        year = panel.years[-1] - (panel.years[-1] - cycle.argmax()) % len(cycle)
        monitor.info(message.format(year=year, count=len(cycle)))
    size = max(_FITS_AT_ONCE // (len(settings.predictors) ** 2 + len(settings.predictors) + 4), 1)
    for first in range(0, len(rows), size):
        part = monitor.part(first / len(rows), min(first + size, len(rows)) / len(rows))
        fits += _fit_together(panel, rows[first : first + size], settings, cycle, part)
    ends = np.array([(fit.design.years[-1], fit.design.years[-1] + fit.design.horizon) for fit in fits]).max(0)
    added = added_people(plans.scenarios, past, np.arange(ends[0] + 1, ends[1] + 1), monitor)
    before = ((0, 0), (ends[0] + 1 - panel.years[0], 0))
    results = Results(past, fits, failures, {name: np.pad(people, before) for name, people in added.items()})
    _log_notes(results, monitor)
    return results


def _with_flows(past: Past, used: Mapping[int, str], settings: Settings, monitor: Monitor) -> tuple[Panel, Settings]:
    """Flows are scaled across the population's steps as it is, so that they still add up to its growth."""
    panel = past.modelled
    lags = {number: flow_lag(name, panel.variables[name], panel.population) for number, name in used.items()}
    flows = {number: lag for number, lag in lags.items() if lag is not None}
    if flows:
        message = tr("These are flows, which add to each year's growth: {fields}.")
        monitor.info(message.format(fields=listing(used[number] for number in flows)))
    scaled = {used[number]: panel.variables[used[number]] * past.factors for number in flows}
    return replace(panel, variables={**panel.variables, **scaled}), replace(settings, flows=flows)


def _fit_together(
    panel: Panel, rows: Sequence[int], settings: Settings, cycle: Array, monitor: Monitor
) -> list[RegionFit]:
    """Each region is searched on its own; only the arithmetic is shared."""
    fields = list(panel.variables)
    designs = [make_design(panel, row, settings, cycle) for row in rows]
    searches = [
        [
            Specification(design, terms, design.training, settings.order)
            for terms in term_sets(design, fields, settings, monitor.quiet())
        ]
        for design in designs
    ]
    models = iter(fit_models([spec for search in searches for spec in search], monitor.part(0, 0.6)))
    judged = [
        judge(list(islice(models, len(search))), design, settings.signs, fields)
        for design, search in zip(designs, searches, strict=True)
    ]
    choices = [choose(candidates) for candidates in judged]
    refits = [
        Specification(design, model.terms, len(design.years), model.order)
        for design, model in zip(designs, choices, strict=True)
    ]
    plain = [replace(spec, terms=()) for spec in refits]
    refitted = fit_models([*refits, *plain], monitor.part(0.6, 0.7))
    finals, baselines = refitted[: len(rows)], refitted[len(rows) :]

    pasts = [list(_pasts(*region)) for region in zip(designs, judged, choices, strict=True)]
    trends = iter(forecast_trends([past for region in pasts for past in region], monitor))
    fits = []
    for place in monitor.part(0.7, 1).steps(range(len(rows))):
        design, candidates, final = designs[place], judged[place], finals[place]
        holdouts = _holdouts(
            design, candidates, {number: next(trends) for number in _tested(design, candidates)}, settings
        )
        chosen = next(holdout for holdout in holdouts if holdout.model is choices[place])
        predictor_forecast = forecast_predictors(design, {number: next(trends) for number in fields_of(final.terms)})
        spec = replace(chosen.spec, length=len(design.years))
        path = _final_path(final, spec, predictor_forecast)
        region, row = panel.regions[rows[place]], rows[place]
        p = search_p_value(final, baselines[place], len(design.years) - 1, len(candidates) - 1)
        fits.append(RegionFit(region, row, design, candidates, holdouts, chosen, final, p, predictor_forecast, path))
        design.notes.extend(_remarks(fits[-1], fields, settings))
    return fits


def _final_path(model: Regression, spec: Specification, predictor_forecast: PredictorForecast) -> Projection:
    """A population that has grown every year goes on growing, unless the user's scenario says otherwise."""
    design, values = spec.design, expected(model, spec, predictor_forecast.values)
    floor = design.population[-1] + least_rise(np.diff(design.population), len(values))
    if (values < floor).any() and np.isnan(design.scenario[:, fields_of(model.terms)]).all():
        values = np.maximum(values, floor)
        design.notes.append(tr("The population has grown every year, so its forecast is kept above its last value."))
    return project(
        model,
        spec,
        predictor_forecast.values,
        values,
        carried_variance(model, predictor_forecast, design),
        design.shocks,
    )


def _tested(design: Design, candidates: Sequence[Candidate]) -> list[int]:
    """The fields that must be forecast over the test years."""
    if design.training == len(design.years):
        return []
    return fields_of(tuple(term for candidate in candidates if candidate.winner for term in candidate.model.terms))


def _pasts(design: Design, candidates: Sequence[Candidate], chosen: Regression) -> Iterator[tuple[Array, int]]:
    for number in _tested(design, candidates):
        yield training_past(design, number), len(design.years) - design.training
    for number in fields_of(chosen.terms):
        yield design.predictors[:, number], len(design.scenario)


def _holdouts(
    design: Design, candidates: Sequence[Candidate], trends: dict[int, Trend], settings: Settings
) -> list[Holdout]:
    guessed = np.full(design.predictors[design.training :].shape, np.nan)
    for number, trend in trends.items():
        start = design.predictors[design.training - 1, number]
        guessed[:, number] = np.maximum(start + trend.rise, design.floors[number])
    holdouts = []
    for model in (candidate.model for candidate in candidates if candidate.winner):
        spec = Specification(design, model.terms, design.training, settings.order)
        blind_rmse = held_out_rmse(design, expected(model, spec, guessed)) if len(guessed) else np.nan
        holdouts.append(Holdout(model, spec, blind_rmse))
    return holdouts


def _remarks(fit: RegionFit, fields: Sequence[str], settings: Settings) -> Iterator[str]:
    if settings.order not in (None, fit.final.order):
        yield tr("The series is too short for ORDER, so a lower order is chosen by AIC.")
    if objection := refit_objection(fit.final, fit.design, settings.signs, fields):
        yield tr("Refitted on all years, {objection}: that effect is not stable.").format(objection=objection)
    used = fields_of(fit.final.terms)
    if ignored := [fields[number] for number in fit.design.planned if number not in used]:
        message = tr("The scenario for {fields} has no effect on the chosen model; turn SEARCH off to fix the terms.")
        yield message.format(fields=listing(ignored))
    if open_ended := [fields[number] for number in used if np.isnan(fit.design.scenario[-1, number])]:
        message = tr("Where no scenario gives them, these are forecast, and their error is in the intervals: {fields}.")
        yield message.format(fields=listing(open_ended))


def _log_notes(results: Results, monitor: Monitor) -> None:
    regions_by_note = defaultdict(list)
    for fit in results.fits:
        for note in fit.design.notes:
            regions_by_note[note].append(fit.region)
    commonest = sorted(regions_by_note.items(), key=lambda item: -len(item[1]))
    for note, regions in commonest[:_MOST_LOGGED]:
        monitor.info(f"{listing(regions, 5)}: {note}")
    if len(commonest) > _MOST_LOGGED:
        monitor.info(tr("{count} more notes are in SUMMARY.").format(count=len(commonest) - _MOST_LOGGED))
    ignored = defaultdict(list)
    for fit in results.fits:
        for number in sorted(set(fit.design.planned) - set(fields_of(fit.final.terms))):
            ignored[results.fields[number]].append(fit.region)
    for name, regions in ignored.items():
        message = tr("The scenario for {field} has no effect in {regions}, whose model lacks it; SUMMARY says why.")
        monitor.warn(message.format(field=name, regions=listing(regions)))
