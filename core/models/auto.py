"""The default: the rate model and the trees, followed as far as the zones show that they can be."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from ..threads import interruptibly
from . import areal
from .boosted import Trees, grow_trees
from .level import Level, fit_level
from .rates import RateProblem, Rates
from .scaling import fit_scaling
from .sharpness import sharpness
from .training import Cells, Fitted, Training
from .trust import trust_in_factors

TREES_SHARE = 0.25
# Ground that seems thinly peopled is more often empty than not. Under about THIN × the mean density, a cell keeps
# less and less of its weight, down to KEPT_WHEN_THIN.
THIN = 0.3
KEPT_WHEN_THIN = 0.05


@dataclass(frozen=True)
class Blend:
    """Density is `scale` × (the members' geometric mean ** `power`, levelled and thinned) ** `trust`."""

    rates: Rates
    trees: Trees
    trust: float
    power: float
    importance: Mapping[str, float]
    lift: float = 1.0  # brings the members back to the mean density, which `power` takes them from
    level: Level | None = None
    scale: float = 1.0

    @property
    def settings(self) -> Mapping[str, object]:
        return {"trust": round(self.trust, 2), "sharpness": round(self.trust * self.power, 2)}

    def density(self, cells: Cells) -> Array:
        return self.finished(self.members(cells), cells)

    def members(self, cells: Cells) -> Array:
        mean = self.rates.density(cells) ** (1 - TREES_SHARE) * self.trees.density(cells) ** TREES_SHARE
        return mean**self.power

    def finished(self, members: Array, cells: Cells) -> Array:
        density = self.lift * members * (self.level.at(cells.xy) if self.level else 1)
        thickness = (density / (THIN * self.rates.mean_density)) ** 2
        return self.scale * (density * (thickness + KEPT_WHEN_THIN) / (thickness + 1)) ** self.trust


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    scaling = fit_scaling(training, monitor)
    if not areal.can_be_beaten(training, scaling):
        return areal.fall_back(training, monitor)
    problem = RateProblem(training.cells, scaling, monitor)
    rates = problem.fit(training, monitor.part(0, 0.1))
    trust = trust_in_factors(problem, rates, training, monitor.part(0.1, 0.4))
    if not trust:
        monitor.info(tr("These zones do not show that the factors tell where people live, so they are spread by area."))
        return areal.Uniform(training.mean_density, {"trust": 0.0})
    if trust < 1:
        message = tr("These zones give the factors only some support ({trust:.0%}), so the map leans toward area.")
        monitor.info(message.format(trust=trust))
    else:
        monitor.info(tr("These zones bear the factors out, so the map follows them with full trust."))
    trees = grow_trees(training, scaling, seed, monitor.part(0.4, 1))
    importance = {
        name: (1 - TREES_SHARE) * share + TREES_SHARE * trees.importance.get(name, share)
        for name, share in scaling.importance(problem.gains(rates, monitor)).items()
    }
    sharp = sharpness(problem.terms, importance, training, problem.density(rates))
    blend = Blend(rates, trees, trust, min(sharp / trust, 1), importance)
    members = interruptibly(partial(blend.members, training.cells), monitor)
    lift = _scale_to_total(members, training)
    blend = replace(blend, lift=lift, level=None if training.elsewhere else fit_level(training, lift * members))
    return replace(blend, scale=_scale_to_total(blend.finished(members, training.cells), training))


def _scale_to_total(density: Array, training: Training) -> float:
    return float(training.population.sum() / np.sum(density[training.cell] * training.area))
