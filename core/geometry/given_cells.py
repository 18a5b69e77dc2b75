"""Checks on the cells of a grid that the user gives."""

import numpy as np
import pandas as pd
import shapely

from ..errors import InputError
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .overlaps import overlapping
from .unit_layer import GridLayer, UnitLayer

_SLIVER = 0.02  # of a cell


def check_cells_apart(layer: UnitLayer, name: str) -> None:
    """Refuse cells that repeat or overlap, since the ground that they share would draw people twice."""
    if isinstance(layer, GridLayer):
        return
    suspects = np.flatnonzero(overlapping(layer.shapes, _SLIVER / 10))
    shapes = layer.shapes[suspects]
    tree, area = shapely.STRtree(shapes), shapely.area(shapes)
    for row, shape in enumerate(shapes):
        others = np.setdiff1d(tree.query(shape), row)
        shared = shapely.area(shapely.intersection(shape, shapes[others]))
        if (real := shared > _SLIVER * np.minimum(area[row], area[others])).any():
            message = tr(
                "The cells in rows {rows} of {layer} overlap, so that ground would get its people twice; run Delete "
                "duplicate geometries, or build one grid for the whole area."
            )
            raise InputError(message.format(rows=listing(suspects[[row, *others[real]]] + 1), layer=name))


def people_in_cells(layer: UnitLayer, values: Array, field: str, name: str, monitor: Monitor) -> Array:
    """A grid's counts, with negative ones as unknown.

    Cells may repeat where districts' maps were merged, each with its own district's people. Plain copies are refused.
    """
    if (negative := values < 0).any():
        message = tr("{layer}: {count} cells have a negative {field}, such as {value:g}, and are taken as unknown.")
        monitor.warn(message.format(layer=name, count=negative.sum(), field=field, value=values[negative][0]))
        values = np.where(negative, np.nan, values)
    if isinstance(layer, GridLayer):
        return values
    cells = pd.DataFrame(shapely.bounds(layer.shapes).round(2)).assign(area=shapely.area(layer.shapes).round())
    cells = cells[(values > 0) & shapely.is_geometry(layer.shapes)]
    repeats, copies = cells.duplicated(), cells.assign(people=values[cells.index]).duplicated()
    if copies.sum() > repeats.sum() / 2:
        message = tr(
            "The cells in rows {rows} of {layer} repeat earlier ones with the same {field}, so their people would be "
            "counted twice; run Delete duplicate geometries."
        )
        raise InputError(message.format(rows=listing(cells.index[copies] + 1), layer=name, field=field))
    return values
