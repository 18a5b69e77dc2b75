"""The pixels under units, each with the exact share of it that the unit covers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

import numpy as np

from ..files.raster import RasterFile
from ..geometry.coverage import Coverage, Runs
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds, Window
from ..geometry.paths import Paths
from ..geometry.projection import is_same, reproject
from ..geometry.quadrangles import are_small_quadrangles, quadrangle_runs
from ..geometry.shapes import envelope, touching
from ..geometry.units import Units
from ..monitor import SILENT, Monitor
from ..tables.table import Array
from ..threads import thread_map

Result = TypeVar("Result")

_BLOCK = 2048  # pixels a side in memory at once
_RINGS_AT_ONCE = 20_000  # keeps the working arrays in the processor's cache


def blocks_near(raster: RasterFile, bounds: Bounds, crs: str) -> list[Window]:
    """Blocks of the raster's own rows and columns that together hold the rectangle."""
    return [block for box in Footprint.of(bounds, crs, raster.crs).boxes() for block in _blocks_in(raster, box)]


def map_blocks(
    function: Callable[[Runs, Window], Result],
    raster: RasterFile,
    units: Units,
    by_area: bool,
    monitor: Monitor = SILENT,
) -> Iterator[Result]:
    """`function(runs, block)` for each block of pixels that units reach. The runs' groups are the units.

    With `by_area` their shares are areas in the units' CRS, and not fractions of a pixel.
    """

    def of_block(task: tuple[Paths, Array, Array, Window]) -> Result:
        rings, boxes, near, block = task
        rings, corner = rings.only(near), (block.col, block.row)
        rings, boxes = rings.at(rings.xy - corner), boxes.T.compress(near, axis=1).T - corner * 2
        if are_small_quadrangles(rings, boxes):
            runs = quadrangle_runs(rings, boxes, block.shape)
        else:
            runs = Coverage(rings, block.shape).runs(everyone)
        if by_area:
            runs = replace(runs, share=runs.share * _pixel_areas(raster, block, units.crs)[runs.start // block.width])
        return function(runs, block)

    def in_pixels(xy: Array, shift: float) -> Array:
        return raster.to_pixels(footprint.outward(xy) + np.array([shift, 0]))

    footprint, everyone, tasks = Footprint.of(units.bounds, units.crs, raster.crs), np.arange(len(units)), []
    for shift, box in zip(footprint.shifts, footprint.boxes(), strict=True):
        if len(footprint.shifts) > 1 and not _blocks_in(raster, box):
            continue
        for rings in _in_batches(units.outlines(partial(in_pixels, shift=shift))):
            boxes = rings.boxes()
            for block in _blocks(raster, envelope(boxes)):
                near = touching(boxes, (block.col, block.row, block.col + block.width, block.row + block.height))
                if near.any():
                    tasks.append((rings, boxes, near, block.within(_window(envelope(boxes[near])))))
    return thread_map(of_block, [task for task in tasks if min(task[-1].shape)], monitor)


def band_sums(
    raster: RasterFile, bands: Sequence[int], units: Units, by_area: bool, monitor: Monitor = SILENT
) -> tuple[Array, Array]:
    """By band and unit: the sum of the valid pixels by their shares, and the sum of those shares."""

    def of_block(runs: Runs, block: Window) -> tuple[int, Array]:
        first = int(runs.group.min()) if len(runs.group) else 0
        sums = []
        for values in raster.read_bands(block, bands):
            missing = np.isnan(values)
            values[missing] = 0
            valid = runs.sums(~missing) if missing.any() else runs.share * runs.length
            sums.append([np.bincount(runs.group - first, each) for each in (runs.sums(values), valid)])
        return first, np.array(sums)

    sums = np.zeros((len(bands), 2, len(units)))
    for first, part in map_blocks(of_block, raster, units, by_area, monitor):
        sums[..., first : first + part.shape[-1]] += part
    return sums[:, 0], sums[:, 1]


def _pixel_areas(raster: RasterFile, block: Window, crs: str) -> Array:
    """The area in `crs` of a pixel in each of the block's rows. Pixels in degrees shrink toward the poles."""
    if is_same(raster.crs, crs):
        return np.full(block.height, raster.pixel_area)
    rows = np.arange(block.height) + block.row + 0.5
    middle = np.column_stack([np.full(block.height, block.col + block.width / 2), rows])
    pixels = np.concatenate([middle + step for step in ((0, 0), (0.01, 0), (0, 0.01))])
    here, right, down = np.split(reproject(raster.from_pixels(pixels), raster.crs, crs), 3)
    (ax, ay), (bx, by) = (right - here).T, (down - here).T
    return np.asarray(np.abs(ax * by - ay * bx) * 1e4)


def _window(pixel_box: Bounds) -> Window:
    left, top = np.floor(pixel_box[:2]).astype(int).tolist()
    right, bottom = np.ceil(pixel_box[2:]).astype(int).tolist()
    return Window(top, left, bottom - top, right - left)


def _blocks_in(raster: RasterFile, box: Bounds) -> list[Window]:
    left, bottom, right, top = box
    pixels = raster.to_pixels(np.array([(left, bottom), (right, bottom), (right, top), (left, top)]))
    return _blocks(raster, envelope(np.hstack([pixels, pixels])))


def _blocks(raster: RasterFile, pixel_box: Bounds) -> list[Window]:
    whole = _window(pixel_box).within(Window(0, 0, *raster.shape))
    corners = product(
        range(whole.row, whole.row + whole.height, _BLOCK), range(whole.col, whole.col + whole.width, _BLOCK)
    )
    return [Window(row, col, _BLOCK, _BLOCK).within(whole) for row, col in corners]


def _in_batches(rings: Paths) -> Iterator[Paths]:
    """Holes stay with the ring before them."""
    outer = np.flatnonzero(~rings.is_hole)[_RINGS_AT_ONCE::_RINGS_AT_ONCE]
    pieces = (np.split(column, outer) for column in (rings.lengths, rings.owner, rings.is_hole))
    return map(Paths, np.split(rings.xy, rings.starts[outer]), *pieces)
