"""The error table: each variable's backtest beside its in-sample fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .backtest import Tested
from .gaps import mean_of_known


@dataclass(frozen=True)
class Score:
    """`mape` is in per cent. `backtest` is over all years ahead; `one_year` is the part to set beside `in_sample`."""

    variable: str
    metric: str
    backtest: float
    one_year: float
    in_sample: float


def scores(tested: Tested, names: Sequence[str]) -> list[Score]:
    """MAPE, or MAE for a variable that is ever zero, as in the paper."""
    observed = tested.history.observed
    absolute = (observed == 0).any((0, 1))

    def error(pairs: Sequence[tuple[Array, Array]]) -> Array:
        errors = [np.abs(guess - actual) / np.where(absolute, 1, np.abs(actual) / 100) for guess, actual in pairs]
        return mean_of_known(np.concatenate([observed[:, :0], *errors], 1), (0, 1))

    columns = (
        error([(trial.predicted, trial.actual) for trial in tested.trials]),
        error([(trial.predicted[:, :1], trial.actual[:, :1]) for trial in tested.trials]),
        error([(tested.fitted, observed)]),
    )
    return [
        Score(name, "mae" if absolute[place] else "mape", *(float(column[place]) for column in columns))
        for place, name in enumerate(names)
    ]
