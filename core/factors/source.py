"""What every source of factors does."""

from dataclasses import dataclass
from typing import Protocol

from ..errors import InputError
from ..geometry.lattice import Bounds
from ..geometry.units import Units
from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr


@dataclass(frozen=True)
class Measured:
    """`values` is (fields, units), with NaN for missing. `broken` tells apart the features that were unusable."""

    values: Array
    broken: frozenset[int] = frozenset()


class Source(Protocol):
    """Small and picklable, since it goes to whichever thread or machine does a tile."""

    @property
    def name(self) -> str: ...

    @property
    def fields(self) -> list[tuple[str, str]]:
        """Name and alias of each factor, once surveyed."""

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "Source":
        """The first pass: check that the source reaches the job, and list its classes."""

    def measure(self, units: Units) -> Measured: ...


def missed(layer: str) -> InputError:
    message = tr("Layer {layer} lies wholly outside the area to map; check its CRS, or leave it out.")
    return InputError(message.format(layer=layer))
