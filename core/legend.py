"""The classes in which maps are drawn, so that a layer and its report have one legend."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .palette import EMPTY, ERROR_EDGES, ERRORS, PEOPLE
from .text import tr

ENDLESS = 1e30


class Shade(NamedTuple):
    low: float
    high: float
    colour: str
    label: str


@dataclass(frozen=True)
class Legend:
    """`breaks` are the lower edges of the colours: people, or with `cell_km2`, people per km².

    `cell_km2` is then the cells' mean area, and `cells_differ` says that it does not stand for each of them.
    """

    breaks: Sequence[float]
    cell_km2: float | None = None
    cells_differ: bool = False

    def shades(self, ramp: Sequence[str] = PEOPLE, empty: str = EMPTY) -> list[Shade]:
        """The first, in the colour `empty`, is for what lies under the breaks."""
        count = len(self.breaks)
        colours = [ramp[round((place + 1) * len(ramp) / count) - 1] for place in range(count)]
        unit = tr("{number} people") if self.cell_km2 is None else tr("{number} people/km²")
        return shades(self.breaks, [empty, *colours], unit)


def shades(edges: Sequence[float], colours: Sequence[str], unit: str = "{number}") -> list[Shade]:
    """A class below the edges, one between each two, and one above. `unit` is put around the last number."""

    def label(low: float, high: float) -> str:
        if high == ENDLESS:
            return tr("{low} and over").format(low=unit.format(number=f"{low:,.9g}"))
        text = tr("under {high}") if low == -ENDLESS else tr("{low} to {high}")
        return text.format(low=f"{low:,.9g}", high=unit.format(number=f"{high:,.9g}"))

    spans = pairwise([-ENDLESS, *edges, ENDLESS])
    return [Shade(low, high, colour, label(low, high)) for (low, high), colour in zip(spans, colours, strict=True)]


def error_shades() -> list[Shade]:
    return shades(ERROR_EDGES, ERRORS, "{number}%")
