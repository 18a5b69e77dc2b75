"""A forecast joined to the regions' polygons."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import match_ids, read_labels
from ..tables.table import Table, objects
from ..text import listing, tr
from .table import Forecast


def matching_field(boundaries: Table, chosen: str | None, regions: list[str]) -> str:
    """The chosen field, or else the one that holds the most of the regions' ids; refused if it holds none."""
    fields = [chosen] if chosen else list(boundaries.columns)
    counts = {name: len(set(match_ids(boundaries.columns[name], regions).tolist()) - {-1}) for name in fields}
    if len(counts) > 1:
        counts.pop("fid", None)  # row numbers match numbered regions by accident
    if not any(counts.values()):
        message = tr("No id in layer {layer} ({fields}) matches a region, such as {regions}; choose the field of ids.")
        raise InputError(message.format(layer=boundaries.name, fields=listing(counts), regions=listing(regions, 3)))
    return max(counts, key=counts.__getitem__)


def one_per_region(table: Table, field: str) -> Table:
    """From a table of series with polygons: each region's id and polygon, which a long table repeats."""
    ids = read_labels(table.columns[field])
    shapes = table.wkb if table.wkb is not None else ids
    rows = {id: row for row, id in enumerate(ids) if id and shapes[row]}
    return replace(table, columns={field: ids}).rows(np.array(list(rows.values()), int))


def forecast_map(result: Forecast, boundaries: Table, field: str, monitor: Monitor) -> Table:
    """The polygons, with the population from the table's last year on, its change, and the last year's bounds."""
    rows = match_ids(boundaries.columns[field], result.regions)
    if (rows < 0).any():
        message = tr("These ids in layer {layer} match no region, and get no forecast: {ids}.")
        monitor.warn(
            message.format(layer=boundaries.name, ids=listing(read_labels(boundaries.columns[field])[rows < 0]))
        )
    if unmapped := np.setdiff1d(np.arange(len(result.regions)), rows).tolist():
        message = tr("These regions have no polygon in layer {layer}: {ids}.")
        monitor.info(message.format(layer=boundaries.name, ids=listing(result.regions[row] for row in unmapped)))
    start, people = result.jump_off, result.population
    columns = {
        **{f"pop_{year}": people[:, place] for place, year in enumerate(result.years) if place >= start},
        "change": people[:, -1] - people[:, start],
        "change_pct": result.change_pct,
        "lower_80": result.bounds[0, :, -1, 0],
        "upper_80": result.bounds[1, :, -1, 0],
    }
    joined = {name: np.where(rows >= 0, values[rows], np.nan) for name, values in columns.items()}
    carried = {name: values for name, values in boundaries.columns.items() if not name == field == "region"}
    ids = np.where(rows >= 0, objects(result.regions)[rows], read_labels(boundaries.columns[field]))
    return replace(boundaries, columns=carried).with_columns({"region": ids, **joined})
