"""A map's strips, read once, into every output that is wanted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..files.geotiff import geotiff_writer
from ..limits import MOST_RASTER_PIXELS, MOST_VECTOR_CELLS
from ..monitor import SILENT, Monitor
from ..tables.counts import BOUND_FIELDS, DENSITY, POPULATION, Count
from ..tables.table import Array, Table
from ..text import tr
from .allocation import Allocation, BoundsRule, Strip
from .layouts import Layout
from .overview import Overview
from .paper import DENSITY_CLASSES
from .support import GridCells
from .zones import KM2, Zones


@dataclass(frozen=True)
class GridMap:
    """Totals by zone, allocated to cells and ready to be read out. `shown` is the count that legends are made for."""

    allocation: Allocation
    totals: Mapping[Count, Array]
    layout: Layout
    whole_people: bool = False
    bounds: BoundsRule | None = None
    shown: Count = POPULATION

    @property
    def zones(self) -> Zones:
        return self.allocation.zones

    def strips(self, monitor: Monitor = SILENT) -> Iterator[Strip]:
        return self.allocation.strips(self.totals, self.whole_people, self.bounds, monitor)


@dataclass(frozen=True)
class OutputSpec:
    """`districts` has each zone's district, for a table of each."""

    table: bool = False
    raster: Path | None = None
    bounds_raster: Path | None = None
    districts: Array | None = None
    density_classes: Sequence[float] = DENSITY_CLASSES


class CellTable:
    """Gathers strips into one table."""

    def __init__(self, people: GridMap) -> None:
        self._layout = people.layout
        self._whole = [count.field for count in people.totals] if people.whole_people else []
        self._cells: list[GridCells] = []
        self._columns: list[Mapping[str, Array]] = []

    def add(self, cells: GridCells, columns: Mapping[str, Array]) -> None:
        self._cells.append(cells)
        self._columns.append(columns)

    def table(self) -> Table:
        cells, columns = GridCells.joined(self._cells), {}
        for name in self._columns[0]:
            values = self._layout.by_row(cells, np.concatenate([part[name] for part in self._columns]))
            if name in self._whole:
                values = np.ma.array(np.nan_to_num(values).astype(np.int64), mask=np.isnan(values))
            columns[name] = values
        return self._layout.table(cells, columns)


@dataclass(frozen=True)
class Exported:
    """The tables are made when they are called, so that only one is held at a time."""

    overview: Overview
    table: Callable[[], Table]
    districts: Mapping[str | None, Callable[[], Table]]


def check_raster(layout: Layout, zones: Zones) -> None:
    """Refuse a map that makes no raster."""
    if not layout.is_regular:
        raise InputError(tr("The cells are not squares in true metres, so they make no raster; skip that output."))
    height, width = layout.lattice.window(zones.bounds).shape
    if height * width > MOST_RASTER_PIXELS:
        message = tr("The zones lie so far apart that the raster would have {count:,} pixels; map them separately.")
        raise InputError(message.format(count=height * width))


def check_table(layout: Layout, zones: Zones) -> None:
    """Refuse a map with more cells than a layer should hold, unless they came as one."""
    if layout.makes_cells and zones.area.sum() * KM2 / layout.lattice.cell_area > MOST_VECTOR_CELLS:
        raise InputError(tr("The map has too many cells for a vector layer; skip OUTPUT and set OUTPUT_RASTER."))


def export(people: GridMap, spec: OutputSpec, monitor: Monitor = SILENT) -> Exported:
    lattice = people.layout.lattice
    extent = lattice.window(people.zones.bounds)
    overview = Overview(lattice, extent, spec.density_classes, people.layout.is_regular)
    table, districts = CellTable(people), defaultdict[str | None, CellTable](lambda: CellTable(people))
    bands_of_rasters = [(spec.raster, [count.field for count in people.totals]), (spec.bounds_raster, BOUND_FIELDS)]
    with ExitStack() as files:
        rasters = [
            (files.enter_context(geotiff_writer(path, lattice.written, extent, bands, monitor)), bands)
            for path, bands in bands_of_rasters
            if path
        ]
        for strip in people.strips(monitor):
            cells, columns = strip.cells, _columns(strip)
            overview.add(cells.rows, cells.cols, cells.area_m2 / KM2, columns[people.shown.field])
            inside = extent.holds(cells.rows, cells.cols)  # a given grid can reach beyond the zones
            for raster, bands in rasters:
                raster.write(cells.rows[inside], cells.cols[inside], [columns[band][inside] for band in bands])
            if spec.table:
                table.add(cells, columns)
            if spec.districts is not None:
                for district in monitor.quiet().steps(set(spec.districts[np.unique(strip.intersections.zone)])):
                    own = strip.of_zones(np.asarray(spec.districts == district))
                    districts[district].add(own.cells, _columns(own))
    return Exported(overview, table.table, {district: each.table for district, each in districts.items()})


def _columns(strip: Strip) -> dict[str, Array]:
    counts = {count.field: strip.by_cell(people) for count, people in strip.people.items()}
    if strip.bounds is None:
        return counts
    people, unknown = counts[POPULATION.field], np.isnan(strip.people[POPULATION])
    bounds = [strip.by_cell(np.where(unknown, np.nan, bound)) for bound in strip.bounds]
    density = {POPULATION.field: people, DENSITY: people / (strip.cells.area_m2 / KM2)}
    return density | counts | dict(zip(BOUND_FIELDS, bounds, strict=True))
