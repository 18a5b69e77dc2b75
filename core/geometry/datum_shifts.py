"""Which of several published datum shifts to use. They differ by tens of metres, and QGIS's choice is not GDAL's."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Operation:
    """A PROJ pipeline with x first, and whether it is to run backward."""

    pipeline: str
    reverse: bool = False


@dataclass(frozen=True)
class DatumShifts:
    """`choose` takes the source and target CRS. On another machine there are only the choices that it has made."""

    choose: Callable[[str, str], Operation | None] | None = None
    chosen: dict[tuple[str, str], Operation | None] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return DatumShifts, (None, dict(self.chosen))

    def between(self, source: str, target: str) -> Operation | None:
        """None leaves the choice to GDAL."""
        if self.choose and (source, target) not in self.chosen:
            self.chosen.update({pair: self.choose(*pair) for pair in ((source, target), (target, source))})
        return self.chosen.get((source, target))

    def apply(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Do work, and all that it gives to other threads, with these shifts."""
        token = _current.set(self)
        try:
            return work(*arguments)
        finally:
            _current.reset(token)


_LEFT_TO_GDAL = DatumShifts()
_current: ContextVar[DatumShifts] = ContextVar("datum_shifts")


def current_shifts() -> DatumShifts:
    return _current.get(_LEFT_TO_GDAL)
