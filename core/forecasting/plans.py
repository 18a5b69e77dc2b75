"""What users know of the future: official totals (CONTROLS) and people added to the baseline (SCENARIOS)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import Monitor
from ..series import words
from ..series.typed import Kind, read_columns
from ..series.workbook import TableLike
from ..tables.labels import match_ids
from ..tables.table import Array, objects
from ..text import listing, tr
from .controls import Controls, meet, width_left
from .fields import BASELINE
from .gaps import fill_gaps
from .hierarchy import Hierarchy
from .past import Past
from .results import Trajectories

MOST_SCENARIOS = 20
_YOUNGEST_TOP, _OLDEST = 65, 150  # where an open age group may start, and is taken to end


@dataclass(frozen=True)
class Plans:
    """The typed tables, where given. Their index is the user's row numbers."""

    changes: pd.DataFrame | None = None
    controls: pd.DataFrame | None = None
    scenarios: pd.DataFrame | None = None


NO_PLANS = Plans()


def read_plans(
    changes: TableLike | None, controls: TableLike | None, scenarios: TableLike | None, monitor: Monitor
) -> Plans:
    def read(table: TableLike | None, kinds: Mapping[str, Kind], *optional: str) -> pd.DataFrame | None:
        return None if table is None else read_columns(table, kinds, ["share", "sex", "age", *optional], monitor)

    cells: dict[str, Kind] = {"region": "text", "year": "year", "sex": "sex", "age": "age"}
    return Plans(
        read(changes, {"old": "text", "new": "text", "year": "year", "share": "share"}),
        _central_variant(read(controls, {**cells, "population": "count", "scenario": "text"}, "scenario"), monitor),
        read(scenarios, {"scenario": "text", **cells, "people": "count"}),
    )


def _central_variant(controls: pd.DataFrame | None, monitor: Monitor) -> pd.DataFrame | None:
    """Offices publish a projection's high and low variants in the same table."""
    if controls is None or "scenario" not in controls:
        return controls
    variants, figures = controls.scenario.dropna().unique().tolist(), controls.drop(columns="scenario")
    if len(variants) < 2 or not figures.drop(columns="population").duplicated().any():
        return figures
    central = [name for name in variants if words.CENTRAL.within(name)]
    if len(central) != 1:
        message = tr("CONTROLS has the variants {variants}; filter it to the one that the forecast is to follow.")
        raise InputError(message.format(variants=listing(variants)))
    message = tr("CONTROLS has the variants {variants}, and the forecast follows {central}.")
    monitor.warn(message.format(variants=listing(variants), central=central[0]))
    return figures[controls.scenario.fillna(central[0]) == central[0]]


def controls_of(table: pd.DataFrame | None, past: Past, monitor: Monitor) -> Controls:
    """From CONTROLS, and from the rows that parents have in the series after their regions' last year."""
    parts = [_parents_rows(past, monitor)]
    if table is not None:
        last, table = past.observed.years[-1], table.dropna(subset="population")
        if (table.population < 0).any():
            message = tr("Row {row} of CONTROLS has a negative population; give the total, not its change.")
            raise InputError(message.format(row=table.index[table.population < 0][0]))
        if (table.year <= last).all():
            raise InputError(tr("CONTROLS has no population for a year after {last}; add some.").format(last=last))
        if (table.year <= last).any():
            monitor.info(tr("Controls up to {last} are not used, as those years are counted.").format(last=last))
        parts.append(_whole_groups(table[table.year > last], past))
    return Controls(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})


def _parents_rows(past: Past, monitor: Monitor) -> Controls:
    rows, shape = past.parents, past.parents.population.shape[2:]
    people = rows.population.reshape(*rows.population.shape[:2], int(np.prod(shape)))
    row, year, group = np.nonzero(np.isfinite(people) & (rows.years > past.observed.years[-1])[:, None])
    ids, years = objects(rows.regions)[row], rows.years[year]
    if len(row):
        message = tr("The later rows of {regions} are taken as controls, which their regions add up to.")
        monitor.info(message.format(regions=listing(dict.fromkeys(ids))))
    groups = np.eye(people.shape[2], dtype=bool)[group].reshape(len(group), *shape)
    labels = objects([f"{id} {when}" for id, when in zip(ids, years, strict=True)])
    return Controls(match_ids(ids, past.hierarchy.ids), years, people[row, year, group], groups, labels)


