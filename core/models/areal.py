"""Spreading by area: the baseline that every other model must beat."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .placement import Placement
from .scaling import Scaling
from .training import Cells, Training


@dataclass(frozen=True)
class Uniform:
    """The same density everywhere."""

    people_per_km2: float
    settings: Mapping[str, object] = field(default_factory=dict)
    importance: Mapping[str, float] = field(default_factory=dict)
    placement: Placement = field(default_factory=Placement)

    def density(self, cells: Cells) -> Array:
        return np.full(len(cells.values), self.people_per_km2)


def fit(training: Training, seed: int, monitor: Monitor) -> Uniform:
    return Uniform(training.mean_density)


def can_be_beaten(training: Training, scaling: Scaling) -> bool:
    return bool(scaling.columns and training.population.any())


def fall_back(training: Training, monitor: Monitor) -> Uniform:
    """For a model that has nothing to learn from."""
    monitor.info(tr("No factor varies where people live, so they are spread by area."))
    return Uniform(training.mean_density)
