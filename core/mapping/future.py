"""A future map: each region's forecast, spread as its people are spread today."""

from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from uuid import uuid4

import numpy as np
from scipy.ndimage import maximum_filter

from ..counting.record import Record
from ..geometry.lattice import Window
from ..models.placement import Placement
from ..monitor import Monitor
from ..tables.counts import Count
from ..tables.table import Array
from .allocation import Allocation
from .export import GridMap
from .future_records import RegionalRecord
from .given_supports import LayerSupport, RasterSupport
from .layouts import Layout
from .placing import homes_of
from .support import Tile
from .tiling import Tiling, Workers, check_cover
from .zones import KM2, Zones

_REACH = 2  # places on the lattice; hexagons that touch can be so far apart


@dataclass(frozen=True)
class Today:
    """Today's map. Its people are in `field`. Without a `record`, only each cell's are known."""

    name: str
    field: str
    support: LayerSupport | RasterSupport
    layout: Layout
    record: Record | None


def future_map(
    today: Today, regions: Zones, sd: dict[Count, Array], whole_people: bool, scratch: Path, monitor: Monitor
) -> GridMap:
    """`regions` have the forecast as their totals, and `sd` is its relative standard deviation."""
    tiling, record = Tiling.of(today.support, regions), None
    if today.record is not None:
        path = scratch / f"{uuid4().hex}.zip"
        record = RegionalRecord.of(today.record, today.field, tiling.zones, path, monitor.part(0, 0.4))
    if record is None:
        weigher = partial(_people_by_area, today.support, tiling.zones)
        evenly = partial(homes_of, Placement())
        allocation, _ = Allocation.weigh(tiling, weigher, scratch, Workers(), monitor, evenly)
    else:
        weigher = partial(record.weights, today.support)
        allocation, _ = Allocation.weigh(tiling, weigher, scratch, Workers(), monitor.part(0.4, 1))
    check_cover(regions, allocation.area_km2, today.name)
    allocation.log(monitor)
    last = max(regions.totals, key=attrgetter("year"))  # of one year's counts, everyone comes first
    return GridMap(
        allocation,
        regions.totals,
        today.layout,
        whole_people,
        shown=last,
        sd=sd,
        errors=today.record.totals.errors if today.record else {},
        ready_record=record.filled if record else None,
    )


def _people_by_area(today: LayerSupport | RasterSupport, regions: Zones, tile: Tile) -> Array:
    """Each cell's people, shared among its regions by their area and their density nearby. Developments are even.

    Where the map goes on beyond the regions, the rest of a cell on their border keeps its share. Elsewhere that rest is
    empty, like the sea.
    """
    cells, cell, area_km2 = tile.cells, tile.intersections.cell, tile.intersections.area_km2
    is_site = regions.is_site[tile.intersections.zone]
    (people,) = np.nan_to_num(cells.factors).clip(0)
    window = Window.around(cells.rows, cells.cols).grown(_REACH)
    goes_on = maximum_filter(today.peopled_outside(window, regions), 2 * _REACH + 1)
    covered_km2 = np.bincount(cell, area_km2 * ~is_site, len(cells))
    lived_in_km2 = np.maximum(
        covered_km2, cells.area_m2 / KM2 * goes_on[cells.rows - window.row, cells.cols - window.col]
    )
    density = people / np.maximum(lived_in_km2, 1e-300)
    claim = area_km2 * _density_nearby(tile, ~is_site, density, window) * ~is_site
    claim = np.where(np.bincount(cell, claim)[cell] > 0, claim, area_km2 * ~is_site)
    share = claim / np.maximum(np.bincount(cell, claim)[cell], 1e-300)
    return np.where(is_site, area_km2, (density * covered_km2)[cell] * share)


def _density_nearby(tile: Tile, is_region: Array, density: Array, window: Window) -> Array:
    """For an intersection in a shared cell, the mean density of its region's own cells nearby, if it has any."""
    zone, cell = tile.intersections.zone, tile.intersections.cell
    rows, cols = tile.cells.rows[cell] - window.row, tile.cells.cols[cell] - window.col
    alone = is_region & (np.bincount(cell, is_region)[cell] == 1)
    owner, densities = np.full(window.shape, -1), np.zeros(window.shape)
    owner[rows[alone], cols[alone]], densities[rows[alone], cols[alone]] = zone[alone], density[cell[alone]]
    up, across = np.indices((2 * _REACH + 1,) * 2).reshape(2, -1, 1) - _REACH
    around = rows[~alone] + up, cols[~alone] + across
    own = owner[around] == zone[~alone]
    nearby = density[cell]
    nearby[~alone] = np.where(own.any(0), (densities[around] * own).sum(0) / own.sum(0).clip(1), nearby[~alone])
    return np.asarray(nearby)
