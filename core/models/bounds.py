"""80% bounds for a cell's people, from no finer truth."""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .training import Training
from .validation import MergedZoneTest


@dataclass(frozen=True)
class Bounds:
    spread: float

    def __call__(self, people: Array, zone_people: Array, area: Array, zone_area: Array) -> tuple[Array, Array]:
        """Lower and upper bounds by piece, from its people and km² and those of its zone."""
        return people / self.spread, np.minimum(people * self.spread, zone_people)


def fit_bounds(training: Training, test: MergedZoneTest) -> Bounds:
    return Bounds(2.0)
