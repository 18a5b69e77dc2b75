"""Training and testing a model, or one for each class of zones."""

from dataclasses import dataclass, replace

import numpy as np

from ..models.bounds import Bounds, fit_bounds
from ..models.catalogue import MODELS
from ..models.training import Fitted
from ..models.validation import merged_zone_test, split_pairs
from ..monitor import Monitor
from ..tables.table import Array
from ..text import listing, tr
from .ground import Patch
from .sampling import Sample
from .zones import Zones

LEAST_ZONES_IN_A_CLASS = 10


@dataclass(frozen=True)
class Lesson:
    """Zones to learn from, and the class of each if there is to be a model for each class."""

    sample: Sample
    classes: Array | None

    @staticmethod
    def of(sample: Sample, zones: Zones, elsewhere: bool = False) -> "Lesson":
        sample = replace(sample, training=replace(sample.training, elsewhere=elsewhere))
        return Lesson(sample, None if zones.partition is None else zones.partition[sample.zones])


@dataclass(frozen=True)
class Part:
    """The model of one class, or with `label` None of all zones. It learned from `zones`."""

    label: str | None
    fitted: Fitted
    bounds: Bounds
    zones: Array


@dataclass(frozen=True)
class Learned:
    """By zone: the part that serves it, and its people in the merged-zone test by the model and by area, or NaN."""

    parts: tuple[Part, ...]
    part_of: Array
    merged: Array
    by_area: Array

    def __call__(self, patch: Patch) -> Array:
        """People in each piece, before rescaling."""
        pieces, people = patch.pieces, np.zeros(len(patch.pieces.zone))
        for number, part in enumerate(self.parts):
            served = np.flatnonzero((self.part_of[pieces.zone] == number) & (pieces.habitable > 0))
            needed = np.zeros(len(patch.key), bool)
            needed[pieces.cell[served]] = True
            if needed.any():
                density = part.fitted.density(patch.cells if needed.all() else patch.cells.rows(needed))
                people[served] = density[(np.cumsum(needed) - 1)[pieces.cell[served]]] * pieces.habitable[served]
        return people

    def bounds(self, zone: Array, people: Array, zone_people: Array, area: Array, zone_area: Array) -> Array:
        """(2, pieces): lower and upper."""
        result = np.zeros((2, len(zone)))
        for number, part in enumerate(self.parts):
            served = (self.part_of[zone] == number) & (area > 0) & (zone_people > 0)
            result[:, served] = part.bounds(people[served], zone_people[served], area[served], zone_area[served])
        return np.array([np.minimum(result[0], people), np.maximum(result[1], people)])


def learn(key: str, zones: Zones, here: Lesson, lesson: Lesson, seed: int, monitor: Monitor) -> Learned:
    """Train on `lesson`, which is `here` unless the user has another place to learn from, and test `here`."""
    model, labels = MODELS[key], _classes_with_a_model(zones, lesson, monitor)
    classes = [None] * len(zones) if zones.partition is None else zones.partition.tolist()
    part_of = np.array([labels.index(label if label in labels else None) for label in classes])
    parts, (merged, by_area) = [], np.full((2, len(zones)), np.nan)
    for number, (label, step) in enumerate(monitor.parts(labels)):
        studied = _of_class(lesson, label)
        fitted = model.fit(studied.training, seed, step.part(0, 0.6))
        tested = _of_class(here, label)
        if lesson is here:
            test = merged_zone_test(model, tested.training, seed, step.part(0.6, 1))
        else:
            tested = tested if len(tested.zones) else here.sample
            pieces = tested.training
            test = split_pairs(pieces, fitted.density(pieces.cells)[pieces.cell] * pieces.area)
        served = part_of[tested.zones] == number
        merged[tested.zones[served]], by_area[tested.zones[served]] = test.estimate[served], test.areal[served]
        parts.append(Part(label, fitted, fit_bounds(tested.training, test), studied.zones))
    return Learned(tuple(parts), part_of, merged, by_area)


def _classes_with_a_model(zones: Zones, lesson: Lesson, monitor: Monitor) -> list[str | None]:
    if zones.partition is None or lesson.classes is None:
        return [None]
    present, taught = set(zones.partition.tolist()), lesson.classes.tolist()
    large = sorted(label for label in present - {None} if taught.count(label) >= LEAST_ZONES_IN_A_CLASS)
    if small := sorted(present - {None, *large}):
        message = tr("Class {classes} has under {least} zones to learn from, so it gets the model of all zones.")
        monitor.info(message.format(classes=listing(small), least=LEAST_ZONES_IN_A_CLASS))
    return large if present == set(large) else [*large, None]


def _of_class(lesson: Lesson, label: str | None) -> Sample:
    return lesson.sample if label is None else lesson.sample.only(np.asarray(lesson.classes == label))
