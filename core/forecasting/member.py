"""What a forecaster takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass

from ..monitor import Monitor
from ..tables.table import Array
from .history import History


@dataclass(frozen=True)
class Prediction:
    """On the scale of `History.series`, with NaN where the forecaster cannot serve."""

    future: Array  # (regions, steps, variables), from each region's own last year
    fitted: Array | None = None  # (regions, years, variables): each year from the years before it, in sample


@dataclass(frozen=True)
class Member:
    """One forecaster of a blend. `predict(history, steps, with_fitted, monitor)`; `weight` is before any backtest."""

    name: str
    predict: Callable[[History, int, bool, Monitor], Prediction]
    weight: float = 1
