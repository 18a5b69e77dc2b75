"""Numbers judged by their content, since a CSV's fields all arrive as text.

Whether a point or a comma marks decimals is settled once for a column, by all of its values.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..text import tr
from .table import Array

# The flag letters are SDMX's observation statuses. Those that could be a unit (k, m, bn) are not among them.
_FLAG = r"(?!bn)[bcdefinprsuvz]{1,3}(?![a-z])|[EFPR]\b|[*†‡]{1,4}|\(\w{1,2}\)|\[\w{1,2}\]|\[note \d+\]|(?<= )\d\)"
_FLAGS = rf"(?: {{0,3}}(?-i:{_FLAG})){{0,2}}"
_MISSING = re.compile(
    r"|(?:[.:\-–—―_/*?·]{1,30}|(?:x{1,3}|[cfz]|n[./]?[ad]\.?|nan|null|none)(?![a-z])|<na>|: ?\w{1,3}|\([a-z]{1,2}\)"
    rf"|\[[a-z]\]|#(?:n/a|nv|div/0!|value!|ref!|num!|name\?|null!)){_FLAGS}",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"([+-]?) ?([.,]?\d(?:[\d.,' ]*\d)?\.?)([eE][+-]?\d+)?( ?%)?{_FLAGS}")
# Thousands are grouped in threes, or in twos above the first three as in India.
_SPELLINGS = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|[1-9]\d?(?:{gap}\d\d)+{gap}\d{{3}})(?:[{mark}]\d*)?")
    for mark, gap in ((".", "[,' ]"), (",", "[.' ]"))
}
_SIGNS = str.maketrans("−△▲’", "---'", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")
_COMMON_MARKS = frozenset(("NA", "N/A", "nan", "NaN", "NULL", ":", "..", "-"))
_NOT_PLAIN = re.compile(r"[^0-9.eE+\-;]")
_DECIMAL_POINT = re.compile(r"\.(?!\d{3};)|(?<!\d)0?\.|\d{4}\.")


class AmbiguousNumber(InputError):
    """A column such as 1.234, 5.678, whose separator could mark thousands or decimals."""

    def __init__(self, text: str, place: str) -> None:
        message = tr('"{text}" in {place} could have thousands or decimals; save it without thousands separators.')
        super().__init__(message.format(text=text, place=place))
        self.text, self.place = text, place


def read_numbers(values: Array, where: Callable[[int], str], *, counts: bool = False) -> Array:
    """Floats, with NaN for missing. `where(row)` names a row for the refusal: "field pop of zone 12".

    `counts` says that they are people, who seldom come with three decimals: 1,234 is then whole, and 1.234 in doubt.
    """
    return parse_numbers(values, where, counts=counts)[0]


def parse_numbers(
    values: Array, where: Callable[[int], str], *, counts: bool = False, decimal: str = "", usual: str = ""
) -> tuple[Array, str]:
    """As `read_numbers`, and the decimal mark, which is empty if no value has a point or a comma.

    `decimal` fixes the mark. `usual` holds the marks that the rest of the file suggests, for a column in doubt.
    """
    if values.dtype.kind in "fiub":
        numbers, mark = np.ma.filled(values.astype(float), np.nan), ""
    else:
        texts = [value if type(value) is str else "" if value is None else str(value) for value in values.tolist()]
        plain = _plain(texts, not counts and usual != ",") if decimal != "," else None
        numbers, mark = plain or _typed(texts, where, counts, decimal, usual)
    if np.isinf(numbers).any():
        row = int(np.argmax(np.isinf(numbers)))
        raise _no_number(values[row], where(row))
    return numbers, mark


def is_numeric(values: Array) -> bool:
    """Whether a field is of a number type, or is text that holds numbers."""
    if values.dtype.kind != "O":
        return values.dtype.kind in "fiu"
    try:
        return bool(np.isfinite(read_numbers(values, str)).any())
    except AmbiguousNumber:
        return True  # so that reading it refuses, and it is not passed over in silence
    except InputError:
        return False


def may_be_thousands(values: Array) -> bool:
    """Whether floats could have been read from numbers such as 12.345, whose point marks thousands."""
    known = values[np.isfinite(values)] if values.dtype.kind == "f" else np.empty(0)
    return bool(len(known) and (np.abs(known) < 1000).all() and (known == known.round(3)).all())


def has_only_thousands(texts: Iterable[str]) -> bool:
    """Whether some of the texts have a point, and every point could mark thousands."""
    joined = ";".join(text.strip() for text in texts) + ";"
    return "." in joined and not _DECIMAL_POINT.search(joined)


def looks_like_number(text: str) -> bool:
    match = _NUMBER.fullmatch(_normal(text))
    return match is not None and any(spelling.fullmatch(match[2]) for spelling in _SPELLINGS.values())


def is_missing_mark(text: str) -> bool:
    return _MISSING.fullmatch(_normal(text)) is not None


def _normal(text: str) -> str:
    # Superscripts are footnote marks, and go first: NFKC would make digits of them.
    return (text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_SIGNS))).strip()


def _plain(texts: list[str], trust_points: bool) -> tuple[Array, str] | None:
    """The quick way, for numbers as programs write them. `trust_points` admits three decimals on every value."""
    texts = ["" if text in _COMMON_MARKS else text for text in texts]
    joined = ";".join(texts) + ";"
    points = joined.count(".")
    is_clear = not points or _DECIMAL_POINT.search(joined) or (trust_points and points + texts.count("") == len(texts))
    if is_clear and not _NOT_PLAIN.search(joined):
        with suppress(ValueError):
            return np.array([text or "nan" for text in texts], float), "." if points else ""
    return None


def _typed(texts: list[str], where: Callable[[int], str], counts: bool, decimal: str, usual: str) -> tuple[Array, str]:
    def place(text: str) -> str:
        return where(texts.index(text))

    matches = {}
    for text in dict.fromkeys(texts):
        if match := _NUMBER.fullmatch(_normal(text)):
            matches[text] = match
        elif not is_missing_mark(text):
            raise _no_number(text, place(text))
    percentages = [text for text, match in matches.items() if match[4]]
    if percentages and (counts or len(percentages) < len(matches)):
        raise _no_number(percentages[0], place(percentages[0]))

    digits = {text: match[2] for text, match in matches.items()}
    misfits = {
        mark: [text for text in digits if not _SPELLINGS[mark].fullmatch(digits[text])] for mark in decimal or ".,"
    }
    mark = min(misfits, key=lambda mark: len(misfits[mark]))
    if misfits[mark]:
        text = misfits[mark][0]
        if not looks_like_number(text):
            raise _no_number(text, place(text))
        message = tr(
            '"{text}" in {place} does not fit the decimal mark "{mark}" of its column; write them all one way.'
        )
        raise InputError(message.format(text=text, place=place(text), mark=mark))
    separated = next((text for text in digits if "." in digits[text] or "," in digits[text]), None)
    if separated and not decimal and not any(misfits.values()):
        mark = _likely_mark(digits.values(), "." if "." in digits[separated] else ",", counts, usual)
        if not mark:
            raise AmbiguousNumber(separated, place(separated))

    bare = str.maketrans(mark, ".", "' " + ".,".replace(mark, ""))
    number_of = {text: float(match[1] + match[2].translate(bare) + (match[3] or "")) for text, match in matches.items()}
    return np.array([number_of.get(text, np.nan) for text in texts]), mark if separated else ""


def _likely_mark(spellings: Iterable[str], separator: str, counts: bool, usual: str) -> str:
    """The decimal mark where every separator has three digits after it; empty if there is no telling."""
    other, texts = ".,".replace(separator, ""), list(spellings)
    if any(other in text for text in texts):
        return ""
    if usual and not counts:
        return separator if separator in usual else other
    whole = [text for text in texts if separator not in text and text.strip("0")]
    longest = max(map(len, whole), default=0)
    # A program that keeps three decimals writes 987.000, and one that drops zeros writes 12.5: not 987 beside 12.500.
    grouped = [text for text in texts if separator in text]
    if 0 < longest <= 3 and (len(grouped) >= 30 or any(text.endswith("0") for text in grouped)):
        return other
    if counts:
        return other if separator not in (usual or ".") else ""
    if separator == ",":
        return other if longest == 3 else ""
    return separator if longest != 3 else ""


def _no_number(text: object, place: str) -> InputError:
    message = tr('"{text}" in {place} is not a number; correct it or leave it empty.')
    return InputError(message.format(text=str(text)[:80], place=place))
