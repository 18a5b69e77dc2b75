"""Distances between rows of scaled factors, in blocks of bounded size."""

from collections.abc import Iterator

import numpy as np

from ..monitor import SILENT, Monitor
from ..tables.table import Array

_ENTRIES_AT_ONCE = 1_000_000


def row_runs(rows: int, width: int, monitor: Monitor = SILENT) -> Iterator[slice]:
    """Runs of rows for which a (rows, width) array stays small."""
    return monitor.quiet().slices(rows, max(_ENTRIES_AT_ONCE // max(width, 1), 1))


def snapped(x: Array) -> Array:
    """Rounded to 2⁻²⁰, which makes sums of products exact: ties are then true ties, in any block and any BLAS."""
    return np.round(x * 2.0**20) / 2.0**20


def squared_distances(a: Array, b: Array) -> Array:
    squares = (-2 * a) @ b.T
    squares += np.einsum("ij,ij->i", a, a)[:, None]
    squares += np.einsum("ij,ij->i", b, b)
    return np.maximum(squares, 0, out=squares)
