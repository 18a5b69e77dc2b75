"""The rate model: density = (Σ rate × carrier) × exp(Σ effect × modifier), fitted to zone sums.

A sum over carriers is the same in a cell as in a zone, so what is learnt from zones holds for cells. The fit is the
posterior mode under the priors of `terms`, by Gauss-Newton steps, with the zones' noise estimated along the way
(MacKay's update).
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..monitor import Monitor
from ..tables.table import Array
from .scaling import Scaling, blocks
from .terms import Terms, choose_terms
from .training import Cells, Training

# Errors are taken on (people / mean + FLOOR) ** POWER, between counts and logarithms, which empty zones would rule.
POWER = 0.25
FLOOR = 0.05
# How much of the mean error of a zone's neighbours it is expected to share. Contrasts are what a map must get right.
SHARED_ERROR = 0.4
NOISE_PRIOR = 0.4
NOISE_PRIOR_ZONES = 3
STEPS = 10
LONGEST_STEP = 1.5


@dataclass(frozen=True)
class Rates:
    """`evidence` is the log marginal likelihood by Laplace's method, but for a constant that depends on the zones."""

    terms: Terms
    parameters: Array
    mean_density: float
    evidence: float

    def density(self, cells: Cells) -> Array:
        parts = [self.density_of(*self.terms.design(cells.values[block])) for block in blocks(len(cells.values))]
        return np.concatenate(parts)

    def density_of(self, carriers: Array, modifiers: Array) -> Array:
        carried, modified = _parts(carriers, modifiers, self.parameters)
        return self.mean_density * carried.astype(float) * modified


class RateProblem:
    """The design of some training cells, which can be fitted to any zoning of them."""

    def __init__(self, cells: Cells, scaling: Scaling, monitor: Monitor) -> None:
        self.terms = choose_terms(scaling)
        self.carriers, self.modifiers = self.terms.design(cells.values, monitor)

    def density(self, rates: Rates) -> Array:
        return rates.density_of(self.carriers, self.modifiers)

    def fit(self, training: Training, monitor: Monitor) -> Rates:
        zones, terms = len(training.population), self.terms
        share = (training.area * zones / training.area.sum()).astype(np.float32)
        ground = sparse.csc_array((share, (training.zone, training.cell)), (zones, len(training.cells.values)))
        whiten = _whitening(training)
        target = _transformed(training.population / training.population.mean())
        parameters, precision, variance = terms.prior, terms.doubt**-2.0, NOISE_PRIOR**2

        def errors_at(trial: Array) -> Array:
            carried, modified = _parts(self.carriers, self.modifiers, trial)
            return whiten @ (target - _transformed((ground @ (carried * modified)).astype(float)))

        def cost(trial: Array, errors: Array) -> float:
            return errors @ errors / variance + precision @ (trial - terms.prior) ** 2

        errors = errors_at(parameters)
        for step in monitor.steps(range(STEPS)):
            sums, slopes = self._linearise(ground, parameters)
            slopes = whiten @ (slopes * ((sums + FLOOR) ** (POWER - 1))[:, None])
            covariance = np.linalg.inv(slopes.T @ slopes / variance + np.diag(precision))
            move = covariance @ (slopes.T @ errors / variance - precision * (parameters - terms.prior))
            move /= max(1, np.abs(move).max() / LONGEST_STEP)
            for trial in (parameters + move / 3**shortened for shortened in range(3)):
                if cost(trial, trial_errors := errors_at(trial)) < cost(parameters, errors):
                    parameters, errors = trial, trial_errors
                    break
            if step >= STEPS // 3:
                free = zones - float(np.sum(1 - np.diag(covariance) * precision))
                variance = float(errors @ errors + NOISE_PRIOR_ZONES * NOISE_PRIOR**2) / (free + NOISE_PRIOR_ZONES)
        noise = NOISE_PRIOR_ZONES * NOISE_PRIOR**2 / variance + (zones + NOISE_PRIOR_ZONES) * np.log(variance)
        narrowing = -np.linalg.slogdet(covariance * precision)[1]
        return Rates(terms, parameters, training.mean_density, -(cost(parameters, errors) + noise + narrowing) / 2)

    def gains(self, rates: Rates, monitor: Monitor) -> Array:
        """By column of the scaling: how much of the variation in log density its terms make, where people live."""
        count, parameters = self.terms.rate_count, rates.parameters
        moments = np.zeros((3, len(parameters)))
        for block in blocks(len(self.carriers), monitor):
            carriers, modifiers = self.carriers[block], self.modifiers[block]
            carried, modified = _parts(carriers, modifiers, parameters)
            effects = np.c_[carriers * np.exp(parameters[:count]) / carried[:, None], modifiers * parameters[count:]]
            moments += [(carried * modified) @ effects**power for power in range(3)]
        spread = np.maximum(moments[2] / moments[0] - (moments[1] / moments[0]) ** 2, 0)
        columns = np.r_[self.terms.carriers, self.terms.modifiers]
        return np.bincount(columns, np.delete(spread, [0, count]), len(self.terms.scaling.columns))

    def _linearise(self, ground: sparse.csc_array, parameters: Array) -> tuple[Array, Array]:
        """The zones' sums, and their derivatives by each parameter."""

        def summed(by_cell: Array, design: Array) -> Array:
            weights = ground.data * np.repeat(by_cell, np.diff(ground.indptr))
            return sparse.csc_array((weights, ground.indices, ground.indptr), ground.shape) @ design

        carried, modified = _parts(self.carriers, self.modifiers, parameters)
        by_rate = summed(modified, self.carriers) * np.exp(parameters[: self.terms.rate_count])
        by_effect = summed(carried * modified, self.modifiers).astype(float)
        return by_effect[:, 0], np.c_[by_rate, by_effect]


def _parts(carriers: Array, modifiers: Array, parameters: Array) -> tuple[Array, Array]:
    rates, effects = np.split(parameters, [carriers.shape[1]])
    # Unlike a matrix product, einsum rounds each cell alike whatever the other cells and the number of threads.
    carried = np.einsum("ct,t->c", carriers, np.exp(rates).astype(np.float32))
    return carried, np.exp(np.clip(np.einsum("ct,t->c", modifiers, effects.astype(np.float32)), -30, 30))


def _transformed(people: Array) -> Array:
    return (people + FLOOR) ** POWER / POWER


def _whitening(training: Training) -> sparse.csr_array:
    """Takes from each zone's error what it shares with its neighbours, as in a simultaneous autoregression."""
    zones = len(training.population)
    zone, neighbour = np.r_[training.neighbours, training.neighbours[:, ::-1]].T
    weight = SHARED_ERROR / (1 + np.bincount(zone, minlength=zones))[zone]
    return sparse.csr_array(sparse.identity(zones)) - sparse.csr_array((weight, (zone, neighbour)), (zones, zones))
