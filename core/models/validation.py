"""The merged-zone test: how well a model splits pairs of neighbouring zones whose true split is known."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .interruption import interruptibly
from .pairs import Pairing, pairings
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
    """Refit on the pairs alone. All that a model chooses it chooses again, so the score owes nothing to `fitted`."""
    pairing = next(pairings(training))
    if not pairing.partnered.any():
        return _scored(pairing, training.area)
    silenced = Monitor(monitor.show_progress, monitor.is_cancelled)
    refitted = model.fit(pairing.merged(), seed, silenced)
    density = interruptibly(lambda: refitted.density(training.cells), monitor)
    return _scored(pairing, density[training.cell] * training.area)


def split_pairs(training: Training, weights_by_piece: Array) -> MergedZoneTest:
    """The same test of given weights, with no refit: fair only if they were learnt from other zones."""
    return _scored(next(pairings(training)), weights_by_piece)


def _scored(pairing: Pairing, weights_by_piece: Array) -> MergedZoneTest:
    people = pairing.training.population
    tested = people[pairing.partnered].sum() or np.nan
    estimates = pairing.split(weights_by_piece), pairing.split(pairing.training.area)
    misplaced, areal_misplaced = (float(50 * np.nansum(np.abs(split - people)) / tested) for split in estimates)
    return MergedZoneTest(*estimates, misplaced, areal_misplaced)
