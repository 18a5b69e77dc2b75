"""Field names that every output format accepts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from ..errors import InputError
from ..text import listing, tr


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


def slug(text: str) -> str:
    """Lower case, with runs of spaces and punctuation as one underscore. Letters of every script stay."""
    letters = unicodedata.normalize("NFC", text).lower()
    # Marks are the vowels of Indic scripts and Thai, which \w would drop.
    kept = "".join(letter if unicodedata.category(letter)[0] in "LMN" else "_" for letter in letters)
    return re.sub("_+", "_", kept).strip("_")


def distinct_names(names: Sequence[str], taken: Iterable[str] = (), most_bytes: int = 63) -> list[str]:
    """Names that fit `most_bytes` and differ, ignoring case, from each other and from `taken`.

    A name that is fine as it is keeps it, even if an earlier one would have been shortened to it.
    """
    used = {name.casefold() for name in taken}
    result: dict[int, str] = {}
    for index, name in enumerate(names):
        if name == _cut(name, most_bytes) and name.casefold() not in used:
            result[index] = name
            used.add(name.casefold())
    beginnings = Counter(_cut(name, most_bytes).casefold() for name in names)
    for index, name in enumerate(names):
        if index not in result:
            if beginnings[_cut(name, most_bytes).casefold()] > 1:
                name = _abbreviated(name, most_bytes)
            suffixes = ("" if number == 1 else f"_{number}" for number in count(1))
            options = (_cut(name, most_bytes - len(suffix)) + suffix for suffix in suffixes)
            result[index] = next(option for option in options if option.casefold() not in used)
            used.add(result[index].casefold())
    return [result[index] for index in range(len(names))]


def _abbreviated(name: str, most_bytes: int) -> str:
    """The words after the first, shortened alike: land_residential_high in ten bytes is land_re_hi."""
    first, *words = name.split("_")
    while len("_".join([first, *words]).encode()) > most_bytes and max(map(len, words), default=0) > 1:
        longest = words.index(max(words, key=len))
        words[longest] = words[longest][:-1]
    return "_".join([first, *words])


def _cut(name: str, most_bytes: int) -> str:
    return name.encode()[:most_bytes].decode(errors="ignore")
