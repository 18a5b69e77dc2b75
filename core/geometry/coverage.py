"""The exact share of each cell that polygons cover, with no intersection of geometries.

Ring segments are cut at cell borders. Each piece adds its signed height to every cell to its right, and the
trapezoid up to the next border to its own cell. A running sum along the row then gives the area (Green's theorem).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .paths import Paths, Segments, offsets

# Shares are rounded, so that empty is exactly 0 and full exactly 1, wherever a tile starts.
DECIMALS = 9


@dataclass(frozen=True)
class Runs:
    """`length` cells from flat cell `start` along a row, each covered to `share` by `group`."""

    group: Array
    start: Array
    length: Array
    share: Array

    def only(self, chosen: Array) -> "Runs":
        return Runs(self.group[chosen], self.start[chosen], self.length[chosen], self.share[chosen])

    def cells(self) -> tuple[Array, Array, Array]:
        """Group, flat cell and share, one entry for each cell."""
        if self.length.max(initial=1) == 1:
            return self.group, self.start, self.share
        run = np.repeat(np.arange(len(self.length)), self.length)
        return self.group[run], self.start[run] + offsets(self.length), self.share[run]

    def sums(self, values: Array) -> Array:
        """For each run, the sum of its cells' values times its share."""
        flat = values.ravel()
        last = self.start + self.length - 1
        totals, long = flat[last].astype(float), np.flatnonzero(self.length > 1)
        if len(long):
            # In this order the stretches between runs, which reduceat also adds up, come to one sweep.
            long = long[np.argsort(self.start[long])]
            totals[long] += np.add.reduceat(flat, np.column_stack([self.start[long], last[long]]).ravel(), dtype=float)[
                ::2
            ]
        return np.asarray(totals * self.share)


