"""From a table with years down the side, or across the top, to one with a year on every row."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import label, label_codes, read_labels
from ..tables.names import distinct_names
from ..tables.numbers import looks_like_number, parse_numbers
from ..tables.table import Array, Table, objects
from ..text import listing, tr
from . import words
from .choices import Choices, find_field
from .facts import PERIOD, SECTION, Facts, holds_figures, sample
from .layout import LEVELS, Source
from .years import is_date, read_dates, split_year

When = tuple[int, str]  # a year, and the time within it


def find_years(source: Source, choices: Choices, monitor: Monitor) -> Facts:
    table = source.table
    if not len(table):
        raise InputError(
            tr("{table} has no rows; check the file, the filter and the selection.").format(table=table.name)
        )
    across = {
        name: parts for name in table.columns if (parts := split_year(name)) and holds_figures(table.columns[name])
    }
    if choices.layout != "years_across":
        may_be_wide = choices.layout == "auto" and len({parts[0] for parts in across.values()}) > 1
        year = find_field(choices.year, table.columns, table.name) if choices.year else _year_field(table, may_be_wide)
        if year:
            monitor.info(tr("Years are in the field {field} (YEAR_FIELD).").format(field=year))
            return _from_long(source, year, monitor)
    if not across and (sections := _dated_sections(table)):
        monitor.info(tr("Years head the sections of the table."))
        return _from_long(replace(source, table=table.with_columns(sections)), SECTION, monitor)
    if not across or choices.layout not in ("auto", "years_across"):
        message = tr(
            "Found no years in {table}, neither in a field nor in the headings ({fields}); "
            "write them with four digits, or set YEAR_FIELD, or HEADER_ROW in readseries."
        )
        raise InputError(message.format(table=table.name, fields=listing(table.columns)))
    monitor.info(tr("Years run across the columns (LAYOUT): {fields}.").format(fields=listing(across, 3)))
    return _from_wide(source, across, monitor)


def fill_down(values: Array, given: Array) -> Array:
    """Each row takes the value of the last row at which it was `given`."""
    return values[np.maximum.accumulate(np.where(given, np.arange(len(values)), 0))]


def _year_field(table: Table, may_be_wide: bool) -> str | None:
    merits = {}
    for place, (name, values) in enumerate(table.columns.items()):
        texts, named = sample(values), words.YEAR.within(name) and not split_year(name)
        dates = list(filter(None, read_dates(texts) if named else map(is_date, texts)))
        exact = words.plain(name) == "year"
        if may_be_wide and not (words.YEAR.are(name) and named and len(dates) > 1):
            continue
        # Footnotes share the first column with the years.
        if exact or (dates and 2 * len(dates) > sum(len(text) < 25 for text in texts)) or (named and len(dates) > 1):
            if named or not (words.POPULATION.within(name) or split_year(name)):
                merits[name] = (exact, len(dates) > 1, words.YEAR.are(name), named, -place)
    return max(merits, key=merits.__getitem__, default=None)


def _is_label(name: str, values: Array) -> bool:
    if not holds_figures(values) or any(re.match(r"0\d+$", text) for text in sample(values)):
        return True
    if words.population_names([name]) or words.MEASURE.within(name):
        return words.ROW_NUMBER.are(name) or words.CODE.within(name)
    roles = (words.PLACE, words.AGE, words.GROUP, words.YEAR, words.ROW_NUMBER)
    return words.CODE.within(name) or any(role.are(name) for role in roles) or words.plain(name) == "unit mult"


def _from_long(source: Source, year: str, monitor: Monitor) -> Facts:
    table = source.table
    values = table.columns[year]
    codes, texts = label_codes(values.astype("datetime64[D]") if values.dtype.kind == "M" else values)
    dates = read_dates(texts)
    others = {name: values for name, values in table.columns.items() if name != year}
    dated = np.array([date is not None for date in dates])[codes]
    measures = [name for name in others if not _is_label(name, others[name][dated])]

    figures = dated.copy()
    figures[~dated] = _has_figures([others[name][~dated] for name in measures or others], int((~dated).sum()))
    blank = np.array([text is None for text in texts])[codes]
    stray = figures & ~dated
    # A year that is written once for a block of rows, as merged cells are saved.
    if (stray & blank).sum() >= dated.sum() > 1 and np.diff(codes[dated]).all():
        codes, stray = fill_down(codes, ~blank), stray & ~blank
        dated = figures & np.array([date is not None for date in dates])[codes]
    for row in np.flatnonzero(stray):
        cells = [text for values in table.columns.values() if (text := label(values[row : row + 1].tolist()[0]))]
        if not any(map(words.TOTAL.are, cells)):
            message = tr(
                'Row {row} of {table} has figures, but "{text}" in its field {field} is no year; write it with four digits.'
            )
            text = texts[codes[row]] or ""
            raise InputError(message.format(row=source.first_row + row, table=table.name, text=text, field=year))
    _log_left_out(int(stray.sum()), monitor)

    others |= _sections(table.columns, ~figures)
    others |= _periods([date[1] if date else "" for date in dates], codes)
    years = np.array([date[0] if date else 0 for date in dates])[codes]
    return Facts(replace(table, columns=others), years, source.first_row + np.arange(len(table)), measures).where(dated)


def _from_wide(source: Source, across: dict[str, tuple[int, str, str]], monitor: Monitor) -> Facts:
    table = source.table
    labels = {name: values for name, values in table.columns.items() if name not in across}
    figures = _has_figures([table.columns[name] for name in across], len(table)) & ~_repeated_headings(source, across)
    labels |= _sections(labels, ~figures)
    unfilled = [text for name in list(labels)[:1] for text in read_labels(labels[name][~figures]) if text]
    if unfilled:
        monitor.info(
            tr("Left out rows without figures: {rows}.").format(rows=listing((text[:40] for text in unfilled), 5))
        )
    body = {name: table.columns[name][figures] for name in across}

    blocks = _blocks(across, body, monitor)
    whens = sorted({when for block in blocks.values() for when in block})
    count = int(figures.sum())
    measures = distinct_names([stem or "population" for stem in blocks], labels, 1000)
    columns = {
        name: np.ma.concatenate([values[figures]] * len(whens))
        if np.ma.isMaskedArray(values)
        else np.tile(values[figures], len(whens))
        for name, values in labels.items()
    }
    renamed = {}
    for measure, block in zip(measures, blocks.values(), strict=True):
        columns[measure] = stack_columns(
            [body[block[when]] if when in block else np.full(count, np.nan) for when in whens]
        )
        renamed |= dict.fromkeys(block.values(), measure)
    columns |= _periods([period for _, period in whens], np.repeat(np.arange(len(whens)), count))
    years = np.repeat([year for year, _ in whens], count)
    rows = np.tile(source.first_row + np.flatnonzero(figures), len(whens))
    return Facts(replace(table, columns=columns, wkb=None), years, rows, measures, renamed)


def _blocks(
    across: dict[str, tuple[int, str, str]], body: dict[str, Array], monitor: Monitor
) -> dict[str, dict[When, str]]:
    """The columns of each measure, by the words that their headings share."""
    blocks: dict[str, dict[When, str]] = defaultdict(dict)
    for name, (year, period, stem) in across.items():
        levels = name.split(LEVELS)
        if dated := next((split_year(level) for level in levels if is_date(level)), None):
            period, stem = dated[1], LEVELS.join(level for level in levels if not is_date(level))
        stem = next((known for known in blocks if words.plain(known) == words.plain(stem)), stem)
        blocks[name if (year, period) in blocks[stem] else stem][year, period] = name

    # "Census 2011" goes with "Estimate 2012" if it has other years and about the same figures.
    merged: dict[str, dict[When, str]] = {}
    for stem in sorted(blocks, key=lambda stem: -len(blocks[stem])):
        home = next((known for known in merged if _continues(merged[known], blocks[stem], body)), stem)
        merged[home] = merged.get(home, {}) | blocks[stem]
    several = {stem: merged[stem] for stem in blocks if len(merged.get(stem, ())) > 1} or merged
    if odd := [name for stem in merged if stem not in several for name in merged[stem].values()]:
        monitor.info(tr("Left out columns that belong to no series: {fields}.").format(fields=listing(odd)))
    return several


def _continues(block: dict[When, str], other: dict[When, str], body: dict[str, Array]) -> bool:
    if {year for year, _ in block} & {year for year, _ in other}:
        return False
    gap, *names = min((abs(a[0] - b[0]), block[a], other[b]) for a in block for b in other)
    try:
        pair = parse_numbers(stack_columns([body[name][:500] for name in names]), str, usual=".")[0].reshape(2, -1)
    except InputError:
        return True  # reading them will name the fault
    pair = pair[:, (pair > 0).all(axis=0)]
    return bool(pair.size and np.median(np.abs(np.log(pair[0] / pair[1]))) < 0.08 + 0.02 * gap)


def _repeated_headings(source: Source, across: dict[str, tuple[int, str, str]]) -> Array:
    """Rows that repeat the years, as at the top of each printed page. A heading with other years is refused."""
    table = source.table
    rows, same = np.arange(len(table)), np.ones(len(table), bool)
    for name, (year, _, _) in across.items():
        found = [split_year(cell or "") for cell in read_labels(table.columns[name][rows])]
        same[rows] &= np.array([bool(parts and parts[0] == year) for parts in found], bool)
        rows = rows[np.array([parts is not None for parts in found], bool)]
    # A village's populations can look like years, so the row's label must be a heading too, or all its years match.
    title, labels = next(iter(table.columns.items()))
    titled = np.array([title not in across and cell in (None, title) for cell in read_labels(labels[rows])], bool)
    if (other := rows[titled & ~same[rows]]).size:
        message = tr("Row {row} of {table} starts a second table, with other years; give each table a file of its own.")
        raise InputError(message.format(row=source.first_row + other[0], table=table.name))
    return np.isin(np.arange(len(table)), rows[same[rows] & (titled | (len(across) > 2))])


def _dated_sections(table: Table) -> dict[str, Array]:
    sections = _sections(table.columns, ~_has_figures(list(table.columns.values())[1:], len(table)))
    return sections if sections and all(map(split_year, sample(sections[SECTION]))) else {}


def _has_figures(columns: list[Array], count: int) -> Array:
    found = np.zeros(count, bool)
    for values in columns:
        found[~found] = [text is not None and looks_like_number(text) for text in read_labels(values[~found])]
    return found


def _sections(columns: Mapping[str, Array], bare: Array) -> dict[str, Array]:
    """A label made of the rows that hold only a heading for those below, if there are several."""
    headings = np.full(len(bare), None)
    cells = zip(*(read_labels(values[bare]) for values in columns.values()), strict=True)
    headings[bare] = [texts[0] if len(texts := list(filter(None, row))) == 1 else None for row in cells] or None
    filled = fill_down(headings, headings.astype(bool))
    return {SECTION: filled} if SECTION not in columns and len(set(filled[~bare])) > 1 else {}


def _periods(periods: list[str], codes: Array) -> dict[str, Array]:
    return {PERIOD: objects(periods)[codes]} if len(set(periods)) > 1 else {}


def stack_columns(parts: list[Array]) -> Array:
    if all(part.dtype.kind in "fiu" for part in parts):
        return np.concatenate([np.ma.filled(part.astype(float), np.nan) for part in parts])
    return np.concatenate([part if part.dtype.kind == "O" else read_labels(part) for part in parts])


def _log_left_out(totals: int, monitor: Monitor) -> None:
    if totals:
        monitor.info(tr("Left out {count} rows of totals that have no year.").format(count=totals))
