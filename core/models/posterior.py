"""The priors corrected by the zones' totals: the posterior mode, by Gauss-Newton steps.

The zones' noise is estimated along the way (MacKay's update). So a source that fits the zones closely is followed as
they say, and where the zones are few or noisy the priors stand.
"""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from ..monitor import Monitor
from ..tables.table import Array
from .formula import TermValues
from .training import Training

# Errors are taken on (people / mean + FLOOR) ** POWER, between counts and logarithms, which empty zones would rule.
POWER = 0.25
FLOOR = 0.05
NOISE_PRIOR_ZONES = 3
STEPS = 6
LONGEST_STEP = 1.5


def posterior_mode(
    design: TermValues, prior: Array, sds: Mapping[str, float], training: Training, monitor: Monitor
) -> Array:
    """`design` is of the training's cells."""
    zones, sd = len(training.population), np.append(design.formula.prior_sd(sds), 10)  # the last scales all cells
    if zones < 2:
        return prior
    ground = sparse.csr_array((training.area, (training.zone, training.cell)), (zones, len(training.cells.values)))
    ground = ground / np.mean(ground @ design.density(prior))
    whiten, target = (
        _whitening(training, 1 - sds["own_error"]),
        _transformed(training.population / training.population.mean()),
    )

    def evaluate(shift: Array) -> tuple[Array, Array]:
        """The cells' densities and the zones' errors, with the parameters so many standard deviations off."""
        density = design.density(prior + (shift * sd)[:-1]) * np.exp(shift[-1] * sd[-1])
        return density, whiten @ (target - _transformed(ground @ density))

    shift, variance = np.zeros(len(sd)), sds["zone_noise"] ** 2
    density, errors = evaluate(shift)
    for _ in monitor.steps(range(STEPS)):
        people = sparse.csr_array((ground.data * density[ground.indices], ground.indices, ground.indptr), ground.shape)
        sums = ground @ density
        slopes = np.column_stack([design.slopes(prior + (shift * sd)[:-1], people), sums]) * sd
        slopes = whiten @ (slopes * ((sums + FLOOR) ** (POWER - 1))[:, None])
        covariance = np.linalg.inv(slopes.T @ slopes / variance + np.identity(len(sd)))
        move = covariance @ (slopes.T @ errors / variance - shift)
        move /= max(1, np.abs(move * sd).max() / LONGEST_STEP)
        for trial in (shift + move, shift + move / 3, shift + move / 9):
            trial_density, trial_errors = evaluate(trial)
            if trial_errors @ trial_errors / variance + trial @ trial < errors @ errors / variance + shift @ shift:
                shift, density, errors = trial, trial_density, trial_errors
                break
        free = zones - np.sum(1 - np.diag(covariance))
        variance = (errors @ errors + NOISE_PRIOR_ZONES * sds["zone_noise"] ** 2) / (free + NOISE_PRIOR_ZONES)
    return prior + (shift * sd)[:-1]


def _transformed(people: Array) -> Array:
    return (people + FLOOR) ** POWER / POWER


def _whitening(training: Training, shared: float) -> sparse.csr_array:
    """Takes from each zone's error what it shares with its neighbours, as in a simultaneous autoregression."""
    zones = len(training.population)
    zone, neighbour = np.r_[training.neighbours, training.neighbours[:, ::-1]].T
    weight = shared / (1 + np.bincount(zone, minlength=zones))[zone]
    return sparse.csr_array(sparse.identity(zones)) - sparse.csr_array((weight, (zone, neighbour)), (zones, zones))
