"""The exact ground that two sets of polygons share in each cell, with no intersection of geometries.

Within a cell, a polygon is a signed sum of trapezoids, each from one of its edges to the cell's right side, plus an
even fill. The product of two such sums is a sum over pairs of edges that span the same heights. Nothing depends on
topology, so shapes that touch, coincide or are slightly invalid cost no more and cannot fail.
"""

from dataclasses import dataclass

import numpy as np
import shapely

from ..tables.table import Array
from .coverage import Coverage
from .lattice import Lattice, Window
from .paths import Paths, Segments, offsets
from .shapes import POLYGON, single_parts, touching
from .tiles import tiles_under

_ON_BORDER = 1e-9  # of a cell's side
_PAIRS_AT_ONCE = 50_000  # keeps the working arrays in the processor's cache


@dataclass(frozen=True)
class _Edges:
    """From (x, low) upward to `high`, in a cell of side 1, sorted by `start`: that is `low` with the cell in front."""

    entry: Array
    x: Array
    slope: Array
    low: Array
    high: Array
    weight: Array
    start: Array
    end: Array


@dataclass(frozen=True)
class CellOutlines:
    """Entries, each of one group of shapes in one flat `cell`. `share` is the weighted share that the group covers.

    They are sorted by cell, and `place` says where each one that was asked for went.
    """

    cell: Array
    share: Array
    fill: Array
    edges: _Edges
    place: Array

    @staticmethod
    def of(
        coverage: Coverage, group: Array, weight: Array | None, groups: Array, cells: Array, shares: Array
    ) -> "CellOutlines":
        """Of just these entries of the coverage, which must keep its level edges. `group` and `weight` are by shape."""
        stride = int(max(group.max(initial=0), groups.max(initial=0))) + 1
        keys = cells * stride + groups
        order = np.argsort(keys, kind="stable")
        cells, shares, place = cells[order], shares[order], np.empty_like(order)
        place[order] = np.arange(len(order))
        pieces, cell, shape, inward = coverage.pieces_by_cell()
        entry, found = look_up(keys[order], cell * stride + group[shape])
        signed = inward if weight is None else inward * weight[shape]
        edges = _closed(pieces.only(found), entry[found], signed[found], cells)
        height = edges.high - edges.low
        trapezoids = edges.weight * height * (1 - edges.x - edges.slope * height / 2)
        return CellOutlines(cells, shares, shares - np.bincount(edges.entry, trapezoids, len(cells)), edges, place)

    def shared(self, other: "CellOutlines", own_entries: Array, their_entries: Array) -> Array:
        """The weighted share of the cell that both cover, for pairs of entries that are in one cell."""
        first = np.searchsorted(other.cell, self.cell)
        counts = np.searchsorted(other.cell, self.cell, "right") - first
        ours = np.repeat(np.arange(len(counts)), counts)
        theirs, pair_of = first[ours] + offsets(counts), np.cumsum(counts) - counts - first
        both = self.fill[ours] * other.share[theirs] + (self.share - self.fill)[ours] * other.fill[theirs]
        # Of two edges that span the same heights, one starts within the other.
        for outer, inner, side in ((self.edges, other.edges, "left"), (other.edges, self.edges, "right")):
            begin = np.searchsorted(inner.start, outer.start, side)  # type: ignore[call-overload]
            spanned = (np.searchsorted(inner.start, outer.end) - begin).clip(0)
            limits = np.searchsorted(np.cumsum(spanned), np.arange(_PAIRS_AT_ONCE, spanned.sum(), _PAIRS_AT_ONCE))
            for some in np.split(np.arange(len(spanned)), limits):
                one = np.repeat(some, spanned[some])
                if len(one):
                    two = begin[one] + offsets(spanned[some])
                    own, their = (one, two) if side == "left" else (two, one)
                    pair = pair_of[self.edges.entry[own]] + other.edges.entry[their]
                    least = pair.min()
                    sums = np.bincount(pair - least, _under_both(outer, one, inner, two))
                    both[least : least + len(sums)] += sums
        return np.asarray(both[pair_of[self.place[own_entries]] + other.place[their_entries]])


