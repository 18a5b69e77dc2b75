"""Fitting and testing a model, or one for each class of zones."""

from dataclasses import dataclass

import numpy as np

from ..models.auto import prior_placement
from ..models.bounds import Bounds, fit_bounds
from ..models.catalogue import MODELS
from ..models.placement import Placement
from ..models.training import Fitted
from ..models.validation import merged_zone_test, split_pairs
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .sampling import TrainingSet
from .support import Tile
from .zones import Zones

LEAST_ZONES_IN_A_CLASS = 10


@dataclass(frozen=True)
class Stratum:
    """The model of one class, or with `label` None of all zones. It learned from `zones`."""

    label: str | None
    fitted: Fitted
    placement: Placement
    bounds: Bounds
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
        zone, cell, habitable = tile.intersections.zone, tile.intersections.cell, tile.intersections.habitable_km2
        people = np.zeros(len(zone))
        for number, stratum in enumerate(self.strata):
            served = np.flatnonzero((self.stratum_of[zone] == number) & (habitable > 0))
            needed, density = np.zeros(len(tile.cells), bool), np.zeros(len(tile.cells))
            needed[cell[served]] = True
            if needed.any():
                density[needed] = stratum.fitted.density(tile.features if needed.all() else tile.features.rows(needed))
                people[served] = density[cell[served]] * habitable[served]
        return people

    def bounds(self, zone: Array, people: Array, zone_people: Array, area: Array, zone_area: Array) -> Array:
        """(2, intersections): lower and upper."""
        result = np.zeros((2, len(zone)))
        for number, stratum in enumerate(self.strata):
            served = (self.stratum_of[zone] == number) & (area > 0) & (zone_people > 0)
            result[:, served] = stratum.bounds(people[served], zone_people[served], area[served], zone_area[served])
        return np.array([np.minimum(result[0], people), np.maximum(result[1], people)])


def fit_model(
    key: str, zones: Zones, here: TrainingSet, learned_from: TrainingSet, seed: int, monitor: Monitor
) -> FittedModel:
    """`learned_from` is `here`, unless the user has another place to learn from. The test is always `here`."""
    model, labels = MODELS[key], _classes_with_a_model(zones, learned_from, monitor)
    stratum_of = np.array([labels.index(label if label in labels else None) for label in zones.strata.tolist()])
    strata, (merged, by_area) = [], np.full((2, len(zones)), np.nan)
    for number, (label, step) in enumerate(monitor.parts(labels)):
        studied, tested = learned_from.of_stratum(label), here.of_stratum(label)
        fitted = model.fit(studied.training, seed, step.part(0, 0.6))
        if learned_from is here:
            test = merged_zone_test(model, tested.training, seed, step.part(0.6, 1))
        else:
            tested = tested if len(tested.zones) else here
            training = tested.training
            test = split_pairs(training, fitted.density(training.cells)[training.cell] * training.area)
        served = stratum_of[tested.zones] == number
        merged[tested.zones[served]], by_area[tested.zones[served]] = test.estimate[served], test.areal[served]
        placement = getattr(fitted, "placement", None) or prior_placement(studied.training)
        strata.append(Stratum(label, fitted, placement, fit_bounds(tested.training, test), studied.zones))
    return FittedModel(tuple(strata), stratum_of, merged, by_area)


def _classes_with_a_model(zones: Zones, learned_from: TrainingSet, monitor: Monitor) -> list[str | None]:
    present, taught = set(zones.strata.tolist()), learned_from.strata.tolist()
    large = sorted(label for label in present - {None} if taught.count(label) >= LEAST_ZONES_IN_A_CLASS)
    if small := sorted(present - {None, *large}):
        message = tr("Class {classes} has under {least} zones to learn from, so it gets the model of all zones.")
        monitor.info(message.format(classes=listing(small), least=LEAST_ZONES_IN_A_CLASS))
    return large if present == set(large) else [*large, None]
