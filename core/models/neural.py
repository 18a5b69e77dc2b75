"""Small neural networks that predict each cell's log density and take their loss on zone sums."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from ..monitor import Monitor
from ..tables.table import Array
from . import areal
from .scaling import Scaling, blocks, fit_scaling
from .training import Cells, Fitted, Training

NETWORKS = 4
HIDDEN = 8
EPOCHS = 150
LEARNING_RATE = 0.04
MEAN_MEMORY, SQUARE_MEMORY = 0.9, 0.999
# The penalty on the squared weights, against a loss that is summed over zones.
DECAY = 0.1
# Errors are taken on (people / mean + FLOOR) ** POWER.
POWER = 0.25
FLOOR = 0.05
# Smaller inputs need larger weights, and so are penalised more: smooth columns explain zones more easily than cells.
CONTEXT_SIZE = 0.5
HIGHEST_ROOT = 3.0
# The zones' sums are taken over a sample of about this many pieces, which is drawn anew as the networks learn.
MOST_PIECES, LEAST_PIECES_A_ZONE, EPOCHS_A_SAMPLE = 6000, 30, 10


@dataclass(frozen=True)
class Networks:
    scaling: Scaling
    weights: Sequence[Array]
    mean_density: float
    importance: Mapping[str, float] = field(default_factory=dict)

    @property
    def settings(self) -> Mapping[str, object]:
        return {"networks": NETWORKS, "hidden": HIDDEN, "epochs": EPOCHS}

    def density(self, cells: Cells) -> Array:
        inputs = (_inputs(cells.values[block], self.scaling) for block in blocks(len(cells.values)))
        logs = np.concatenate([_forward(part.astype(float), self.weights)[1].mean(0) for part in inputs])
        return self.mean_density * np.exp(logs)


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    scaling = fit_scaling(training, monitor)
    if not areal.can_be_beaten(training, scaling):
        return areal.fall_back(training, monitor)
    values, zones = training.cells.values, len(training.population)
    inputs = np.concatenate([_inputs(values[block], scaling) for block in blocks(len(values), monitor)])
    area = training.area * zones / training.area.sum()
    ground = sparse.csr_array((area, (training.zone, training.cell)), (zones, len(inputs)))
    people, random = training.population / training.population.mean(), np.random.default_rng(seed)
    weights = _first_weights(inputs.shape[1], random)
    moments = [np.zeros((2, *array.shape)) for array in weights]
    for epoch in monitor.steps(range(EPOCHS)):
        rounded = [array.astype(np.float32) for array in weights]
        if epoch % EPOCHS_A_SAMPLE == 0:
            sample = _sample(rounded, inputs, ground, random)
        slopes = gradients(rounded, *sample, people)
        for array, slope, (mean, square) in zip(weights, slopes, moments, strict=True):  # a step of Adam
            mean += (1 - MEAN_MEMORY) * (slope - mean)
            square += (1 - SQUARE_MEMORY) * (slope**2 - square)
            size = np.sqrt(square / (1 - SQUARE_MEMORY ** (epoch + 1))) + 1e-8
            array -= LEARNING_RATE * (1 - epoch / EPOCHS) * mean / (1 - MEAN_MEMORY ** (epoch + 1)) / size
    return Networks(scaling, weights, training.mean_density)


def gradients(weights: Sequence[Array], inputs: Array, ground: sparse.csr_array, people: Array) -> list[Array]:
    """Of the zones' squared errors plus the decay. `ground` is (zones, cells), and a zone's mean of it is 1."""
    first, first_bias, second, _ = weights
    hidden, logs = _forward(inputs, weights)
    density = np.exp(logs)
    sums = ground @ density.T + FLOOR
    errors = (sums**POWER - (people[:, None] + FLOOR) ** POWER) / POWER
    by_log = density * np.ascontiguousarray((ground.T @ (2 * errors * sums ** (POWER - 1))).T, inputs.dtype)
    by_second = (hidden @ by_log[:, :, None])[:, :, 0]
    by_unit = ((1 - hidden**2) * by_log[:, None]).reshape(len(first_bias), -1)
    return [
        (by_unit @ inputs).T * second.ravel() + 2 * DECAY * first,
        by_unit.sum(1) * second.ravel() + 2 * DECAY * first_bias,
        by_second + 2 * DECAY * second,
        by_log.sum(1),
    ]


def _sample(
    weights: Sequence[Array], inputs: Array, ground: sparse.csr_array, random: np.random.Generator
) -> tuple[Array, sparse.csr_array]:
    """The inputs and ground of a systematic sample of each zone, drawn mostly by the people that it now has."""
    if ground.nnz <= MOST_PIECES:
        return inputs, ground
    zones = ground.shape[0]
    zone = np.repeat(np.arange(zones), np.diff(ground.indptr))
    density = np.concatenate([np.exp(_forward(inputs[block], weights)[1]).mean(0) for block in blocks(len(inputs))])
    people = density[ground.indices] * ground.data
    share = sum(part * each / np.bincount(zone, each)[zone] for part, each in ((0.8, people), (0.2, ground.data)))
    chance = np.minimum(share * max(MOST_PIECES / zones, LEAST_PIECES_A_ZONE), 1)
    reached = np.cumsum(chance)
    reached += random.random() - (reached - chance)[ground.indptr[zone]]  # anew in each zone
    drawn = np.flatnonzero(np.floor(reached) > np.floor(reached - chance))
    area = ground.data[drawn] / chance[drawn]
    area *= (np.bincount(zone, people) / np.bincount(zone[drawn], people[drawn] / chance[drawn]))[zone[drawn]]
    return inputs[ground.indices[drawn]], sparse.csr_array((area, (zone[drawn], np.arange(len(drawn)))))


def _inputs(values: Array, scaling: Scaling) -> Array:
    size = np.array([1 if column.reach == "cell" else CONTEXT_SIZE for column in scaling.columns], np.float32)
    return (np.minimum(np.sqrt(scaling.amounts(values)), HIGHEST_ROOT) - np.sqrt(scaling.mean)) * size


def _first_weights(inputs: int, rng: np.random.Generator) -> list[Array]:
    return [
        rng.normal(0, inputs**-0.5, (inputs, NETWORKS * HIDDEN)),
        rng.normal(0, 0.5, NETWORKS * HIDDEN),
        rng.normal(0, 0.1, (NETWORKS, HIDDEN)),
        np.zeros(NETWORKS),
    ]


def _forward(inputs: Array, weights: Sequence[Array]) -> tuple[Array, Array]:
    """The hidden units as (NETWORKS, HIDDEN, cells), and the log density relative to the mean as (NETWORKS, cells)."""
    first, first_bias, second, second_bias = weights
    hidden = np.tanh(first.T @ inputs.T + first_bias[:, None]).reshape(NETWORKS, HIDDEN, len(inputs))
    return hidden, (second[:, None] @ hidden)[:, 0] + second_bias[:, None]
