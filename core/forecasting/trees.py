"""XGBoost on windows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..libraries import require
from ..monitor import Monitor
from ..tables.table import Array
from .member import Member
from .windows import flat, window_member

Objective = Array | Callable[[Array], tuple[Array, Array]]

_OPTIONS = {"max_depth": 4, "eta": 0.1, "max_bin": 64, "base_score": 0}
_ROUNDS = 60


def members(names: Sequence[str], window: int | None, seed: int) -> list[Member]:
    return window_member("xgboost", learn, window, seed)


def learn(windows: Array, changes: Array, seed: int, monitor: Monitor) -> Callable[[Array], Array]:
    booster = grow(flat(windows), changes, _OPTIONS | {"seed": seed}, _ROUNDS, monitor)
    return lambda windows: booster.inplace_predict(flat(windows)).reshape(len(windows), -1)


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
