"""What a job asks of its cells and their factors, wherever they come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..factors.extraction import Tally
from ..geometry.lattice import Lattice, Window
from ..models.context import add_context
from ..models.training import Cells
from ..tables.table import Array
from .pieces import Pieces
from .zones import Zones


@dataclass(frozen=True)
class Patch:
    """A tile's cells. `key` tells them apart across tiles, `area` is in m², and `factors` is (factors, cells)."""

    key: Array
    rows: Array
    cols: Array
    area: Array
    cells: Cells
    factors: Array
    pieces: Pieces
    tally: Tally | None = None


class Ground(Protocol):
    @property
    def lattice(self) -> Lattice: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    def only(self, names: Sequence[str]) -> "Ground":
        """With just these factors."""

    def tiles(self, zones: Zones, size: int) -> list[Window]: ...

    def patch(self, window: Window, zones: Zones, context: bool, alone: bool) -> Patch | None:
        """None if the window has no cells. `alone` says that no other tile is using the cores."""


def model_cells(ground: Ground, values: Array, rows: Array, cols: Array, own: Array, xy: Array, context: bool) -> Cells:
    """The `own` cells as models see them. The others are their surroundings."""
    size, features = ground.lattice.size, values[:, own].T.astype(np.float32, order="C")
    if context:
        window = Window.around(rows, cols)
        rows, cols = rows - window.row, cols - window.col
        cube = np.full((len(values), *window.shape), np.nan, np.float32)
        cube[:, rows, cols] = values
        with_context = add_context(cube, ground.names, size, rows[own], cols[own])
        with_context[:, : len(values)] = features  # irregular cells can share a place in the cube
        features = with_context
    return Cells(ground.names, features, xy, size)
