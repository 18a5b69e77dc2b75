"""What a table's labels do: split people into groups, repeat each other, or stand once for a block of rows."""

import re

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from . import words
from .ages import age_band, is_age_label
from .long_table import PERIOD, YEAR, LongTable


def is_grouping(table: LongTable, name: str) -> bool:
    """Whether a label splits the figures by sex, age, indicator or the like, going by its heading or its values."""
    if name == PERIOD or words.AGE.within(name) or words.GROUP.within(name):
        return True
    if words.PLACE.within(name):
        return False
    texts = _without_totals(table, name)
    is_indicator = all(words.MEASURE.within(text) or words.POPULATION.are(text) for text in texts)
    return is_indicator or all(map(words.SEX.are, texts)) or is_age(table, name)


def is_age(table: LongTable, name: str) -> bool:
    if words.AGE.within(name):
        return True
    texts = _without_totals(table, name)
    bands = [age_band(text) for text in texts if is_age_label(text)]
    if any(band and band.start == 0 for band in bands):  # then bare numbers are ages too: <1, 1, 2
        return len(bands) + sum(map(str.isdigit, texts)) > 0.7 * len(texts)
    return len(bands) > 0.7 * len(texts) and not words.CODE.within(name) and not any(map(_is_code, texts))


def _is_code(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z]+\W?\d+", text) is not None


def settles(table: LongTable, name: str, other: str) -> bool:
    """Whether each value of `name` goes with one value of `other`, as a county does with its state."""
    return table.count(name, other) == table.count(name)


def are_alike(table: LongTable, name: str, other: str) -> bool:
    """Whether two labels are one under two names, as a code and its text are."""
    return 1 < table.count(name) == table.count(other) and settles(table, name, other)


def recurs(table: LongTable, name: str) -> bool:
    """Unlike a row's number, a region comes back year after year."""
    return len(table.categories(name)) <= 0.75 * len(table) or table.count(YEAR) == 1


def varies_within_years(table: LongTable, name: str) -> bool:
    return table.count(name, YEAR) > table.count(YEAR)


def is_written_once(codes: Array) -> bool:
    """Whether values stand once for a block of rows, as merged cells are saved. A blank's code is -1."""
    blank = codes < 0
    return bool(blank.any() and not blank[0] and 3 * blank.sum() >= len(blank) and np.diff(codes[~blank]).all())


def fill_labels(table: LongTable, monitor: Monitor) -> LongTable:
    """Repeat labels that are written once for a block of rows, if the rows cannot be told apart without."""
    sparse = [name for name in monitor.quiet().steps(table.labels) if is_written_once(table.codes(name))]
    if not sparse or table.count(YEAR) == len(table):
        return table
    complete = [name for name in table.labels if not table.is_blank(name).any()]
    if any(recurs(table, name) and table.count(name, YEAR) == len(table) for name in complete):
        return table
    # A blank that has a name in another field, such as "Total", is a code of its own.
    sparse = [name for name in sparse if not any(are_alike(table, name, other) for other in complete)]
    if sparse:
        monitor.info(tr("Filled blank cells from those above in: {fields}.").format(fields=", ".join(sparse)))
    return table.having({name: table.frame[name].ffill().array for name in sparse})


def _without_totals(table: LongTable, name: str) -> list[str]:
    return [text for text in table.categories(name)[:200] if not words.TOTAL.within(text)]
