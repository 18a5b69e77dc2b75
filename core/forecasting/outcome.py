"""What a run makes of each model, and the table of its errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Table, objects
from ..text import listing, tr
from .scores import Score
from .table import Forecast


@dataclass(frozen=True)
class Outcome:
    """One model's forecast at its best `window`, and its scores at every window. A model without windows has None."""

    model: str
    window: int | None
    forecast: Forecast
    scores: dict[int | None, list[Score]]
    weights: dict[str, float]
    origins: list[int]  # the last year that each backtest saw
    region_count: int  # the parents follow so many regions in `forecast`

    @property
    def score(self) -> Score:
        return self.scores[self.window][0]

    def summary(self) -> str:
        """One sentence on how far to trust the population's forecast."""
        model, score = self.model, self.score
        if self.window:
            model = tr("{model} (window of {years} years)").format(model=model, years=self.window)
        if np.isnan(score.backtest):
            message = tr("The series are too short to backtest {model}, so its bounds are a rule of thumb.")
        elif score.metric == "mape":
            message = tr("Backtested from {years}, {model} missed the population by {error:.2f}% on average.")
        else:
            message = tr("Backtested from {years}, {model} missed the population by {error:,.1f} people on average.")
        return message.format(model=model, years=listing(self.origins), error=score.backtest)


def score_table(outcomes: Sequence[Outcome]) -> Table:
    rows = [(o, window, score) for o in outcomes for window, scored in o.scores.items() for score in scored]
    return Table(
        {
            "model": objects([outcome.model for outcome, _, _ in rows]),
            "window": np.ma.masked_equal([window or 0 for _, window, _ in rows], 0),
            "variable": objects([score.variable for *_, score in rows]),
            "metric": objects([score.metric for *_, score in rows]),
            "backtest": np.array([score.backtest for *_, score in rows]),
            "in_sample": np.array([score.in_sample for *_, score in rows]),
            "one_year": np.array([score.one_year for *_, score in rows]),
            "chosen": np.array([window == outcome.window for outcome, window, _ in rows]),
        }
    )
