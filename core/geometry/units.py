"""What is measured into: the cells of a lattice, or any polygons."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ..tables.table import Array
from .lattice import Bounds
from .paths import Paths

# A point on a border belongs to the first of these neighbours that exists, so it is counted once.
NUDGES = ((1, 1), (-1, 1), (1, -1), (-1, -1))


class Units(Protocol):
    """Shapes passed in are single parts in `crs`, and polygons are valid."""

    @property
    def crs(self) -> str: ...

    @property
    def bounds(self) -> Bounds: ...

    @property
    def area(self) -> Array: ...

    def __len__(self) -> int: ...

    def only(self, chosen: Array) -> "Units":
        """Some of the units, by index. What lies on their borders is shared out as among them all."""

    def centres(self) -> Array: ...

    def locate(self, xy: Array) -> tuple[Array, Array]:
        """Pairs of point and unit."""

    def lengths(self, lines: Array) -> tuple[Array, Array, Array]:
        """Line, unit and length. A pair may come more than once."""

    def areas(self, polygons: Array, group: Array, weights: Sequence[Array | None]) -> list[tuple[Array, Array, Array]]:
        """For each way to weight the polygons: group, unit and weighted area, each pair once and in group order."""

    def outlines(self, move: Callable[[Array], Array]) -> Paths:
        """The rings, their coordinates passed through `move`, with the unit as owner."""


def by_group(group: Array, unit: Array, amount: Array | None, groups: int, units: int) -> Array:
    """Amounts summed into a (groups, units) array."""
    return np.bincount(group * units + unit, amount, groups * units).reshape(groups, units).astype(float, copy=False)


def halves(units: Units) -> list[Array]:
    """Indices of the two sides of a cut across the longer side."""
    centres = units.centres()
    return np.array_split(np.argsort(centres[:, np.ptp(centres, axis=0).argmax()], kind="stable"), 2)
