"""Measuring into the cells of a lattice, by arithmetic."""

from collections.abc import Callable, Sequence

import numpy as np

from ..tables.table import Array
from .coverage import Coverage
from .lattice import Bounds, Lattice, Window
from .paths import Paths
from .units import NUDGES

_ABSENT, _NOT_OURS = -1, -2


class CellUnits:
    """Cells by row and column. `others` are cells of the same job nearby, which may own what lies on a border."""

    def __init__(self, lattice: Lattice, rows: Array, cols: Array, others: tuple[Array, Array] | None = None) -> None:
        self.lattice, self.rows, self.cols = lattice, rows, cols
        self._others = others or (rows, cols)
        self._window = window = Window.around(rows, cols).grown(2)  # the outer ring stands for everything beyond
        self._unit = np.full(window.shape, _ABSENT)
        near = window.grown(-1).holds(*self._others)
        self._unit[self._others[0][near] - window.row, self._others[1][near] - window.col] = _NOT_OURS
        self._unit[rows - window.row, cols - window.col] = np.arange(len(rows))

    @property
    def crs(self) -> str:
        return self.lattice.crs

    @property
    def bounds(self) -> Bounds:
        return self.lattice.bounds(self._window.grown(-2))

    @property
    def area(self) -> Array:
        return np.full(len(self), self.lattice.cell_area)

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, chosen: Array) -> "CellUnits":
        return CellUnits(self.lattice, self.rows[chosen], self.cols[chosen], self._others)

    def centres(self) -> Array:
        return self.lattice.centres(self.rows, self.cols)

    def locate(self, xy: Array) -> tuple[Array, Array]:
        return self._locate(*self.lattice.to_cells(xy, self._window).T)

    def lengths(self, lines: Array) -> tuple[Array, Array, Array]:
        paths = self._paths(lines)
        pieces = paths.segments().cut_at_rows(self._window.height).cut_at_columns(self._window.width)
        piece, unit = self._locate((pieces.x0 + pieces.x1) / 2, (pieces.y0 + pieces.y1) / 2)
        across, up = pieces.x1 - pieces.x0, pieces.y1 - pieces.y0
        length = np.sqrt(across**2 + (up * self.lattice.aspect) ** 2) * self.lattice.size
        return paths.owner[pieces.path[piece]], unit, length[piece]

    def areas(self, polygons: Array, group: Array, weights: Sequence[Array | None]) -> list[tuple[Array, Array, Array]]:
        results = []
        for runs in Coverage(self._paths(polygons), self._window.shape).runs_by_weight(group, weights):
            groups, place, share = runs.cells()
            unit = self._unit.ravel()[place]
            results.append((groups[unit >= 0], unit[unit >= 0], share[unit >= 0] * self.lattice.cell_area))
        return results

    def outlines(self, move: Callable[[Array], Array]) -> Paths:
        window, stride = self._window, self._window.width
        ring = ((self.rows - window.row) * stride + self.cols - window.col)[:, None] + (0, 1, stride + 1, stride, 0)
        used = np.zeros(self._unit.size, bool)
        used[ring] = True
        rows, cols = np.divmod(np.flatnonzero(used), stride)  # neighbours share corners, so each is moved once
        corners = move(self.lattice.corners(rows + window.row, cols + window.col))
        xy = np.ascontiguousarray(corners.T).take((np.cumsum(used) - 1)[ring.ravel()], axis=1).T
        return Paths(xy, np.full(len(self), 5), np.arange(len(self)), np.zeros(len(self), bool))

    def _paths(self, parts: Array) -> Paths:
        paths = Paths.of(parts)
        return paths.at(self.lattice.to_cells(paths.xy, self._window))

    def _locate(self, x: Array, y: Array) -> tuple[Array, Array]:
        unit = self._unit_at(x, y, NUDGES[0])
        for nudge in NUDGES[1:]:
            lost = np.flatnonzero(unit == _ABSENT)
            unit[lost] = self._unit_at(x[lost], y[lost], nudge)
        found = np.flatnonzero(unit >= 0)
        return found, unit[found]

    def _unit_at(self, x: Array, y: Array, nudge: tuple[int, int]) -> Array:
        col = (x + 1e-9 * nudge[0]).clip(0, self._window.width - 1).astype(np.intp)
        row = (y + 1e-9 * nudge[1]).clip(0, self._window.height - 1).astype(np.intp)
        return np.asarray(self._unit[row, col])
