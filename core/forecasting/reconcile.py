"""From a backtested model to the paths that users see: on the calendar, with bounds, and summed to the parents."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from ..series.panel import Panel
from ..tables.table import Array
from . import intervals
from .backtest import Backtest, Fold
from .gaps import at_years, fill_gaps, following, on_calendar, padded
from .hierarchy import Hierarchy
from .history import History
from .past import Past
from .results import Trajectories

# (regions, years) by field.
Values = Mapping[str, Array]


def reconciled(past: Past, tests: Mapping[str, Backtest], years: int) -> dict[str, Trajectories]:
    """By field, for the regions and then their parents, over so many `years` from the first."""
    panel, own, fitted = past.observed, {}, {name: test.fitted for name, test in tests.items()}
    observed = panel.series
    fitted[panel.population_field] = fitted[panel.population_field] / past.factors
    for name, test in tests.items():
        last, future = test.history.last, np.where(past.is_gone[:, None], np.nan, test.future)
        limits = intervals.bounds(test.history, name, future, test.folds)
        bounds = {side: on_calendar(limit, last, years) for side, limit in limits.items()}
        own[name] = Trajectories(
            padded(observed[name], years), padded(fitted[name], years), on_calendar(future, last, years), bounds
        )
    if not past.hierarchy.parents:
        return own
    history = tests[panel.population_field].history
    observed, fitted = _totals(past.sum, history, observed), _totals(past.sum, history, fitted)
    observed[panel.population_field] = past.observed_parents()
    for name, ahead in _of_parents(panel, tests, own, past.today).items():
        theirs = Trajectories(padded(observed[name], years), padded(fitted[name], years), *ahead)
        own[name] = own[name].map(lambda *parts: np.vstack(parts), theirs)
    return own


def _totals(add: Callable[[Array], Array], history: History, values: Values) -> dict[str, Array]:
    """Counts are summed, and other variables averaged by population."""
    people = values[history.population_field] + 1e-9
    return {
        name: add(each) if history.series[name].extensive else add(each * people) / (add(people) + 1e-30)
        for name, each in values.items()
    }


def _history_of(panel: Panel, parents: list[str], values: Values) -> History:
    variables = dict(values)
    population = variables.pop(panel.population_field)
    years = panel.years[0] + np.arange(population.shape[1])
    return History.of(replace(panel, regions=parents, years=years, population=population, variables=variables))


def _of_parents(
    panel: Panel, tests: Mapping[str, Backtest], own: Mapping[str, Trajectories], hierarchy: Hierarchy
) -> dict[str, tuple[Array, Values]]:
    """Their forecasts and bounds, which come from their own summed backtests, since regions' errors partly cancel."""
    history, steps = tests[panel.population_field].history, tests[panel.population_field].future.shape[1]
    years = np.arange(own[panel.population_field].forecast.shape[1])

    def totals(values: Values) -> dict[str, Array]:
        return _totals(hierarchy.sum, history, values)

    def after_past(futures: Values) -> dict[str, Array]:
        return {
            name: np.where(np.isnan(future), padded(history.series[name].filled, len(years)), future)
            for name, future in futures.items()
        }

    ends = [history.last[rows] if rows else years[-1:] for rows in hierarchy.members.tolil().rows]  # or all are gone
    first_end, last_end = np.array([(each.min(), each.max()) for each in ends]).T
    path = after_past({name: paths.forecast for name, paths in own.items()})
    whole, unbroken = totals(path), totals({name: fill_gaps(values) for name, values in path.items()})
    known = {name: np.where(years <= last_end[:, None], values, np.nan) for name, values in unbroken.items()}
    theirs, folds = _history_of(panel, hierarchy.parents, known), list(_summed_folds(panel, tests, hierarchy))
    summed_bounds = {
        side: totals(after_past({name: paths.bounds[side] for name, paths in own.items()}))
        for side in own[panel.population_field].bounds
    }
    result: dict[str, tuple[Array, Values]] = {}
    for name, total in whole.items():
        future, bounds = np.where(years > first_end[:, None], total, np.nan), {}
        limits = intervals.bounds(theirs, name, following(total, last_end, steps), [each[name] for each in folds])
        for side, limit in limits.items():
            later = on_calendar(limit, last_end, len(years)) - total
            # Regions that end early are already uncertain when the last one ends.
            summed = summed_bounds[side][name] - total
            early = at_years(summed, np.minimum(years, last_end[:, None]))
            width = np.fmin(np.hypot(np.nan_to_num(later), np.nan_to_num(early)), np.abs(summed))
            bound = future - width if side.startswith("lower") else future + width
            bounds[side] = bound if history.series[name].signed else np.maximum(bound, 0)
        result[name] = future, bounds
    return result


def _summed_folds(panel: Panel, tests: Mapping[str, Backtest], hierarchy: Hierarchy) -> Iterator[dict[str, Fold]]:
    """The parents' backtests. A region that is new or has a gap adds no error, and does not void its parent's."""
    history = tests[panel.population_field].history

    def totals_where_any(known: Values, values: Values) -> dict[str, Array]:
        totals = _totals(hierarchy.sum, history, values)
        return {name: np.where(hierarchy.sum(known[name]) > 0, total, np.nan) for name, total in totals.items()}

    filled = {name: fill_gaps(series.filled) for name, series in history.series.items()}
    past = totals_where_any({name: np.isfinite(series.observed) for name, series in history.series.items()}, filled)
    for folds in zip(*(test.folds for test in tests.values()), strict=True):
        origin, scored, predicted, actual = folds[0].origin, {}, {}, {}
        for name, fold in zip(tests, folds, strict=True):
            stand_in = following(filled[name], np.full(len(history.last), origin), fold.actual.shape[1])
            scored[name] = np.isfinite(fold.predicted + fold.actual)
            predicted[name], actual[name] = np.where(scored[name], [fold.predicted, fold.actual], stand_in)
        predicted, actual = totals_where_any(scored, predicted), totals_where_any(scored, actual)
        then = _history_of(panel, hierarchy.parents, {name: values[:, : origin + 1] for name, values in past.items()})
        yield {name: Fold(origin, then, predicted[name], actual[name]) for name in tests}
