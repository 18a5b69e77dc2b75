"""Where we model: cells with their covariates, visited a tile at a time."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

import numpy as np
import shapely

from ..factors.extraction import Factors, Tally
from ..factors.osm_source import OsmSource
from ..factors.source import ClassedPolygons, Source
from ..factors.vector_source import VectorSource
from ..geometry.cell_units import CellUnits
from ..geometry.degrees import ground_scale
from ..geometry.lattice import Bounds, Lattice, Window, cell_ids
from ..geometry.shapes import POLYGON, touching
from ..models.context import add_context, halo
from ..models.training import Cells
from ..monitor import SILENT, Monitor
from ..tables.covariates import Covariate
from ..tables.table import Array
from .grid import cells_of, zone_tiles
from .intersections import Intersections, intersect
from .zones import Zones


@dataclass(frozen=True)
class GridCells:
    """Some of a job's cells. `key` tells them apart across tiles, and `factors` is (covariates, cells)."""

    key: Array
    rows: Array
    cols: Array
    area_m2: Array
    factors: Array

    def __len__(self) -> int:
        return len(self.key)

    def only(self, chosen: Array) -> "GridCells":
        """By index."""
        return GridCells(*(getattr(self, field.name).take(chosen, axis=-1) for field in fields(self)))

    def without_factors(self) -> "GridCells":
        return replace(self, factors=np.empty((0, len(self))))

    @staticmethod
    def joined(parts: Sequence["GridCells"]) -> "GridCells":
        names = [field.name for field in fields(GridCells)]
        return GridCells(*(np.concatenate([getattr(part, name) for part in parts], axis=-1) for name in names))


@dataclass(frozen=True)
class Tile:
    """`features` are the cells as models see them. The polygons are those that were measured, if any were."""

    cells: GridCells
    features: Cells
    intersections: Intersections
    tally: Tally | None = None
    buildings: ClassedPolygons = field(default_factory=ClassedPolygons)
    land: ClassedPolygons = field(default_factory=ClassedPolygons)


@dataclass(frozen=True)
class Support(ABC):
    """It goes to whichever thread or machine does a tile."""

    lattice: Lattice
    covariates: tuple[Covariate, ...]
    reports_factors: bool = field(default=False, kw_only=True)  # in the map's cells, as well as to the model

    @property
    def polygons(self) -> int:
        """How many buildings and pieces of land its tiles hold in all."""
        return 0

    @property
    def cell_size(self) -> float:
        """In metres: the side of a square with the usual cell's area."""
        return self.spacing

    @property
    def spacing(self) -> float:
        """In metres: the side of a square with the area of one place on the lattice."""
        return self.lattice.size * self.lattice.aspect**0.5

    def only(self, covariates: Sequence[Covariate]) -> "Support":
        return replace(self, covariates=tuple(covariates))

    def windows(self, zones: Zones, size: int) -> list[Window]:
        return zone_tiles(self.lattice, zones, size)

    @abstractmethod
    def tile(self, window: Window, zones: Zones, context: bool, alone: bool) -> Tile | None:
        """None if the window has no cells. `alone` says that no other tile is using the cores."""

    def log(self, tally: Tally, monitor: Monitor) -> None:  # noqa: B027
        """Say what measuring found wrong with the sources, if there are any."""


@dataclass(frozen=True)
class MeasuredSupport(Support):
    """Cells that we make, with covariates measured from the sources as each tile is visited."""

    factors: Factors

    @staticmethod
    def survey(
        lattice: Lattice,
        zones: Zones,
        sources: Sequence[Source | OsmSource],
        class_weights: Mapping[str, float],
        scratch: Path | None,
        monitor: Monitor = SILENT,
    ) -> "MeasuredSupport":
        """With `scratch`, files that are slow to read by tiles are copied there if the job is large."""
        bounds = lattice.bounds(lattice.window(zones.bounds))
        factors = Factors.survey(sources, bounds, lattice.crs, scratch, monitor).weighted(class_weights, monitor)
        if scratch:
            factors = factors.for_tiles(len(zone_tiles(lattice, zones)), bounds, lattice.crs, scratch, monitor)
        return MeasuredSupport(lattice, factors.covariates, factors)

    @property
    def polygons(self) -> int:
        vectors = [source for source in self.factors.sources if isinstance(source, VectorSource)]
        return sum(source.near for source in vectors if source.kind.dimension == POLYGON)

    def tile(self, window: Window, zones: Zones, context: bool, alone: bool) -> Tile | None:
        wide = window.grown(halo(self.spacing) if context else 0)
        nearby = cells_of(self.lattice, zones, wide.grown(1))
        rows, cols = (axis[wide.holds(*nearby)] for axis in nearby)
        own = np.flatnonzero(window.holds(rows, cols))
        if not len(own):
            return None
        units = CellUnits(self.lattice, rows, cols, nearby)
        measurement = self.factors.measure(units, own, alone)
        values, tally = measurement.values, measurement.tally
        if self.covariates != (measured := self.factors.covariates):
            values = values[[measured.index(each) for each in self.covariates]]
        around = GridCells(cell_ids(rows, cols), rows, cols, units.area, values)
        units = units.only(own)
        intersections = intersect(zones, units)
        if self.lattice.in_degrees:
            scale = ground_scale(self.lattice, rows)
            around, intersections = self._on_the_ground(around, scale), intersections.scaled(scale[own])
        features = features_of(self, around, own, units.centres(), context)
        buildings, land = (self._in_use(each, units.bounds) for each in (measurement.buildings, measurement.land))
        cells = (around if self.reports_factors else around.without_factors()).only(own)
        return Tile(cells, features, intersections, tally, buildings, land)

    def _in_use(self, polygons: ClassedPolygons, bounds: Bounds) -> ClassedPolygons:
        """Those within reach whose covariate is among ours, and with its place there."""
        ours = {each: place for place, each in enumerate(self.covariates)}
        covariate = np.array([ours.get(each, -1) for each in self.factors.covariates], np.intp)[polygons.covariate]
        near = touching(shapely.bounds(polygons.shapes), bounds)
        return replace(polygons, covariate=covariate).only(near & (covariate >= 0))

    def _on_the_ground(self, cells: GridCells, scale: Array) -> GridCells:
        """With true areas, since cells in degrees shrink toward the poles. Lines are stretched east to west alone."""
        powers = [{"count": 1, "length": 0.5}.get(each.measure, 0) for each in self.covariates]
        return replace(cells, area_m2=cells.area_m2 * scale, factors=cells.factors / scale ** np.c_[powers])

    def log(self, tally: Tally, monitor: Monitor) -> None:
        self.factors.log(tally, monitor)


def features_of(support: Support, cells: GridCells, own: Array, centres: Array, context: bool) -> Cells:
    """The `own` cells as models see them. The others are their surroundings."""
    if not context:
        return Cells(support.covariates, cells.factors.take(own, axis=1).astype(np.float32).T, centres, support.spacing)
    window = Window.around(cells.rows, cells.cols)
    rows, cols = cells.rows - window.row, cells.cols - window.col
    cube, place = np.full((len(cells.factors), *window.shape), np.nan, np.float32), rows * window.width + cols
    for plane, factor in zip(cube, cells.factors, strict=True):
        plane.ravel()[place] = factor.astype(np.float32)
    values = add_context(cube, support.covariates, support.spacing, rows[own], cols[own])
    if np.bincount(place).max() > 1:  # irregular cells can share a place in the cube
        values[:, : len(cube)] = cells.factors.take(own, axis=1).T
    return Cells(support.covariates, values, centres, support.spacing)
