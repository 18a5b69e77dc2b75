"""Tables whose years run across the headings."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import read_labels
from ..tables.names import distinct_names
from ..tables.numbers import parse_numbers
from ..tables.table import Array, Table
from ..text import listing, tr
from . import words
from .facts import Facts, check_size, holds_figures, period_label, stack_columns
from .layout import LEVELS, Source
from .sections import has_figures, section_label
from .years import is_date, split_year

Heading = tuple[int, str, str]  # a year, the time within it, and the other words
Block = dict[tuple[int, str], str]  # one measure's field for each year and time within it


def dated_headings(table: Table) -> dict[str, Heading]:
    headings = {}
    for name, values in table.columns.items():
        if (parts := split_year(name)) and not words.CODE.within(name) and holds_figures(values):
            levels = name.split(LEVELS)
            date = next(filter(None, map(split_year, filter(is_date, levels))), None)
            headings[name] = (
                (*date[:2], LEVELS.join(level for level in levels if not is_date(level))) if date else parts
            )
    return headings


def wide_facts(source: Source, headings: dict[str, Heading], monitor: Monitor) -> Facts:
    table = source.table
    figures = has_figures([table.columns[name] for name in headings], ~_repeats_headings(source, headings))
    blocks = _blocks(headings, table.rows(np.flatnonzero(figures)[:500]))
    measures = distinct_names([stem or "population" for stem in blocks], set(table.columns) - set(headings), 1000)
    renamed = {
        name: measure for measure, block in zip(measures, blocks.values(), strict=True) for name in block.values()
    }
    labels = {name: values for name, values in table.columns.items() if name not in renamed}
    if odd := [name for name in headings if name in labels]:
        monitor.info(tr("These columns belong to no series: {fields}.").format(fields=listing(odd)))
    if bare := [text[:40] for values in islice(labels.values(), 1) for text in read_labels(values[~figures]) if text]:
        monitor.info(tr("Left out rows without figures: {rows}.").format(rows=listing(bare, 5)))
    labels |= section_label(labels, ~figures)

    dates, rows = sorted({date for block in blocks.values() for date in block}), np.flatnonzero(figures)
    check_size(table.name, len(dates) * len(rows) * (len(labels) + len(blocks)))
    all_rows, date_codes = np.tile(rows, len(dates)), np.repeat(np.arange(len(dates)), len(rows))
    columns = {name: values[all_rows] for name, values in labels.items()}
    missing = np.full(len(rows), np.nan)
    for measure, block in zip(measures, blocks.values(), strict=True):
        monitor.check()
        columns[measure] = stack_columns(
            [table.columns[block[date]][rows] if date in block else missing for date in dates]
        )
    columns |= period_label([period for _, period in dates], date_codes)
    years = np.array([year for year, _ in dates])[date_codes]
    return Facts(replace(table, columns=columns, wkb=None), years, source.first_row + all_rows, measures, renamed)


def _blocks(headings: dict[str, Heading], some_rows: Table) -> dict[str, Block]:
    """The fields of each measure, by the words that their headings share. Lone years go if there are series."""
    blocks: dict[str, Block] = defaultdict(dict)
    spellings: dict[str, str] = {}
    for name, (year, period, stem) in headings.items():
        stem = spellings.setdefault(words.plain(stem.replace("%", " percent ")), stem)
        blocks[name if (year, period) in blocks[stem] else stem][year, period] = name
    merged: dict[str, Block] = {}
    for stem in sorted(blocks, key=lambda stem: -len(blocks[stem])):
        home = next((known for known in islice(merged, 20) if _continues(merged[known], blocks[stem], some_rows)), stem)
        merged.setdefault(home, {}).update(blocks[stem])
    return {stem: merged[stem] for stem in blocks if len(merged.get(stem, ())) > 1} or merged


def _continues(block: Block, other: Block, some_rows: Table) -> bool:
    """Whether two blocks are one series, like "Census 2011" and "Estimate 2012": other years, and close figures."""
    if {year for year, _ in block} & {year for year, _ in other}:
        return False
    gap, *names = min((abs(ours[0] - theirs[0]), block[ours], other[theirs]) for ours in block for theirs in other)
    try:
        pair = parse_numbers(stack_columns([some_rows.columns[name] for name in names]), str, usual=".")[0]
    except InputError:
        return True  # reading them as one will name the fault
    pair = pair.reshape(2, len(some_rows))
    pair = pair[:, (pair > 0).all(axis=0)]
    return bool(pair.size and np.median(np.abs(np.log(pair[0] / pair[1]))) < 0.08 + 0.02 * gap)


def _repeats_headings(source: Source, headings: dict[str, Heading]) -> Array:
    """Rows that repeat the years, as at the top of each printed page. A heading with other years is refused."""
    table = source.table
    rows, same = np.arange(len(table)), np.ones(len(table), bool)
    for name, (year, _, _) in headings.items():
        found = [split_year(cell or "") for cell in read_labels(table.columns[name][rows])]
        same[rows] &= np.array([bool(parts and parts[0] == year) for parts in found], bool)
        rows = rows[np.array([parts is not None for parts in found], bool)]
    # A village's populations can look like years, so the row's label must be a heading too, or all its years match.
    title, labels = next(iter(table.columns.items()))
    titled = np.array([title not in headings and cell in (None, title) for cell in read_labels(labels[rows])], bool)
    if (other := rows[titled & ~same[rows]]).size:
        message = tr("Row {row} of {table} starts a second table, with other years; give each table a file of its own.")
        raise InputError(message.format(row=source.first_row + other[0], table=table.name))
    return np.isin(np.arange(len(table)), rows[same[rows] & (titled | (len(headings) > 2))])
