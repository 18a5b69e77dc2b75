"""Small neural networks that predict each cell's log density and take their loss on zone sums."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array
from . import areal
from .scaling import Scaling, blocks, fit_scaling
from .training import Cells, Fitted, Training

NETWORKS = 4
HIDDEN = 8
EPOCHS = 150
LEARNING_RATE = 0.04
# The penalty on the squared weights, against a loss that is summed over zones.
DECAY = 0.1
# Errors are taken on (people / mean + FLOOR) ** POWER.
POWER = 0.25
FLOOR = 0.05
# Smaller inputs need larger weights, and so are penalised more: smooth columns explain zones more easily than cells.
CONTEXT_SIZE = 0.5
HIGHEST_ROOT = 3.0


@dataclass(frozen=True)
class Networks:
    """The weights are plain arrays, so that predicting needs no torch."""

    scaling: Scaling
    weights: Sequence[Array]
    mean_density: float
    importance: Mapping[str, float] = field(default_factory=dict)

    @property
    def settings(self) -> Mapping[str, object]:
        return {"networks": NETWORKS, "hidden": HIDDEN, "epochs": EPOCHS}

    def density(self, cells: Cells) -> Array:
        inputs = (_inputs(cells.values[block], self.scaling) for block in blocks(len(cells.values)))
        logs = np.concatenate([_forward(part.astype(float), self.weights, np.tanh).mean(1) for part in inputs])
        return self.mean_density * np.exp(logs)


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    torch = require("torch")
    scaling = fit_scaling(training, monitor)
    if not areal.can_be_beaten(training, scaling):
        return areal.fall_back(training, monitor)
    inputs, cell, zone = map(torch.tensor, (_inputs(training.cells.values, scaling), training.cell, training.zone))
    ground = torch.tensor(training.area * len(training.population) / training.area.sum())[:, None]
    target = torch.tensor((training.population / training.population.mean() + FLOOR) ** POWER)[:, None]
    start = _first_weights(inputs.shape[1], seed)
    weights = [torch.tensor(array, dtype=torch.float32, requires_grad=True) for array in start]
    optimiser = torch.optim.Adam(weights)
    for epoch in monitor.steps(range(EPOCHS)):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - epoch / EPOCHS)
        optimiser.zero_grad()
        people = _forward(inputs, weights, torch.tanh).exp().index_select(0, cell.long()) * ground
        sums = people.new_zeros(len(target), NETWORKS).index_add(0, zone.long(), people)
        errors = ((sums + FLOOR) ** POWER - target) / POWER
        loss = errors.square().sum() + DECAY * sum(array.square().sum() for array in weights[:-1])
        loss.backward()
        optimiser.step()
    learnt = [array.detach().numpy().astype(float) for array in weights]
    return Networks(scaling, learnt, training.mean_density)


def _inputs(values: Array, scaling: Scaling) -> Array:
    size = np.array([1 if column.reach == "cell" else CONTEXT_SIZE for column in scaling.columns], np.float32)
    return (np.minimum(np.sqrt(scaling.amounts(values)), HIGHEST_ROOT) - np.sqrt(scaling.mean)) * size


def _first_weights(inputs: int, seed: int) -> list[Array]:
    rng = np.random.default_rng(seed)
    return [
        rng.normal(0, inputs**-0.5, (inputs, NETWORKS * HIDDEN)),
        rng.normal(0, 0.5, NETWORKS * HIDDEN),
        rng.normal(0, 0.1, (NETWORKS, HIDDEN)),
        np.zeros(NETWORKS),
    ]


def _forward(inputs: Any, weights: Sequence[Any], tanh: Callable[[Any], Any]) -> Any:
    """(cells, NETWORKS): log density relative to the mean, on arrays or on tensors."""
    first, first_bias, second, second_bias = weights
    hidden = tanh(inputs @ first + first_bias).reshape(len(inputs), NETWORKS, HIDDEN)
    return (hidden * second).sum(2) + second_bias
