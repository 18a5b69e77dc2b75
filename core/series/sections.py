"""Rows that hold no figures: notes, and headings for the rows below."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..tables.labels import label, read_labels
from ..tables.numbers import looks_like_number
from ..tables.table import Array
from .facts import SECTION, fill_down


def has_figures(columns: Iterable[Array], rows: Array) -> Array:
    """Which of the `rows`, a mask, have a number in any of the columns."""
    found = np.zeros(len(rows), bool)
    for values in columns:
        unsure = rows & ~found
        found[unsure] = [text is not None and looks_like_number(text) for text in read_labels(values[unsure])]
    return found


def are_empty(columns: Iterable[Array], count: int) -> Array:
    """Which rows have nothing in any of the columns."""
    empty = np.ones(count, bool)
    for values in columns:
        if all(map(label, set(values[empty].tolist()))):  # the usual case, and much quicker to see
            return np.zeros(count, bool)
        empty[empty] = ~read_labels(values[empty]).astype(bool)
    return empty


def section_label(columns: Mapping[str, Array], bare: Array) -> dict[str, Array]:
    """A field made of those `bare` rows that have one cell, if they head several sections."""
    if SECTION in columns or not columns or not bare.any():
        return {}
    headings = np.full(len(bare), None)
    cells = zip(*(read_labels(values[bare]) for values in columns.values()), strict=True)
    headings[bare] = [texts[0] if len(texts := list(filter(None, row))) == 1 else None for row in cells]
    filled = fill_down(headings, headings.astype(bool))
    return {SECTION: filled} if len(set(filled[~bare])) > 1 else {}
