"""XGBoost, a round at a time, so that Cancel is heard."""

from collections.abc import Callable, Mapping
from typing import Any

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array

Objective = Array | Callable[[Array], tuple[Array, Array]]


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
