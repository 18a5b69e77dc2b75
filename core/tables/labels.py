"""Ids, classes and names: values that are compared as text, whatever their field's type."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from .table import Array, objects

_FORMULA = re.compile(r"'*[=+\-@\t\r](?![\d.,\s]*$)")
_WORD = re.compile(r"[^\W\d_]{4}|[a-z]{2}|[^\0-~]")


def label(value: object) -> str | None:
    """A value as users see it, without surrounding spaces; None if it is missing or blank."""
    if value is None or value != value:
        return None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip() or None


def read_labels(values: Array) -> Array:
    """`label` of each value, as an object array."""
    codes, labels = label_codes(values)
    return objects(labels)[codes]


def label_codes(values: Array) -> tuple[Array, list[str | None]]:
    """The distinct labels, sorted with the missing one last, and each row's place among them."""
    if values.dtype.kind == "f":
        values = np.ma.masked_invalid(values)  # NaN never equals itself, so it cannot be a key
    rows = values.tolist()
    label_of = {value: label(value) for value in set(rows)}
    labels = sorted(set(label_of.values()), key=lambda text: (text is None, text))
    place = {text: code for code, text in enumerate(labels)}
    code_of = {value: place[text] for value, text in label_of.items()}
    return np.fromiter(map(code_of.__getitem__, rows), np.intp, len(rows)), labels


def label_counts(values: Array) -> Counter[str | None]:
    codes, labels = label_codes(values)
    return Counter(dict(zip(labels, np.bincount(codes, minlength=len(labels)).tolist(), strict=True)))


def are_words(texts: Sequence[str]) -> bool:
    """Whether most are names, and not codes."""
    some = texts[:200]
    return 2 * sum(_WORD.search(text) is not None for text in some) > len(some)


class IdIndex:
    """Finds an id among known ones: as it is written, or else by its `loose` form if only one of them has that."""

    def __init__(self, known: Iterable[str | None], loose: Callable[[str], str]) -> None:
        self._exact = {text: place for place, text in reversed(list(enumerate(known))) if text}
        self._loose: dict[str, int] = {}
        for form, place in zip(map(loose, self._exact), self._exact.values(), strict=True):
            self._loose[form] = -1 if form in self._loose else place

    def places(self, ids: Sequence[str], loose: Sequence[str]) -> Array:
        """Each id's first place, or -1. `loose` has their loose forms, which are made once for many indexes."""
        if self._loose.keys().isdisjoint(loose):
            return np.full(len(ids), -1)
        return np.array(
            [self._exact.get(id, self._loose.get(form, -1)) for id, form in zip(ids, loose, strict=True)], int
        )


def match_ids(ids: Array, regions: list[str]) -> Array:
    """Each id's place among `regions`, or -1. A number field has lost its leading zeros, so those may differ."""
    texts = [id or "" for id in read_labels(ids)]
    return IdIndex(regions, without_zeros).places(texts, list(map(without_zeros, texts)))


def without_zeros(id: str) -> str:
    """A code without its leading zeros."""
    return id.lstrip("0") or "0" if id.isdigit() else id


def as_spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_spreadsheet_text(text: str) -> str:
    """Undo `as_spreadsheet_text`."""
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
