"""A finished forecast, and the tables that users get of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..tables.table import Array, Table, objects, stack
from ..text import listing, tr
from . import fields
from .backtest import Score

_DTYPES = {str: object, int: "Int64", float: float, bool: bool}


@dataclass(frozen=True)
class Paths:
    """One variable. Each array is (regions, years), with NaN where there is no such value."""

    observed: Array
    fitted: Array
    forecast: Array
    bounds: Mapping[str, Array]  # of `forecast`, by the names in `fields.BOUNDS`

    @property
    def values(self) -> Array:
        """Observed, then forecast."""
        return np.where(np.isnan(self.forecast), self.observed, self.forecast)

    def map(self, change: Callable[..., Array], *others: "Paths") -> "Paths":
        """`change` of each array, and of the same array in any `others`."""
        every = self, *others
        kinds = {kind: change(*(getattr(paths, kind) for paths in every)) for kind in fields.KINDS}
        return Paths(**kinds, bounds={side: change(*(paths.bounds[side] for paths in every)) for side in self.bounds})


@dataclass(frozen=True)
class Forecast:
    regions: list[str]
    years: Array  # past and future
    series: Mapping[str, Paths]  # by field
    population_field: str
    models: list[str]  # one for each region
    region_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def population(self) -> Paths:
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

    def summary(self) -> str:
        """One sentence on how far to trust the population's forecast."""
        model, score = self.model, self.score
        if self.window:
            model = tr("{model} (window of {years} years)").format(model=model, years=self.window)
        if np.isnan(score.backtest):
            message = tr("The series are too short to backtest {model}, so its bounds are a rule of thumb.")
        elif score.metric == "mape":
            message = tr("Backtested from {years}, {model} missed the population by {error:.2f}% on average.")
        else:
            message = tr("Backtested from {years}, {model} missed the population by {error:,.1f} people on average.")
        return message.format(model=model, years=listing(self.origins), error=score.backtest)


def long_table(result: Forecast) -> Table:
    """A row for each value, ordered by region, variable, kind and year. Only forecasts have bounds."""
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
    return Table({name: columns[name] for name in fields.FORECAST})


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


def table_of(rows: Iterable[Mapping[str, Any]], types: Mapping[str, type]) -> Table:
    """With the fields of `types`. One that a row lacks is NULL there, or false."""
    blank = {name: False if kind is bool else None for name, kind in types.items()}
    frame = pd.DataFrame([{**blank, **row} for row in rows], columns=list(types))
    return Table.of_frame(frame.astype({name: _DTYPES[kind] for name, kind in types.items()}))