def _whole_groups(table: pd.DataFrame, past: Past) -> Controls:
    """Rows by finer ages or sexes than the series has are added up."""
    groups, parts = _groups(table, past)
    kinds, kind = np.unique(groups.reshape(len(table), -1), axis=0, return_inverse=True)
    rows = table.assign(place=_places(table, past, "CONTROLS"), kind=kind.ravel(), part=parts, row=table.index)
    keys, is_whole = ["place", "year", "kind"], rows.part == 1
    partial = rows[rows.groupby(keys).part.transform("max") < 1]
    totals = {"population": "sum", "part": "sum", "region": "first", "row": "first"}
    rows = pd.concat([rows[is_whole], partial.groupby(keys, as_index=False).agg(totals)])
    if (odd := ~np.isclose(rows.part, 1)).any():
        message = tr("The ages or sexes in CONTROLS, from row {row}, do not make up whole groups of the series.")
        raise InputError(message.format(row=rows.row[odd].iloc[0]))
    rows = rows.drop_duplicates([*keys, "population"])
    label = tr("{region} {year} (row {row}: {people:,.12g})")
    labels = objects(
        [label.format(region=r.region, year=r.year, row=r.row, people=r.population) for r in rows.itertuples()]
    )
    if (twice := rows.duplicated(keys, keep=False).to_numpy()).any():
        message = tr(
            "These controls contradict each other, so they cannot all be met: {controls}; correct or drop one."
        )
        raise InputError(message.format(controls=listing(labels[twice])))
    masks = kinds[rows.kind].reshape(len(rows), *groups.shape[1:])
    return Controls(rows.place.to_numpy(), rows.year.to_numpy(int), rows.population.to_numpy(float), masks, labels)


def _groups(table: pd.DataFrame, past: Past) -> tuple[Array, Array]:
    """The groups (rows, *groups) that each row's sex and ages touch, and the part of them that the row covers."""
    axes = past.observed.groups
    table = table.reindex(columns=["sex", "age_from", "age_to"])
    sex, sexes = table.sex.fillna("").to_numpy(object), objects(axes.get("sex", [""]))
    start, stop = table.age_from.fillna(0).to_numpy(), np.minimum(table.age_to.fillna(np.inf).to_numpy() + 1, _OLDEST)
    edges = np.append(axes.get("age", [0]), _OLDEST)
    # As in a table by age, the highest single year stands for all above it.
    stop[(start == start.max()) & (stop == start + 1) & (start >= max(edges[-2], _YOUNGEST_TOP))] = _OLDEST
    touched = {
        "sex": (sex[:, None] == sexes) | (sex == "")[:, None] | (sexes == ""),
        "age": (start[:, None] < edges[1:]) & (edges[:-1] < stop[:, None]),
    }
    parts = (stop - start) / (touched["age"] @ np.diff(edges)) / np.where((sex != "") & ("sex" not in axes), 2, 1)
    masks = np.ones(len(table), bool)
    for axis in axes:
        masks = np.einsum("r...,rg->r...g", masks, touched[axis])
    return masks, parts


def _places(table: pd.DataFrame, past: Past, parameter: str) -> Array:
    """Each row's place among the hierarchy's ids. Its region may be given by id, or by a name that is its alone."""
    hierarchy, ids = past.today, table.region.to_numpy(object)
    names = pd.Series(past.observed.region_names, dtype=object).drop_duplicates(keep=False)
    by_name = table.region.map(dict(zip(names, names.index, strict=True))).to_numpy(object)
    places = match_ids(ids, hierarchy.ids)
    places = np.where(places >= 0, places, match_ids(by_name, hierarchy.ids))
    has_future = hierarchy.regions_of @ (1.0 - past.is_gone) > 0
    if (unknown := (places < 0) | ~has_future[places]).any():
        message = tr(
            "{parameter} names {ids}, which the forecast lacks; use the ids of today's regions, such as {example}, "
            "or set PARENT_FIELD for a parent's."
        )
        raise InputError(
            message.format(parameter=parameter, ids=listing(dict.fromkeys(ids[unknown])), example=hierarchy.ids[0])
        )
    return places


