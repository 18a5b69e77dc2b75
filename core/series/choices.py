"""What the user has settled about a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..errors import InputError
from ..text import listing, tr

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


def match_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name as the table spells it."""
    names = list(names)
    alike = (name for name in names if name.strip().casefold() == wanted.strip().casefold())
    return wanted if wanted in names else next(alike, None)


def find_field(wanted: str, names: Iterable[str], table: str) -> str:
    names = list(names)
    found = match_name(wanted, names)
    if found is None:
        message = tr("{table} has no field {field}; choose one of: {fields}.")
        raise InputError(message.format(table=table, field=wanted, fields=listing(names, 60)))
    return found
