"""Lines and rings as flat arrays, and their segments cut at cell borders."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
import shapely

from ..tables.table import Array


@dataclass(frozen=True)
class Paths:
    """Path i is the next `lengths[i]` points of `xy`, and belongs to shape `owner[i]`. None is empty."""

    xy: Array
    lengths: Array
    owner: Array
    is_hole: Array

    @staticmethod
    def of(parts: Array) -> "Paths":
        """From single-part lines or polygons."""
        holes = shapely.get_num_interior_rings(parts)
        owner = np.repeat(np.arange(len(parts)), holes + 1)
        lengths = shapely.get_num_coordinates(parts)[owner]
        holed = holes > 0
        lengths[holed[owner]] = shapely.get_num_coordinates(shapely.get_rings(parts[holed]))
        is_hole = np.diff(owner, prepend=-1) == 0
        kept = lengths > 0
        return Paths(shapely.get_coordinates(parts), lengths[kept], owner[kept], is_hole[kept])

    @property
    def starts(self) -> Array:
        return np.cumsum(self.lengths) - self.lengths

    @property
    def inward(self) -> Array:
        """For each ring, 1 if its polygon lies to the right of its rising edges, and else -1."""
        x, y = self.xy.T
        turning = np.append((x[1:] + x[:-1]) * np.diff(y), 0)
        turning[np.cumsum(self.lengths) - 1] = 0
        return np.where((np.add.reduceat(turning, self.starts) > 0) == self.is_hole, 1.0, -1.0)

    def at(self, xy: Array) -> "Paths":
        return replace(self, xy=xy)

    def only(self, chosen: Array) -> "Paths":
        """The paths where the mask is true."""
        if chosen.all():
            return self
        xy = self.xy.T.compress(np.repeat(chosen, self.lengths), axis=1).T
        return Paths(xy, self.lengths[chosen], self.owner[chosen], self.is_hole[chosen])

    @property
    def are_quadrangles(self) -> bool:
        return bool((self.lengths == 5).all())

    def boxes(self) -> Array:
        """(paths, 4) bounds."""
        picks = (np.minimum, np.maximum)
        if self.are_quadrangles:
            return np.array([reduce(pick, axis.reshape(-1, 5).T) for pick in picks for axis in self.xy.T]).T
        return np.array([pick.reduceat(axis, self.starts) for pick in picks for axis in self.xy.T]).T

    def segments(self) -> "Segments":
        begins = np.ones(len(self.xy), bool)
        begins[np.cumsum(self.lengths) - 1] = False
        (x, y), begins = self.xy.T, begins[:-1]
        path = np.repeat(np.arange(len(self.lengths)), self.lengths - 1)
        return Segments(x[:-1][begins], y[:-1][begins], x[1:][begins], y[1:][begins], path)


@dataclass(frozen=True)
class Segments:
    x0: Array
    y0: Array
    x1: Array
    y1: Array
    path: Array

    def only(self, chosen: Array) -> "Segments":
        if chosen.all():
            return self
        return Segments(self.x0[chosen], self.y0[chosen], self.x1[chosen], self.y1[chosen], self.path[chosen])

    def cut_at_columns(self, width: int) -> "Segments":
        """Split wherever x is a whole number from 0 to `width`."""
        return Segments(*_cut(self.x0, self.y0, self.x1, self.y1, self.path, width))

    def cut_at_rows(self, height: int) -> "Segments":
        y0, x0, y1, x1, path = _cut(self.y0, self.x0, self.y1, self.x1, self.path, height)
        return Segments(x0, y0, x1, y1, path)


def offsets(counts: Array) -> Array:
    """0, 1, ..., count - 1 for each count in turn."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def _cut(a0: Array, b0: Array, a1: Array, b1: Array, path: Array, limit: int) -> tuple[Array, ...]:
    """Everything below 0 stays one piece, as does everything above `limit`, so a far vertex costs nothing."""
    first = np.floor(np.minimum(a0, a1)).clip(-1, limit)
    borders = np.ceil(np.maximum(a0, a1)).clip(0, limit + 1) - 1 - first
    crossing = np.flatnonzero(borders > 0)
    if not len(crossing):
        return a0, b0, a1, b1, path
    counts = borders[crossing].astype(np.intp) + 1
    source, ends = np.repeat(crossing, counts), np.cumsum(counts)
    low = first[source] + offsets(counts)
    high = low + 1
    low[ends - counts], high[ends - 1] = -np.inf, np.inf
    from_a, from_b = a0[source], b0[source]
    slope = np.repeat((b1[crossing] - b0[crossing]) / (a1[crossing] - a0[crossing]), counts)
    start, end = from_a.clip(low, high), a1[source].clip(low, high)
    pieces = (start, from_b + (start - from_a) * slope, end, from_b + (end - from_a) * slope, path[source])
    whole = borders <= 0
    return tuple(np.concatenate([old[whole], new]) for old, new in zip((a0, b0, a1, b1, path), pieces, strict=True))
