"""Which of many areas share ground, with no intersection of geometries."""

import numpy as np
import shapely

from ..tables.table import Array
from .cell_outlines import CellOutlines, reaching
from .coverage import Coverage
from .edge_codes import unshared_edges
from .lattice import Lattice, Window
from .paths import Paths
from .shapes import POLYGON, single_parts, touching
from .tiles import tiles_under


def overlapping(areas: Array, tolerance: float) -> Array:
    """A mask that holds every valid area that shares ground with another, and perhaps their neighbours.

    Less than `tolerance` times the usual area's ground, in one place, is a sliver and does not count.
    """
    polygons, owner = single_parts(areas, POLYGON)
    if len(polygons) < 2:
        return np.zeros(len(areas), bool)
    boxes, size = shapely.bounds(polygons), shapely.area(polygons)
    by_area = np.bincount(owner, size)
    usual = float(np.median(by_area[by_area > 0]))
    # Cells this size hold few edges each, and are not too many for large shapes among small ones.
    edges = shapely.get_num_coordinates(polygons).sum()
    side = float(np.sqrt(max(12 * size.sum(), _box_area(boxes).sum() / 10) / edges))
    lattice, heaped = Lattice("", side), _heaped(boxes, size)
    found = heaped.copy()
    for window in tiles_under(lattice, boxes, 256):
        near = np.flatnonzero(touching(boxes, lattice.bounds(window)))
        own = lattice.to_cells(boxes[near].reshape(-1, 2), window).reshape(-1, 4)
        apart = ~reaching(own, _under(own[heaped[near]], window))
        found[near[~apart]] = True
        doubtful = reaching(own, _under(own[apart], window))
        near, own = near[doubtful], own[doubtful]
        if len(near) > 1:
            twice = _covered_twice(polygons[near], lattice, window, tolerance * min(usual / side**2, 1))
            near = near[reaching(own, twice)]
            found[near[_in_cells(polygons[near], lattice, window, twice)]] = True
    return np.bincount(owner, found, len(areas)) > 0


def _box_area(boxes: Array) -> Array:
    return np.asarray((boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1]))


def _heaped(boxes: Array, size: Array) -> Array:
    """Polygons that, with the next along a row, have more ground than the box around both. Most buffers do."""
    order = np.lexsort((boxes[:, 0], boxes[:, 1] // (np.sqrt(np.median(size)) / 3 or 1)))
    one, other = boxes[order[1:]], boxes[order[:-1]]
    around = np.hstack([np.minimum(one, other)[:, :2], np.maximum(one, other)[:, 2:]])
    pairs = size[order[1:]] + size[order[:-1]] > 1.01 * _box_area(around)
    heaped = np.zeros(len(boxes), bool)
    heaped[order[1:][pairs]] = heaped[order[:-1][pairs]] = True
    return heaped


def _under(boxes: Array, window: Window) -> Array:
    """The window as a mask of the cells that the boxes reach."""
    left, bottom, right, top = (np.floor(boxes) + np.array([0, 0, 1, 1])).clip(0, window.shape[::-1] * 2).astype(int).T
    steps = np.zeros((window.height + 1, window.width + 1), np.int32)
    for rows, cols, step in ((bottom, left, 1), (bottom, right, -1), (top, left, -1), (top, right, 1)):
        np.add.at(steps, (rows, cols), step)
    return steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0


def _covered_twice(polygons: Array, lattice: Lattice, window: Window, sliver: float) -> Array:
    """The window as a mask of the cells in which polygons overlap."""
    edges, inward = unshared_edges(Paths.of(polygons))
    coverage = Coverage(edges.at(lattice.to_cells(edges.xy, window)), window.shape, level_edges=True, inward=inward)
    alike, covered = np.zeros(len(polygons), np.intp), np.zeros(window.height * window.width)
    _, cell, share = coverage.runs(alike).cells()
    covered[cell] = share
    twice = covered > 1 + sliver
    # In a cell that an edge runs through, they overlap if the square of their sum holds more ground than their sum.
    cut = np.flatnonzero(np.bincount(coverage.pieces_by_cell()[1], minlength=len(twice)) * ~twice)
    together, each = CellOutlines.of(coverage, alike, None, cut * 0, cut, covered[cut]), np.arange(len(cut))
    twice[cut] = together.shared(together, each, each) - covered[cut] > 2 * sliver
    return twice.reshape(window.shape)


def _in_cells(polygons: Array, lattice: Lattice, window: Window, cells: Array) -> Array:
    """Those that cover any part of the masked cells."""
    if not len(polygons):
        return np.empty(0, np.intp)
    rings = Paths.of(polygons)
    runs = Coverage(rings.at(lattice.to_cells(rings.xy, window)), window.shape).runs(np.arange(len(polygons)))
    return np.asarray(runs.group[runs.sums(cells) > 0])
