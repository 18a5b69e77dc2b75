"""What a field or raster band of a map counts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Count:
    """`field` is only its name in outputs. With no `group` it is everyone, and with no `year` the census's."""

    field: str
    group: str | None = None
    year: int | None = None
    scenario: str | None = None


POPULATION = Count("population")
