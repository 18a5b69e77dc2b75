"""What each column of a cell's values stands for: the covariates, then their context."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..tables.covariates import Covariate, by_source

Reach = Literal["cell", "near", "wide"]

# The kinds whose classes add up to something: all points, all roads, all buildings.
SUMMED = ("points", "lines", "footprint", "floor_area", "living_space")
# The kinds whose classes share out the ground.
SHARES = ("land",)


@dataclass(frozen=True)
class Column:
    """The sum of the covariates at `factors`, in the cell or averaged around it."""

    kind: str
    factors: tuple[int, ...]
    reach: Reach = "cell"
    is_total: bool = False

    @property
    def is_factor(self) -> bool:
        """As it was given, and not context."""
        return self.reach == "cell" and not self.is_total


def kind_of(covariate: Covariate) -> str:
    if covariate.role == "buildings":
        return {"share": "footprint", "volume": "floor_area"}.get(covariate.measure, covariate.measure)
    return "raster" if covariate.role in ("settlement", "lights") else covariate.role


def sources(covariates: Sequence[Covariate]) -> list[Column]:
    """The total of each source. A raster, and a field of the user's, is a source of its own."""
    return [Column(kind_of(covariates[places[0]]), places, is_total=True) for places in by_source(covariates)]


def context_of(source: Column) -> list[Column]:
    kind, factors = source.kind, source.factors
    if kind in SHARES:
        return [Column("unclassed", factors, is_total=True)]
    if kind not in SUMMED:
        return [Column(kind, factors, "wide")]
    reaches: tuple[Reach, ...] = ("cell", "near", "wide")
    totals = [Column(kind, factors, reach, is_total=True) for reach in reaches]
    # People live around shops and roads, but in buildings.
    return totals + [Column(kind, (factor,), "wide") for factor in factors if kind in ("points", "lines")]


def columns(covariates: Sequence[Covariate]) -> list[Column]:
    own = [Column(kind_of(covariate), (place,)) for place, covariate in enumerate(covariates)]
    return own + [column for source in sources(covariates) for column in context_of(source)]
