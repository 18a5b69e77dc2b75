"""A forecast joined to the regions' polygons, from a layer of boundaries or from the table of series itself."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely

from ..errors import InputError
from ..files.layers import Layer
from ..geometry.shapes import POLYGON, valid_areas
from ..geometry.wkb import parse_wkb
from ..monitor import Monitor
from ..series import words
from ..series.panel import Origin, Panel
from ..tables.labels import match_ids, read_labels
from ..tables.names import match_name
from ..tables.table import Array, Table, objects, stack
from ..text import listing, tr
from .results import Forecast, Outcome


def read_boundaries(
    layer: Layer, is_own: bool, id_field: str | None, panel: Panel, monitor: Monitor
) -> tuple[Table, str]:
    """The polygons, and their field of region ids. They are the panel's own if it was read from `layer`."""
    if layer.dimension != POLYGON:
        message = tr("Layer {layer} has no polygons for the map; set BOUNDARIES, or skip MAP.")
        raise InputError(message.format(layer=layer.name))
    table, origin = layer.read(geometry=True), panel.origin
    if is_own and origin:
        return _own_boundaries(table, panel.regions, origin), "region"
    ids = {*panel.regions, *(parent for parents in panel.labels.values() for parent in parents if parent)}
    fields = [layer.find_field(id_field)] if id_field else list(table.columns)
    field = _matching_field(table, fields, sorted(ids), [*(origin.region_fields if origin else ()), "region"])
    monitor.info(tr("The boundaries' ids are in {field} (BOUNDARIES_ID_FIELD).").format(field=field))
    return table, field


def map_columns(result: Forecast) -> dict[str, Array]:
    """The population from the table's last year on, its change, and the last year's bounds."""
    people, start = result.population.values, result.jump_off
    return {
        **{f"pop_{year}": people[:, place] for place, year in enumerate(result.years) if place >= start},
        "change": people[:, -1] - people[:, start],
        "change_pct": result.change_pct,
        **{side: result.population.bounds[side][:, -1] for side in ("lower_80", "upper_80")},
    }


def forecast_map(outcome: Outcome, boundaries: Table, field: str, monitor: Monitor) -> Table:
    result = outcome.forecast
    columns = {scenario: map_columns(each) for scenario, each in result.by_scenario().items()}
    expected = np.flatnonzero(np.isfinite(result.population.forecast[: outcome.region_count, -1]))
    return joined(boundaries, field, result.regions, expected, result.region_names, columns, monitor)


def joined(
    boundaries: Table,
    field: str,
    ids: list[str],
    expected: Array,
    names: Mapping[str, str],
    columns: Mapping[str, Mapping[str, Array]],
    monitor: Monitor,
) -> Table:
    """The polygons with `columns` (by scenario, a value for each id). Those at the `expected` places should have one.

    With scenarios a region has a feature for each, and the baseline's comes last, so that it is drawn on top.
    """
    theirs, places = read_labels(boundaries.columns[field]), match_ids(boundaries.columns[field], ids)
    boundaries, first = _merge_parts(boundaries, places)
    theirs, rows = theirs[first], places[first]
    if (rows < 0).any():
        message = tr("These ids in layer {layer} match no region, and get no forecast: {ids}.")
        monitor.warn(message.format(layer=boundaries.name, ids=listing(id or "NULL" for id in theirs[rows < 0])))
    if unmapped := np.setdiff1d(expected, rows).tolist():
        message = tr("These regions have no polygon in layer {layer}: {ids}.")
        monitor.info(message.format(layer=boundaries.name, ids=listing(ids[row] for row in unmapped)))
    labels = {"region": np.where(rows >= 0, objects(ids)[rows], theirs)}
    if names and "name" not in map(str.casefold, boundaries.columns):
        labels["name"] = objects([names.get(id) for id in labels["region"]])
    carried, parts = boundaries.without({field} & {"region"}), []
    for scenario in reversed(list(columns)):
        if len(columns) > 1:
            labels["scenario"] = np.full(len(rows), scenario, object)
        values = {name: np.where(rows >= 0, each[rows], np.nan) for name, each in columns[scenario].items()}
        parts.append(carried.with_columns(labels | values))
    return stack(parts)


def _matching_field(boundaries: Table, fields: Sequence[str], regions: list[str], likely: Sequence[str]) -> str:
    """Of `fields`, the one that holds the most of the regions' ids.

    Serial numbers match numbered regions by accident. So where fields put a region on different polygons, one with a
    `likely` name is taken, or else the choice is the user's.
    """
    fields = [name for name in fields if not words.ROW_NUMBER.are(name)] or fields
    places = {name: match_ids(boundaries.columns[name], regions) for name in fields}
    counts = {name: len(set(found.tolist()) - {-1}) for name, found in places.items()}
    if not any(counts.values()):
        message = tr("No id in layer {layer} ({fields}) matches a region, such as {regions}; choose the field of ids.")
        raise InputError(message.format(layer=boundaries.name, fields=listing(counts), regions=listing(regions, 3)))
    ranked = sorted(fields, key=lambda name: -counts[name])
    rivals = [name for name in ranked if 2 * counts[name] > counts[ranked[0]]]
    if named := next(filter(None, (match_name(name, rivals) for name in likely)), None):
        return named
    best = places[rivals[0]]
    if any(((places[name] != best) & (places[name] >= 0) & (best >= 0)).any() for name in rivals):
        message = tr("Several fields of layer {layer} could hold the regions' ids ({fields}); set BOUNDARIES_ID_FIELD.")
        raise InputError(message.format(layer=boundaries.name, fields=listing(rivals)))
    return rivals[0]


def _own_boundaries(table: Table, regions: list[str], origin: Origin) -> Table:
    """From the table of series: `region`, the fields that gave it, and the polygons of its latest year with any."""
    drawn = table.wkb[origin.rows].astype(bool)  # type: ignore[index]
    places, years, rows = origin.regions[drawn], origin.years[drawn], origin.rows[drawn]
    latest = np.zeros(len(regions), int)
    np.maximum.at(latest, places, years)
    kept = years == latest[places]
    names = [name for name in origin.region_fields if name in table.columns and name != "region"]
    fields = {name: read_labels(table.columns[name]) for name in names}
    return replace(table, columns=fields).rows(rows[kept]).with_columns({"region": objects(regions)[places[kept]]})


def _merge_parts(boundaries: Table, places: Array) -> tuple[Table, Array]:
    """Rows with one place, such as a region's islands, as one feature, since each would show all its people.

    A field in which they differ becomes NULL. Rows at place -1 stay apart. Also gives each feature's first row.
    """
    parts = defaultdict(list)
    for row, place in enumerate(places.tolist()):
        parts[place if place >= 0 else -1 - row].append(row)
    first = np.array([rows[0] for rows in parts.values()], int)
    merged = boundaries.rows(first)
    columns = dict(merged.columns)
    for feature, rows in enumerate(parts.values()):
        if len(rows) > 1 and boundaries.wkb is not None and merged.wkb is not None:
            whole = shapely.union_all(valid_areas(parse_wkb(boundaries.wkb[rows])))
            merged.wkb[feature] = None if whole.is_empty else whole.wkb
            for name, values in boundaries.columns.items():
                if len(set(values[rows].tolist())) > 1:
                    columns[name] = _without(columns[name], feature)
    return replace(merged, columns=columns), first


def _without(values: Array, row: int) -> Array:
    if values.dtype.kind in "iub":
        values = np.ma.asarray(values)
        values[row] = np.ma.masked
    else:
        values[row] = None  # NaN in floats, and NaT in dates
    return values
