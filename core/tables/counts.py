"""The fields and raster bands of a map, and what each counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from .names import distinct_names, slug


@dataclass(frozen=True)
class Count:
    """`field` is only its name in outputs. With no `group` it is everyone, and with no `year` the census's."""

    field: str
    group: str | None = None
    year: int | None = None
    scenario: str | None = None

    @property
    def time(self) -> tuple[int | None, str | None]:
        """Counts of one time are of the same people."""
        return self.year, self.scenario

    @property
    def bound_fields(self) -> list[str]:
        return [name if self.year is None else f"{name}_{self.year}" for name in BOUND_FIELDS]


POPULATION = Count("population")
DENSITY = "density"  # people per km²
BOUND_FIELDS = ("lower_80", "upper_80")


def band_suffix(band: str) -> str:
    """An age band as it ends a field's name: 5_14, 65plus."""
    return slug(band.replace("+", "plus").replace("<", "under"))


def group_counts(groups: Sequence[str]) -> list[Count]:
    """A group's field has its name, unless one of the map's own has that."""
    fields = distinct_names(groups, [POPULATION.field, DENSITY, *BOUND_FIELDS])
    return [Count(field, group) for field, group in zip(fields, groups, strict=True)]
