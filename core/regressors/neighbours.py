"""K nearest neighbours. One search for the most neighbours serves every k and both weightings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from ..monitor import SILENT, Monitor
from ..tables.table import Array
from ..text import tr
from .distances import row_runs, snapped, squared_distances
from .family import Family, Setting, combinations
from .sample import Sample

_COUNTS = (30, 20, 15, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1)
# Zones times factors. Manhattan distances are no matrix product, so they cost ten times as much.
_MOST_FOR_MANHATTAN = 200_000
_MOST_FACTORS_IN_A_TREE = 20
# Without a tree, every cell is compared with every zone. Ranking a zone costs as much as about 50 factors do.
_MOST_WORK_A_CELL, _RANKING = 1_400_000, 50


class _Index:
    """Finds the nearest zones by the Minkowski distance of power 1 or 2."""

    def __init__(self, x: Array, power: int) -> None:
        self._x, self._power = snapped(x), power
        # A tree pays only where zones are many and factors few.
        self._tree = cKDTree(self._x) if len(x) > 50 * x.shape[1] and x.shape[1] <= _MOST_FACTORS_IN_A_TREE else None

    def nearest(self, x: Array, count: int, monitor: Monitor = SILENT) -> tuple[Array, Array]:
        """Distances and zones, both (rows, count), nearest first."""
        distances, zones = np.empty((len(x), count)), np.empty((len(x), count), np.intp)
        # Each block reads all the zones' factors, so with many factors it takes more rows to be worth it.
        for rows in row_runs(len(x), len(self._x) * 64 // (64 + x.shape[1]), monitor):
            distances[rows], zones[rows] = self._search(snapped(x[rows]), count)
        return distances, zones

    def _search(self, x: Array, count: int) -> tuple[Array, Array]:
        if self._tree is not None:
            return self._tree.query(x, list(range(1, count + 1)), p=self._power)
        powered = cdist(x, self._x, "cityblock") if self._power == 1 else squared_distances(x, self._x)
        zones = np.argpartition(powered, count - 1, axis=1)[:, :count]
        near = np.take_along_axis(powered, zones, axis=1)
        order = np.lexsort((zones, near))
        return np.take_along_axis(near, order, axis=1) ** (1 / self._power), np.take_along_axis(zones, order, axis=1)


def _average(distances: Array, densities: Array, setting: Setting) -> Array:
    distances, densities = distances[:, : setting["n_neighbors"]], densities[:, : setting["n_neighbors"]]
    # A zone at no distance takes all the weight.
    weights = 1 / np.maximum(distances, 1e-30) if setting["weights"] == "distance" else None
    return np.average(densities, axis=1, weights=weights)


@dataclass(frozen=True)
class Neighbourhood:
    index: _Index
    y: Array
    setting: Setting

    def __call__(self, x: Array) -> Array:
        distances, zones = self.index.nearest(x, self.setting["n_neighbors"])
        return _average(distances, self.y[zones], self.setting)


def _most_zones(sample: Sample) -> int:
    zones, factors = sample.x.shape
    return zones if factors <= _MOST_FACTORS_IN_A_TREE else max(_MOST_WORK_A_CELL // (factors + _RANKING), _COUNTS[0])


class NearestNeighbours(Family):
    def grid(self, sample: Sample, zones: int) -> list[Setting]:
        powers = (2, 1) if sample.x.size <= _MOST_FOR_MANHATTAN else (2,)
        counts = [count for count in _COUNTS if count <= zones]
        return combinations(n_neighbors=counts, weights=("uniform", "distance"), p=powers)

    def predict_grid(self, sample: Sample, grid: Sequence[Setting], x: Array) -> Array:
        most, found = max(setting["n_neighbors"] for setting in grid), {}
        sample = sample.at_most(_most_zones(sample), self.seed)
        for power in {setting["p"] for setting in grid}:
            distances, zones = _Index(sample.x, power).nearest(x, most, self.monitor)
            found[power] = distances, sample.y[zones]
        return np.array([_average(*found[setting["p"]], setting) for setting in grid])

    def fit(self, sample: Sample, setting: Setting) -> Neighbourhood:
        sample = sample.at_most(_most_zones(sample), self.seed)
        return Neighbourhood(_Index(sample.x, setting["p"]), sample.y, setting)

    def notes(self, sample: Sample, chosen: Setting) -> list[str]:
        note = tr("With so many zones and factors, KNN tried only the Euclidean distance.")
        some = tr("KNN looked for neighbours among a random {most} of the {count} zones.")
        most, count = _most_zones(sample), len(sample.y)
        return [note] * (sample.x.size > _MOST_FOR_MANHATTAN) + [some.format(most=most, count=count)] * (count > most)
