"""Where a cell's people live within it: in its buildings, and on its land by class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..factors.source import ClassedPolygons
from ..tables.covariates import Covariate
from ..tables.table import Array

# A source, and one of its classes as typed.
ClassKey = tuple[str, str | None]


@dataclass(frozen=True)
class Placement:
    """Relative people per m², all in one unit. By default they are spread evenly.

    `buildings` is for each m² of living space, or with `by_floors` of floor area. `other` is for all other ground.
    """

    buildings: Mapping[ClassKey, float] = field(default_factory=dict)
    land: Mapping[ClassKey, float] = field(default_factory=dict)
    other: float = 1.0
    by_floors: bool = False

    def building_weights(self, covariates: Sequence[Covariate], polygons: ClassedPolygons) -> Array:
        """For each m² of footprint. `covariates` are those that the polygons were measured for."""
        rates = np.array([self.buildings.get(class_key(each), 0) for each in covariates], float)
        return rates[polygons.covariate] * (polygons.floors if self.by_floors else polygons.living_space)

    def land_weights(self, covariates: Sequence[Covariate], polygons: ClassedPolygons) -> Array:
        return np.array([self.land.get(class_key(each), self.other) for each in covariates], float)[polygons.covariate]


def class_key(covariate: Covariate) -> ClassKey:
    return covariate.source, covariate.label


def by_class(covariates: Sequence[Covariate], rates: Mapping[int, float], scale: float = 1) -> dict[ClassKey, float]:
    """From rates by the covariates' places."""
    return {class_key(covariates[place]): float(rate * scale) for place, rate in rates.items()}
