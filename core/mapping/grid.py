"""The grid over a set of zones: its CRS, cell size, limits, tiles and cells."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..errors import InputError
from ..files.raster import RasterFile
from ..geometry.cell_units import CellUnits
from ..geometry.degrees import equirectangular, in_metres
from ..geometry.lattice import Lattice, Window, cell_ids
from ..geometry.projection import crs_name, is_same, reference
from ..geometry.tiles import TILE_SIZE, tiles_under
from ..geometry.true_crs import keeps_areas, true_crs
from ..geometry.unit_layer import read_shapes
from ..limits import MOST_RASTER_CELLS, MOST_RASTER_PIXELS, MOST_VECTOR_CELLS
from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table
from ..text import tr
from ..threads import thread_map
from .intersections import Intersections, intersect
from .zones import KM2, Zones

_FEWEST_CELLS, _FINE_ENOUGH = 10_000, 100  # the second in metres
_TIDY_SIZES = np.outer(10.0 ** np.arange(-2, 7), [1, 1.5, 2, 2.5, 5]).ravel()


@dataclass(frozen=True)
class GridChoice:
    """What the user asked for; the rest follows from the zones."""

    cell_size: float | None = None
    crs: str | None = None
    template: RasterFile | None = None

    @property
    def _in_degrees(self) -> bool:
        return self.template is not None and bool(reference(self.template.crs).IsGeographic())

    def crs_for(self, zones: Table, monitor: Monitor = SILENT) -> str:
        shapes, chosen = read_shapes(zones), self.template.crs if self.template else self.crs
        if chosen is None:
            crs = true_crs(shapes, zones.crs, zones.name)
            if crs != zones.crs:
                message = tr("The CRS of {layer} is not in true metres there, so the grid is in {crs}.")
                monitor.info(message.format(layer=zones.name, crs=crs_name(crs)))
            return crs
        if self.crs and not is_same(self.crs, chosen):
            raise InputError(tr("CRS differs from that of TEMPLATE; set only one of them."))
        if self._in_degrees:
            true_crs(shapes, zones.crs, zones.name)  # refuses zones that do not fit their own CRS
            return equirectangular(chosen, shapes, zones.crs)
        if not keeps_areas(chosen, shapes, zones.crs, zones.name):
            message = tr(
                "{parameter} is in {crs}, where the cells of layer {layer} would not be squares in true metres; "
                "use one such as {better} or, for a grid in degrees, give a raster in degrees as TEMPLATE."
            )
            better = crs_name(true_crs(shapes, zones.crs, zones.name))
            parameter = "TEMPLATE" if self.template else "CRS"
            raise InputError(message.format(parameter=parameter, crs=crs_name(chosen), layer=zones.name, better=better))
        return chosen

    def lattice_for(self, zones: Zones, as_vector: bool, monitor: Monitor = SILENT) -> Lattice:
        """Refused at once if it makes too many cells."""
        size, corner = self.cell_size, (0.0, 0.0)
        if size is not None and not size > 0:
            raise InputError(tr("CELL_SIZE must be above zero; give a number of metres."))
        if self.template and self._in_degrees:
            return _lattice_in_degrees(self.template, size, zones, as_vector, monitor)
        if self.template:
            pixels = lattice_of(self.template)
            if size is None and abs(pixels.aspect - 1) > 1e-9:
                message = tr("The pixels of {layer} are not square; set CELL_SIZE.")
                raise InputError(message.format(layer=self.template.name))
            size, corner = size or pixels.size, (self.template.geotransform[0], self.template.geotransform[3])
        if size is None:
            areas = zones.area * KM2
            size = max(min(size_by_smallest_zone(areas), _coarsest_size(areas.sum())), _finest_size(zones, as_vector))
            monitor.info(tr("Cells are {size:g} m, to suit the zones.").format(size=size))
        if not _fits(zones, size, as_vector):
            raise _too_many_cells(zones, size, as_vector)
        return Lattice.through(zones.crs, corner, size)


def _lattice_in_degrees(
    template: RasterFile, metres: float | None, zones: Zones, as_vector: bool, monitor: Monitor
) -> Lattice:
    """The template's pixels, or the whole multiple or fraction of them whose height is nearest to `metres`."""
    pixels = lattice_of(template)
    if metres:
        times = metres / in_metres(pixels, zones.crs).cell_height
        size = pixels.size * (round(times) if times >= 1 else 1 / round(1 / times))
        pixels = Lattice.through(pixels.crs, (template.geotransform[0], template.geotransform[3]), size, pixels.aspect)
    lattice = in_metres(pixels, zones.crs)
    message = tr("Cells are {seconds:.3g} seconds of arc: about {width:.0f} by {height:.0f} m.")
    monitor.info(message.format(seconds=pixels.size * 3600, width=lattice.size, height=lattice.cell_height))
    if not _fits(zones, side := round(lattice.cell_area**0.5, 2), as_vector):
        raise _too_many_cells(zones, side, as_vector)
    return lattice