def added_people(table: pd.DataFrame | None, past: Past, years: Array, monitor: Monitor) -> dict[str, Array]:
    """By scenario, the people who come in each of the future `years`: (regions, years, *groups).

    A row for a parent, or for several groups, is shared out as their people are at the last count.
    """
    if table is None:
        return {}
    table, names = table.dropna(subset="people"), list(dict.fromkeys(table.scenario))
    if BASELINE in map(str.casefold, names) or len(names) > MOST_SCENARIOS:
        message = tr(
            'SCENARIOS may have up to {most} scenarios, and none called "{name}", which is the plain forecast.'
        )
        raise InputError(message.format(most=MOST_SCENARIOS, name=BASELINE))
    if (early := table.year < years[0]).any():
        message = tr("Row {row} of SCENARIOS adds people in {year}, which is counted; give years from {first} on.")
        raise InputError(message.format(row=table.index[early][0], year=table.year[early].iloc[0], first=years[0]))
    if (late := table.year > years[-1]).any():
        message = tr("{count} rows of SCENARIOS come after {last} and change nothing; lengthen the forecast for them.")
        monitor.warn(message.format(count=late.sum(), last=years[-1]))
    today, regions = fill_gaps(past.observed.population)[:, -1] + 1e-9, past.today.regions_of
    added = {name: np.zeros((len(today), len(years), *today.shape[1:])) for name in names}
    for row, place, group in zip(
        table.itertuples(), _places(table, past, "SCENARIOS"), _groups(table, past)[0], strict=True
    ):
        if row.year <= years[-1]:
            members = regions[place].indices
            weights = today[members] * group
            added[row.scenario][members, row.year - years[0]] += row.people * weights / weights.sum()
    return added


def controlled(paths: Trajectories, years: Array, controls: Controls, hierarchy: Hierarchy) -> Trajectories:
    """A population (ids, years) that meets the controls. `years` are its last ones, after the last count."""
    if not len(controls):
        return paths
    future, count = slice(-len(years), None), len(hierarchy.regions)
    before = paths.forecast[:, future]
    spread = np.nan_to_num(paths.bounds["upper_80"] - paths.bounds["lower_80"])[:, future]
    met = meet(np.nan_to_num(before[:count]), spread[:count, -1], years, controls, hierarchy)
    forecast, stretch = paths.forecast.copy(), np.ones(paths.forecast.shape)
    forecast[:, future] = np.where(np.isnan(before), np.nan, hierarchy.with_sums(met))
    growth = np.divide(forecast[:, future], before, out=np.ones_like(before), where=before > 0)
    stretch[:, future] = growth * width_left(spread, years, controls, hierarchy)
    bounds = {
        side: np.maximum(forecast + (limit - paths.forecast) * stretch, 0) for side, limit in paths.bounds.items()
    }
    return replace(paths, forecast=forecast, bounds=bounds)


def with_added(paths: Trajectories, added: Mapping[str, Array], hierarchy: Hierarchy) -> dict[str, Trajectories]:
    """By scenario, a population (ids, years) in which the added people stay. No more can leave than there are."""
    scenarios, count = {}, len(hierarchy.regions)
    for name, people in added.items():
        staying = np.pad(people.cumsum(1), ((0, 0), (paths.forecast.shape[1] - people.shape[1], 0)))
        shift = hierarchy.with_sums(np.maximum(staying, -np.nan_to_num(paths.forecast[:count])))
        bounds = {side: np.maximum(limit + shift, 0) for side, limit in paths.bounds.items()}
        scenarios[name] = Trajectories(
            paths.observed, np.full(shift.shape, np.nan), np.maximum(paths.forecast + shift, 0), bounds
        )
    return scenarios
