"""The endless regular grid that a job's cells are taken from."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..tables.table import Array

Bounds = tuple[float, float, float, float]  # left, bottom, right, top

_IDS_PER_ROW = 100_000_000  # keeps ids readable, and exact in formats that store them as doubles
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_SQUARE_WKB = np.dtype([("order", "u1"), ("header", "<u4", 3), ("xy", "<f8", (5, 2))])


@dataclass(frozen=True)
class Window:
    """A block of cells. Rows count northward and columns eastward."""

    row: int
    col: int
    height: int
    width: int

    @staticmethod
    def around(rows: Array, cols: Array) -> "Window":
        return Window(int(rows.min()), int(cols.min()), int(np.ptp(rows)) + 1, int(np.ptp(cols)) + 1)

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    def grown(self, cells: int) -> "Window":
        return Window(self.row - cells, self.col - cells, self.height + 2 * cells, self.width + 2 * cells)

    def halves(self) -> tuple["Window", "Window"]:
        """Cut across the longer side."""
        up, across = (self.height // 2, 0) if self.height > self.width else (0, self.width // 2)
        first = Window(self.row, self.col, up or self.height, across or self.width)
        return first, Window(self.row + up, self.col + across, self.height - up, self.width - across)

    def within(self, other: "Window") -> "Window":
        row, col = max(self.row, other.row), max(self.col, other.col)
        top = min(self.row + self.height, other.row + other.height)
        right = min(self.col + self.width, other.col + other.width)
        return Window(row, col, max(top - row, 0), max(right - col, 0))

    def holds(self, rows: Array, cols: Array) -> Array:
        return (
            (rows >= self.row) & (rows < self.row + self.height) & (cols >= self.col) & (cols < self.col + self.width)
        )


@dataclass(frozen=True)
class Lattice:
    """Cell (0, 0) has its south-west corner at `origin`. `aspect` is a cell's height over its width.

    `in_degrees` are the same cells, where they follow a template in degrees and this is their twin in metres.
    """

    crs: str
    size: float
    origin: tuple[float, float] = (0, 0)
    aspect: float = 1
    in_degrees: "Lattice | None" = None

    @staticmethod
    def through(crs: str, corner: tuple[float, float], size: float, aspect: float = 1) -> "Lattice":
        """The lattice that has this corner, counted from the corner nearest above the CRS's origin."""
        steps = (size, size * aspect)
        x, y = (value % step for value, step in zip(corner, steps, strict=True))
        x, y = (
            0 if min(value, step - value) < 1e-7 * step else value for value, step in zip((x, y), steps, strict=True)
        )
        return Lattice(crs, size, (x, y), aspect)

    @property
    def written(self) -> "Lattice":
        """The cells as outputs have them."""
        return self.in_degrees or self

    @property
    def cell_height(self) -> float:
        return self.size * self.aspect

    @property
    def cell_area(self) -> float:
        return self.size * self.cell_height

    def to_cells(self, xy: Array, window: Window | None = None) -> Array:
        """Coordinates as fractional (column, row), counted from the window's corner if there is one."""
        cells = np.empty((len(xy), 2), order="F")
        cells[:, 0] = (xy[:, 0] - self.origin[0]) / self.size - (window.col if window else 0)
        cells[:, 1] = (xy[:, 1] - self.origin[1]) / self.cell_height - (window.row if window else 0)
        return cells

    def corners(self, rows: Array, cols: Array) -> Array:
        return np.stack([cols * self.size + self.origin[0], rows * self.cell_height + self.origin[1]], axis=-1)

    def centres(self, rows: Array, cols: Array) -> Array:
        return self.corners(rows + 0.5, cols + 0.5)

    def bounds(self, window: Window) -> Bounds:
        rows, cols = window.row + np.array([0, window.height]), window.col + np.array([0, window.width])
        left, bottom, right, top = self.corners(rows, cols).ravel().tolist()
        return left, bottom, right, top

    def window(self, bounds: Bounds) -> Window:
        """The cells that `bounds` reach into by more than rounding error."""
        low, high = self.to_cells(np.reshape(bounds, (2, 2)))
        (col, row), (right, top) = np.floor(low + 1e-9).tolist(), np.ceil(high - 1e-9).tolist()
        return Window(int(row), int(col), max(int(top - row), 1), max(int(right - col), 1))

    def squares_wkb(self, rows: Array, cols: Array) -> Array:
        squares = np.empty(len(rows), _SQUARE_WKB)
        squares["order"], squares["header"] = 1, (3, 1, 5)  # little-endian polygon, one ring, five points
        for axis, (places, step) in enumerate(((cols, self.size), (rows, self.cell_height))):
            sides = places * step + self.origin[axis], (places + 1) * step + self.origin[axis]
            for corner, side in enumerate(_SQUARE[:, axis]):
                squares["xy"][:, corner, axis] = sides[side]
        return squares.view(f"V{_SQUARE_WKB.itemsize}").astype(object)


def cell_ids(rows: Array, cols: Array) -> Array:
    return np.asarray(rows.astype(np.int64) * _IDS_PER_ROW + cols)


def find_lattice(shapes: Array, crs: str) -> tuple[Lattice, Array, Array] | None:
    """The lattice, rows and columns, if the shapes are distinct squares of one lattice."""
    boxes = shapely.bounds(shapes)
    if not len(shapes) or not np.isfinite(boxes).all() or boxes[0, 2] <= boxes[0, 0]:
        return None
    size = float(f"{np.median(boxes[:, 2] - boxes[:, 0]):.9g}")
    across = round((boxes[:, 2].max() - boxes[:, 0].min()) / size)
    exact = (boxes[:, 2].max() - boxes[:, 0].min()) / across
    size = size if abs(exact - size) * across < 1e-7 * size else float(exact)
    lattice = Lattice.through(crs, (boxes[:, 0].min(), boxes[:, 1].min()), size)
    low, high = lattice.to_cells(boxes[:, :2]), lattice.to_cells(boxes[:, 2:])
    cols, rows = (nearest := np.rint(low)).astype(np.int64).T
    if max(np.abs(low - nearest).max(), np.abs(high - nearest - 1).max()) > 1e-6:
        return None
    if np.abs(shapely.area(shapes) / size**2 - 1).max() > 1e-5 or not np.diff(np.sort(cell_ids(rows, cols))).all():
        return None
    return lattice, rows, cols
