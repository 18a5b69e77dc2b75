"""How a long job reports progress, writes to the log and learns that it is cancelled."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import TypeVar

from .errors import Cancelled

T = TypeVar("T")


def _ignore(_: object) -> None:
    return None


@dataclass(frozen=True)
class Monitor:
    """Callbacks for one job. The default is silent and never cancels."""

    show_progress: Callable[[float], None] = _ignore
    is_cancelled: Callable[[], bool] = bool
    info: Callable[[str], None] = _ignore
    warn: Callable[[str], None] = _ignore

    def check(self) -> None:
        if self.is_cancelled():
            raise Cancelled

    def progress(self, fraction: float) -> None:
        self.show_progress(fraction)
        self.check()

    def part(self, start: float, end: float) -> "Monitor":
        """A monitor whose whole range is this stretch of ours."""
        return replace(self, show_progress=lambda fraction: self.show_progress(start + fraction * (end - start)))

    def shared(self, *costs: float) -> list["Monitor"]:
        """A monitor for each step, with a stretch in proportion to its cost."""
        ends = [end / (sum(costs) or 1) for end in accumulate(costs, initial=0.0)]
        return [self.part(start, end) for start, end in pairwise(ends)]

    def quiet(self) -> "Monitor":
        """A monitor that only cancels, for inner fits and worker threads."""
        return Monitor(is_cancelled=self.is_cancelled)

    def noting(self, warnings: list[str], notes: list[str] | None = None) -> "Monitor":
        """A monitor that also keeps its warnings for a report and, with `notes`, the rest of its log."""

        def info(text: str) -> None:
            if notes is not None:
                notes.append(text)
            self.info(text)

        def warn(text: str) -> None:
            warnings.append(text)
            self.warn(text)

        return replace(self, info=info, warn=warn)

    def steps(self, items: Collection[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.progress(done / len(items))
            yield item

    def parts(self, items: Collection[T]) -> Iterator[tuple[T, "Monitor"]]:
        """Each item, with a monitor for its equal stretch."""
        for done, item in enumerate(items):
            yield item, self.part(done / len(items), (done + 1) / len(items))

    def slices(self, count: int, length: int) -> Iterator[slice]:
        """Steps through `count` rows, `length` at a time. With no rows there is one empty slice."""
        return self.steps([slice(start, start + length) for start in range(0, max(count, 1), length)])


SILENT = Monitor()
