"""What guided a map, and in which direction. It is read off the map itself, so it holds for every model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..factors.catalogue import CLASS_TITLES, VECTOR_KINDS
from ..models.training import Training
from ..tables.covariates import Covariate
from ..tables.table import Array
from ..text import tr
from .sampling import TrainingSet
from .training import FittedModel

_LEAST_EFFECT = 1.1  # times as many people, or as few
_LEAST_RELIANCE = 0.02  # a source's share of the model's gain


@dataclass(frozen=True)
class Guide:
    """`ratio` is the map's people where `thing` is, over those that an even spread within each zone would put there."""

    thing: str
    remark: str
    ratio: float


def guides(fit: FittedModel, sample: TrainingSet) -> list[Guide]:
    """Those that moved the most people come first. Sources that the model says it hardly used are left out."""
    training = sample.training
    mapped, even = _shared_out(training, _density(fit, sample) * training.area), _shared_out(training, training.area)
    found = []
    for (thing, remark), places in _things(fit, training.cells.covariates).items():
        presence = np.sum([_presence(training, place) for place in places], axis=0)
        ours, evenly = float(presence @ mapped), float(presence @ even)
        if evenly > 0 and not 1 / _LEAST_EFFECT < ours / evenly < _LEAST_EFFECT:
            moved = abs(ours - evenly) / np.quantile(presence[presence > 0], 0.95)
            found.append((moved, Guide(thing, remark, ours / evenly)))
    return [guide for _, guide in sorted(found, key=lambda pair: -pair[0])]


def _things(fit: FittedModel, covariates: Sequence[Covariate]) -> dict[tuple[str, str], list[int]]:
    """The places of the covariates that users would call by one name."""
    gain, places = defaultdict[str, float](float), defaultdict[tuple[str, str], list[int]](list)
    for each, stratum in product(covariates, fit.strata):
        gain[each.source or each.field] += stratum.fitted.importance.get(each.field, 0)
    # Buildings have their floors and living space too, but their footprints say where they are.
    with_footprints = {each.source for each in covariates if (each.role, each.measure) == ("buildings", "share")}
    for place, each in enumerate(covariates):
        is_used = gain[each.source or each.field] >= _LEAST_RELIANCE * sum(gain.values()) or each.role == "buildings"
        if is_used and (each.measure == "share" or each.source not in with_footprints):
            places[names_of(each)].append(place)
    return places


def _density(fit: FittedModel, sample: TrainingSet) -> Array:
    """By piece."""
    training, density = sample.training, np.zeros(len(sample.training.cell))
    for number, stratum in enumerate(fit.strata):
        served = fit.stratum_of[sample.zones[training.zone]] == number
        if served.any():
            cells, cell = np.unique(training.cell[served], return_inverse=True)
            density[served] = stratum.fitted.density(training.cells.rows(cells))[cell]
    return density


def _shared_out(training: Training, weight: Array) -> Array:
    weight = np.where(training.zone_sums(weight)[training.zone] > 0, weight, training.area)
    return np.asarray(weight * (training.population / training.zone_sums(weight))[training.zone])


def _presence(training: Training, place: int) -> Array:
    """By piece: how much of a thing there is or, for a level such as elevation, whether it is high for its zone."""
    values = training.cells.values[training.cell, place].astype(float)
    if not _is_level(training.cells.covariates[place]):
        return np.asarray(np.nan_to_num(values).clip(0))
    area = training.area * ~np.isnan(values)
    usual = training.zone_sums(np.nan_to_num(values) * area) / np.maximum(training.zone_sums(area), 1e-300)
    return np.asarray(values > usual[training.zone] + 1e-6 * np.abs(usual[training.zone]), float)


def _is_level(covariate: Covariate) -> bool:
    return covariate.role in ("raster", "other")


def names_of(covariate: Covariate) -> tuple[str, str]:
    """What it is, and a remark such as the kind of source."""
    name = covariate.alias or covariate.field
    if _is_level(covariate):
        return tr("high values of {name}").format(name=name), ""
    if covariate.role not in VECTOR_KINDS:
        return tr("night lights") if covariate.role == "lights" else tr("settlement"), ""
    source = VECTOR_KINDS[covariate.role].label.lower()
    if covariate.understood:
        return CLASS_TITLES[covariate.understood], "" if covariate.role == "lines" else source
    if covariate.label:
        return tr("“{name}” in {layer}").format(name=name, layer=covariate.source), ""
    return source, tr("of no known class") if covariate.alias else ""
