"""The merged-zone test: how well a model splits pairs of neighbouring zones whose true split is known."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..monitor import Monitor
from ..tables.table import Array
from ..threads import interruptibly
from .pairs import Pairing, pairings
from .training import Training

if TYPE_CHECKING:
    from .catalogue import Model


@dataclass(frozen=True)
class MergedZoneTest:
    """People that each zone gets from its pair, by the model and by area; NaN for a zone with no partner."""

    estimate: Array
    areal: Array


def merged_zone_test(model: "Model", training: Training, seed: int, monitor: Monitor) -> MergedZoneTest:
    """Refit on the pairs alone. All that a model chooses it chooses again, so the true split informs nothing."""
    pairing = next(pairings(training))
    if not pairing.partnered.any():
        return _split(pairing, training.area)
    silenced = Monitor(monitor.show_progress, monitor.is_cancelled)
    refitted = model.fit(pairing.merged(), seed, silenced)
    return _split(pairing, interruptibly(lambda: training.weights(refitted), monitor))


def split_pairs(training: Training, weights_by_piece: Array) -> MergedZoneTest:
    """The same test of given weights, with no refit: fair only if they were learnt from other zones."""
    return _split(next(pairings(training)), weights_by_piece)


def _split(pairing: Pairing, weights_by_piece: Array) -> MergedZoneTest:
    return MergedZoneTest(pairing.split(weights_by_piece), pairing.split(pairing.training.area))
