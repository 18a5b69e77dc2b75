"""What every source of factors does."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Protocol

import numpy as np

from ..errors import InputError
from ..geometry.lattice import Bounds
from ..geometry.units import Units
from ..monitor import Monitor
from ..tables.covariates import Covariate
from ..tables.table import Array
from ..text import tr


@dataclass(frozen=True)
class ClassedPolygons:
    """The buildings or land that were measured: valid single polygons, of which those of one class do not overlap.

    `covariate` is the place of the share that each counts in. Some are pieces, and `whole_m2` is the area that each
    was cut from. `floors` and `living_space`, in m² per m² of a building, are 1 for land.
    """

    shapes: Array = field(default_factory=partial(np.empty, 0, object))
    covariate: Array = field(default_factory=partial(np.empty, 0, np.intp))
    whole_m2: Array = field(default_factory=partial(np.empty, 0))
    floors: Array = field(default_factory=partial(np.empty, 0))
    living_space: Array = field(default_factory=partial(np.empty, 0))

    def only(self, chosen: Array) -> "ClassedPolygons":
        return ClassedPolygons(*(getattr(self, each.name)[chosen] for each in fields(self)))

    @staticmethod
    def joined(parts: Sequence["ClassedPolygons"]) -> "ClassedPolygons":
        names = [each.name for each in fields(ClassedPolygons)]
        return ClassedPolygons(
            *(np.concatenate([getattr(part, name) for part in (ClassedPolygons(), *parts)]) for name in names)
        )


@dataclass(frozen=True)
class Measured:
    """`values` is (covariates, units), with NaN for missing. `broken` tells apart the features that were unusable."""

    values: Array
    broken: frozenset[int] = frozenset()
    polygons: ClassedPolygons = field(default_factory=ClassedPolygons)


class Source(Protocol):
    """Small and picklable, since it goes to whichever thread or machine does a tile."""

    @property
    def name(self) -> str: ...

    @property
    def covariates(self) -> list[Covariate]:
        """Once surveyed."""

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "Source":
        """The first pass: check that the source reaches the job, and list its classes."""

    def measure(self, units: Units) -> Measured: ...


def missed(layer: str) -> InputError:
    message = tr("Layer {layer} lies wholly outside the area to map; check its CRS, or leave it out.")
    return InputError(message.format(layer=layer))
