"""Where in each cell a zone's people live, worked out a tile at a time as the map is made."""

from dataclasses import dataclass, field

import numpy as np
import shapely

from ..geometry.cell_outlines import look_up
from ..geometry.coverage import Coverage
from ..geometry.disjoint import without_overlaps
from ..geometry.lattice import Lattice, Window
from ..geometry.overlay import intersections
from ..geometry.shapes import POLYGON, envelope, single_parts, touching
from ..tables.table import Array
from .outlines import Outlines, Rings

# Single polygons, and each one's zone.
Ground = tuple[Array, Array]

_FEW_VERTICES = 400


def _none() -> Array:
    return np.empty(0, object)


@dataclass(frozen=True)
class Homes:
    """Valid single polygons, with people per m² in any one unit. By default people are spread evenly.

    The weights of `land` and of all other ground are for those who live in none of the `buildings`.
    """

    buildings: Array = field(default_factory=_none)
    building_weight: Array = field(default_factory=_none)
    land: Array = field(default_factory=_none)
    land_weight: Array = field(default_factory=_none)
    other_weight: float = 1


@dataclass(frozen=True)
class Places:
    """A tile's packed `Outlines`, and its pieces: the intersections of zones and the window's flat cells.

    `ground` is a piece's share of its cell, and `habitable` the share that is not excluded. `in_buildings` and
    `on_land` are its weights, summed over that.
    """

    window: Window
    outlines: bytes
    zone: Array
    cell: Array
    ground: Array
    habitable: Array
    in_buildings: Array
    on_land: Array

    @staticmethod
    def of(
        lattice: Lattice, zone: Array, rows: Array, cols: Array, zones: Ground, excluded: Ground, homes: Homes
    ) -> "Places":
        """For these intersections with the lattice's own cells."""
        window = Window.around(rows, cols)
        zones, cell = _near(zones, lattice, window), (rows - window.row) * window.width + cols - window.col
        excluded = _near(excluded, lattice, window)
        differs = homes.land_weight != homes.other_weight
        land, weight = homes.land[differs], homes.land_weight[differs].astype(float)
        if len(land):  # the smaller polygon is the closer description
            land, kept = without_overlaps(land, np.zeros(len(land), np.intp), -shapely.area(land))
            weight = weight[kept]
        unit = weight.max(initial=homes.other_weight) or 1
        lived_in = homes.building_weight > 0
        building_weight = homes.building_weight[lived_in].astype(float)
        building_unit = np.median(building_weight) if len(building_weight) else 1

        layers = {
            kind: Rings.of(*each, None, lattice, window) for kind, each in (("zones", zones), ("excluded", excluded))
        }
        ground, closed = (rings.sums(window.shape, zone, cell) for rings in layers.values())
        plain = (ground == 1) & (closed == 0) & (np.bincount(cell)[cell] == 1)
        sole_zone = np.full(window.shape, -1)
        sole_zone.ravel()[cell[plain]] = zone[plain]

        def on_open_ground(polygons: Array, weight: Array) -> Rings:
            """Excluded ground is taken out by adding it again, with the opposite weight."""
            corners = np.floor(lattice.to_cells(shapely.bounds(polygons).reshape(-1, 2), window)).reshape(-1, 4)
            order = np.lexsort(corners.T[:2])  # neighbours pack better together
            polygons, weight, owner = polygons[order], weight[order], zone_around(corners[order], sole_zone)
            whole, cut = np.flatnonzero(owner >= 0), np.flatnonzero(owner < 0)
            inside, source, part = intersections(polygons[cut], zones[0])
            outside, closed_source, closed_part = intersections(polygons[cut], excluded[0])
            owner = np.concatenate([owner[whole], zones[1][part], excluded[1][closed_part]])
            signed = np.concatenate([weight[whole], weight[cut[source]], -weight[cut[closed_source]]])
            return Rings.of(np.concatenate([polygons[whole], inside, outside]), owner, signed, lattice, window)

        layers["land"] = on_open_ground(land, (weight - homes.other_weight) / unit)
        layers["buildings"] = on_open_ground(homes.buildings[lived_in], building_weight / building_unit)
        on_land, built = (layers[kind].sums(window.shape, zone, cell) for kind in ("land", "buildings"))
        habitable = (ground - closed).clip(0)
        weights = built.clip(0) * building_unit, (homes.other_weight * habitable + on_land * unit).clip(0)
        outlines = Outlines.of(layers, homes.other_weight / unit, lattice.size)
        return Places(window, outlines.packed, zone, cell, ground, habitable, *weights)

    @staticmethod
    def of_polygons(
        lattice: Lattice, cells: Array, zone: Array, cell: Array, density: Array, zones: Ground, excluded: Ground
    ) -> "Places":
        """For cells of any shape, which become land of the given density. `zone` and `cell` are sorted pairs."""
        parts, owner = single_parts(cells, POLYGON)
        window, keys = lattice.window(envelope(shapely.bounds(parts))), zone * len(cells) + cell
        highest = np.zeros(zone.max() + 1)
        np.maximum.at(highest, zone, density)
        relative = np.divide(density, highest[zone], out=np.ones(len(zone)), where=highest[zone] > 0)

        def cut(ground: Ground) -> tuple[Array, Array, Array]:
            polygons, part, frame = intersections(parts, ground[0])
            pair, found = look_up(keys, ground[1][frame] * len(cells) + owner[part])
            return polygons[found], zone[pair[found]], relative[pair[found]]

        (inside, its_zone, weight), (closed, closed_zone, closed_weight) = cut(zones), cut(excluded)
        both = (np.append(inside, closed), np.append(its_zone, closed_zone), np.append(weight, -closed_weight))
        layers = {
            "zones": Rings.of(inside, its_zone, None, lattice, window),
            "excluded": Rings.of(closed, closed_zone, None, lattice, window),
            "land": Rings.of(*both, lattice, window),
            "buildings": Rings.of(_none(), zone[:0], None, lattice, window),
        }
        rings, outlines = layers["zones"], Outlines.of(layers, 0, lattice.size)
        zone, cell, ground = Coverage(rings.paths, window.shape).runs(rings.zone, rings.weight).cells()
        shut, land = (layers[kind].sums(window.shape, zone, cell) for kind in ("excluded", "land"))
        return Places(window, outlines.packed, zone, cell, ground, (ground - shut).clip(0), 0 * land, land.clip(0))

    @property
    def weight(self) -> Array:
        return np.asarray(self.in_buildings + self.on_land)

    @property
    def relative_density(self) -> Array:
        """Each piece's weight for its habitable ground, over that of its whole cell; 1 where the cell has none."""
        weight, habitable = (np.bincount(self.cell, each)[self.cell] for each in (self.weight, self.habitable))
        by_ground = weight * self.habitable
        shared = (habitable > self.habitable) & (by_ground > 0)
        return np.asarray(np.divide(self.weight * habitable, by_ground, out=np.ones(len(weight)), where=shared))

    @property
    def built(self) -> Array:
        """The share of each piece's people who live in its buildings."""
        return np.asarray(self.in_buildings / np.maximum(self.weight, 1e-300))


