"""What the method finds for each region."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..tables.table import Array
from .diagnostics import Diagnostics, diagnose
from .history import History
from .model import Model, Request
from .outlook import Outlook
from .projection import Path, expected, predict, project
from .selection import Candidate


@dataclass(frozen=True)
class Trial:
    """A framework's winner on the test years. `blind_rmse` is its error when the predictors are forecast too."""

    model: Model
    request: Request
    blind_rmse: float

    @cached_property
    def path(self) -> Path:
        observed = self.request.history.predictors[self.request.length :]
        return project(self.model, self.request, observed, expected(self.model, self.request, observed))


@dataclass(frozen=True)
class Study:
    """One region's results. `trials` end with plain ARIMA; `final` is the `chosen` one's model, fitted to all years.

    `observed` is the region's part of the panel, and `search_p` the chance that useless predictors fit as well.
    """

    region: str
    observed: Array
    history: History
    candidates: list[Candidate]
    trials: list[Trial]
    chosen: Trial
    final: Model
    search_p: float
    outlook: Outlook
    path: Path

    @property
    def request(self) -> Request:
        return replace(self.chosen.request, length=len(self.history.years))

    @cached_property
    def diagnostics(self) -> Diagnostics | None:
        """None if the series is too short to have residuals."""
        if len(self.history.years) < 3:
            return None
        return diagnose(predict(self.final, self.request).residuals()[:, 0], sum(self.final.order))


@dataclass(frozen=True)
class Results:
    """`names` are the population's and then the fields'. `failures` gives, by region, why it has no study."""

    years: Array
    names: list[str]
    studies: list[Study]
    failures: dict[str, str]

    @property
    def fields(self) -> list[str]:
        return self.names[1:]
