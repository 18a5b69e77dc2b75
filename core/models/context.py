"""What surrounds a cell, as more columns for the models that learn through zone sums."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy.ndimage import gaussian_filter

from ..tables.covariates import Covariate
from ..tables.table import Array
from .columns import columns, context_of, sources

MOST_HALO = 32
TRUNCATE = 2.5
# Each Gaussian's standard deviation in metres, and its least in cells, so that large cells have context too.
SPREADS = {"near": (75.0, 0.5), "wide": (250.0, 1.0)}


def halo(cell_size: float) -> int:
    """How many cells away a cell's context reaches."""
    return int(TRUNCATE * _spread("wide", cell_size) + 0.5)


def wide_km2(cell_size: float) -> float:
    """The area of a plain average that is as steady as the wide Gaussian's."""
    return 4 * np.pi * (_spread("wide", cell_size) * cell_size) ** 2 / 1e6


def add_context(cube: Array, covariates: Sequence[Covariate], cell_size: float, rows: Array, cols: Array) -> Array:
    """Float32 (len(rows), factors + context), in the order of `columns`, and laid out by column.

    `cube` is (factors, height, width), with NaN for missing and where there is no cell. Averages are over what is
    known, so the edge of the zones does not look like the edge of town.
    """
    values, place = np.empty((len(columns(covariates)), len(rows)), np.float32), rows * cube.shape[2] + cols
    for column, plane in zip(values, chain(cube, _context_planes(cube, covariates, cell_size)), strict=True):
        column[:] = plane.take(place)
    return values.T


def _context_planes(cube: Array, covariates: Sequence[Covariate], cell_size: float) -> Iterator[Array]:
    def blurred(plane: Array, reach: str) -> Array:
        # A direct convolution rounds alike wherever the tile lies; running sums and FFTs do not.
        return gaussian_filter(plane, _spread(reach, cell_size), mode="constant", truncate=TRUNCATE)

    known, weights = np.empty(0, bool), dict[str, Array]()
    for source in sources(covariates):
        planes = cube[list(source.factors)]
        is_finite = np.isfinite(planes)
        np.copyto(planes, 0, where=~is_finite)
        before, known = known, np.asarray(is_finite.any(axis=0))
        if not np.array_equal(before, known):  # most sources are known in the same cells
            weights = {}
        whole: Array = planes.sum(axis=0)
        for column in context_of(source):
            total = whole if column.factors == source.factors else planes[source.factors.index(column.factors[0])]
            if column.reach == "cell":
                yield np.where(known, np.maximum(1 - total, 0) if column.kind == "unclassed" else total, np.nan)
                continue
            if column.reach not in weights:
                weight = blurred(known.astype(np.float32), column.reach)
                weights[column.reach] = np.where(weight > 0, weight, np.nan)
            yield blurred(total, column.reach) / weights[column.reach]


def _spread(reach: str, cell_size: float) -> float:
    metres, least = SPREADS[reach]
    return min(max(metres / cell_size, least), MOST_HALO / TRUNCATE)
