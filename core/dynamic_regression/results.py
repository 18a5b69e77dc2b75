"""What the method finds for each region."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..forecasting.fields import LEVELS
from ..forecasting.gaps import padded
from ..forecasting.hierarchy import Hierarchy
from ..forecasting.past import Past
from ..forecasting.plans import with_added
from ..forecasting.results import Forecast, Trajectories
from ..series.panel import Panel
from ..tables.table import Array
from .design import Design
from .diagnostics import Diagnostics, diagnose
from .model import Projection, Regression, Specification, expected, model_name, predict, project
from .predictors import PredictorForecast, fields_of
from .selection import Candidate


@dataclass(frozen=True)
class Holdout:
    """A framework's winner on the test years. `blind_rmse` is its error when the predictors are forecast too."""

    model: Regression
    spec: Specification
    blind_rmse: float

    @cached_property
    def path(self) -> Projection:
        observed = self.spec.design.predictors[self.spec.length :]
        return project(self.model, self.spec, observed, expected(self.model, self.spec, observed))


@dataclass(frozen=True)
class RegionFit:
    """One region's results. `holdouts` end with plain ARIMA; `final` is the `chosen` one's model, fitted to all years.

    `row` is the region's place in the panel, and `search_p` the chance that useless predictors fit as well.
    """

    region: str
    row: int
    design: Design
    candidates: list[Candidate]
    holdouts: list[Holdout]
    chosen: Holdout
    final: Regression
    search_p: float
    predictor_forecast: PredictorForecast
    path: Projection

    @property
    def spec(self) -> Specification:
        return replace(self.chosen.spec, length=len(self.design.years))

    @cached_property
    def diagnostics(self) -> Diagnostics | None:
        """None if the series is too short to have residuals."""
        if len(self.design.years) < 3:
            return None
        return diagnose(predict(self.final, self.spec).residuals()[:, 0], sum(self.final.order))


@dataclass(frozen=True)
class Results:
    """`failures` gives, by region, why it has no fit."""

    past: Past
    fits: list[RegionFit]
    failures: dict[str, str]
    added: Mapping[str, Array]  # by scenario, the people who come: (regions, years from the first)

    @property
    def panel(self) -> Panel:
        return self.past.observed

    @property
    def fields(self) -> list[str]:
        return list(self.panel.variables)


def final_forecast(results: Results, fit: RegionFit) -> Forecast:
    """The population and the chosen model's predictors. A scenario's values have intervals of no width."""
    design, predictor_forecast, last = fit.design, fit.predictor_forecast, len(fit.design.years) - 1
    years = np.arange(results.panel.years[0], design.years[-1] + design.horizon + 1)

    def paths(observed: Array, start: float, path: Projection, floor: float) -> Trajectories:
        past = np.where(results.panel.years <= design.years[-1], observed[fit.row], np.nan)
        return _yearly_paths(past, years, design.years[-1], design.step, start, path, floor)

    people = paths(results.panel.population, design.population[-1], fit.path, 0)
    if last > 1:
        fitted = design.population[1:] - predict(fit.final, fit.spec).errors()[:, 0]
        places = design.years[1:] - years[0]
        people.fitted[0, places] = np.maximum(fitted, 0) / results.past.factors[fit.row, places]
    series = {results.panel.population_field: people}
    for number in fields_of(fit.final.terms):
        name, path = (
            results.fields[number],
            Projection(predictor_forecast.values[:, number], predictor_forecast.widths[..., number]),
        )
        series[name] = paths(results.panel.variables[name], design.predictors[-1, number], path, design.floors[number])
    added = {name: each[[fit.row], : len(years)] for name, each in results.added.items()}
    scenarios = with_added(people, added, Hierarchy.of([fit.region], {}))
    return replace(_forecast(results, fit, fit.final, years, series), scenarios=scenarios)


def holdout_forecast(results: Results, fit: RegionFit, holdout: Holdout) -> Forecast:
    """A winner's forecast of the test years, beside all that was observed."""
    design, last = fit.design, fit.design.training - 1
    years, observed = np.arange(results.panel.years[0], design.years[-1] + 1), results.panel.population[fit.row]
    people = _yearly_paths(observed, years, design.years[last], design.step, design.population[last], holdout.path, 0)
    factors = results.past.factors[fit.row, : len(years)]
    people = replace(people.map(lambda values: values / factors), observed=people.observed)
    return _forecast(results, fit, holdout.model, years, {results.panel.population_field: people})


def _forecast(
    results: Results, fit: RegionFit, model: Regression, years: Array, series: Mapping[str, Trajectories]
) -> Forecast:
    panel, models = results.panel, [model_name(model, results.fields)]
    return Forecast([fit.region], years, series, panel.population_field, models, panel.region_names)


def _yearly_paths(
    observed: Array, years: Array, origin: int, step: int, start: float, path: Projection, floor: float
) -> Trajectories:
    """`path` sets out from `start` in the year `origin`, `step` years at a time."""

    def yearly(first: float, values: Array) -> Array:
        line = np.interp(years, origin + step * np.arange(len(values) + 1), np.append(first, values))
        return np.where(years > origin, line, np.nan)[None]

    values, bounds = yearly(start, path.values), {}
    for level, widths in zip(LEVELS, path.widths, strict=True):
        width = np.sqrt(yearly(0, widths**2))
        bounds[f"lower_{level}"], bounds[f"upper_{level}"] = np.maximum([values - width, values + width], floor)
    past = padded(observed[None, : len(years)], len(years))
    return Trajectories(past, np.full(values.shape, np.nan), np.maximum(values, floor), bounds)