class Coverage:
    """Rings, in cell units from the corner of a block of `shape`, cut and ready to be summed.

    With `level_edges` every piece is kept for `pieces_by_cell`, though level ones add no area. With each one's
    `inward`, the paths may be parts of rings.
    """

    def __init__(
        self, rings: Paths, shape: tuple[int, int], level_edges: bool = False, inward: Array | None = None
    ) -> None:
        self._height, self._width = height, width = shape
        inward = rings.inward if inward is None else inward
        if level_edges:
            segments, stretches = rings.segments(), [np.empty(0, kind) for kind in (np.intp, np.intp, float, float)]
        else:
            segments, stretches = self._stretches(rings)
        pieces = segments.cut_at_rows(height)
        middle = (pieces.y0 + pieces.y1) / 2
        pieces = pieces.only((middle >= 0) & (middle < height)).cut_at_columns(width)
        middle, up = (pieces.x0 + pieces.x1) / 2, pieces.y1 - pieces.y0
        col, place = self._places(middle, ((pieces.y0 + pieces.y1) / 2).clip(0, height - 0.5))
        ring, self._place, up, uncovered = (
            np.concatenate(both)
            for both in zip(stretches, (pieces.path, place, up, up * (middle - col).clip(0, 1)), strict=True)
        )
        self._rise, self._uncovered, self._owner = up * inward[ring], uncovered * inward[ring], rings.owner[ring]
        self._pieces, self._inward = pieces, inward

    def pieces_by_cell(self) -> tuple[Segments, Array, Array, Array]:
        """The pieces in the block, from their cell's corner; each one's flat cell, shape, and sign if it rises."""
        row, col = np.divmod(self._place, self._width + 2)
        inside = (col > 0) & (col <= self._width)
        pieces, row, col = self._pieces.only(inside), row[inside], col[inside] - 1
        pieces = Segments(pieces.x0 - col, pieces.y0 - row, pieces.x1 - col, pieces.y1 - row, pieces.path)
        return pieces, row * self._width + col, self._owner[inside], self._inward[pieces.path]

    def runs(self, group: Array, weight: Array | None = None) -> Runs:
        """Shares summed by `group`, each shape counting `weight` times. Both have an entry for each shape.

        The runs are in order of group, and then of cell.
        """
        return self.runs_by_weight(group, [weight])[0]

    def runs_by_weight(self, group: Array, weights: Sequence[Array | None]) -> list[Runs]:
        """The same for each way to weight the shapes."""
        stride = self._width + 2
        keys = group[self._owner] * (self._height * stride) + self._place
        amounts = [
            amount if weight is None else amount * weight[self._owner]
            for weight in weights
            for amount in (self._rise, self._uncovered)
        ]
        keys, sums = sum_by_key(keys, *amounts)
        line, col = np.divmod(keys, stride)
        # A run for each cell that has a piece, and one for the cells up to the next such.
        gap = np.where(np.diff(line, append=-1) == 0, np.diff(col, append=0) - 1, 0)
        length = np.column_stack([(col > 0) & (col <= self._width), gap]).ravel()
        runs = []
        for weight, rise, uncovered in zip(weights, sums[::2], sums[1::2], strict=True):
            carried = np.cumsum(rise)
            share = np.column_stack([carried - uncovered, carried]).round(DECIMALS).ravel()
            is_signed = weight is not None and (weight < 0).any()
            kept = np.flatnonzero(((share != 0) if is_signed else (share > 0)) & (length > 0))
            groups, row = np.divmod(line[kept >> 1], self._height)
            runs.append(Runs(groups, row * self._width + col[kept >> 1] - 1 + (kept & 1), length[kept], share[kept]))
        return runs

    def _places(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Column and flat place. Each row has a spare place at both ends, for what lies left and right of the block."""
        col = np.floor(x).clip(-1, self._width)
        return col, (np.floor(y).clip(-1, self._height) * (self._width + 2) + col + 1).astype(np.int64)

    def _stretches(self, rings: Paths) -> tuple[Segments, list[Array]]:
        """The sloping segments that cross a border, and sums over the stretches between, which need no cutting.

        The sums are those of a piece: ring, place, rise and uncovered area. Most buildings are one stretch.
        """
        x, y = rings.xy.T
        col, place = self._places(x, y)
        is_last = np.zeros(len(x), bool)
        is_last[np.cumsum(rings.lengths) - 1] = True
        ends = np.flatnonzero(is_last | np.append(place[1:] != place[:-1], True))
        starts, is_last, place = np.append(0, ends + 1)[:-1], is_last[ends], place[ends]
        ring, uncovered = np.cumsum(is_last) - is_last, np.zeros(len(x))
        np.multiply((x[1:] + x[:-1]) / 2 - col[:-1], y[1:] - y[:-1], out=uncovered[:-1])
        uncovered[ends] = 0
        uncovered = np.add.reduceat(uncovered, starts)
        kept = np.flatnonzero((ends > starts) & (place >= 0) & (place < self._height * (self._width + 2)))
        crossing = np.flatnonzero(~is_last)
        crossing = crossing[y[ends[crossing]] != y[ends[crossing] + 1]]
        before = ends[crossing]
        segments = Segments(x[before], y[before], x[before + 1], y[before + 1], ring[crossing])
        return segments, [ring[kept], place[kept], y[ends[kept]] - y[starts[kept]], uncovered[kept]]


def sum_by_key(keys: Array, *values: Array) -> tuple[Array, list[Array]]:
    """The distinct keys, which are not negative, in order, and each array's sums for them."""
    if len(keys) and keys.max() < 4 * len(keys):  # counting beats sorting
        distinct = np.flatnonzero(np.bincount(keys))
        return distinct, [np.bincount(keys, column)[distinct] for column in values]
    begins = np.diff(keys, prepend=-1) != 0  # they often come in runs, so there is less to sort
    order = np.argsort(keys := keys[begins])
    keys, place = keys[order], np.empty_like(order)
    is_new = np.diff(keys, prepend=-1) != 0
    place[order] = np.cumsum(is_new) - 1
    place = place[np.cumsum(begins) - 1]
    return keys[is_new], [np.bincount(place, column).astype(float, copy=False) for column in values]
