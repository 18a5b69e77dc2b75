"""The exact share of each cell that polygons cover, with no intersection of geometries.

Ring segments are cut at cell borders. Each piece adds its signed height to every cell to its right, and the
trapezoid up to the next border to its own cell. A running sum along the row then gives the area (Green's theorem).
"""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .paths import Paths, Segments, offsets

# Shares are rounded, so that empty is exactly 0 and full exactly 1, wherever a tile starts.
DECIMALS = 9


@dataclass(frozen=True)
class Runs:
    """`length` cells from flat cell `start` along a row, each covered to `share` by `group`. Sorted by group."""

    group: Array
    start: Array
    length: Array
    share: Array

    def only(self, chosen: Array) -> "Runs":
        return Runs(self.group[chosen], self.start[chosen], self.length[chosen], self.share[chosen])

    def cells(self) -> tuple[Array, Array, Array]:
        """Group, flat cell and share, one entry for each cell."""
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

    Level edges add no area, and are kept only on request. With each one's `inward`, the paths may be parts of rings.
    """

    def __init__(
        self, rings: Paths, shape: tuple[int, int], level_edges: bool = False, inward: Array | None = None
    ) -> None:
        self._height, self._width = height, width = shape
        segments = rings.segments()
        rise = segments.y1 - segments.y0
        inward = rings.inward if inward is None else inward
        pieces = (segments if level_edges else segments.only(rise != 0)).cut_at_rows(height)
        middle = (pieces.y0 + pieces.y1) / 2
        pieces = pieces.only((middle >= 0) & (middle < height)).cut_at_columns(width)
        x = (pieces.x0 + pieces.x1) / 2
        col = np.floor(x).clip(-1, width)
        row = np.floor((pieces.y0 + pieces.y1) / 2).clip(0, height - 1)
        # Each row has a spare place at both ends, for what lies left and right of the block.
        self._place = (row * (width + 2) + col + 1).astype(np.int64)
        self._rise = (pieces.y1 - pieces.y0) * inward[pieces.path]
        self._left_of_piece = (x - col).clip(0, 1)
        self._owner = rings.owner[pieces.path]
        self._pieces, self._inward = pieces, inward

    def pieces_by_cell(self) -> tuple[Segments, Array, Array, Array]:
        """The pieces in the block, from their cell's corner; each one's flat cell, shape, and sign if it rises."""
        row, col = np.divmod(self._place, self._width + 2)
        inside = (col > 0) & (col <= self._width)
        pieces, row, col = self._pieces.only(inside), row[inside], col[inside] - 1
        pieces = Segments(pieces.x0 - col, pieces.y0 - row, pieces.x1 - col, pieces.y1 - row, pieces.path)
        return pieces, row * self._width + col, self._owner[inside], self._inward[pieces.path]

    def runs(self, group: Array, weight: Array | None = None) -> Runs:
        """Shares summed by `group`, each shape counting `weight` times. Both have an entry for each shape."""
        stride = self._width + 2
        rise = self._rise if weight is None else self._rise * weight[self._owner]
        keys = group[self._owner] * (self._height * stride) + self._place
        keys, (rise, uncovered) = sum_by_key(keys, rise, rise * self._left_of_piece)
        carried = np.cumsum(rise)
        line, col = np.divmod(keys, stride)
        # A run for each cell that has a piece, and one for the cells up to the next such.
        share = np.column_stack([carried - uncovered, carried]).round(DECIMALS).ravel()
        gap = np.where(np.diff(line, append=-1) == 0, np.diff(col, append=0) - 1, 0)
        length = np.column_stack([(col > 0) & (col <= self._width), gap]).ravel()
        is_signed = weight is not None and (weight < 0).any()
        kept = np.flatnonzero(((share != 0) if is_signed else (share > 0)) & (length > 0))
        groups, row = np.divmod(line[kept >> 1], self._height)
        return Runs(groups, row * self._width + col[kept >> 1] - 1 + (kept & 1), length[kept], share[kept])


def sum_by_key(keys: Array, *values: Array) -> tuple[Array, list[Array]]:
    """The distinct keys, which are not negative, in order, and each array's sums for them."""
    if len(keys) and keys.max() < 4 * len(keys):  # counting beats sorting
        distinct = np.flatnonzero(np.bincount(keys))
        return distinct, [np.bincount(keys, column)[distinct] for column in values]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    if len(starts) < len(keys) / 2:  # they come in runs, so there is less to sort
        keys, values = keys[starts], tuple(np.add.reduceat(column, starts) for column in values)
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], [np.add.reduceat(column[order], starts) if len(keys) else column for column in values]
