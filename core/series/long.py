"""Tables whose years run down a column."""

import re
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import label_codes, read_labels
from ..tables.table import Array, Table
from ..text import tr
from . import words
from .facts import Facts, fill_down, holds_figures, period_label, sample
from .layout import Source
from .sections import are_empty, has_figures, section_label
from .years import is_date, read_dates, split_year

_SHORT_TABLE = 300


def find_year_field(table: Table, may_be_wide: bool) -> str | None:
    """If the headings hold years too, only a field that is named for years and has several will do."""
    if len(table) <= _SHORT_TABLE:  # whose notes, in the first column with the years, may outnumber them
        figures = has_figures(list(table.columns.values())[1:], np.ones(len(table), bool))
        table = table.rows(figures) if figures.any() else table
    merits = {}
    for place, (name, values) in enumerate(table.columns.items()):
        if split_year(name) or words.POPULATION.within(name):
            continue
        texts, named, exact = sample(values), words.YEAR.within(name), words.plain(name) == "year"
        dates = sum(map(bool, read_dates(texts) if named else map(is_date, texts)))
        if (words.YEAR.are(name) and dates > 1) or (not may_be_wide and (exact or 2 * dates > len(texts))):
            merits[name] = (exact, dates > 1, words.YEAR.are(name), named, -place)
    return max(merits, key=merits.__getitem__, default=None)


def long_facts(source: Source, year: str, monitor: Monitor) -> Facts:
    table = source.table
    values = table.columns[year]
    codes, texts = label_codes(values.astype("datetime64[D]") if values.dtype.kind == "M" else values)
    dates = read_dates(texts)
    years = np.array([date[0] if date else 0 for date in dates])
    dated, blank = years[codes] > 0, np.array([text is None for text in texts])[codes]
    others = {name: values for name, values in table.columns.items() if name != year}
    dated &= ~are_empty(others.values(), len(table))  # a note may hold a date too
    is_one_series = dated.sum() == np.count_nonzero(np.bincount(codes[dated]))
    measures = [name for name in others if not _is_label(name, others[name][dated], is_one_series)]

    figures = dated | has_figures([others[name] for name in measures or others], ~dated)
    # A year that is written once for a block of rows, as merged cells are saved.
    if (figures & blank).sum() >= dated.sum() > 0 and np.diff(codes[dated]).all():
        codes = fill_down(codes, ~blank)
        dated = figures & (years[codes] > 0)
    _check_undated(source, year, np.flatnonzero(figures & ~dated), monitor)
    others |= section_label(table.columns, ~figures) | period_label([date[1] if date else "" for date in dates], codes)
    rows = source.first_row + np.arange(len(table))
    return Facts(replace(table, columns=others, wkb=None), years[codes], rows, measures).where(dated)


def _is_label(name: str, values: Array, is_one_series: bool) -> bool:
    """With a row for each year there are no codes, and a heading such as ID or Key West is a region's."""
    if not holds_figures(values) or words.ROW_NUMBER.are(name) or words.YEAR.are(name):
        return True
    texts = sample(values)
    if is_one_series and len(texts) > 1:
        return False
    if words.CODE.within(name) or words.UNIT.are(name) or any(re.fullmatch(r"0\d+", text) for text in texts):
        return not words.population_names([name]) or words.CODE.within(name)
    return any(role.are(name) for role in (words.PLACE, words.AGE, words.GROUP))


def _check_undated(source: Source, year: str, rows: Array, monitor: Monitor) -> None:
    """Figures without a year are refused, but for a row of totals."""
    for row in rows:
        cells = {name: read_labels(values[row : row + 1])[0] or "" for name, values in source.table.columns.items()}
        if not any(map(words.TOTAL.are, cells.values())) or re.search(r"\d", cells[year]):
            message = tr(
                'Row {row} of {table} has figures, but "{text}" in its field {field} is no year; '
                "write it with four digits."
            )
            raise InputError(
                message.format(row=source.first_row + row, table=source.table.name, text=cells[year], field=year)
            )
    if len(rows):
        monitor.info(tr("Left out {count} rows of totals that have no year.").format(count=len(rows)))
