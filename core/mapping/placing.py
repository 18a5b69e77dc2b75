"""From a map's tiles to its record: where within each cell a zone's people live."""

from collections.abc import Callable

import numpy as np
import shapely

from ..counting.places import Homes, Places
from ..counting.record import RecordWriter
from ..geometry.lattice import Lattice, Window
from ..geometry.shapes import envelope
from ..models.placement import Placement
from ..tables.table import Array
from .given_supports import LayerSupport
from .support import Support, Tile
from .zones import Zones

HomesRule = Callable[[Tile], Homes]


def homes_of(placement: Placement, tile: Tile) -> Homes:
    covariates, buildings, land = tile.features.covariates, tile.buildings, tile.land
    in_buildings, on_land = placement.building_weights(covariates, buildings), placement.land_weights(covariates, land)
    return Homes(buildings.shapes, in_buildings, land.shapes, on_land, placement.other)


def record_lattice(support: Support) -> Lattice:
    """The map's own, or for cells of other shapes one with as many cells."""
    if isinstance(support, LayerSupport) and not support.is_regular:
        return Lattice(support.lattice.crs, float(np.sqrt(support.cells.area_m2.mean())))
    return support.lattice


def place(support: Support, zones: Zones, tile: Tile, homes: Homes, weight: Array) -> Places:
    """`weight` is the model's, for each of the tile's intersections."""
    zone, cell, lattice = tile.intersections.zone, tile.intersections.cell, record_lattice(support)
    if isinstance(support, LayerSupport) and not support.is_regular:
        shapes = support.shapes_of(tile.cells)
        bounds = envelope(shapely.bounds(shapes))
        density = weight / np.maximum(tile.intersections.habitable_km2, 1e-300)
        return Places.of_polygons(lattice, shapes, zone, cell, density, zones.outlines(bounds), zones.excluded(bounds))
    rows, cols = tile.cells.rows[cell], tile.cells.cols[cell]
    bounds = lattice.bounds(Window.around(rows, cols))
    return Places.of(lattice, zone, rows, cols, zones.outlines(bounds), zones.excluded(bounds), homes)


def write_places(writer: RecordWriter, places: Places, is_regular: bool, zone: Array, share: Array) -> None:
    """`zone` and `share` are of the tile's intersections, which are its pieces if the cells are regular."""
    if not is_regular:
        weight = np.where(np.bincount(places.zone, places.on_land)[places.zone] > 0, places.on_land, places.ground)
        in_tile = np.bincount(zone, share, places.zone.max(initial=0) + 1)
        share = in_tile[places.zone] * weight / np.bincount(places.zone, weight)[places.zone]
    writer.add(places, share)
