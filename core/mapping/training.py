"""Fitting and testing a model, or one for each class of zones."""

from dataclasses import dataclass

import numpy as np

from ..models.auto import prior_placement
from ..models.catalogue import MODELS
from ..models.placement import Placement
from ..models.training import Cells, Fitted
from ..models.validation import fit_and_test, split_pairs
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from ..threads import THREADS, thread_map
from .sampling import TrainingSet
from .support import Tile
from .zones import Zones

LEAST_ZONES_IN_A_CLASS = 10
REFIT_FOLDS = 5


@dataclass(frozen=True)
class Stratum:
    """The model of one class, or with `label` None of all zones. It learned from `zones`."""

    label: str | None
    fitted: Fitted
    placement: Placement
    zones: Array


@dataclass(frozen=True)
class FittedModel:
    """By zone: the stratum that serves it, and its people in the merged-zone test by the model and by area, or NaN."""

    strata: tuple[Stratum, ...]
    stratum_of: Array
    merged: Array
    by_area: Array

    @property
    def placement(self) -> Placement:
        """Within the cells: that of the model which learned from the most zones."""
        return max(self.strata, key=lambda stratum: len(stratum.zones)).placement

    def weights(self, tile: Tile) -> Array:
        """People in each intersection, before rescaling."""
        pieces = tile.intersections
        return self._people(tile.features, pieces.zone, pieces.cell, pieces.habitable_km2)

    def sample_weights(self, sample: TrainingSet) -> Array:
        """The same for each piece of a sample of the job's zones."""
        training = sample.training
        return self._people(training.cells, sample.zones[training.zone], training.cell, training.area)

    def _people(self, cells: Cells, zone: Array, cell: Array, km2: Array) -> Array:
        people = np.zeros(len(zone))
        for number, stratum in enumerate(self.strata):
            served = np.flatnonzero((self.stratum_of[zone] == number) & (km2 > 0))
            needed, density = np.zeros(len(cells.values), bool), np.zeros(len(cells.values))
            needed[cell[served]] = True
            if needed.any():
                density[needed] = stratum.fitted.density(cells if needed.all() else cells.rows(needed))
                people[served] = density[cell[served]] * km2[served]
        return people


def fit_model(
    key: str, zones: Zones, here: TrainingSet, learned_from: TrainingSet, seed: int, monitor: Monitor
) -> FittedModel:
    """`learned_from` is `here`, unless the user has another place to learn from. The test is always `here`."""
    labels = _classes_with_a_model(zones, learned_from, monitor)
    stratum_of = np.array([labels.index(label if label in labels else None) for label in zones.strata.tolist()])
    strata, (merged, by_area) = [], np.full((2, len(zones)), np.nan)
    for number, (label, step) in enumerate(monitor.parts(labels)):
        studied, tested = learned_from.of_stratum(label), here.of_stratum(label)
        if learned_from is here:
            fitted, test = fit_and_test(key, studied.training, seed, step)
        else:
            fitted = MODELS[key].fit(studied.training, seed, step)
            tested = tested if len(tested.zones) else here
            test = split_pairs(tested.training, tested.training.weights(fitted))
        served = stratum_of[tested.zones] == number
        merged[tested.zones[served]], by_area[tested.zones[served]] = test.estimate[served], test.areal[served]
        placement = getattr(fitted, "placement", None) or prior_placement(studied.training)
        strata.append(Stratum(label, fitted, placement, studied.zones))
    return FittedModel(tuple(strata), stratum_of, merged, by_area)


def held_out_people(key: str, sample: TrainingSet, seed: int, monitor: Monitor) -> Array:
    """Each zone's people by a model that did not learn from it; NaN for a lone zone."""
    count = len(sample.zones)
    fold, people = np.random.default_rng(seed).permutation(count) % REFIT_FOLDS, np.full(count, np.nan)

    def held_out(number: int) -> Array:
        refitted = MODELS[key].fit(sample.only(fold != number).training, seed, monitor.quiet())
        left_out = sample.only(fold == number).training
        return left_out.zone_sums(left_out.weights(refitted))

    folds = range(min(count, REFIT_FOLDS) if count > 1 else 0)
    # Each fit holds a copy of the cells, so few run at once.
    for number, estimate in enumerate(thread_map(held_out, folds, monitor, min(THREADS, 3))):
        people[fold == number] = estimate
    return people


def _classes_with_a_model(zones: Zones, learned_from: TrainingSet, monitor: Monitor) -> list[str | None]:
    present, taught = set(zones.strata.tolist()), learned_from.strata.tolist()
    large = sorted(label for label in present - {None} if taught.count(label) >= LEAST_ZONES_IN_A_CLASS)
    if small := sorted(present - {None, *large}):
        message = tr("Class {classes} has under {least} zones to learn from, so it gets the model of all zones.")
        monitor.info(message.format(classes=listing(small), least=LEAST_ZONES_IN_A_CLASS))
    return large if present == set(large) else [*large, None]
