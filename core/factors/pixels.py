"""The pixels under units, each with the exact share of it that the unit covers."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ..files.projection import is_same, reproject
from ..files.raster import RasterFile
from ..geometry.coverage import Coverage, Runs
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds, Window
from ..geometry.paths import Paths
from ..geometry.shapes import envelope, touching
from ..geometry.units import Units
from ..tables.table import Array

_BLOCK = 2048  # pixels a side in memory at once
_RINGS_AT_ONCE = 20_000  # keeps the working arrays in the processor's cache


def blocks_near(raster: RasterFile, bounds: Bounds, crs: str) -> list[Window]:
    """Blocks of the raster's own rows and columns that together hold the rectangle."""
    blocks = []
    for left, bottom, right, top in Footprint.of(bounds, crs, raster.crs).boxes():
        pixels = raster.to_pixels(np.array([(left, bottom), (right, bottom), (right, top), (left, top)]))
        blocks += _blocks(raster, envelope(np.hstack([pixels, pixels])))
    return blocks


def pixels_under(raster: RasterFile, units: Units) -> Iterator[tuple[Runs, Window, Array]]:
    """Runs whose group is the unit, the block that they count cells in, and the block's values."""
    footprint = Footprint.of(units.bounds, units.crs, raster.crs)
    outlines, everyone = units.outlines(footprint.outward), np.arange(len(units))
    with raster.reader() as reader:
        for shift, box in zip(footprint.shifts, footprint.boxes(), strict=True):
            if shift and not blocks_near(raster, box, raster.crs):
                continue
            rings = outlines.at(raster.to_pixels(outlines.xy + np.array([shift, 0])))
            boxes = rings.boxes()
            for block in _blocks(raster, envelope(boxes)):
                near = touching(boxes, (block.col, block.row, block.col + block.width, block.row + block.height))
                if near.any():
                    values = reader.read(block.row, block.col, block.height, block.width)
                    for some in _in_batches(rings.only(near)):
                        coverage = Coverage(some.at(some.xy - (block.col, block.row)), block.shape)
                        yield coverage.runs(everyone), block, values


def ground_areas(raster: RasterFile, block: Window, runs: Runs, crs: str) -> Array:
    """The area in `crs` of one pixel of each run. Pixels in degrees shrink toward the poles."""
    if is_same(raster.crs, crs):
        _, xx, xy, _, yx, yy = raster.geotransform
        return np.full(len(runs.start), abs(xx * yy - xy * yx))
    rows = np.arange(block.height) + block.row + 0.5
    middle = np.column_stack([np.full(block.height, block.col + block.width / 2), rows])
    here, right, down = (
        reproject(raster.from_pixels(middle + step), raster.crs, crs) for step in ((0, 0), (0.01, 0), (0, 0.01))
    )
    (ax, ay), (bx, by) = (right - here).T, (down - here).T
    return np.asarray(np.abs(ax * by - ay * bx)[runs.start // block.width] * 1e4)


def _blocks(raster: RasterFile, pixel_box: Bounds) -> list[Window]:
    height, width = raster.shape
    left, top = np.floor(pixel_box[:2]).clip(0, (width, height)).astype(int).tolist()
    right, bottom = np.ceil(pixel_box[2:]).clip(0, (width, height)).astype(int).tolist()
    whole = Window(top, left, bottom - top, right - left)
    corners = product(range(top, bottom, _BLOCK), range(left, right, _BLOCK))
    return [Window(row, col, _BLOCK, _BLOCK).within(whole) for row, col in corners]


def _in_batches(rings: Paths) -> Iterator[Paths]:
    """Holes stay with the ring before them."""
    outer = np.flatnonzero(~rings.is_hole)[_RINGS_AT_ONCE::_RINGS_AT_ONCE]
    pieces = (np.split(column, outer) for column in (rings.lengths, rings.owner, rings.is_hole))
    return map(Paths, np.split(rings.xy, rings.starts[outer]), *pieces)
