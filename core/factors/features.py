"""The features of a vector layer that reach a rectangle, from a file or from arrays."""

import zlib
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from ..files.layers import Layer
from ..files.remembered import Answer, remembered
from ..files.vector import FEATURE_ID, VectorFile
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.shapes import POLYGON, envelope, is_finite, single_parts, touching, valid_polygons
from ..geometry.wkb import parse_wkb
from ..geometry.world import check_crs
from ..monitor import Monitor
from ..tables.table import Array, Table, objects, stack
from .large_features import LARGE_BYTES, LargeFeatures
from .osm_tags import OsmTags


class TooManyFeatures(Exception):
    pass


@dataclass(frozen=True)
class FeatureArrays:
    """Features that only QGIS could read, offered as a `VectorFile` offers them."""

    table: Table

    def batches(
        self, fields: Sequence[str], geometry: bool, bounds: Bounds | None = None, skip: Collection[int] = ()
    ) -> Iterator[Table]:
        columns = {
            name: np.arange(len(self.table)) if name == FEATURE_ID else self.table.columns[name] for name in fields
        }
        table = Table(columns, self.table.wkb if geometry else None)
        if bounds is None and not skip:
            yield table
            return
        chosen = np.ones(len(self.table), bool) if bounds is None else touching(self._boxes, bounds)
        chosen[list(skip)] = False
        yield table.rows(chosen)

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

    A very large polygon comes in pieces, and `share` says how much of it each is. `part_counts` has each row's number
    of parts, those out of reach too.
    """

    parts: Array
    row: Array
    share: Array
    table: Table
    broken: frozenset[int]
    part_counts: Array

    def only(self, chosen: Array) -> "Found":
        return replace(self, parts=self.parts[chosen], row=self.row[chosen], share=self.share[chosen])


@dataclass(frozen=True)
class Features:
    """A layer: small and picklable if `store` is a file. With `tags`, only the features of their role."""

    store: VectorFile | FeatureArrays
    crs: str
    name: str
    tags: OsmTags | None = None
    _large: dict[object, LargeFeatures] = field(default_factory=dict, init=False, compare=False, repr=False)

    @staticmethod
    def of(layer: Layer, fields: Sequence[str] = (), tags: OsmTags | None = None) -> "Features":
        stored = _stored_fields(fields, tags)
        store = layer.plain_file(stored) or FeatureArrays(layer.read(stored, geometry=True))
        features = Features(store, layer.crs, layer.name, tags)
        if features._extent and any(features._extent):  # an empty Shapefile's is all zeros
            check_crs(np.array(features._extent), features.crs, features.name)
        return features

    def indexed(self, fields: Sequence[str], copy: Path, monitor: Monitor) -> "Features":
        """From an indexed `copy`, if they are in a file that has no spatial index."""
        if not isinstance(self.store, VectorFile):
            return self
        return replace(self, store=self.store.indexed(_stored_fields(fields, self.tags), copy, monitor))

    def batches(
        self, fields: Sequence[str], geometry: bool, bounds: Bounds | None = None, skip: Collection[int] = ()
    ) -> Iterator[Table]:
        for table in self.store.batches(_stored_fields(fields, self.tags), geometry, bounds, skip):
            yield self.tags.apply(table) if self.tags else table

    def remembered(self, question: Hashable, find: Callable[[], Answer]) -> Answer:
        """For what takes reading the whole layer to find."""
        if not isinstance(self.store, VectorFile):
            return find()
        return remembered(Path(self.store.path), (self.store, repr(self.tags), question), find)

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

    def near(self, bounds: Bounds, crs: str, dimension: int, fields: Sequence[str] = (), most: float = np.inf) -> Found:
        """Polygons come valid. Reading stops with `TooManyFeatures` once it has met more than `most`."""
        footprint = Footprint.of(bounds, crs, self.crs)
        large = self._large.setdefault((crs, dimension, *fields), LargeFeatures(dimension))
        met = large.ids
        if met and len(met) == self._count:  # a Shapefile's features are unpacked even when they are skipped
            table = replace(large.table.rows(slice(0)), wkb=objects([]))
        else:
            table = _at_most(most, self.batches([*fields, FEATURE_ID], True, self._reach(footprint), met))
        if max(map(len, filter(None, np.asarray(table.wkb))), default=0) > LARGE_BYTES:
            is_large = np.array([len(wkb or b"") > LARGE_BYTES for wkb in np.asarray(table.wkb)])
            large.add(table.rows(is_large), self.crs)
            table = table.rows(~is_large)
        wkb = np.asarray(table.wkb)
        shapes = parse_wkb(wkb)
        is_broken = ~is_finite(shapes)
        shapes[is_broken] = None
        parts, row = single_parts(shapes, dimension)
        share, part_counts, table = np.ones(len(parts)), np.bincount(row, minlength=len(table)), Table(table.columns)
        if large.ids:
            pieces, their_row, their_share, their_table, their_counts = large.near(footprint)
            parts, row = np.concatenate([parts, pieces]), np.concatenate([row, their_row + len(table)])
            share, part_counts = np.concatenate([share, their_share]), np.concatenate([part_counts, their_counts])
            table = stack([table, their_table]) if len(table) else their_table
        parts, kept = footprint.bring(parts, dimension)
        if dimension == POLYGON:
            parts, source = valid_polygons(parts)
            kept = kept[source]
        broken = large.broken.union(map(zlib.crc32, wkb[is_broken]))
        return Found(parts, row[kept], share[kept], table, broken, part_counts)

    @cached_property
    def _count(self) -> int:
        return self.store.count()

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


def _at_most(most: float, batches: Iterator[Table]) -> Table:
    read = []
    for batch in batches:
        read.append(batch)
        if sum(map(len, read)) > most:
            raise TooManyFeatures
    return stack(read)


def _stored_fields(fields: Sequence[str], tags: OsmTags | None) -> list[str]:
    """The layer's own fields that must be read to have these."""
    if tags is not None:
        fields = [*(name for name in fields if name not in tags.made), *tags.fields.values()]
    return list(dict.fromkeys(fields))
