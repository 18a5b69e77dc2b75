"""The features of a vector layer that reach a rectangle, from a file or from arrays."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from ..files.vector import VectorFile
from ..files.wkb import parse_wkb
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.shapes import POLYGON, envelope, is_finite, single_parts, touching, valid_polygons
from ..tables.table import Array, Table, stack


@dataclass(frozen=True)
class FeatureArrays:
    """Features that only QGIS could read, offered as a `VectorFile` offers them."""

    table: Table

    def batches(self, fields: Sequence[str], geometry: bool, bounds: Bounds | None = None) -> Iterator[Table]:
        yield self.table if bounds is None else self.table.rows(touching(self._boxes, bounds))

    def count(self, bounds: Bounds | None = None) -> int:
        return len(self.table) if bounds is None else int(touching(self._boxes, bounds).sum())

    def extent(self) -> Bounds | None:
        finite = self._boxes[np.isfinite(self._boxes).all(axis=1)]
        return envelope(finite) if len(finite) else None

    @cached_property
    def _boxes(self) -> Array:
        return np.asarray(shapely.bounds(parse_wkb(np.asarray(self.table.wkb))))


@dataclass(frozen=True)
class Found:
    """Single parts in the job's CRS, each one's row of `table`, and checksums of the features that were unusable.

    `part_counts` has each row's number of parts, those out of reach too.
    """

    parts: Array
    row: Array
    table: Table
    broken: frozenset[int]
    part_counts: Array


@dataclass(frozen=True)
class Features:
    """A layer: small and picklable if `store` is a file."""

    store: VectorFile | FeatureArrays
    crs: str
    name: str

    def count_near(self, bounds: Bounds, crs: str) -> int:
        reach = self._reach(Footprint.of(bounds, crs, self.crs))
        return self.store.count() if reach is None else self.store.count(reach)

    def misses(self, bounds: Bounds, crs: str) -> bool:
        """Whether the layer has features, and its whole extent lies off the rectangle."""
        return self._extent is not None and not Footprint.of(bounds, crs, self.crs).touches(np.array([self._extent]))[0]

    def share_spanned(self, bounds: Bounds, crs: str) -> float:
        """Of the rectangle, by the layer's extent."""
        boxes = shapely.box(*np.transpose(Footprint.of(bounds, crs, self.crs).boxes()))
        spanned = (
            shapely.area(shapely.intersection(boxes, shapely.box(*self._extent))) if self._extent else boxes[0].area
        )
        return float(np.sum(spanned) / boxes[0].area)

    def near(self, bounds: Bounds, crs: str, dimension: int, fields: Sequence[str] = ()) -> Found:
        """Polygons come valid."""
        footprint = Footprint.of(bounds, crs, self.crs)
        table = stack(list(self.store.batches(fields, True, self._reach(footprint))))
        wkb = np.asarray(table.wkb)
        shapes = parse_wkb(wkb)
        broken = ~is_finite(shapes)
        shapes[broken] = None
        parts, row = single_parts(shapes, dimension)
        parts, kept = footprint.bring(parts, dimension)
        if dimension == POLYGON:
            parts, source = valid_polygons(parts)
            kept = kept[source]
        return Found(parts, row[kept], table, frozenset(map(zlib.crc32, wkb[broken])), np.bincount(row))

    @cached_property
    def _extent(self) -> Bounds | None:
        extent = self.store.extent()
        return extent if extent is not None and np.isfinite(extent).all() else None

    def _reach(self, footprint: Footprint) -> Bounds | None:
        """The filter to read with; None where nearly all would pass, since reading is faster without."""
        boxes = np.array(footprint.boxes())
        if self._extent is None:
            return None if footprint.period else footprint.box
        met = boxes[touching(boxes, self._extent)]
        reach = envelope(met) if len(met) else footprint.box
        (low, high), (first, last) = np.reshape(reach, (2, 2)), np.reshape(self._extent, (2, 2))
        return None if (np.minimum(high, last) - np.maximum(low, first) >= 0.9 * (last - first)).all() else reach
