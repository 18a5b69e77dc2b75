"""Reading a map's bands once, into every output that is wanted."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..files.geotiff import geotiff_writer
from ..limits import MOST_RASTER_PIXELS
from ..monitor import SILENT, Monitor
from ..tables.names import distinct_names
from ..tables.table import Array, Table
from ..text import tr
from .cell_tables import CellTable
from .ground import Ground
from .layer_ground import LayerGround
from .overview import Overview
from .paper import DENSITY_CLASSES
from .placement import Band
from .zones import KM2, Zones

BOUND_FIELDS = ("lower_80", "upper_80")


@dataclass(frozen=True)
class Wanted:
    """`given` is the layer that the ground was read from, if any. `districts` has each zone's district."""

    table: bool = False
    raster: Path | None = None
    bounds_raster: Path | None = None
    given: Table | None = None
    districts: Array | None = None
    density_classes: Sequence[float] = DENSITY_CLASSES

    def check(self, ground: Ground, zones: Zones) -> None:
        """Refuse before the computing what could not be written after it."""
        if not (self.raster or self.bounds_raster):
            return
        if not _is_regular(ground):
            raise InputError(tr("The cells are not squares in true metres, so they make no raster; skip that output."))
        height, width = ground.lattice.window(zones.bounds).shape
        if height * width > MOST_RASTER_PIXELS:
            message = tr("The zones lie so far apart that the raster would have {count:,} pixels; map them separately.")
            raise InputError(message.format(count=height * width))


@dataclass(frozen=True)
class Exported:
    overview: Overview
    cells: CellTable
    districts: Mapping[str | None, CellTable] = field(default_factory=dict)


def count_fields(groups: Sequence[str]) -> list[str]:
    """The output's names for the population and its groups."""
    return ["population", *distinct_names(groups, ["population", "density", *BOUND_FIELDS])]


def export(
    ground: Ground, zones: Zones, bands: Iterable[Band], names: Sequence[str], wanted: Wanted, monitor: Monitor = SILENT
) -> Exported:
    """`names` are those of the bands' columns of people."""
    extent = ground.lattice.window(zones.bounds)
    overview = Overview(ground.lattice, extent, wanted.density_classes, _is_regular(ground))
    cells, districts = CellTable(ground, wanted.given), dict[str | None, CellTable]()
    with ExitStack() as files:
        rasters = [
            (files.enter_context(geotiff_writer(path, ground.lattice, extent, fields, monitor)), fields)
            for path, fields in ((wanted.raster, names), (wanted.bounds_raster, BOUND_FIELDS))
            if path
        ]
        for band in bands:
            columns = _columns(band, names)
            overview.add(band, columns[names[0]])
            inside = extent.holds(band.rows, band.cols)  # a given grid can reach beyond the zones
            for raster, fields in rasters:
                raster.write(band.rows[inside], band.cols[inside], [columns[name][inside] for name in fields])
            if wanted.table:
                cells.add(band, columns)
            if wanted.districts is not None:
                for district in monitor.quiet().steps(set(wanted.districts[np.unique(band.zone)].tolist())):
                    own = band.of_zones(np.asarray(wanted.districts == district))
                    districts.setdefault(district, CellTable(ground, wanted.given)).add(own, _columns(own, names))
    return Exported(overview, cells, districts)


def _columns(band: Band, names: Sequence[str]) -> dict[str, Array]:
    counts = dict(zip(names, band.by_cell(band.people), strict=True))
    if not len(band.bounds):
        return counts
    people = counts[names[0]]
    bounds = band.by_cell(np.where(np.isnan(band.people[0]), np.nan, band.bounds))
    # `default_factors` knows the groups by their place between the density and the bounds.
    return (
        {names[0]: people, "density": people / (band.area / KM2)}
        | counts
        | dict(zip(BOUND_FIELDS, bounds, strict=True))
    )


def _is_regular(ground: Ground) -> bool:
    return not isinstance(ground, LayerGround) or ground.is_regular
