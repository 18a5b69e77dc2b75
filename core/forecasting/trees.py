"""XGBoost on windows."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array
from .windows import flat

Objective = Array | Callable[[Array], tuple[Array, Array]]

_OPTIONS = {"max_depth": 4, "eta": 0.1, "max_bin": 64, "base_score": 0}
_ROUNDS = 60


def learn(windows: Array, changes: Array, seed: int, monitor: Monitor) -> Callable[[Array], Array]:
    booster = grow(flat(windows), changes, _OPTIONS | {"seed": seed}, _ROUNDS, monitor)
    return lambda windows: booster.inplace_predict(flat(windows)).reshape(len(windows), -1)


def learn_median(windows: Array, changes: Array, seed: int, monitor: Monitor) -> Callable[[Array], Array]:
    """For the population alone, with absolute error as the loss."""

    def objective(predicted: Array) -> tuple[Array, Array]:
        error = predicted - changes[:, 0]
        curvature = 1 / np.sqrt(error**2 + 0.04)
        return error * curvature, np.minimum(curvature, 3)

    options = _OPTIONS | {"seed": seed, "eta": 0.3, "min_child_weight": 30, "lambda": 30}
    booster = grow(flat(windows), objective, options, _ROUNDS // 2, monitor)
    return lambda windows: booster.inplace_predict(flat(windows))[:, None]


def grow(inputs: Array, objective: Objective, options: Mapping[str, object], rounds: int, monitor: Monitor) -> Any:
    """An XGBoost booster, grown on one thread so that its numbers do not depend on the machine's cores.

    `objective` is the targets for squared error, or a function from predictions to gradients and curvatures.
    """
    xgboost = require("xgboost")
    matrix = xgboost.DMatrix(inputs, None if callable(objective) else objective, nthread=1)
    booster = xgboost.Booster({**options, "nthread": 1}, [matrix])
    custom = (lambda predictions, _: objective(predictions)) if callable(objective) else None
    for step in range(rounds):
        monitor.check()
        booster.update(matrix, step, custom)
    return booster
