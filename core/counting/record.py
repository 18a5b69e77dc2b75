"""The record of a map: where each zone's people live, how many they are, and how sure that is.

It is a stored format, described in docs/counting.md. A change to it needs a new `VERSION` that still reads the old.
"""

import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from ..geometry.lattice import Bounds, Lattice, Window
from ..geometry.shapes import envelope
from ..models.parts import BLOCK_SIDES, Blocks, Pieces
from ..tables.counts import Count
from ..tables.table import Array
from ..threads import WorkAhead
from .areas import Polygons
from .borders import Borders
from .fractions import TilePieces
from .outlines import Outlines
from .packing import pack, unpack
from .places import Places

VERSION = 1
KM2 = 1e6

_PackedTile = tuple[Window, dict[str, bytes], Blocks]


@dataclass(frozen=True)
class Totals:
    """Each zone's `people` for each count, with NaN for unknown. `shown` is the count that is meant if none is named.

    `sd` has the relative standard deviations of those that are not exact, and `errors` the model of placing errors.
    """

    people: Mapping[Count, Array]
    shown: Count
    sd: Mapping[Count, Array] = field(default_factory=dict)
    errors: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """`source` is a zip archive, or a file that ends in one. Tiles stay there until they are asked for."""

    source: Path | bytes = field(repr=False)
    lattice: Lattice
    windows: tuple[Window, ...]
    totals: Totals

    @staticmethod
    def read(source: Path | bytes) -> "Record | None":
        """None if it is of a later version than this."""
        with open_archive(source) as archive:
            header = json.loads(archive.read("record.json"))
            if header["version"] > VERSION:
                return None
            arrays = unpack(archive.read("zones"))
        counts = [Count(**count) for count in header["counts"]]
        people, sd = (
            {count: arrays[key] for number, count in enumerate(counts) if (key := f"{kind}/{number}") in arrays}
            for kind in ("people", "sd")
        )
        lattice = Lattice(header["crs"], header["cell_size"], tuple(header["origin"]), header["aspect"])
        totals = Totals(people, counts[header["shown"]], sd, header["errors"])
        return Record(source, lattice, tuple(Window(*window) for window in header["tiles"]), totals)

    @property
    def bounds(self) -> Bounds:
        return envelope(np.array([self.lattice.bounds(window) for window in self.windows]))

    @cached_property
    def blocks(self) -> Blocks:
        with open_archive(self.source) as archive:
            return Blocks(**unpack(archive.read("blocks")))

    @cached_property
    def zone_km2(self) -> Array:
        """The ground that each zone has in the record."""
        with open_archive(self.source) as archive:
            km2 = unpack(archive.read("blocks"), "zone_")["km2"]
        return np.pad(km2, (0, len(self.totals.people[self.totals.shown]) - len(km2)))

    @cached_property
    def zone_boxes(self) -> Array:
        """Bounds around each zone's cells; NaN if it has none."""
        blocks, boxes = self.blocks, np.full((len(self.zone_km2), 4), np.nan)
        starts, side = np.flatnonzero(np.diff(blocks.zone, prepend=-1)), BLOCK_SIDES[1]
        corners = (
            self.lattice.corners(*(side * (pick.reduceat(each, starts) + end) for each in (blocks.rows, blocks.cols)))
            for pick, end in ((np.minimum, 0), (np.maximum, 1))
        )
        boxes[blocks.zone[starts]] = np.hstack(list(corners))
        return boxes

    @cached_property
    def borders(self) -> Borders | None:
        """Records of release 0.3.0 have none."""
        with open_archive(self.source) as archive:
            return Borders(**unpack(archive.read("borders"))) if "borders" in archive.namelist() else None

    def recognised(self, areas: Polygons) -> Polygons:
        """The areas, with the `whole` zones of those that are made of nothing else."""
        return self.borders.recognised(areas) if self.borders else areas

    def tile(self, archive: zipfile.ZipFile, number: int) -> TilePieces:
        return TilePieces(self.windows[number], **unpack(archive.read(f"tiles/{number}/pieces")))

    def outlines(self, archive: zipfile.ZipFile, number: int) -> Outlines:
        return Outlines(archive.read(f"tiles/{number}/outlines"))

    def pieces(self) -> Iterator[Pieces]:
        """The intersections of zones and cells, a tile at a time."""
        with open_archive(self.source) as archive:
            yield from (on_lattice(self.tile(archive, number), self.lattice) for number in range(len(self.windows)))

    def of_zones(self, chosen: Array, path: Path) -> "Record":
        """A record of the masked zones alone."""
        with RecordWriter(path, self.lattice) as writer:
            for number in (number for number, zones in enumerate(self._zones_by_tile) if chosen[zones].any()):
                pieces, outlines = self._unpacked_tile(number)
                kept = outlines.changed(lambda rings: rings.only(chosen[rings.zone]), self.lattice.size)
                writer.add_tile(pieces.only(chosen[pieces.zone]), kept.packed)
            return writer.finish(self.totals, self.borders)

    @cached_property
    def _zones_by_tile(self) -> list[Array]:
        return [np.flatnonzero(np.bincount(pieces.zone)) for pieces in self.pieces()]

    @cached_property
    def _unpacked_tile(self) -> Callable[[int], tuple[TilePieces, Outlines]]:
        """The last few are kept, since districts share tiles."""

        @lru_cache(maxsize=4)
        def unpacked(number: int) -> tuple[TilePieces, Outlines]:
            with open_archive(self.source) as archive:
                return self.tile(archive, number), self.outlines(archive, number)

        return unpacked


