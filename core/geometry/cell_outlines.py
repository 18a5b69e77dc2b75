"""The exact ground that two sets of polygons share in each cell, with no intersection of geometries.

Within a cell, a polygon is a signed sum of trapezoids, each from one of its edges to the cell's right side, plus an
even fill. The product of two such sums is a sum over pairs of edges that span the same heights. Nothing depends on
topology, so shapes that touch, coincide or are slightly invalid cost no more and cannot fail.
"""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .coverage import Coverage
from .paths import offsets
from .quadrangles import mean_above_zero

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

    def only(self, chosen: Array) -> "_Edges":
        return _Edges(*(each[chosen] for each in vars(self).values()))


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
        pieces, cell, shape, inward = coverage.pieces_by_cell()
        # By group first, since a ring's pieces then look in one stretch of the keys.
        keys = (groups << 32) + cells
        by_group, order = np.argsort(keys, kind="stable"), np.argsort(cells)
        cells, shares, place = cells[order], shares[order], np.empty_like(order)
        place[order] = np.arange(len(order))
        near = np.flatnonzero(np.bincount(cells, minlength=cell.max(initial=0) + 1).astype(bool)[cell])
        entry, is_found = look_up(keys[by_group], (group << 32)[shape[near]] + cell[near])
        entry, found = entry[is_found], near[is_found]
        signed = inward[found] if weight is None else inward[found] * weight[shape[found]]
        x0, y0, x1, y1 = (each[found] for each in (pieces.x0, pieces.y0, pieces.x1, pieces.y1))
        edges = _closed(x0, y0, x1, y1, place[by_group][entry], signed, cells)
        height = edges.high - edges.low
        trapezoids = edges.weight * height * (1 - edges.x - edges.slope * height / 2)
        return CellOutlines(cells, shares, shares - np.bincount(edges.entry, trapezoids, len(cells)), edges, place)

    def shared(self, other: "CellOutlines", own_entries: Array, their_entries: Array) -> Array:
        """The weighted share of the cell that both cover, for pairs of entries that are in one cell."""
        if not len(own_entries):
            return np.zeros(0)
        is_asked = np.zeros(len(self.cell), bool)
        is_asked[self.place[own_entries]] = True
        edges = self.edges if is_asked.mean() > 0.7 else self.edges.only(np.flatnonzero(is_asked[self.edges.entry]))
        first = np.searchsorted(other.cell, self.cell)
        counts = np.searchsorted(other.cell, self.cell, "right") - first
        ours = np.repeat(np.arange(len(counts)), counts)
        theirs, pair_of = first[ours] + offsets(counts), np.cumsum(counts) - counts - first
        both = self.fill[ours] * other.share[theirs] + (self.share - self.fill)[ours] * other.fill[theirs]
        # Of two edges that span the same heights, one starts within the other.
        for outer, inner, side in ((edges, other.edges, "left"), (other.edges, edges, "right")):
            begin = np.searchsorted(inner.start, outer.start, side)  # type: ignore[call-overload]
            spanned = (np.searchsorted(inner.start, outer.end) - begin).clip(0)
            limits = np.searchsorted(np.cumsum(spanned), np.arange(_PAIRS_AT_ONCE, spanned.sum(), _PAIRS_AT_ONCE))
            for some in np.split(np.arange(len(spanned)), limits):
                one = np.repeat(some, spanned[some])
                if len(one):
                    two = begin[one] + offsets(spanned[some])
                    own, their = (one, two) if side == "left" else (two, one)
                    pair = pair_of[edges.entry[own]] + other.edges.entry[their]
                    least = pair.min()
                    sums = np.bincount(pair - least, _under_both(outer, one, inner, two))
                    both[least : least + len(sums)] += sums
        return np.asarray(both[pair_of[self.place[own_entries]] + other.place[their_entries]])


def look_up(keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted key is among the sorted `keys`, and whether it is there."""
    place = np.searchsorted(keys, wanted).clip(0, max(len(keys) - 1, 0))
    return place, keys[place] == wanted if len(keys) else np.zeros(len(wanted), bool)


def reaching(boxes: Array, cells: Array) -> Array:
    """Which boxes, in cells from the corner of a mask of `cells`, hold any of those."""
    counts = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), np.int32)
    np.cumsum(cells.cumsum(axis=1, dtype=np.int32), axis=0, out=counts[1:, 1:])
    left, bottom, right, top = (
        (np.floor(side) + beyond).clip(0, limit).astype(np.intp)
        for side, beyond, limit in zip(boxes.T, (0, 0, 1, 1), cells.shape[::-1] * 2, strict=True)
    )
    bottom, top, counts = bottom * counts.shape[1], top * counts.shape[1], counts.ravel()
    return np.asarray(counts[top + right] - counts[top + left] - counts[bottom + right] + counts[bottom + left] > 0)


def _closed(x0: Array, y0: Array, x1: Array, y1: Array, entry: Array, weight: Array, cells: Array) -> _Edges:
    """The pieces, and an edge up the cell's left side from each place where a ring comes in or goes out there."""
    coming, going = np.flatnonzero(x0 < _ON_BORDER), np.flatnonzero(x1 < _ON_BORDER)
    sides = np.zeros(len(coming) + len(going))
    x0, x1 = np.concatenate([x0, sides]), np.concatenate([x1, sides])
    y0, y1 = np.concatenate([y0, y0[coming], y1[going]]), np.concatenate([y1, sides + 1])
    entry = np.concatenate([entry, entry[coming], entry[going]])
    weight = np.concatenate([weight, -weight[coming], weight[going]])
    rise, low = y1 - y0, np.minimum(y0, y1)
    is_level, floor = np.abs(rise) <= 1e-12, 2.0 * cells[entry]
    start, slope = floor + low, (x1 - x0) / (rise + is_level)
    start[is_level] = np.inf
    order = np.argsort(start)[: len(start) - np.count_nonzero(is_level)]
    x, high, signed = np.where(rise > 0, x0, x1), np.maximum(y0, y1), weight * np.sign(rise)
    return _Edges(*(each[order] for each in (entry, x, slope, low, high, signed, start, floor + high)))


def _under_both(outer: _Edges, one: Array, inner: _Edges, two: Array) -> Array:
    """The weighted ground to the right of both edges, where the second starts within the heights of the first."""
    low, slope, inner_slope = inner.low[two], outer.slope[one], inner.slope[two]
    height = np.minimum(outer.high[one], inner.high[two]) - low
    x = inner.x[two]
    # How far the first lies to the right of the second, at the bottom and the top.
    below = outer.x[one] + slope * (low - outer.low[one]) - x
    above = below + (slope - inner_slope) * height
    mean_beyond = mean_above_zero(below, above)
    return np.asarray(outer.weight[one] * inner.weight[two] * height * (1 - x - inner_slope * height / 2 - mean_beyond))
