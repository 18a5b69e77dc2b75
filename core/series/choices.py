"""What the user has settled about a table. Anything left empty is inferred."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

LAYOUTS = ("auto", "long", "years_across", "regions_across")


@dataclass(frozen=True)
class TableFile:
    """A text file or a workbook, and how to open it."""

    path: Path
    sheet: str = ""
    header_row: int | None = None  # from 1
    encoding: str = ""
    separator: str = ""
    decimal: str = ""


@dataclass(frozen=True)
class Choices:
    """What the table's fields mean. They may be named in any letter case."""

    region: str = ""  # several, joined by ";", where it takes them all to tell regions apart
    year: str = ""
    population: str = ""
    name: str = ""  # of the regions, beside their ids
    age: str = ""
    sex: str = ""
    layout: str = "auto"
    keep: Mapping[str, str | Sequence[str]] = field(default_factory=dict)  # field: the values of the rows to keep
    add_up: Sequence[str] = ()  # fields whose groups are summed
    decimal: str = ""
    multiplier: float | None = None


INFERRED = Choices()
