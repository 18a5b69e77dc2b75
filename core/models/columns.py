"""What each column of a cell's values stands for: the factors, then their context.

A factor's name tells which source it came from, and so what it measures. Its class is never read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Reach = Literal["cell", "near", "wide"]

# The kinds whose classes add up to something: all POIs, all roads, all buildings.
SUMMED = ("poi", "line", "built", "volume")
# The kinds whose classes share out the ground.
SHARES = ("land", "class")
_SOURCE = re.compile(f"(.*?({'|'.join((*SUMMED, *SHARES, 'mean'))}))(_|$)")


@dataclass(frozen=True)
class Column:
    """The sum of `factors`, in the cell or averaged around it. `kind` is a factor's prefix, or "other"."""

    kind: str
    factors: tuple[int, ...]
    reach: Reach = "cell"
    is_total: bool = False

    @property
    def is_factor(self) -> bool:
        """As it was given, and not context."""
        return self.reach == "cell" and not self.is_total


def sources(names: Sequence[str]) -> list[Column]:
    """The factors of each source. A raster, and a field of the user's, is a source of its own."""
    members: dict[tuple[str, str], list[int]] = {}
    for index, name in enumerate(names):
        match = _SOURCE.match(name.lower())
        kind = match[2] if match else "other"
        members.setdefault((kind, match[1] if match and kind != "mean" else name), []).append(index)
    return [Column(kind, tuple(factors), is_total=True) for (kind, _), factors in members.items()]


def context_of(source: Column) -> list[Column]:
    kind, factors = source.kind, source.factors
    if kind in SHARES:
        return [Column("unclassed", factors, is_total=True)]
    if kind not in SUMMED:
        return [Column(kind, factors, "wide")]
    reaches: tuple[Reach, ...] = ("cell", "near", "wide")
    totals = [Column(kind, factors, reach, is_total=True) for reach in reaches]
    # People live around shops and roads, but in buildings.
    return totals + [Column(kind, (factor,), "wide") for factor in factors if kind in ("poi", "line")]


def columns(names: Sequence[str]) -> list[Column]:
    all_sources = sources(names)
    kinds = {factor: source.kind for source in all_sources for factor in source.factors}
    own = [Column(kinds[factor], (factor,)) for factor in range(len(names))]
    return own + [column for source in all_sources for column in context_of(source)]
