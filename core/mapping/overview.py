"""What legends and reports need of a map, gathered as its strips go by, in memory that does not grow with it."""

from collections.abc import Sequence

import numpy as np

from ..geometry.lattice import Lattice, Window
from ..legend import Legend
from ..palette import PEOPLE
from ..tables.table import Array
from .paper import DENSITY_CLASSES

_MOST_PIXELS = 900  # a side of the picture
_SAME_SIZE = 1.05  # a ratio of areas that no colour would show
_ROUND_NUMBERS = np.outer(10.0 ** np.arange(-4, 9), [1, 1.5, 2, 3, 4, 5, 7.5]).ravel()


class Overview:
    def __init__(
        self, lattice: Lattice, extent: Window, density_classes: Sequence[float] = DENSITY_CLASSES, regular: bool = True
    ) -> None:
        self.density_classes, self._extent = tuple(density_classes), extent
        self._step = max(-(-max(extent.shape) // _MOST_PIXELS), 1 if regular else 2)
        shape = tuple(-(-side // self._step) for side in extent.shape)
        self.bounds = lattice.bounds(Window(extent.row, extent.col, shape[0] * self._step, shape[1] * self._step))
        self._sums = np.zeros((2, *shape))
        self._in_class = np.zeros(len(density_classes) + 1)
        self._people_under = np.zeros(len(_ROUND_NUMBERS) + 1)
        self._cell_km2 = np.inf, 0.0  # the least and the most

    def add(self, rows: Array, cols: Array, area_km2: Array, people: Array) -> None:
        known = ~np.isnan(people) & self._extent.holds(rows, cols)
        people, area = people[known], area_km2[known]
        rows, cols = (rows[known] - self._extent.row) // self._step, (cols[known] - self._extent.col) // self._step
        for total, values in zip(self._sums, (people, area), strict=True):
            total += np.bincount(rows * total.shape[1] + cols, values, total.size).reshape(total.shape)
        self._in_class += np.bincount(np.digitize(people / area, self.density_classes), minlength=len(self._in_class))
        self._people_under += _people_under(people / area, people)
        self._cell_km2 = area.min(initial=self._cell_km2[0]), area.max(initial=self._cell_km2[1])

    @property
    def density(self) -> Array:
        """People per km², the southern row first; NaN where there is no cell."""
        return np.asarray(self._sums[0] / np.where(self._sums[1] > 0, self._sums[1], np.nan))

    @property
    def class_shares(self) -> Array:
        """Percent of the cells in each density class."""
        return np.asarray(100 * self._in_class / max(self._in_class.sum(), 1))

    @property
    def people(self) -> float:
        return float(self._sums[0].sum())

    @property
    def cells(self) -> int:
        """Those whose people are known."""
        return int(self._in_class.sum())

    @property
    def legend(self) -> Legend:
        least, most = self._cell_km2
        mean_km2 = float(self._sums[1].sum() / max(self.cells, 1))
        return Legend(_breaks(self._people_under), mean_km2, cells_differ=bool(most > _SAME_SIZE * least))


def legend_of(values: Array, cell_km2: float | None = None) -> Legend:
    """For numbers of people or, with `cell_km2`, for the densities of cells of that size."""
    known = values[~np.isnan(values)]
    return Legend(_breaks(_people_under(known, known)), cell_km2)


def _people_under(values: Array, people: Array) -> Array:
    return np.bincount(np.digitize(values, _ROUND_NUMBERS), people, len(_ROUND_NUMBERS) + 1)


def _breaks(people_under: Array) -> list[float]:
    """Round edges, by the share of the people, not of the cells. Under the first is as good as empty."""
    shares = np.cumsum(people_under) / (people_under.sum() or 1)
    places = np.searchsorted(shares, [0.003, 0.04, 0.12, 0.25, 0.42, 0.6, 0.78, 0.92][: len(PEOPLE)]) - 1
    return list(np.unique(_ROUND_NUMBERS[places.clip(0, len(_ROUND_NUMBERS) - 1)]).tolist())
