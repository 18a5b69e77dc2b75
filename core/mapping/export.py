"""A map's strips, read once, into every output that is wanted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np

from ..counting.borders import Borders
from ..counting.record import Record, RecordWriter, Totals
from ..counting.seals import append_to_raster, with_record
from ..errors import InputError
from ..files.geotiff import geotiff_writer
from ..limits import MOST_RASTER_PIXELS, MOST_VECTOR_CELLS
from ..monitor import SILENT, Monitor
from ..tables.counts import BOUND_FIELDS, DENSITY, POPULATION, Count
from ..tables.table import Array, Table
from ..text import tr
from .allocation import Allocation, Strip
from .cell_bounds import cell_bounds
from .layouts import Layout
from .overview import Overview
from .paper import DENSITY_CLASSES
from .placing import write_places
from .rounding import whole_totals
from .support import GridCells
from .zones import KM2, Zones


@dataclass(frozen=True)
class GridMap:
    """Totals by zone, allocated to cells and ready to be read out. `shown` is the count that legends are made for.

    `sd` and `errors` go into the map's record: see `Totals`. `ready_record` writes that record, given its totals and
    a path, where the people's places come from an earlier map.
    """

    allocation: Allocation
    totals: Mapping[Count, Array]
    layout: Layout
    whole_people: bool = False
    shown: Count = POPULATION
    sd: Mapping[Count, Array] = field(default_factory=dict)
    errors: Mapping[str, Any] = field(default_factory=dict)
    ready_record: Callable[[Totals, Path], Record] | None = None

    @property
    def zones(self) -> Zones:
        return self.allocation.zones

    def strips(self, monitor: Monitor = SILENT) -> Iterator[Strip]:
        return self.allocation.strips(self.totals, self.whole_people, monitor)


@dataclass(frozen=True)
class OutputSpec:
    """`districts` has each zone's district, for a table of each."""

    table: bool = False
    raster: Path | None = None
    bounds_raster: Path | None = None
    districts: Array | None = None
    density_classes: Sequence[float] = DENSITY_CLASSES
    record: bool = True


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
    record: Record | None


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
        writer = _record_writer(people) if spec.record else None
        if writer:
            files.enter_context(writer)
        for strip in people.strips(monitor):
            if writer:
                _add_to_record(writer, people, strip)
            cells, columns = strip.cells, _columns(people, strip, spec.table or spec.bounds_raster is not None)
            overview.add(cells.rows, cells.cols, cells.area_m2 / KM2, columns[people.shown.field])
            inside = extent.holds(cells.rows, cells.cols)  # a given grid can reach beyond the zones
            for raster, bands in rasters:
                raster.write(cells.rows[inside], cells.cols[inside], [columns[band][inside] for band in bands])
            if spec.table:
                table.add(cells, columns)
            if spec.districts is not None:
                for district in monitor.quiet().steps(set(spec.districts[np.unique(strip.intersections.zone)])):
                    own = strip.of_zones(np.asarray(spec.districts == district))
                    districts[district].add(own.cells, _columns(people, own, True))
        record = writer.finish(_record_totals(people), Borders.of(people.zones.shapes)) if writer else None
    if spec.record and people.ready_record:
        record = people.ready_record(_record_totals(people), _new_file(people))
    if record and spec.raster:
        append_to_raster(spec.raster, record)

    def finished(cells: CellTable, zones: Array | None = None) -> Table:
        if record is None:
            return cells.table()
        return with_record(cells.table(), record if zones is None else record.of_zones(zones, _new_file(people)))

    by_district = {
        name: partial(finished, each, np.asarray(spec.districts == name)) for name, each in districts.items()
    }
    return Exported(overview, partial(finished, table), by_district, record)


def _new_file(people: GridMap) -> Path:
    return people.allocation.folder / f"{uuid4().hex}.zip"


def _record_writer(people: GridMap) -> RecordWriter | None:
    lattice = people.allocation.record_lattice
    return RecordWriter(_new_file(people), lattice) if lattice else None


def _add_to_record(writer: RecordWriter, people: GridMap, strip: Strip) -> None:
    zone, share, start = strip.intersections.zone, strip.share, 0
    if people.whole_people:  # so that whole cells count as the map shows them
        total = whole_totals(people.totals[people.shown])[zone]
        share = np.divide(strip.people[people.shown], total, out=share.copy(), where=total > 0)
    for places, length in strip.places:
        own, start = slice(start, start + length), start + length
        write_places(writer, places, people.layout.is_regular, zone[own], share[own])


def _record_totals(people: GridMap) -> Totals:
    totals = {count: whole_totals(total) if people.whole_people else total for count, total in people.totals.items()}
    return Totals(totals, people.shown, people.sd, people.errors)


def _columns(people: GridMap, strip: Strip, with_bounds: bool) -> dict[str, Array]:
    columns = {count.field: strip.by_cell(values) for count, values in strip.people.items()}
    if POPULATION in strip.people:
        everyone = columns[POPULATION.field]
        columns = {POPULATION.field: everyone, DENSITY: everyone / (strip.cells.area_m2 / KM2)} | columns
    for count, totals in people.totals.items():
        if with_bounds and count.group is None:
            sd, estimate = people.sd.get(count, np.zeros(len(totals))), columns[count.field]
            size = people.layout.lattice.size
            lower, upper = cell_bounds(people.errors, strip, size, totals, sd, people.allocation.open_km2)
            if people.whole_people:
                lower, upper = lower.round(), upper.round()
            bounds = np.minimum(lower, estimate), np.maximum(upper, estimate)
            columns |= dict(zip(count.bound_fields, bounds, strict=True))
    return columns
