"""The default model: what is generally true of the sources, corrected by the zones' totals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..monitor import Monitor
from ..priors import load_priors
from ..tables.table import Array
from ..text import tr
from . import areal
from .formula import BLOCK, Formula, TermValues
from .placement import Placement, by_class
from .posterior import posterior_mode
from .residuals import ResidualSurface, fit_residuals
from .survey import Survey
from .terms import Terms
from .training import Cells, Fitted, Training


@dataclass(frozen=True)
class Corrected:
    """Density is `scale` × the formula at `parameters` × the residual surface."""

    formula: Formula
    parameters: Array
    scale: float
    residuals: ResidualSurface | None
    placement: Placement
    importance: Mapping[str, float] = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)

    def density(self, cells: Cells) -> Array:
        blocks = np.array_split(cells.values, len(cells.values) // BLOCK + 1)
        density = np.concatenate([self.formula.design(block).density(self.parameters) for block in blocks])
        return self.surfaced(density, cells.xy)

    def surfaced(self, of_formula: Array, xy: Array) -> Array:
        """People per km², from the formula's density at these places."""
        return self.scale * of_formula * (self.residuals.at(xy) if self.residuals else 1)


class Learner:
    """The terms of some ground, which stay the same however its zones are merged."""

    def __init__(self, training: Training, monitor: Monitor) -> None:
        self._training, self._priors = training, load_priors("maps")
        self._terms = Terms(Survey(training), self._priors["means"])
        self._design = self._terms.formula.design(training.cells.values, monitor)

    def fit(self, monitor: Monitor) -> Fitted:
        training, terms, design = self._training, self._terms, self._design
        if not terms.formula.parameters:
            return areal.fall_back(training, monitor)
        if _zones_can_correct(training):
            message = tr("The map starts from what is generally true of these sources, and {count} zones correct it.")
            monitor.info(message.format(count=len(training.population)))
        else:
            monitor.info(
                tr("There are no zones to compare, so the map follows what is generally true of these sources.")
            )
        fitted = correct(terms, design, training, self._priors, monitor)
        people = design.density(fitted.parameters) * terms.survey.ground
        gains = design.gains(fitted.parameters, people / people.sum() + terms.survey.ground, len(terms.covariates))
        importance = dict(zip(training.cells.names, (gains / gains.sum()).tolist(), strict=True)) if gains.any() else {}
        return replace(fitted, importance=importance)

    def weights(self, merged: Training, monitor: Monitor) -> Array:
        """By piece, as learnt from these zones of the same ground."""
        if not self._terms.formula.parameters:
            return merged.area
        fitted = correct(self._terms, self._design, merged, self._priors, monitor)
        return fitted.surfaced(self._design.density(fitted.parameters), merged.cells.xy)[merged.cell] * merged.area


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    return Learner(training, monitor).fit(monitor)


def _zones_can_correct(training: Training) -> bool:
    return len(training.population) > 1 and bool(training.population.any())


def correct(
    terms: Terms, design: TermValues, training: Training, priors: Mapping[str, Any], monitor: Monitor
) -> Corrected:
    """`design` is of the training's cells."""
    parameters, residuals = terms.formula.prior_mean(priors["means"]), None
    informative = _zones_can_correct(training)
    if informative:
        parameters = posterior_mode(design, parameters, priors["sds"], training, monitor.part(0, 0.7))
    # Bright zones are crowded for other reasons too, so the slope between zones overstates that within them.
    parameters[terms.of_lights] *= 1 - priors["sds"]["lights_overstated"]
    density = design.density(parameters)
    # Zones with nobody still need weights, for a forecast may give them people.
    scale = (training.population.sum() or 1e-9) / (density[training.cell] @ training.area)
    if informative and not training.elsewhere:
        residuals = fit_residuals(training, scale * density, priors["residuals"], monitor.part(0.7, 1))
        density = density * residuals.at(training.cells.xy)
        scale = training.population.sum() / (density[training.cell] @ training.area)
    return Corrected(terms.formula, parameters, float(scale), residuals, placement_of(terms, parameters))


def placement_of(terms: Terms, parameters: Array) -> Placement:
    covariates, mean, rates = terms.covariates, terms.survey.mean, np.exp(parameters)
    land = dict[int, float]()  # relative to blank ground
    for places in terms.land:
        if terms.lead == "homes":
            classes, unclassed = terms.open_rates(places)
        else:
            classes = [rates[terms.rate_of[place]] for place in places]
            unclassed = rates[terms.unclassed_of[places[0]]]
        land |= {place: rate / unclassed for place, rate in zip(places, classes, strict=True)}
    buildings = {place: rates[rate] for place, rate in terms.rate_of.items() if covariates[place].role == "buildings"}
    if not buildings:
        return Placement(land=by_class(covariates, land))
    # As in the formula, the buildings and the open ground each have a mean of 1 before the ground's own rate.
    first = list(next(iter(terms.land), ()))
    open_mean = sum(land[place] * mean[place] for place in first) + max(1 - mean[first].sum(), 1e-3)
    other, built_mean = (
        rates[terms.ground_rate] / open_mean,
        sum(rate * mean[place] for place, rate in buildings.items()),
    )
    return Placement(by_class(covariates, buildings, 1 / built_mean), by_class(covariates, land, other), float(other))


def prior_placement(training: Training) -> Placement:
    """For a model that learns nothing of where people live within a cell."""
    means = load_priors("maps")["means"]
    terms = Terms(Survey(training), means)
    return placement_of(terms, terms.formula.prior_mean(means))
