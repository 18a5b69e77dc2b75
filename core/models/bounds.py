"""80% bounds for a cell's people, from no finer truth.

Each halving of an area is taken to add the same variance (de Wijs's law), and the merged-zone test measures one
halving. On the root of a piece's density relative to its zone's,

    variance = PER_HALVING × misplaced × ln(1 / share) + LUMP × (1 - share) / (share × the zone's people)

where `share` is the piece's share of the zone's area. docs/models.md says how the constants were set.
"""

from dataclasses import dataclass

import numpy as np

from ..scores import Scores
from ..tables.table import Array
from .training import Training
from .validation import MergedZoneTest

PER_HALVING = 1.2
# People come by the household and the building, which matters where a piece holds few.
LUMP = 9.0
# Taking roots shortens the upper tail more than the lower.
UPPER_REACH = 0.55
# The share misplaced that is assumed until the test says otherwise, and how many zones' evidence that is worth.
USUAL_MISPLACED = 0.12
USUAL_ZONES = 10


@dataclass(frozen=True)
class Bounds:
    """`misplaced` is the share of people that the model is expected to misplace between two merged zones."""

    misplaced: float

    def __call__(self, people: Array, zone_people: Array, area: Array, zone_area: Array) -> tuple[Array, Array]:
        """Lower and upper bounds by piece, from its people and km², above zero, and those of its zone."""
        share = np.minimum(area / zone_area, 1)
        spread = np.sqrt(PER_HALVING * self.misplaced * -np.log(share) * share * zone_people + LUMP * (1 - share))
        lower = np.maximum(np.sqrt(people) - spread, 0) ** 2
        upper = np.minimum((np.sqrt(people) + UPPER_REACH * spread) ** 2, zone_people)
        return np.minimum(lower, people), np.maximum(upper, people)


def fit_bounds(training: Training, test: MergedZoneTest) -> Bounds:
    zones = np.count_nonzero(np.isfinite(test.estimate) & (training.population > 0))
    measured = zones * Scores.of(test.estimate, training.population).misplaced / 100 if zones else 0
    return Bounds(float((measured + USUAL_ZONES * USUAL_MISPLACED) / (zones + USUAL_ZONES)))
