"""What a map was made from, kept for its report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..factors.source import Source
from .options import MapOptions
from .pipeline import Job
from .sampling import TrainingSet
from .support import MeasuredSupport, Support


@dataclass(frozen=True)
class Basis:
    """`warnings` and `notes` are the log of its making, and `sample` has the zones' cells with their factors."""

    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sample: TrainingSet | None = None
    support: Support | None = None

    def of_job(self, job: Job) -> "Basis":
        """With the notes so far, as a report has its own words for the results."""
        return replace(self, notes=list(self.notes), sample=job.here, support=job.tiling.support)

    @property
    def sources(self) -> Sequence[Source]:
        return self.support.factors.sources if isinstance(self.support, MeasuredSupport) else ()


def noted(options: MapOptions) -> tuple[MapOptions, Basis]:
    """The options with a monitor whose log also goes into the basis."""
    basis = Basis()
    return replace(options, monitor=options.monitor.noting(basis.warnings, basis.notes)), basis
