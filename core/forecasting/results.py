"""A finished forecast, and the tables that users get of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..tables.table import Array, Table, objects, stack
from ..text import tr
from . import fields
from .backtest import Score

_DTYPES = {str: object, int: "Int64", float: float, bool: bool}


@dataclass(frozen=True)
class Trajectories:
    """One variable. Each array is (regions, years), with NaN where there is no such value."""

    observed: Array
    fitted: Array
    forecast: Array
    bounds: Mapping[str, Array]  # of `forecast`, by the names in `fields.BOUNDS`

    @property
    def values(self) -> Array:
        """Observed, then forecast."""
        return np.where(np.isnan(self.forecast), self.observed, self.forecast)

    def map(self, change: Callable[..., Array], *others: "Trajectories") -> "Trajectories":
        """`change` of each array, and of the same array in any `others`."""
        every = self, *others
        kinds = {kind: change(*(getattr(paths, kind) for paths in every)) for kind in fields.KINDS}
        return Trajectories(
            **kinds, bounds={side: change(*(paths.bounds[side] for paths in every)) for side in self.bounds}
        )


@dataclass(frozen=True)
class Forecast:
    regions: list[str]
    years: Array  # past and future
    series: Mapping[str, Trajectories]  # by field
    population_field: str
    models: list[str]  # one for each region
    region_names: Mapping[str, str] = field(default_factory=dict)
    scenarios: Mapping[str, Trajectories] = field(default_factory=dict)  # the population in each but the baseline

    @property
    def population(self) -> Trajectories:
        return self.series[self.population_field]

    @property
    def jump_off(self) -> int:
        """The place among `years` of the last one with an observed population."""
        return int(np.flatnonzero(np.isfinite(self.population.observed).any(0))[-1])

    @property
    def change_pct(self) -> Array:
        """Each region's, from the jump-off to the last year; NaN from a population of zero."""
        now, then = self.population.values[:, [self.jump_off, -1]].T
        return np.asarray(100 * (then - now) / np.where(now > 0, now, np.nan))

    def name(self, region: int) -> str:
        return self.region_names.get(self.regions[region], self.regions[region])

    def by_scenario(self) -> dict[str, "Forecast"]:
        """The baseline first. The others have only their population."""
        series = {fields.BASELINE: self.series} | {
            name: {self.population_field: each} for name, each in self.scenarios.items()
        }
        return {name: replace(self, series=each, scenarios={}) for name, each in series.items()}

    def by_size(self) -> list[int]:
        """The regions' places, from the largest population at the jump-off to the smallest."""
        return np.argsort(-self.population.values[:, self.jump_off], kind="stable").tolist()


@dataclass(frozen=True)
class Outcome:
    """One model's forecast at its best `window`, and its scores by window and field. No window is None."""

    model: str
    window: int | None
    forecast: Forecast
    scores: dict[int | None, dict[str, Score]]
    weights: dict[str, float]
    origins: list[int]  # the last year that each backtest saw
    region_count: int  # the parents follow so many regions in `forecast`

    @property
    def score(self) -> Score:
        return self.scores[self.window][self.forecast.population_field]

    @property
    def horizon(self) -> int:
        return len(self.forecast.years) - 1 - self.forecast.jump_off

    def summary(self) -> str:
        """How far to trust the population's forecast of its last year."""
        model, errors = self.model, self.score.by_horizon
        if self.window:
            model = tr("{model} (window of {years} years)").format(model=model, years=self.window)
        if (ahead := self.score.nearest(self.horizon)) is None:
            return tr("The series are too short to backtest {model}, so its bounds are a rule of thumb.").format(
                model=model
            )
        if self.score.metric == "mape":
            message = tr("In backtests, {model} missed the population {ahead} years ahead by {error:.2f}% on average.")
        else:
            message = tr(
                "In backtests, {model} missed the population {ahead} years ahead by {error:,.1f} people on average."
            )
        said = message.format(model=model, ahead=ahead, error=errors[ahead])
        return " ".join([said, *untested_years(self.forecast, ahead)])


def untested_years(result: Forecast, ahead: int) -> list[str]:
    """A sentence, if the forecast goes further than the backtests' years `ahead`."""
    last = result.years[result.jump_off]
    message = tr(
        "The table is too short to test all {horizon} years: from {year} on, expect larger errors, "
        "and the bounds are extrapolated."
    )
    horizon = result.years[-1] - last
    return [message.format(horizon=horizon, year=last + ahead + 1)] if ahead < horizon else []


def long_table(result: Forecast) -> Table:
    """A row for each value, ordered by scenario, region, variable, kind and year. Only forecasts have bounds."""
    if result.scenarios:
        tables = {name: long_table(each) for name, each in result.by_scenario().items()}
        return stack(
            [table.with_columns({"scenario": np.full(len(table), name, object)}) for name, table in tables.items()]
        )
    series = result.series.values()
    values = np.stack([np.stack([getattr(paths, kind) for kind in fields.KINDS], 1) for paths in series], 1)
    region, variable, kind, year = np.nonzero(np.isfinite(values))
    is_forecast = kind == fields.KINDS.index("forecast")
    columns = {
        "region": objects(result.regions)[region],
        "year": np.asarray(result.years, np.int64)[year],
        "variable": objects(list(result.series))[variable],
        "kind": objects(fields.KINDS)[kind],
        "value": values[region, variable, kind, year],
        "model": objects(result.models)[region],
    }
    for name in fields.BOUNDS:
        bounds = np.stack([paths.bounds[name] for paths in series])
        columns[name] = np.where(is_forecast, bounds[variable, region, year], np.nan)
    table = Table({name: columns[name] for name in fields.FORECAST})
    if not result.region_names:
        return table
    return table.with_columns({"name": objects([result.name(place) for place in range(len(result.regions))])[region]})


def forecast_table(outcomes: Sequence[Outcome]) -> Table:
    """Every model's rows. Among several models, a stand-in is named with the one that it stands in for."""
    tables = []
    for outcome in outcomes:
        result, model = outcome.forecast, outcome.model
        models = [used if used == model or len(outcomes) == 1 else f"{model} ({used})" for used in result.models]
        tables.append(long_table(replace(result, models=models)))
    return stack(tables)


def score_table(outcomes: Sequence[Outcome]) -> Table:
    rows = (
        {"model": outcome.model, "window": window, "chosen": window == outcome.window, **asdict(score)}
        for outcome in outcomes
        for window, scores in outcome.scores.items()
        for score in scores.values()
    )
    return table_of(rows, fields.SCORES)


def horizon_table(outcomes: Sequence[Outcome]) -> Table:
    rows = (
        {"model": outcome.model, "variable": score.variable, "metric": score.metric, "ahead": ahead, "error": error}
        for outcome in outcomes
        for score in outcome.scores[outcome.window].values()
        for ahead, error in score.by_horizon.items()
    )
    return table_of(rows, fields.HORIZON_ERRORS)


def table_of(rows: Iterable[Mapping[str, Any]], types: Mapping[str, type]) -> Table:
    """With the fields of `types`. One that a row lacks is NULL there, or false."""
    blank = {name: False if kind is bool else None for name, kind in types.items()}
    frame = pd.DataFrame([{**blank, **row} for row in rows], columns=list(types))
    return Table.of_frame(frame.astype({name: _DTYPES[kind] for name, kind in types.items()}))