def look_up(keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted key is among the sorted `keys`, and whether it is there."""
    place = np.searchsorted(keys, wanted).clip(0, max(len(keys) - 1, 0))
    return place, keys[place] == wanted if len(keys) else np.zeros(len(wanted), bool)


def overlapping(areas: Array, tolerance: float) -> Array:
    """A mask that holds every valid area that shares ground with another, and perhaps their neighbours.

    Less than `tolerance` times the usual area's ground, in one place, is a sliver and does not count.
    """
    polygons, owner = single_parts(areas, POLYGON)
    found = np.zeros(len(areas), bool)
    if len(polygons) < 2:
        return found
    boxes, size = shapely.bounds(polygons), shapely.area(areas)
    usual = float(np.median(size[size > 0]))
    # Cells this size hold few edges each, and are not too many for large shapes among small ones.
    edges, ground = shapely.get_num_coordinates(polygons).sum(), np.nansum(size)
    side = float(np.sqrt(max(12 * ground, (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).sum() / 10) / edges))
    lattice, rings = Lattice("", side), Paths.of(polygons)
    for window in tiles_under(lattice, boxes, 256):
        near = rings.only(touching(boxes, lattice.bounds(window))[rings.owner])
        near = near.at(lattice.to_cells(near.xy, window))
        found[_overlapping_in(near, owner, window, tolerance * min(usual / side**2, 1))] = True
    return found


def _overlapping_in(rings: Paths, owner: Array, window: Window, sliver: float) -> Array:
    coverage = Coverage(rings, window.shape, level_edges=True)
    group, cell, share = coverage.runs(owner).cells()
    cells = window.height * window.width
    covered = np.bincount(cell, share, cells)
    twice = covered > 1 + sliver
    # In a cell that is not full, they overlap if the square of their sum holds more ground than their sum.
    doubtful = np.flatnonzero(~twice & (np.bincount(cell, minlength=cells) > 1))
    together = CellOutlines.of(coverage, np.zeros_like(owner), None, doubtful * 0, doubtful, covered[doubtful])
    each = np.arange(len(doubtful))
    twice[doubtful] = together.shared(together, each, each) - covered[doubtful] > 2 * sliver
    return np.asarray(group[twice[cell]])


def _closed(pieces: Segments, entry: Array, weight: Array, cells: Array) -> _Edges:
    """The pieces, and an edge up the cell's left side from each place where a ring comes in or goes out there."""
    coming, going = pieces.x0 < _ON_BORDER, pieces.x1 < _ON_BORDER
    sides = np.zeros(coming.sum() + going.sum())
    x0, x1 = np.concatenate([pieces.x0, sides]), np.concatenate([pieces.x1, sides])
    y0, y1 = np.concatenate([pieces.y0, pieces.y0[coming], pieces.y1[going]]), np.concatenate([pieces.y1, sides + 1])
    entry = np.concatenate([entry, entry[coming], entry[going]])
    weight = np.concatenate([weight, -weight[coming], weight[going]])
    sloping = np.flatnonzero(np.abs(y1 - y0) > 1e-12)
    start = 2 * cells[entry[sloping]] + np.minimum(y0, y1)[sloping]
    order = np.argsort(start)
    entry, x0, x1, y0, y1, weight = (each[sloping[order]] for each in (entry, x0, x1, y0, y1, weight))
    rising, high = y1 > y0, np.maximum(y0, y1)
    x, slope, weight = np.where(rising, x0, x1), (x1 - x0) / (y1 - y0), np.where(rising, weight, -weight)
    return _Edges(entry, x, slope, np.minimum(y0, y1), high, weight, start[order], 2 * cells[entry] + high)


def _under_both(outer: _Edges, one: Array, inner: _Edges, two: Array) -> Array:
    """The weighted ground to the right of both edges, where the second starts within the heights of the first."""
    low, slope, inner_slope = inner.low[two], outer.slope[one], inner.slope[two]
    height = np.minimum(outer.high[one], inner.high[two]) - low
    x = inner.x[two]
    # How far the first lies to the right of the second, at the bottom and the top.
    below = outer.x[one] + slope * (low - outer.low[one]) - x
    above = below + (slope - inner_slope) * height
    beyond = np.maximum(below, 0) + np.maximum(above, 0)
    mean_beyond = beyond * beyond / (2 * (np.abs(below) + np.abs(above)) + 1e-300)
    return np.asarray(outer.weight[one] * inner.weight[two] * height * (1 - x - inner_slope * height / 2 - mean_beyond))
