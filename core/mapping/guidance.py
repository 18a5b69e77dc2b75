"""What guided a map, and in which direction. It is read off the map itself, so it holds for every model."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..factors.catalogue import CLASS_TITLES, VECTOR_KINDS
from ..models.training import Training
from ..tables.covariates import Covariate
from ..tables.table import Array
from ..text import tr
from .sampling import TrainingSet
from .training import FittedModel

_NEXT_TO_NOTHING = 0.02


@dataclass(frozen=True)
class Guide:
    """`ratio` is the map's people where this is, over those that an even spread within each zone would put there."""

    title: str
    ratio: float


def guides(fit: FittedModel, sample: TrainingSet) -> list[Guide]:
    """Those that the model relied on most come first; if it cannot say, those that moved most people."""
    training = sample.training
    mapped, even = _shared_out(training, _density(fit, sample) * training.area), _shared_out(training, training.area)
    places, reliance = defaultdict[str, list[int]](list), defaultdict[str, float](float)
    covariates = training.cells.covariates
    shares = {(each.source, each.label): each for each in covariates if each.measure == "share"}
    for place, each in enumerate(covariates):
        # A class of buildings has its floors and living space too, but its footprints say where it is.
        own = shares.get((each.source, each.label), each) if each.role == "buildings" else each
        places[_title(own)] += [place] * (own is each)
        reliance[_title(own)] += sum(stratum.fitted.importance.get(each.field, 0) for stratum in fit.strata)
    found, says = [], any(reliance.values())
    for title, own_places in places.items():
        presence = sum(_presence(training, place) for place in own_places)
        ours, evenly = float(np.sum(presence * mapped)), float(np.sum(presence * even))
        if evenly > 0 and abs(ours / evenly - 1) > _NEXT_TO_NOTHING and (reliance[title] > 0 or not says):
            moved = abs(ours - evenly) / np.max(presence)
            found.append((reliance[title] if says else moved, Guide(title, ours / evenly)))
    return [guide for _, guide in sorted(found, key=lambda pair: -pair[0])]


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


def _title(covariate: Covariate) -> str:
    name = covariate.alias or covariate.field
    if _is_level(covariate):
        return tr("High values of {name}").format(name=name)
    if covariate.role not in VECTOR_KINDS:
        return tr("Night lights") if covariate.role == "lights" else tr("Settlement")
    source = VECTOR_KINDS[covariate.role].label
    kind = CLASS_TITLES.get(covariate.understood or "") or (name if covariate.label else None)
    return tr("{source}: {kind}").format(source=source, kind=kind) if kind else source
