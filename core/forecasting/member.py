"""What a forecaster takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from .history import History


@dataclass(frozen=True)
class Prediction:
    """On the scale of `History.series`, with NaN where the forecaster cannot serve."""

    future: Array  # (regions, steps, variables), from each region's own last year
    fitted: Array  # (regions, years, variables): each year from the years before it, in sample

    @staticmethod
    def empty(history: History, steps: int) -> "Prediction":
        regions, years, variables = history.series.shape
        return Prediction(*(np.full((regions, length, variables), np.nan) for length in (steps, years)))


Predictor = Callable[[History, int, bool, Monitor], Prediction]


@dataclass(frozen=True)
class Member:
    """One forecaster of a blend. `predict(history, steps, with_fitted, monitor)` may skip `fitted` if it is not wanted.

    The weights hold before any backtest: one for the population, and one for the other variables.
    """

    name: str
    predict: Predictor
    weight: float = 1
    variables_weight: float = 1
