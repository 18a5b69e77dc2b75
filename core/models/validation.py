"""The merged-zone test: how well a model splits pairs of neighbouring zones whose true split is known."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .training import Fitted, Training

if TYPE_CHECKING:
    from .catalogue import Model


@dataclass(frozen=True)
class MergedZoneTest:
    """People that each zone gets from its pair, by the model and by area; NaN for a zone with no partner.

    `misplaced` and `areal_misplaced` are percentages of the tested zones' people, NaN if nothing could be tested.
    """

    estimate: Array
    areal: Array
    misplaced: float
    areal_misplaced: float


def merged_zone_test(model: "Model", training: Training, fitted: Fitted, seed: int, monitor: Monitor) -> MergedZoneTest:
    group = _pair_up(training)
    neighbours = np.unique(np.sort(group[training.neighbours], axis=1), axis=0)
    merged = replace(
        training,
        zone=group[training.zone],
        population=np.bincount(group, training.population),
        neighbours=neighbours[neighbours[:, 0] != neighbours[:, 1]],
    )
    density = model.fit(merged, seed, monitor.quiet()).density(training.cells)
    return split_pairs(training, density[training.cell] * training.area)


def split_pairs(training: Training, weights_by_piece: Array) -> MergedZoneTest:
    group, people = _pair_up(training), training.population
    tested = np.bincount(group)[group] > 1
    area, weight = training.zone_sums(training.area), training.zone_sums(weights_by_piece)
    weight = np.where(np.bincount(group, weight)[group] > 0, weight, area)
    estimate, areal = (
        np.where(tested, np.bincount(group, people)[group] * w / np.bincount(group, w)[group], np.nan)
        for w in (weight, area)
    )
    total = people[tested].sum() or np.nan
    return MergedZoneTest(estimate, areal, *(float(50 * np.nansum(abs(e - people)) / total) for e in (estimate, areal)))


def _pair_up(training: Training) -> Array:
    group = np.arange(len(training.population))
    free = np.ones(len(group), bool)
    for a, b in training.neighbours:
        if free[a] and free[b]:
            group[b], free[a], free[b] = a, False, False
    return np.unique(group, return_inverse=True)[1]