def lattice_of(raster: RasterFile) -> Lattice:
    left, width, skew_x, top, skew_y, height = raster.geotransform
    if skew_x or skew_y or width <= 0 or height >= 0:
        raise InputError(tr("Raster {layer} is rotated or flipped; warp it to north-up.").format(layer=raster.name))
    return Lattice.through(raster.crs, (left, top), width, -height / width)


def size_by_smallest_zone(areas: Array) -> float:
    """The tidy size whose cell is nearest a tenth of the smallest zone that is not a sliver."""
    areas = np.sort(areas)
    areas = areas[areas >= areas[len(areas) // 2] / 100]
    stands_apart = len(areas) > 2 and areas[1] > 4 * areas[0]
    return float(_TIDY_SIZES[np.abs(np.log(_TIDY_SIZES**2 / (areas[int(stands_apart)] / 10))).argmin()])


def _coarsest_size(area: float) -> float:
    """A few large zones would otherwise get a few large cells, which show nothing."""
    return float(_TIDY_SIZES[max(area / _FEWEST_CELLS, _FINE_ENOUGH**2) >= _TIDY_SIZES**2][-1])


def expected_cells(shapes: Array, size: float) -> Array:
    """About how many cells each shape reaches into."""
    return np.asarray(shapely.area(shapes) / size**2 + 2 / np.pi * shapely.length(shapes) / size + 1)


def zone_tiles(lattice: Lattice, zones: Zones, size: int = TILE_SIZE) -> list[Window]:
    return tiles_under(lattice, zones.parts[2], size)


def cells_of(lattice: Lattice, zones: Zones, window: Window) -> tuple[Array, Array]:
    """Rows and columns of the window's cells that overlap a zone."""
    return cut_window(lattice, zones, window)[:2]


def cut_window(lattice: Lattice, zones: Zones, window: Window) -> tuple[Array, Array, Intersections]:
    """The same, and their intersections with the zones, with nothing excluded."""
    rows, cols = np.indices(window.shape).reshape(2, -1) + np.array([[window.row], [window.col]])
    met, present = intersect(zones, CellUnits(lattice, rows, cols), exclude=False), np.zeros(len(rows), bool)
    present[met.cell] = True
    return rows[present], cols[present], replace(met, cell=(np.cumsum(present) - 1)[met.cell])


def grid_table(lattice: Lattice, rows: Array, cols: Array) -> Table:
    columns = {"cell_id": cell_ids(rows, cols), "row": rows, "col": cols}
    return Table(columns, lattice.written.squares_wkb(rows, cols), lattice.written.crs)


def build_grid(lattice: Lattice, zones: Zones, monitor: Monitor = SILENT) -> Table:
    """Whole cells that overlap a zone, from north to south."""
    zones = zones.visible_in(lattice.size)
    found = thread_map(lambda window: cells_of(lattice, zones, window), zone_tiles(lattice, zones), monitor)
    rows, cols = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((cols, -rows))
    return grid_table(lattice, rows[order], cols[order])


def _cell_count(zones: Zones, size: float) -> float:
    left, bottom, right, top = zones.bounds
    by_area = zones.area.sum() * KM2 / size / size
    return float(min(by_area, ((right - left) / size + 1) * ((top - bottom) / size + 1)))


def _fits(zones: Zones, size: float, as_vector: bool) -> bool:
    left, bottom, right, top = zones.bounds
    if as_vector:
        return _cell_count(zones, size) <= MOST_VECTOR_CELLS
    return (
        _cell_count(zones, size) <= MOST_RASTER_CELLS
        and (right - left) * (top - bottom) / size / size <= MOST_RASTER_PIXELS
    )


def _finest_size(zones: Zones, as_vector: bool) -> float:
    return next(float(size) for size in _TIDY_SIZES if _fits(zones, size, as_vector))


def _too_many_cells(zones: Zones, size: float, as_vector: bool) -> InputError:
    if as_vector and _fits(zones, size, False):
        message = tr(
            "A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many for a vector layer; "
            "use {better:g} m or more, or write only a raster with mappopulation."
        )
    else:
        message = tr("A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many; use {better:g} m or more.")
    return InputError(message.format(size=size, count=_cell_count(zones, size), better=_finest_size(zones, as_vector)))
