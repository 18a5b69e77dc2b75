"""The merged-zone test: how well a model splits pairs of neighbouring zones whose true split is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..threads import interruptibly
from .auto import Learner
from .catalogue import MODELS
from .pairs import Pairing, pairings
from .training import Fitted, Training

_CLEAR_LEAD = 2.0  # standard errors


@dataclass(frozen=True)
class MergedZoneTest:
    """People that each zone gets from its pair, by the model and by area; NaN for a zone with no partner."""

    estimate: Array
    areal: Array


def fit_and_test(key: str, training: Training, seed: int, monitor: Monitor) -> tuple[Fitted, MergedZoneTest]:
    """The test refits on the pairs alone. A model makes all its choices again, so the true split informs nothing."""
    fitting, testing = monitor.part(0, 0.6), Monitor(monitor.part(0.6, 1).show_progress, monitor.is_cancelled)
    learner = Learner(training, monitor) if key == "auto" else None
    fitted = learner.fit(fitting) if learner else MODELS[key].fit(training, seed, fitting)
    pairing = next(pairings(training))
    if not pairing.partnered.any():
        return fitted, _split(pairing, training.area)
    if learner:
        return fitted, _split(pairing, learner.weights(pairing.merged(), testing))
    refitted = MODELS[key].fit(pairing.merged(), seed, testing)
    return fitted, _split(pairing, interruptibly(lambda: training.weights(refitted), monitor))


def split_pairs(training: Training, weights_by_piece: Array) -> MergedZoneTest:
    """The same test of given weights, with no refit: fair only if they were learnt from other zones."""
    return _split(next(pairings(training)), weights_by_piece)


def rival(first: Array, others: Sequence[Array], census: Array) -> int | None:
    """The place of the first of the other models' estimates that the test cannot tell to be worse than `first`."""
    return next((place for place, other in enumerate(others) if _lead(first, other, census) <= _CLEAR_LEAD), None)


def _lead(first: Array, second: Array, census: Array) -> float:
    """The t statistic of the people whom the first misplaces fewer."""
    saved = np.nan_to_num(np.abs(second - census) - np.abs(first - census))
    # The two zones of a pair err alike, so they count once. The added term keeps mere rounding from looking sure.
    return float(saved.sum() / np.sqrt(2 * saved @ saved + (1e-3 * np.nanmean(census)) ** 2 + 1e-300))


def _split(pairing: Pairing, weights_by_piece: Array) -> MergedZoneTest:
    return MergedZoneTest(pairing.split(weights_by_piece), pairing.split(pairing.training.area))
