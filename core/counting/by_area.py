"""Counting in a grid that has no record: each cell is split by the share of it that lies inside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ..factors.features import Features
from ..factors.pixels import band_sums, blocks_near
from ..files.raster import RasterFile
from ..geometry.coverage import Coverage
from ..geometry.disjoint import without_overlaps
from ..geometry.footprint import wrapped
from ..geometry.lattice import Bounds, Window
from ..geometry.overlay import intersections, without_long_outlines
from ..geometry.paths import Paths
from ..geometry.polygon_units import PolygonUnits
from ..geometry.shapes import POLYGON, envelope, single_parts, touching
from ..geometry.unit_layer import GridLayer, PolygonLayer, UnitLayer
from ..monitor import Monitor
from ..tables.table import Array
from ..threads import thread_map
from .areas import Polygons, Sums

_POLYGONS_AT_ONCE = 5_000
_ALL_BUT_ROUNDING = 1 - 1e-6
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


@dataclass(frozen=True)
class PeopledCells:
    """A layer of cells, and its fields of people."""

    layer: UnitLayer
    people: Mapping[str, Array]

    @property
    def crs(self) -> str:
        return self.layer.crs

    @property
    def bounds(self) -> Bounds:
        return self.layer.bounds

    @property
    def fields(self) -> list[str]:
        return list(self.people)

    @property
    def widest_cell(self) -> float:
        if isinstance(layer := self.layer, GridLayer):
            return layer.lattice.size
        boxes = shapely.bounds(layer.shapes)
        return float(np.nanmax(boxes[:, 2:] - boxes[:, :2]))

    def inside(self, areas: Polygons, monitor: Monitor) -> tuple[Array, Array]:
        """(fields, areas): the people, and the ground where they are known."""
        boxes, nothing = shapely.bounds(areas.polygons), np.zeros((2, len(self.people), areas.areas))

        def of_tile(features: Array) -> Array:
            units, sums = self.layer.units(features), nothing.copy()
            near = np.flatnonzero(touching(boxes, units.bounds))
            for some in monitor.quiet().slices(len(near), _POLYGONS_AT_ONCE) if len(near) else ():
                ((area, cell, inside),) = units.areas(areas.polygons[near[some]], areas.belongs_to[near[some]], [None])
                for place, column in enumerate(self.people.values()):
                    amount = column[features[cell]] * inside / units.area[cell]
                    sums[0, place] += np.bincount(area, np.nan_to_num(amount), areas.areas)
                    sums[1, place] += np.bincount(area, inside * ~np.isnan(amount), areas.areas)
            return sums

        people, known = sum(thread_map(of_tile, self.layer.tile_rows(), monitor), nothing)
        return people, known

    def cut_by(self, polygons: Array, monitor: Monitor) -> tuple[Array, Array, Array]:
        """The cells that polygons which do not overlap cover only in part: their indices, share covered and people."""
        boxes = shapely.bounds(polygons)

        def of_tile(features: Array) -> tuple[Array, Array]:
            units = self.layer.units(features)
            near = polygons[touching(boxes, units.bounds)]
            ((_, cell, inside),) = units.areas(near, np.zeros(len(near), np.intp), [None])
            share = inside / units.area[cell]
            return features[cell[share < _ALL_BUT_ROUNDING]], share[share < _ALL_BUT_ROUNDING]

        cells, share = map(np.concatenate, zip(*thread_map(of_tile, self.layer.tile_rows(), monitor), strict=True))
        return cells, share, np.array([column[cells] for column in self.people.values()])

    def shapes(self, cells: Array) -> Array:
        if isinstance(layer := self.layer, GridLayer):
            return np.asarray(shapely.from_wkb(layer.lattice.squares_wkb(layer.rows[cells], layer.cols[cells])))
        return np.asarray(layer.shapes[cells])


@dataclass(frozen=True)
class Pixels:
    """A raster, and the numbers of its bands of people by name. It has the methods of `PeopledCells`."""

    raster: RasterFile
    bands: Mapping[str, int]

    @property
    def crs(self) -> str:
        return self.raster.crs

    @property
    def bounds(self) -> Bounds:
        return envelope(self.raster.extent[None])

    @property
    def fields(self) -> list[str]:
        return list(self.bands)

    @property
    def widest_cell(self) -> float:
        return float(np.ptp(self.raster.from_pixels(_SQUARE), axis=0).max())

    def inside(self, areas: Polygons, monitor: Monitor) -> tuple[Array, Array]:
        if not len(areas.polygons):
            return np.zeros((len(self.bands), areas.areas)), np.zeros((len(self.bands), areas.areas))
        units = PolygonUnits(areas.polygons, self.crs)
        sums = band_sums(self.raster, list(self.bands.values()), units, False, monitor)
        people, known = (np.array([areas.by_area(band) for band in each]) for each in sums)
        return people, known * self.raster.pixel_area

    def cut_by(self, polygons: Array, monitor: Monitor) -> tuple[Array, Array, Array]:
        raster, nothing = self.raster, (np.empty(0, np.intp), np.empty(0), np.empty((len(self.bands), 0)))
        polygons = single_parts(wrapped(polygons, self.crs, self.bounds[0]), POLYGON)[0]
        if not len(polygons):
            return nothing
        rings = Paths.of(polygons)
        rings, together = rings.at(raster.to_pixels(rings.xy)), np.zeros(len(polygons), np.intp)
        boxes = rings.boxes()

        def of_block(block: Window) -> tuple[Array, Array, Array]:
            near = rings.only(
                touching(boxes, (block.col, block.row, block.col + block.width, block.row + block.height))
            )
            runs = Coverage(near.at(near.xy - (block.col, block.row)), block.shape).runs(together)
            _, pixel, share = runs.only(runs.share < _ALL_BUT_ROUNDING).cells()
            if not len(pixel):
                return nothing
            people = [values.ravel()[pixel] for values in raster.read_bands(block, list(self.bands.values()))]
            row, col = np.divmod(pixel, block.width)
            return (row + block.row) * raster.shape[1] + col + block.col, share, np.array(people, float)

        blocks = list(dict.fromkeys(blocks_near(raster, envelope(shapely.bounds(polygons)), self.crs)))
        found = zip(nothing, *thread_map(of_block, blocks, monitor), strict=True)
        cells, share, people = (np.concatenate(each, axis=-1) for each in found)
        return cells, share, people

    def shapes(self, cells: Array) -> Array:
        corners = np.column_stack(np.divmod(cells, self.raster.shape[1])[::-1])[:, None] + _SQUARE
        return np.asarray(shapely.polygons(self.raster.from_pixels(corners)))


@dataclass(frozen=True)
class PlainMap:
    """With `land`, a cell's people live on the part of it that is land, if it has any."""

    grid: PeopledCells | Pixels
    land: Features | None = None

    @property
    def crs(self) -> str:
        return self.grid.crs

    @property
    def bounds(self) -> Bounds:
        return self.grid.bounds

    def sums(self, areas: Polygons, totals: Sequence[Array], monitor: Monitor) -> Sums:
        areas = areas.handy
        people, known = self.grid.inside(areas, monitor.part(0, 0.5 if self.land else 1))
        if self.land and len(areas.polygons):
            people = (people + self._moved_ashore(self.land, areas, monitor.part(0.5, 1))).clip(0)
        people, mapped = np.where(known > 0, people, np.nan), known[0]
        by_field = {
            field: np.append(row, [np.nansum(row[chosen]) if (row[chosen] >= 0).any() else np.nan for chosen in totals])
            for field, row in zip(self.grid.fields, people, strict=True)
        }
        return Sums(
            by_field, mapped / np.maximum(areas.by_area(shapely.area(areas.polygons)), 1e-300), bool(known.any())
        )

    def left_out(self, polygons: Array, monitor: Monitor) -> float:
        """The first field's people in the rest of the cells that polygons which do not overlap cover only in part."""
        _, share, people = self.grid.cut_by(polygons, monitor)
        return float(np.nansum(people[0] * (1 - share) * (share > 1 - _ALL_BUT_ROUNDING)))

    def _moved_ashore(self, land: Features, areas: Polygons, monitor: Monitor) -> Array:
        """What each area gains, or loses, when the people of the cells on the coast are all on their land."""
        pieces, parent = single_parts(wrapped(areas.polygons, self.crs, self.bounds[0]), POLYGON)
        reach = np.add(envelope(shapely.bounds(pieces)), self.grid.widest_cell * np.array([-1, -1, 1, 1]))
        polygons = without_long_outlines(land.near(tuple(reach), self.crs, POLYGON).parts)[0]
        alike = np.zeros(len(polygons), np.intp)
        polygons = without_overlaps(wrapped(polygons, self.crs, self.bounds[0]), alike, alike)[0]
        cells, share, people = self.grid.cut_by(polygons, monitor.part(0, 0.3))
        coastal = (share > 1 - _ALL_BUT_ROUNDING) & (people > 0).any(axis=0)
        shapes, people = self.grid.shapes(cells[coastal]), np.nan_to_num(people[:, coastal])
        met = np.unique(shapely.STRtree(pieces).query(shapes)[0])
        if not len(met):
            return np.zeros(1)
        shapes, people = shapes[met], people[:, met]
        parts, cell = single_parts(shapes, POLYGON)
        ashore, part, _ = intersections(parts, single_parts(polygons, POLYGON)[0])
        cell, ground = cell[part], shapely.area(ashore)
        moved = np.hstack([people[:, cell] * ground / np.bincount(cell, ground)[cell], -people])
        change = PeopledCells(
            PolygonLayer(np.append(ashore, shapes), self.crs), dict(zip(self.grid.fields, moved, strict=True))
        )
        return change.inside(Polygons(pieces, areas.belongs_to[parent], areas.areas), monitor.part(0.3, 1))[0]
