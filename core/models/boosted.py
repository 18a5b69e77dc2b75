"""Boosted trees that predict each cell's density and take their loss on zone sums."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array
from . import areal
from .training import Cells, Fitted, Training


@dataclass(frozen=True)
class Trees:
    booster: Any
    base: float
    settings: Mapping[str, object] = field(default_factory=dict)
    importance: Mapping[str, float] = field(default_factory=dict)

    def density(self, cells: Cells) -> Array:
        return self.base * np.exp(self.booster.inplace_predict(cells.values, predict_type="margin").astype(float))


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    uniform = areal.fit(training, seed, monitor)
    if not training.cells.names or not uniform.people_per_km2:
        return uniform
    xgboost = require("xgboost")
    matrix = xgboost.DMatrix(training.cells.values, nthread=1)
    options = {"max_depth": 3, "eta": 0.2, "colsample_bytree": 0.3, "base_score": 0, "nthread": 1, "max_bin": 32}
    booster = xgboost.Booster(options | {"seed": seed, "max_delta_step": 1}, [matrix])
    for step in monitor.steps(range(100)):
        margin = booster.predict(matrix, output_margin=True)
        people = uniform.people_per_km2 * np.exp(margin[training.cell]) * training.area
        gradient = people * (1 - training.population / training.zone_sums(people))[training.zone]
        sums = [np.bincount(training.cell, values, len(margin)) for values in (gradient, people)]
        booster.boost(matrix, step, *sums)
    return Trees(booster, uniform.people_per_km2)
