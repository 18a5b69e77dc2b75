"""A finished forecast by age and sex, and the tables that users get of it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..forecasting import fields
from ..forecasting.backtest import Score
from ..forecasting.region_map import joined, map_columns
from ..forecasting.results import Forecast, Trajectories, table_of, untested_years
from ..monitor import Monitor
from ..tables.counts import band_suffix
from ..tables.table import Array, Table, objects, stack
from ..text import tr
from .ages import ratio
from .catalogue import AGE_SCORES, HAMILTON_PERRY, PYRAMID, TOTAL


@dataclass(frozen=True)
class AgeProjection:
    """One scenario, for the regions and then their parents."""

    groups: Trajectories  # each (ids, years, sexes, groups)
    bands: Forecast  # its series are the bands, and its population their total


@dataclass(frozen=True)
class AgeOutcome:
    model: str
    scenarios: dict[str, AgeProjection]  # the baseline first
    sexes: Sequence[str]
    starts: Array  # of the age groups
    scores: dict[str, dict[str, Score]]  # by model, then PYRAMID or band
    origins: list[int]  # the last year that each backtest saw
    region_count: int

    @property
    def baseline(self) -> Forecast:
        return self.scenarios[fields.BASELINE].bands

    @property
    def horizon(self) -> int:
        return len(self.baseline.years) - 1 - self.baseline.jump_off

    @property
    def tested_ahead(self) -> int | None:
        """The horizon, or as near to it as the backtests reach."""
        return self.scores[self.model][PYRAMID].nearest(self.horizon)

    def summary(self) -> str:
        """How far to trust the forecast of its last year."""
        if (ahead := self.tested_ahead) is None:
            return tr("The table has too few counts for a backtest, so the bounds are those that hold elsewhere.")
        errors = {model: scores[PYRAMID].by_horizon[ahead] for model, scores in self.scores.items()}
        message = tr(
            "In backtests {ahead} years ahead, a region's errors by age and sex added up to {error:.1f}% of its people."
        )
        sentences = [message.format(ahead=ahead, error=errors[self.model])]
        if self.model != HAMILTON_PERRY:
            sentences.append(tr("With Hamilton-Perry they were {error:.1f}%.").format(error=errors[HAMILTON_PERRY]))
        return " ".join(sentences + untested_years(self.baseline, ahead))


def age_table(outcome: AgeOutcome) -> Table:
    """A row for each scenario, region, year, sex and age group."""
    axes = {"sex": objects(outcome.sexes), "age": outcome.starts.astype(np.int64)}
    return _long_table(outcome, {name: each.groups for name, each in outcome.scenarios.items()}, axes)


def band_table(outcome: AgeOutcome) -> Table:
    """A row for each scenario, region, year and band."""
    paths = {}
    for name, each in outcome.scenarios.items():
        total, *others = each.bands.series.values()
        paths[name] = total.map(lambda *bands: np.stack(bands, -1), *others)
    return _long_table(outcome, paths, {"band": objects(list(outcome.baseline.series))})


def _long_table(outcome: AgeOutcome, scenarios: Mapping[str, Trajectories], axes: Mapping[str, Array]) -> Table:
    result, tables = outcome.baseline, []
    labels = {"region": objects(result.regions), "year": np.asarray(result.years, np.int64), **axes}
    for scenario, paths in scenarios.items():
        by_kind = [getattr(paths, kind) for kind in fields.KINDS]
        has_kind = [np.isfinite(values) for values in by_kind]
        kind = np.select(has_kind, list(np.arange(len(by_kind), dtype=np.int8)), -1)
        is_row = kind >= 0
        columns = {name: _along(axis, values, is_row) for axis, (name, values) in enumerate(labels.items())}
        columns |= {"kind": objects(fields.KINDS)[kind[is_row]], "value": np.select(has_kind, by_kind)[is_row]}
        columns |= {side: paths.bounds[side][is_row] for side in fields.BOUNDS}
        if result.region_names:
            columns["name"] = _along(0, objects(list(map(result.name, range(len(result.regions))))), is_row)
        if len(scenarios) > 1:
            columns["scenario"] = np.repeat(objects([scenario]), is_row.sum())
        tables.append(Table(columns))
    return stack(tables)


def _along(axis: int, labels: Array, is_row: Array) -> Array:
    """Each row's label on one axis of `is_row`."""
    return np.asarray(np.broadcast_to(labels.reshape(-1, *[1] * (is_row.ndim - 1 - axis)), is_row.shape)[is_row])


def score_table(outcome: AgeOutcome) -> Table:
    ahead = outcome.tested_ahead

    def row(model: str, score: Score) -> dict[str, Any]:
        at_horizon = {"ahead": ahead, "at_horizon": score.by_horizon.get(ahead or 0)}
        return {"model": model, "chosen": model == outcome.model, **asdict(score), **at_horizon}

    rows = (row(model, score) for model, scores in outcome.scores.items() for score in scores.values())
    return table_of(rows, AGE_SCORES)


def band_map(outcome: AgeOutcome, boundaries: Table, field: str, monitor: Monitor) -> Table:
    result, columns = outcome.baseline, {name: _band_columns(each.bands) for name, each in outcome.scenarios.items()}
    expected = np.flatnonzero(np.isfinite(result.population.forecast[: outcome.region_count, -1]))
    return joined(boundaries, field, result.regions, expected, result.region_names, columns, monitor)


def _band_columns(result: Forecast) -> dict[str, Array]:
    """The map's fields: those of the total, then each band's people now and in the last year, and their change."""
    columns, (start, end) = map_columns(result), result.years[[result.jump_off, -1]]
    for band, paths in result.series.items():
        if band != TOTAL:
            (now, then), suffix = paths.values[:, [result.jump_off, -1]].T, band_suffix(band)
            columns |= {f"pop_{start}_{suffix}": now, f"pop_{end}_{suffix}": then, f"change_{suffix}": then - now}
            columns[f"change_pct_{suffix}"] = 100 * ratio(then - now, now, np.nan)
    return columns
