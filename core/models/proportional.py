"""No learning: people follow a settlement raster or floor area, times the user's own weights of classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..monitor import Monitor
from ..tables.covariates import Covariate
from ..tables.table import Array
from ..text import listing, tr
from . import areal
from .placement import Placement, by_class
from .survey import Survey
from .training import Cells, Fitted, Training


@dataclass(frozen=True)
class WeightedSum:
    """Of the covariates at `places`, plus `constant`. `fill` stands in for their missing values."""

    places: list[int]
    weights: Array
    fill: Array
    constant: float = 0

    def __call__(self, values: Array) -> Array:
        chosen = values[:, self.places]
        amounts = np.where(np.isfinite(chosen), chosen, self.fill).clip(0)
        return np.maximum(np.einsum("ct,t->c", amounts, self.weights) + self.constant, 0)


@dataclass(frozen=True)
class Proportional:
    """Density is `scale` × the product of the sums."""

    sums: tuple[WeightedSum, ...]
    placement: Placement
    scale: float = 1
    settings: Mapping[str, object] = field(default_factory=dict)
    importance: Mapping[str, float] = field(default_factory=dict)

    def density(self, cells: Cells) -> Array:
        return self.scale * np.prod([each(cells.values) for each in self.sums], axis=0)


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    survey = Survey(training)
    covariates, sums = survey.covariates, []
    floors = [
        place for name in survey.building_sources for place in survey.measured(name, "floor_area", "volume", "share")
    ]
    markers = [place for places in survey.sources("points", "lines") for place in places if covariates[place].weight]
    if homes := list(next(iter(survey.sources("settlement")), ())) or floors or markers:
        sums.append(WeightedSum(homes, _weights([covariates[place] for place in homes])[0], survey.mean[homes]))
    land, other = dict[int, float](), 1.0
    for places in map(list, survey.sources("land")):
        if any(covariates[place].weight is not None for place in places):
            weights, other = _weights([covariates[place] for place in places])
            sums.append(WeightedSum(places, weights - other, survey.mean[places], other))
            land |= dict(zip(places, weights, strict=True))
    if not sums:
        monitor.warn(
            tr("Model proportional needs SETTLEMENT, BUILDINGS or CLASS_WEIGHTS, so people are spread by area.")
        )
        return areal.fit(training, seed, monitor)
    followed = dict.fromkeys(covariates[each.places[0]].source for each in sums)
    monitor.info(tr("People follow {sources} exactly.").format(sources=listing(followed)))
    buildings = dict(zip(floors, _weights([covariates[place] for place in floors])[0], strict=True))
    outdoors = 1e-9 if buildings else 1  # only where a cell has no building
    placement = Placement(by_class(covariates, buildings), by_class(covariates, land, outdoors), other * outdoors, True)
    model = Proportional(tuple(sums), placement)
    total = model.density(training.cells)[training.cell] @ training.area
    return replace(model, scale=float(training.population.sum() / total or 1) if total else 1)


def _weights(classes: Sequence[Covariate]) -> tuple[Array, float]:
    """Of each class, and of all else. What is not listed gets nobody, unless only empty classes are listed."""
    unlisted = 0.0 if any(each.weight for each in classes) else 1.0
    return np.array([unlisted if each.weight is None else each.weight for each in classes], float), unlisted
