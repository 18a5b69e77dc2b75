"""The rings of one tile that say where people live, in cells from the tile's corner."""

from dataclasses import dataclass, fields

import numpy as np
import shapely

from ..geometry.cell_outlines import CellOutlines
from ..geometry.coverage import Coverage
from ..geometry.lattice import Lattice, Window
from ..geometry.paths import Paths
from ..tables.table import Array
from .packing import pack, unpack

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
        xy = self.xy[np.repeat(chosen, self.lengths)]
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
        """An entry for each of these zones and cells, which are in order of cell and then of zone."""
        rings = self.only(_reaching(self.paths, shape, cell)) if len(self) else self
        coverage = Coverage(rings.paths, shape, level_edges=True)
        return CellOutlines.of(coverage, rings.zone, rings.weight, zone, cell, rings._sums(coverage, zone, cell))

    def _sums(self, coverage: Coverage, zone: Array, cell: Array) -> Array:
        runs = coverage.runs(self.zone, self.weight)
        starts, wanted = runs.group * 2**32 + runs.start, zone * 2**32 + cell
        run = np.searchsorted(starts, wanted, "right") - 1
        if not len(starts):
            return np.zeros(len(cell))
        return np.where((run >= 0) & (wanted < starts[run] + runs.length[run]), runs.share[run], 0)


@dataclass(frozen=True)
class Outlines:
    """The weights of `land` are on top of `other_weight`, which all ground has that is not excluded."""

    zones: Rings
    excluded: Rings
    land: Rings
    buildings: Rings
    other_weight: float

    @property
    def layers(self) -> dict[str, Rings]:
        return {field.name: getattr(self, field.name) for field in fields(self) if field.type is Rings}

    def of_zones(self, chosen: Array) -> "Outlines":
        layers = {name: rings.only(chosen[rings.zone]) for name, rings in self.layers.items()}
        return Outlines(**layers, other_weight=self.other_weight)

    def packed(self, cell_size: float) -> bytes:
        arrays = {"other_weight": np.array([self.other_weight])}
        home_bits = int(np.ceil(np.log2(cell_size / _HOME_METRES)))
        for name, rings in self.layers.items():
            bits = _BORDER_BITS if name in ("zones", "excluded") else home_bits
            x, y = np.rint(rings.xy.T * 2.0**bits).astype(np.int64)
            columns = {"bits": np.array([bits]), "x": x, "y": y, "lengths": rings.lengths, "zone": rings.zone}
            columns["weight"] = rings.weight.astype(np.float32)
            arrays |= {f"{name}/{key}": values for key, values in columns.items()}
        return pack(arrays)

    @staticmethod
    def unpacked(packed: bytes) -> "Outlines":
        arrays = unpack(packed)

        def rings(name: str) -> Rings:
            bits, x, y, lengths, zone, weight = (
                arrays[f"{name}/{key}"] for key in ("bits", "x", "y", "lengths", "zone", "weight")
            )
            return Rings(np.array([x, y]).T / 2.0 ** bits[0], lengths, zone, weight.astype(float))

        return Outlines(rings("zones"), rings("excluded"), rings("land"), rings("buildings"), arrays["other_weight"][0])


def _reaching(paths: Paths, shape: tuple[int, int], cell: Array) -> Array:
    """Which paths have any of these flat cells within their bounds."""
    counts = np.zeros((shape[0] + 1, shape[1] + 1), np.int32)
    counts[cell // shape[1] + 1, cell % shape[1] + 1] = 1
    counts = counts.cumsum(axis=0).cumsum(axis=1)
    boxes = np.floor(paths.boxes()) + np.array([0, 0, 1, 1])
    left, bottom, right, top = boxes.clip(0, shape[::-1] * 2).astype(np.intp).T
    return np.asarray(counts[top, right] - counts[top, left] - counts[bottom, right] + counts[bottom, left] > 0)
