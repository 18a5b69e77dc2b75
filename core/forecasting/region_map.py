"""A forecast joined to the regions' polygons."""

from dataclasses import replace

import numpy as np

from ..monitor import Monitor
from ..tables.labels import match_ids, read_labels
from ..tables.table import Table, objects
from ..text import listing, tr
from .boundaries import merge_parts
from .outcome import Outcome


def forecast_map(outcome: Outcome, boundaries: Table, field: str, monitor: Monitor) -> Table:
    """The polygons, with the population from the table's last year on, its change, and the last year's bounds."""
    result = outcome.forecast
    ids, places = read_labels(boundaries.columns[field]), match_ids(boundaries.columns[field], result.regions)
    boundaries, first = merge_parts(boundaries, places)
    ids, rows = ids[first], places[first]
    if (rows < 0).any():
        message = tr("These ids in layer {layer} match no region, and get no forecast: {ids}.")
        monitor.warn(message.format(layer=boundaries.name, ids=listing(id or "NULL" for id in ids[rows < 0])))
    if unmapped := np.setdiff1d(np.arange(outcome.region_count), rows).tolist():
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
    ids = np.where(rows >= 0, objects(result.regions)[rows], ids)
    return replace(boundaries, columns=carried).with_columns({"region": ids, **joined})
