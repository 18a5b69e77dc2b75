"""Features of very many vertices, such as a sea or a dissolved layer: read once, and cut up where tiles ask for them.

Otherwise every tile would read, check and overlay the whole of each.
"""

import threading
import zlib
from typing import Any

import numpy as np
import shapely

from ..files.vector import FEATURE_ID
from ..geometry.footprint import Footprint, moved
from ..geometry.projection import is_same, unit_in_metres
from ..geometry.shapes import LINE, POLYGON, halved, is_finite, single_parts, valid_polygons
from ..geometry.wkb import parse_wkb
from ..tables.table import Array, Table, stack

LARGE_BYTES = 160_000  # ten thousand vertices
_PIECE_VERTICES = 2_000
# A cut is straight in the layer's CRS and bends in the job's. In steps this short, its two sides stay within 1 cm.
_CUT_STEP_METRES = 500


class LargeFeatures:
    """Those of one layer that have been met so far, as single parts in the layer's CRS. Threads share it."""

    def __init__(self, dimension: int) -> None:
        self._dimension, self._lock = dimension, threading.Lock()
        self.ids: frozenset[int] = frozenset()
        self.broken: frozenset[int] = frozenset()
        self._tables: list[Table] = []
        self._part_counts = np.empty(0, np.intp)
        self._pieces, self._row = np.empty(0, object), np.empty(0, np.intp)
        self._boxes, self._whole_area = np.empty((0, 4)), np.empty(0)

    def __reduce__(self) -> tuple[Any, ...]:
        return LargeFeatures, (self._dimension,)  # another machine meets them for itself

    @property
    def table(self) -> Table:
        """Their fields."""
        return stack(self._tables)

    def add(self, table: Table, crs: str) -> None:
        with self._lock:
            table = table.rows(~np.isin(table.columns[FEATURE_ID], list(self.ids)))
            wkb = np.asarray(table.wkb)
            shapes = parse_wkb(wkb)
            broken = ~is_finite(shapes)
            shapes[broken] = None
            parts, row = single_parts(shapes, self._dimension)
            counts = np.bincount(row, minlength=len(table))
            parts, parent = single_parts(moved(parts, crs, crs), self._dimension)  # joined up at the 180th meridian
            row = row[parent]
            if self._dimension in (LINE, POLYGON):
                parts, parent = _short_lines(parts) if self._dimension == LINE else valid_polygons(parts)
                row = row[parent]
            self._append(parts, row + len(self._part_counts), shapely.area(parts))
            self._tables.append(Table(table.columns))
            self._part_counts = np.append(self._part_counts, counts)
            self.broken |= frozenset(map(zlib.crc32, wkb[broken]))
            self.ids |= frozenset(table.columns[FEATURE_ID].tolist())

    def near(self, footprint: Footprint) -> tuple[Array, Array, Array, Table, Array]:
        """Pieces, their rows and their shares of their polygons; the rows, and their numbers of parts."""
        with self._lock:
            if self._dimension == POLYGON:
                self._cut(footprint)
            table, near = self.table, np.flatnonzero(footprint.touches(self._boxes))
            # In an order that does not depend on which tile came first.
            near = near[np.lexsort((*self._boxes[near].T, table.columns[FEATURE_ID][self._row[near]]))]
            pieces, whole = self._pieces[near], self._whole_area[near]
            share = np.divide(shapely.area(pieces), whole, out=np.ones(len(near)), where=whole > 0)
            return pieces, self._row[near], share, table, self._part_counts

    def _cut(self, footprint: Footprint) -> None:
        """Halve the pieces that reach the footprint until they are small."""
        for _ in range(40):  # vertices heaped on one spot never thin out
            near = np.flatnonzero(footprint.touches(self._boxes))
            large = near[shapely.get_num_coordinates(self._pieces[near]) > _PIECE_VERTICES]
            if not len(large):
                return
            halves, parent = halved(self._pieces[large])
            if not is_same(footprint.crs, footprint.job_crs):
                halves, again = single_parts(
                    shapely.segmentize(halves, _CUT_STEP_METRES / unit_in_metres(footprint.crs)), POLYGON
                )
                parent = parent[again]
            self._append(halves, self._row[large[parent]], self._whole_area[large[parent]], replacing=large)

    def _append(self, pieces: Array, row: Array, whole_area: Array, replacing: Array | None = None) -> None:
        def joined(old: Array, new: Array) -> Array:
            return np.concatenate([old if replacing is None else np.delete(old, replacing, axis=0), new])

        self._pieces, self._row = joined(self._pieces, pieces), joined(self._row, row)
        self._boxes, self._whole_area = (
            joined(self._boxes, shapely.bounds(pieces)),
            joined(self._whole_area, whole_area),
        )


def _short_lines(lines: Array) -> tuple[Array, Array]:
    """The lines with the long ones in stretches, and the index of the line that each came from."""
    is_long = shapely.get_num_coordinates(lines) > _PIECE_VERTICES
    stretches, parent = list(lines[~is_long]), np.flatnonzero(~is_long).tolist()
    for line in np.flatnonzero(is_long).tolist():
        xy = shapely.get_coordinates(lines[line])
        starts = range(0, len(xy) - 1, _PIECE_VERTICES)
        stretches += [shapely.linestrings(xy[start : start + _PIECE_VERTICES + 1]) for start in starts]
        parent += [line] * len(starts)
    return np.array(stretches, object), np.array(parent, np.intp)
