"""The rings of one tile that say where people live, in cells from the tile's corner."""

import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import numpy as np
import shapely

from ..geometry.cell_outlines import CellOutlines, reaching
from ..geometry.coverage import Coverage
from ..geometry.lattice import Lattice, Window
from ..geometry.paths import Paths
from ..tables.table import Array
from .packing import pack, unpack

KINDS = ("zones", "excluded", "land", "buildings")
# A border is kept finely enough to be known again as an area's; buildings and land to about a millimetre.
_BORDER_BITS = 24
_HOME_METRES = 0.001


@dataclass(frozen=True)
class Rings:
    """Ring i is the next `lengths[i]` points of `xy`. It adds `weight` to the ground in it; a hole's is negative."""

    xy: Array
    lengths: Array
    zone: Array
    weight: Array

    @staticmethod
    def of(polygons: Array, zone: Array, weight: Array | None, lattice: Lattice, window: Window) -> "Rings":
        paths = Paths.of(polygons)
        return Rings.of_paths(paths.at(lattice.to_cells(paths.xy, window)), zone, weight)

    @staticmethod
    def of_paths(paths: Paths, zone: Array, weight: Array | None) -> "Rings":
        """`zone` and `weight` are by the paths' owners."""
        signed = np.where(paths.is_hole, -1.0, 1.0) * (1 if weight is None else weight[paths.owner])
        return Rings(paths.xy, paths.lengths, zone[paths.owner], signed)

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def paths(self) -> Paths:
        return Paths(self.xy, self.lengths, np.arange(len(self)), np.zeros(len(self), bool))

    def only(self, chosen: Array) -> "Rings":
        points = np.flatnonzero(np.repeat(chosen, self.lengths))
        xy = np.array([axis[points] for axis in self.xy.T]).T
        return Rings(xy, self.lengths[chosen], self.zone[chosen], self.weight[chosen])

    def plus(self, other: "Rings") -> "Rings":
        return Rings(*(np.concatenate(pair) for pair in zip(vars(self).values(), vars(other).values(), strict=True)))

    def polygons(self) -> Array:
        """One for each ring, holes too."""
        if not len(self):
            return np.empty(0, object)
        return np.asarray(
            shapely.polygons(shapely.linearrings(self.xy, indices=np.repeat(self.paths.owner, self.lengths)))
        )

    def sums(self, shape: tuple[int, int], zone: Array, cell: Array) -> Array:
        """The weighted share of each of these cells that its zone's rings cover."""
        return self._sums(Coverage(self.paths, shape), zone, cell) if len(self) else np.zeros(len(cell))

    def in_cells(self, shape: tuple[int, int], zone: Array, cell: Array) -> CellOutlines:
        """An entry for each of these zones and cells."""
        coverage = Coverage(self.paths, shape, level_edges=True)
        return CellOutlines.of(coverage, self.zone, self.weight, zone, cell, self._sums(coverage, zone, cell))

    def _sums(self, coverage: Coverage, zone: Array, cell: Array) -> Array:
        runs = coverage.runs(self.zone, self.weight)
        starts, wanted = runs.group * 2**32 + runs.start, zone * 2**32 + cell
        run = np.searchsorted(starts, wanted, "right") - 1
        if not len(starts):
            return np.zeros(len(cell))
        return np.where((run >= 0) & (wanted < starts[run] + runs.length[run]), runs.share[run], 0)


