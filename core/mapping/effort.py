"""Roughly how long each step of a map takes, so that progress follows the time. No result depends on these."""

from dataclasses import dataclass

from .grid import expected_cells
from .tiling import MOST_TRAINING_CELLS
from .zones import Zones

# The unit is the time to measure a city's cells.
_FITTING = {"areal": 0.1, "bsr": 2, "ransac": 2, "svr": 3, "boosted": 2, "rf": 15, "neural": 1}
_USUAL_FITTING = 0.5
_MOST_SAMPLING = 5  # the sample's zones are scattered, and each is measured with its surroundings


@dataclass(frozen=True)
class Effort:
    sampling: float
    fitting: float
    weighing: float

    @staticmethod
    def of(zones: Zones, cell_size: float, model: str) -> "Effort":
        size = max(float(expected_cells(zones.shapes, cell_size).sum()) / MOST_TRAINING_CELLS, 1)
        return Effort(min(size, _MOST_SAMPLING), fitting_effort(model), size)


def fitting_effort(model: str) -> float:
    return _FITTING.get(model, _USUAL_FITTING)