def zone_around(corners: Array, sole_zone: Array) -> Array:
    """The zone that has all of each small box's cells to itself, or -1. Boxes are first and last column and row."""
    (height, width), (left, bottom, right, top) = sole_zone.shape, corners.T
    small = (right - left <= 1) & (top - bottom <= 1) & (left >= 0) & (bottom >= 0) & (right < width) & (top < height)
    left, bottom, right, top = corners[small].astype(np.intp).T
    found, zone = sole_zone[[bottom, bottom, top, top], [left, right, left, right]], np.full(len(corners), -1)
    zone[small] = np.where((found == found[0]).all(axis=0), found[0], -1)
    return zone


def _near(ground: Ground, lattice: Lattice, window: Window) -> Ground:
    """Without what lies far outside the window, or each tile of a large zone would keep all of its border."""
    bounds = lattice.bounds(window.grown(1))
    near = touching(shapely.bounds(ground[0]), bounds)
    polygons, zone = ground[0][near], ground[1][near]
    boxes = shapely.bounds(polygons)
    leaving = (boxes[:, :2] < bounds[:2]).any(axis=1) | (boxes[:, 2:] > bounds[2:]).any(axis=1)
    leaving &= shapely.get_num_coordinates(polygons) > _FEW_VERTICES
    polygons[leaving] = shapely.intersection(polygons[leaving], shapely.box(*bounds))
    polygons, parent = single_parts(polygons, POLYGON)
    return polygons, zone[parent]
