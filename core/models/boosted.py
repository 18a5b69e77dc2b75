"""Boosted trees that predict each cell's log density and take their loss on zone sums."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array
from ..threads import interruptibly
from . import areal
from .columns import Column
from .scaling import Scaling, blocks, fit_scaling
from .training import Cells, Fitted, Training

ROUNDS = 200
OPTIONS = {"max_depth": 4, "eta": 0.25, "colsample_bytree": 0.3, "reg_lambda": 0.3, "max_delta_step": 1}
# The variance of a zone's people is taken to grow as (people + FLOOR × the mean zone's) ** TWEEDIE_POWER.
TWEEDIE_POWER = 1.5
FLOOR = 0.05
# Trees split on whole levels, so that rounding in the factors cannot move a split. No round share lies on an edge.
LEVELS_PER_ROOT = 7.3
LEVELS = 24
# How often a column is offered to a tree. Smooth columns explain zones more easily than they explain cells.
OFFERED = {"cell": 1.0, "near": 1.0, "wide": 0.3}
POI_OFFERED = 0.05


@dataclass(frozen=True)
class Trees:
    """`used` are the columns of the scaling that the booster reads."""

    booster: Any
    scaling: Scaling
    used: Array
    mean_density: float
    importance: Mapping[str, float]

    @property
    def settings(self) -> Mapping[str, object]:
        return {"trees": ROUNDS, "depth": OPTIONS["max_depth"]}

    def density(self, cells: Cells) -> Array:
        margin = self.booster.inplace_predict(_levels(cells, self.scaling, self.used), predict_type="margin")
        return self.mean_density * np.exp(np.asarray(margin, float).ravel())


def fit(training: Training, seed: int, monitor: Monitor) -> Fitted:
    scaling = fit_scaling(training, monitor)
    if not areal.can_be_beaten(training, scaling):
        return areal.fall_back(training, monitor)
    return grow_trees(training, scaling, seed, monitor)


def grow_trees(training: Training, scaling: Scaling, seed: int, monitor: Monitor) -> Trees:
    xgboost = require("xgboost")
    offered = np.array([_offered(column) for column in scaling.columns])
    used = np.flatnonzero(offered)
    # One thread: sums then round alike on every machine, and tiles are predicted on threads of their own.
    matrix = interruptibly(
        lambda: xgboost.QuantileDMatrix(
            _levels(training.cells, scaling, used), feature_weights=offered[used], nthread=1
        ),
        monitor,
    )
    booster = xgboost.Booster({**OPTIONS, "base_score": 0, "nthread": 1, "seed": seed}, [matrix])
    people = training.population / training.population.mean()
    ground = training.area * len(people) / training.area.sum()
    margin = np.zeros(matrix.num_row(), np.float32)  # newer releases will not predict before the first tree
    for step in monitor.steps(range(ROUNDS)):
        expected = np.exp(margin)[training.cell] * ground
        sums = training.zone_sums(expected)
        weight = (sums + FLOOR) ** (1 - TWEEDIE_POWER)
        gradient, hessian = (
            np.bincount(training.cell, expected * by_zone[training.zone], len(margin))
            for by_zone in (weight * (1 - people / sums), weight)
        )
        booster.boost(matrix, step, grad=gradient, hess=hessian)
        margin = booster.predict(matrix, output_margin=True, validate_features=False)
    gains = np.zeros(len(scaling.columns))
    for name, gain in booster.get_score(importance_type="total_gain").items():
        gains[used[int(name[1:])]] = gain
    return Trees(booster, scaling, used, training.mean_density, scaling.importance(gains))


def _offered(column: Column) -> float:
    if column.is_total:
        return OFFERED[column.reach]
    if column.kind == "points":
        return POI_OFFERED * (column.reach == "wide")
    return OFFERED[column.reach] * (column.reach == "cell")


def _levels(cells: Cells, scaling: Scaling, used: Array) -> Array:
    roots = (np.sqrt(scaling.amounts(cells.values[block])[:, used]) for block in blocks(len(cells.values)))
    return np.concatenate([np.minimum(np.rint(root * LEVELS_PER_ROOT), LEVELS) for root in roots])
