"""People by area and by class of a raster, such as flood depth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import shapely

from ..errors import InputError
from ..files.polygonize import polygonize
from ..files.raster import RasterFile
from ..geometry.footprint import Footprint, wrapped
from ..geometry.lattice import Window
from ..geometry.overlay import intersections
from ..geometry.shapes import POLYGON, envelope, single_parts, touching, valid_polygons
from ..geometry.tiles import tiles_over
from ..limits import MOST_CLASSES
from ..monitor import Monitor
from ..tables.table import Array, objects
from ..text import tr
from ..threads import thread_map
from .areas import Areas
from .counter import ESTIMATE, Counts, OpenMap

_BLOCK = 256  # pixels a side, so that no patch has very many vertices
_LONGEST_EDGE = 16  # pixels; neighbouring patches then bend alike in another CRS


@dataclass(frozen=True)
class Exposure:
    """What `exposure` gave, with its raster and breaks."""

    raster: RasterFile
    breaks: Sequence[float]
    area: Array
    columns: Mapping[str, Array]


def exposure(
    people: OpenMap, areas: Areas, counts: Counts, hazard: RasterFile, breaks: Sequence[float], monitor: Monitor
) -> tuple[Array, dict[str, Array]]:
    """The area of each row, and the columns. `counts` are the areas' own, which each area's rows add up to.

    Class i runs from break i up to the next, and with no breaks each value is a class. Where people live under no
    value of the raster, their area has a last row with no class.
    """
    polygons, area, value = _cut_by_class(people, areas, hazard, breaks, monitor.part(0, 0.5))
    if np.isnan(value).all():
        message = tr("No area of {areas} lies over a value of {source}; check that each has its right CRS.")
        raise InputError(message.format(areas=areas.name, source=hazard.name))
    classes = np.arange(len(breaks) + 1.0) if len(breaks) else np.unique(value[~np.isnan(value)])
    _check_classes(classes, hazard)
    each = len(classes) + 1
    row = area * each + np.searchsorted(classes, value)  # NaN sorts last
    found = people.count_each(Areas(polygons, hazard.crs, areas.name, row, areas.count * each), monitor.part(0.5, 1))

    beyond_raster, columns = np.bincount(area, minlength=areas.count) == 0, {}
    for (name, values), whole in zip(found.columns().items(), counts.columns().values(), strict=True):
        values = np.where(np.isnan(whole)[:, None], np.nan, np.nan_to_num(values).reshape(-1, each))
        values[beyond_raster, -1] = whole[beyond_raster]
        columns[name] = values.ravel()
    kept = np.ones((areas.count, each), bool)
    kept[:, -1] = columns[ESTIMATE][each - 1 :: each] > 1e-6 * counts.estimate
    area, place = np.nonzero(kept)
    labels = objects([*(_spans(breaks) or _names(classes, hazard)), tr("no data")])
    number = np.append(classes, np.nan)[place]
    if not (classes % 1).any():
        number = np.ma.array(np.nan_to_num(number).astype(np.int64), mask=np.isnan(number))
    return area, {"class": number, "label": labels[place]} | {
        name: rows[kept.ravel()] for name, rows in columns.items()
    }


def _cut_by_class(
    people: OpenMap, areas: Areas, hazard: RasterFile, breaks: Sequence[float], monitor: Monitor
) -> tuple[Array, Array, Array]:
    """Polygons in the raster's CRS, and the area and the class of each, which is NaN under no value."""
    extent = envelope(hazard.extent[None])
    near = areas.reaching(extent, hazard.crs).handy
    polygons, parent = single_parts(wrapped(near.polygons, hazard.crs, extent[0]), POLYGON)
    polygons, area = shapely.transform(polygons, hazard.to_pixels), near.belongs_to[parent]
    (height, width), boxes = hazard.shape, shapely.bounds(polygons)
    mapped = Footprint.of(people.parts[0].bounds, people.parts[0].crs, hazard.crs)

    def of_block(block: Window) -> tuple[Array, Array, Array]:
        values = hazard.read(block)
        if len(breaks):
            values = np.where(np.isnan(values), np.nan, np.digitize(values, np.array(breaks, values.dtype)))
        classes, codes = np.unique(values, return_inverse=True)
        _check_classes(classes, hazard)
        patches, code = polygonize(codes.reshape(block.shape))
        patches, source = valid_polygons(shapely.transform(patches, lambda xy: xy + np.array([block.col, block.row])))
        here = np.flatnonzero(touching(boxes, _box(block)))
        shared, patch, polygon = intersections(patches, polygons[here])
        return shared, area[here[polygon]], classes[code[source[patch]]].astype(float)

    def is_wanted(block: Window) -> bool:
        corners = hazard.from_pixels(np.array(list(product(_box(block)[::2], _box(block)[1::2]))))
        return bool(
            touching(boxes, _box(block)).any() and mapped.touches(np.array([envelope(np.hstack([corners] * 2))]))[0]
        )

    whole = Window(0, 0, height, width)
    cells = np.floor(boxes.clip(0, (width - 1, height - 1) * 2)).astype(np.int64)
    blocks = list(filter(is_wanted, tiles_over(cells, whole, _BLOCK)))
    leaving = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > (width, height)).any(axis=1)
    beyond, source = single_parts(shapely.difference(polygons[leaving], shapely.box(*_box(whole))), POLYGON)
    found = [(beyond, area[leaving][source], np.full(len(beyond), np.nan)), *thread_map(of_block, blocks, monitor)]
    shared, area, value = map(np.concatenate, zip(*found, strict=True))
    small = shapely.length(shared) < 100 * _BLOCK * shapely.get_num_coordinates(shared)
    shared[small] = shapely.segmentize(shared[small], _LONGEST_EDGE)
    return shapely.transform(shared, hazard.from_pixels), area, value


def _box(block: Window) -> tuple[float, float, float, float]:
    return block.col, block.row, block.col + block.width, block.row + block.height


def _check_classes(classes: Array, hazard: RasterFile) -> None:
    if np.isfinite(classes).sum() > MOST_CLASSES:
        message = tr("{layer} has over {count} different values; set BREAKS to group them, such as 0.5; 2.")
        raise InputError(message.format(layer=hazard.name, count=MOST_CLASSES))


def _spans(breaks: Sequence[float]) -> list[str]:
    if not len(breaks):
        return []
    between = [tr("{low:g} to under {high:g}").format(low=low, high=high) for low, high in pairwise(breaks)]
    return [tr("under {high:g}").format(high=breaks[0]), *between, tr("{low:g} or more").format(low=breaks[-1])]


def _names(classes: Array, hazard: RasterFile) -> list[str]:
    return [hazard.class_names.get(value, f"{value:.7g}") for value in classes.tolist()]
