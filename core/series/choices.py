"""What the user has settled about a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

LAYOUTS = ("auto", "long", "years_across", "regions_across")


@dataclass(frozen=True)
class Choices:
    """Anything left empty is inferred. Fields may be named in any letter case."""

    region: str = ""  # several, joined by ";", where it takes them all to tell regions apart
    year: str = ""
    population: str = ""
    layout: str = "auto"
    keep: Mapping[str, str] = field(default_factory=dict)  # field: the value of the rows to keep
    add_up: tuple[str, ...] = ()  # fields whose groups are summed
    decimal: str = ""
    multiplier: float | None = None
    sheet: str = ""
    header_row: int | None = None  # from 1
    encoding: str = ""
    separator: str = ""


INFERRED = Choices()