class RecordWriter:
    """Takes tiles in any order. They may overlap, and add up."""

    def __init__(self, path: Path, lattice: Lattice) -> None:
        self._path, self._lattice = path, replace(lattice, in_degrees=None)
        self._archive = zipfile.ZipFile(path, "w")
        self._windows: list[Window] = []
        self._blocks: list[Blocks] = []
        self._packing = WorkAhead(self._write_tile)

    def __enter__(self) -> "RecordWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self._packing.close()
        self._archive.close()

    def add(self, places: Places, share: Array) -> None:
        """`share` is each piece's share of its zone."""

        def packed() -> _PackedTile:
            order = np.argsort(places.cell, kind="stable")
            amounts = (each[order].astype(np.float32) for each in (share, places.ground, places.built))
            pieces = TilePieces(places.window, places.zone[order], places.cell[order], *amounts)
            return self._packed(pieces, places.outlines)

        if len(places.cell):
            self._packing.add(packed)

    def add_tile(self, pieces: TilePieces, outlines: bytes) -> None:
        if len(pieces.cell):
            self._packing.add(partial(self._packed, pieces, outlines))

    def copy(self, record: Record) -> None:
        """Add the tiles of a record on the same lattice."""
        self._packing.catch_up()
        with open_archive(record.source) as archive:
            for number, window in enumerate(record.windows):
                for part in ("pieces", "outlines"):
                    self._write(f"tiles/{len(self._windows)}/{part}", archive.read(f"tiles/{number}/{part}"))
                self._windows.append(window)
        self._blocks.append(record.blocks)

    def finish(self, totals: Totals, borders: Borders | None) -> Record:
        self._packing.catch_up()
        counts, lattice = list(totals.people), self._lattice
        header = {
            "version": VERSION,
            "crs": lattice.crs,
            "cell_size": lattice.size,
            "origin": lattice.origin,
            "aspect": lattice.aspect,
            "tiles": [list(asdict(window).values()) for window in self._windows],
            "counts": [asdict(count) for count in counts],
            "shown": counts.index(totals.shown),
            "errors": totals.errors,
        }
        self._write("record.json", json.dumps(header, default=lambda value: value.tolist()).encode())
        by_zone = {f"people/{counts.index(count)}": people.astype(float) for count, people in totals.people.items()}
        self._write("zones", pack(by_zone | {f"sd/{counts.index(count)}": sd * 1.0 for count, sd in totals.sd.items()}))
        self._write("blocks", pack(vars(Blocks.joined(self._blocks))))
        if borders:
            self._write("borders", pack(vars(borders)))
        self._archive.close()
        return Record(self._path, lattice, tuple(self._windows), totals)

    def _packed(self, pieces: TilePieces, outlines: bytes) -> _PackedTile:
        arrays = {name: values for name, values in vars(pieces).items() if name != "window"}
        parts = {"pieces": pack(arrays | {"built": pieces.built.astype(np.float16)}), "outlines": outlines}
        return pieces.window, parts, Blocks.of(on_lattice(pieces, self._lattice))

    def _write_tile(self, tile: _PackedTile) -> None:
        window, parts, blocks = tile
        for name, content in parts.items():
            self._write(f"tiles/{len(self._windows)}/{name}", content)
        self._windows.append(window)
        self._blocks.append(blocks)

    def _write(self, name: str, content: bytes) -> None:
        self._archive.writestr(zipfile.ZipInfo(name), content)


def open_archive(source: Path | bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(BytesIO(source) if isinstance(source, bytes) else source)


def on_lattice(pieces: TilePieces, lattice: Lattice) -> Pieces:
    rows, cols = np.divmod(pieces.cell, pieces.window.width)
    km2 = pieces.ground.astype(float) * (lattice.cell_area / KM2)
    return Pieces(pieces.zone, rows + pieces.window.row, cols + pieces.window.col, pieces.share.astype(float), km2)