@dataclass(frozen=True)
class Outlines:
    """Packed rings, of which each kind is unpacked when it is first needed.

    The weights of `land` are on top of `other_weight`, which all ground has that is not excluded.
    """

    packed: bytes

    @staticmethod
    def of(layers: Mapping[str, Rings], other_weight: float, cell_size: float) -> "Outlines":
        """`layers` has each of `KINDS`."""
        arrays = {"other_weight": np.array([other_weight])}
        home_bits = int(np.ceil(np.log2(cell_size / _HOME_METRES)))
        for kind, rings in layers.items():
            bits = _BORDER_BITS if kind in ("zones", "excluded") else home_bits
            # Those of land may cancel each other, and so need more digits.
            weight = rings.weight.astype(np.float32) if kind == "land" else _half_floats(rings.weight)
            columns = {"bits": np.array([bits]), "lengths": rings.lengths, "zone": rings.zone, "weight": weight}
            starts, inner = _inner_points(rings.lengths)
            for axis, values in zip("xy", np.rint(rings.xy.T * 2.0**bits).astype(np.int64), strict=True):
                columns[f"first_{axis}"] = values[starts]
                columns[axis] = (values - np.repeat(values[starts], rings.lengths))[inner]
            arrays |= {f"{kind}/{name}": values for name, values in columns.items()}
        return Outlines(pack(arrays))

    @cached_property
    def other_weight(self) -> float:
        return float(unpack(self._archive, "other_")["weight"][0])

    def has(self, kind: str) -> bool:
        return len(self._stored(kind).lengths) > 0

    def rings(self, kind: str) -> Rings:
        return self._stored(kind).rings(np.arange(len(self._stored(kind).lengths)))

    def in_cells(self, kind: str, shape: tuple[int, int], zone: Array, cell: Array) -> CellOutlines:
        """An entry for each of these zones and flat cells."""
        stored, wanted = self._stored(kind), np.zeros(shape, bool)
        wanted.ravel()[cell] = True
        return stored.rings(np.flatnonzero(reaching(stored.boxes, wanted))).in_cells(shape, zone, cell)

    def changed(self, change: Callable[[Rings], Rings], cell_size: float) -> "Outlines":
        return Outlines.of({kind: change(self.rings(kind)) for kind in KINDS}, self.other_weight, cell_size)

    def _stored(self, kind: str) -> "_StoredRings":
        if kind not in self._unpacked:
            self._unpacked[kind] = _StoredRings(**unpack(self._archive, f"{kind}/"))
        return self._unpacked[kind]

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(BytesIO(self.packed))

    @cached_property
    def _unpacked(self) -> dict[str, "_StoredRings"]:
        return {}


@dataclass(frozen=True)
class _StoredRings:
    """As docs/counting.md describes them."""

    bits: Array
    lengths: Array
    zone: Array
    weight: Array
    first_x: Array
    first_y: Array
    x: Array
    y: Array

    @cached_property
    def boxes(self) -> Array:
        """A square around each ring, in cells."""
        reach = np.maximum.reduceat(np.maximum(np.abs(self.x), np.abs(self.y)), self._starts)
        sides = [first + sign * reach for sign in (-1, 1) for first in (self.first_x, self.first_y)]
        return np.asarray((np.array(sides) * 2.0 ** -self.bits[0]).T)

    def rings(self, chosen: Array) -> Rings:
        lengths = self.lengths[chosen]
        ends, ring = np.cumsum(lengths), np.repeat(np.arange(len(chosen)), lengths)
        point = np.arange(len(ring)) + (self._starts[chosen] - (ends - lengths) - 1)[ring]
        xy = np.empty((2, len(ring)))
        for values, inner, first in zip(xy, (self.x, self.y), (self.first_x, self.first_y), strict=True):
            steps = inner.take(point, mode="clip")
            steps[ends - lengths] = steps[ends - 1] = 0
            np.multiply(steps + first[chosen][ring], 2.0 ** -self.bits[0], out=values)
        return Rings(xy.T, lengths, self.zone[chosen], self.weight[chosen].astype(float))

    @cached_property
    def _starts(self) -> Array:
        """Of each ring's points in `x` and `y`."""
        return np.asarray(np.cumsum(self.lengths - 2) - (self.lengths - 2))


def _half_floats(weight: Array) -> Array:
    return np.asarray(np.sign(weight) * np.abs(weight).clip(1e-7, 6e4), np.float16)


def _inner_points(lengths: Array) -> tuple[Array, Array]:
    """Each ring's first point, and a mask of those that are neither that nor its repeat at the end."""
    ends, inner = np.cumsum(lengths), np.ones(lengths.sum(), bool)
    inner[ends - lengths] = inner[ends - 1] = False
    return ends - lengths, inner
