"""A year on every row, whether the table's years run down a column, across its headings or over its sections."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import Monitor
from ..tables.labels import label
from ..tables.names import distinct_names, find_field
from ..tables.numbers import parse_numbers
from ..tables.table import Array, objects
from ..text import listing, tr
from . import words
from .ages import heads_people, is_age_label, split_group
from .choices import Choices
from .layout import LEVELS
from .long_table import (
    PERIOD,
    SECTION,
    YEAR,
    LongTable,
    RawTable,
    as_array,
    as_labels,
    check_size,
    end_to_end,
    has_figures,
    holds_figures,
    sample,
)
from .sections import later_blocks, with_age_sections, with_sections
from .years import is_date, read_dates, spans_two_years, split_year, two_digit_years, without_days

Heading = tuple[int, str, str]  # a year, the time within it, and the other words
Block = dict[tuple[int, str], str]  # one measure's field for each year and time within it
_SHORT_TABLE = 300


def find_years(source: RawTable, choices: Choices, monitor: Monitor) -> LongTable:
    frame = with_age_sections(source.frame)
    source = replace(source, frame=frame)
    if not len(frame):
        message = tr("{table} has no rows; check the file, the filter and the selection.")
        raise InputError(message.format(table=source.name))
    may_run_across = choices.layout in ("auto", "years_across")
    headings = dated_headings(frame) if may_run_across else {}
    if choices.layout != "years_across":
        is_wide = len({year for year, _, _ in headings.values()}) > 1
        year = find_field(choices.year, frame, source.name) if choices.year else find_year_field(frame, is_wide)
        if year:
            monitor.info(tr("Years are in the field {field} (YEAR_FIELD).").format(field=year))
            return years_down(source, year, monitor)
    if may_run_across and not _people_by_year(headings) and _people_by_year(short := two_digit_years(frame)):
        headings = short
        readings = (f"{name} = {year}" for name, (year, _, _) in short.items())
        monitor.warn(tr("Read two digits in the headings as years: {years}.").format(years=listing(readings, 4)))
    if headings:
        monitor.info(tr("Years run across the columns (LAYOUT): {fields}.").format(fields=listing(headings, 3)))
        return _years_across(source, headings, monitor)
    frame = with_sections(frame, ~has_figures(frame.iloc[:, 1:]))
    if SECTION in frame and all(map(split_year, sample(frame[SECTION]))):
        monitor.info(tr("Years head the sections of the table."))
        return years_down(replace(source, frame=frame), SECTION, monitor)
    message = tr(
        "Found no years in {table}, neither in a field nor in the headings ({fields}); "
        "write them with four digits, or set YEAR_FIELD, or HEADER_ROW in readseries."
    )
    raise InputError(message.format(table=source.name, fields=listing(source.frame)))


def find_year_field(frame: pd.DataFrame, may_be_wide: bool) -> str | None:
    """If the headings hold years too, only a field that is named for years and has several will do."""
    if len(frame) <= _SHORT_TABLE:  # whose notes, in the first column with the years, may outnumber them
        figures = has_figures(frame.iloc[:, 1:])
        frame = frame[figures] if figures.any() else frame
    merits = {}
    for place, name in enumerate(frame):
        if split_year(name) or words.POPULATION.within(name) or heads_people(name):
            continue
        texts, named, exact = sample(frame[name]), words.YEAR.within(name), words.plain(name) == "year"
        dates = sum(map(bool, read_dates(texts) if named else map(is_date, texts)))
        if (words.YEAR.are(name) and dates > 1) or (not may_be_wide and (exact or 2 * dates > len(texts))):
            merits[name] = (exact, dates > 1, words.YEAR.are(name), named, -place)
            if exact and dates > 1:
                break
    return max(merits, key=merits.__getitem__, default=None)


def years_down(source: RawTable, field: str, monitor: Monitor) -> LongTable:
    written = as_labels(source.frame[field].values)
    dates = [date or (0, "") for date in [*read_dates(written.categories.tolist()), None]]  # the last is a blank's
    years, codes = np.array([year for year, _ in dates]), written.codes
    others = source.frame.drop(columns=field)
    dated = (years[codes] > 0) & others.notna().to_numpy().any(axis=1)  # a note may hold a date too
    is_one_series = dated.sum() == len(pd.unique(codes[dated]))
    with_year = others if dated.all() else others[dated]
    measures = [name for name in others if not is_label(name, with_year[name], is_one_series)]

    figures = dated.copy()
    figures[~dated] = has_figures(others[~dated][measures or others.columns])
    # A year that is written once for a block of rows, as merged cells are saved.
    if (figures & (codes < 0)).sum() >= dated.sum() > 0 and np.diff(codes[dated]).all():
        codes = pd.Series(written).ffill().array.codes
        dated = figures & (years[codes] > 0)
    _check_undated(source, field, np.flatnonzero(figures & ~dated), monitor)
    table = LongTable(source, with_sections(source.frame, ~figures).drop(columns=field), measures)
    table = table.having({YEAR: years[codes], **_period_label([period for _, period in dates], codes)})
    return table.measuring(measures).where(dated)


def is_label(name: str, column: pd.Series, is_one_series: bool = False) -> bool:
    """With a row for each year there are no codes, and a heading such as ID or Key West is a region's."""
    if not holds_figures(column) or words.ROW_NUMBER.are(name) or words.YEAR.are(name):
        return True
    texts = sample(column)
    if is_one_series and len(texts) > 1:
        return False
    if words.CODE.within(name) or words.UNIT.are(name) or any(re.fullmatch(r"0\d+", text) for text in texts):
        return not words.population_names([name]) or words.CODE.within(name)
    is_age = words.AGE.are(name) and not re.search(r"\d", name)
    return is_age or words.PLACE.are(name) or words.GROUP.are(name)


def _check_undated(source: RawTable, field: str, rows: Array, monitor: Monitor) -> None:
    """Figures without a year are refused, but for a row of totals."""
    for row, cells in source.frame.iloc[rows].astype(object).iterrows() if len(rows) else ():
        text = label(cells[field]) or ""
        if not any(words.TOTAL.are(str(cell)) for cell in cells) or re.search(r"\d", text):
            message = tr(
                'Row {row} of {table} has figures, but "{text}" in its field {field} is no year; '
                "write it with four digits."
            )
            raise InputError(message.format(row=row, table=source.name, text=text, field=field))
    if len(rows):
        monitor.info(tr("Left out {count} rows of totals that have no year.").format(count=len(rows)))


def dated_headings(frame: pd.DataFrame) -> dict[str, Heading]:
    headings = {}
    for name in frame:
        if (parts := split_year(name)) and not words.CODE.within(name) and holds_figures(frame[name]):
            levels = name.split(LEVELS)
            date = next(filter(None, map(split_year, filter(is_date, levels))), None)
            other_levels = LEVELS.join(level for level in levels if not is_date(level))
            headings[name] = (*date[:2], other_levels) if date else parts
    # Beside a column for 2019, one for 2019-2020 is a change rather than a fiscal year.
    single = {year for name, (year, _, _) in headings.items() if not spans_two_years(name)}
    return {name: parts for name, parts in headings.items() if not (spans_two_years(name) and parts[0] in single)}


def _people_by_year(headings: dict[str, Heading]) -> bool:
    """Whether the headings give something that may be the population in more than one year."""
    years = {year for year, _, stem in headings.values() if not stem or words.population_names([stem])}
    return len(years) > 1


def _years_across(source: RawTable, headings: dict[str, Heading], monitor: Monitor) -> LongTable:
    frame = source.frame
    later = later_blocks(source, {name: year for name, (year, _, _) in headings.items()})
    figures = has_figures(frame[list(headings)])
    figures[list(later)] = False
    blocks = _blocks(headings, frame.iloc[np.flatnonzero(figures)[:500]])
    names = distinct_names([stem or "population" for stem in blocks], set(frame) - set(headings), 1000)
    measures = dict(zip(names, blocks.values(), strict=True))
    renamed = {field: measure for measure, block in measures.items() for field in block.values()}
    labels = frame.drop(columns=list(renamed))
    if later:
        labels = labels.mask(pd.Series(np.isin(np.arange(len(frame)), list(later)), frame.index), axis=0)
    if odd := [name for name in headings if name in labels]:
        monitor.info(tr("These columns belong to no series: {fields}.").format(fields=listing(odd)))
    if bare := [str(text)[:40] for name in labels.columns[:1] for text in labels[name][~figures].dropna()]:
        monitor.info(tr("Left out rows without figures: {rows}.").format(rows=listing(bare, 5)))
    labels = LongTable(source, with_sections(labels, ~figures), []).measuring([]).where(figures).frame

    dates, frame = sorted({date for block in blocks.values() for date in block}), frame[figures]
    check_size(source.name, len(dates) * len(frame) * (labels.shape[1] + len(blocks)))
    date_codes, missing = np.repeat(np.arange(len(dates)), len(frame)), pd.Series(np.nan, frame.index)
    columns = {
        measure: end_to_end([frame[block[date]] if date in block else missing for date in dates])
        for measure, block in monitor.quiet().steps(measures.items())
    }
    field_of = {date: field for block in blocks.values() for date, field in block.items()}
    years = np.array(
        [[year for year, _ in dates], *([own[field_of[date]] for date in dates] for own in later.values())]
    )
    columns[YEAR] = years[np.searchsorted(list(later), np.flatnonzero(figures))].ravel("F")
    columns |= _period_label([period for _, period in dates], date_codes)
    labels = labels.iloc[np.tile(np.arange(len(frame)), len(dates))].drop(columns=list(columns), errors="ignore")
    table = LongTable(source, pd.concat([labels, pd.DataFrame(columns, labels.index)], axis=1), names, renamed)
    return table.where(table.years > 0)


def _blocks(headings: dict[str, Heading], some_rows: pd.DataFrame) -> dict[str, Block]:
    """The fields of each measure, by the words that their headings share. Lone years go if there are series."""
    blocks: dict[str, Block] = defaultdict(dict)
    spellings: dict[str, str] = {}
    for name, (year, period, stem) in headings.items():
        stem = spellings.setdefault(words.plain(re.sub("[%<+]", lambda sign: f" sign{ord(sign[0])} ", stem)), stem)
        blocks[name if (year, period) in blocks[stem] else stem][year, period] = name
    merged: dict[str, Block] = {}
    of_group: dict[object, list[str]] = defaultdict(list)
    for stem in sorted(blocks, key=lambda stem: -len(blocks[stem])):
        group = split_group(without_days(stem))
        alike = of_group[group.sex, group.age]
        home = next((known for known in islice(alike, 20) if _continues(merged[known], blocks[stem], some_rows)), stem)
        if home == stem:
            alike.append(stem)
        merged.setdefault(home, {}).update(blocks[stem])
    is_series = {stem: len(block) > 1 for stem, block in merged.items()}
    if not any(is_series.values()):
        return merged
    return {stem: merged[stem] for stem in blocks if is_series.get(stem) or (stem in merged and is_age_label(stem))}


def _continues(block: Block, other: Block, some_rows: pd.DataFrame) -> bool:
    """Whether two blocks are one series, like "Census 2011" and "Estimate 2012": other years, and close figures."""
    if {year for year, _ in block} & {year for year, _ in other}:
        return False
    gap, *names = min((abs(ours[0] - theirs[0]), block[ours], other[theirs]) for ours in block for theirs in other)
    try:
        pair = parse_numbers(np.concatenate([as_array(some_rows[name]) for name in names]), str, usual=".")[0]
    except InputError:
        return True  # reading them as one will name the fault
    pair = pair.reshape(2, len(some_rows))
    pair = pair[:, (pair > 0).all(axis=0)]
    return bool(pair.size and np.median(np.abs(np.log(pair[0] / pair[1]))) < 0.08 + 0.02 * gap)


def _period_label(periods: list[str], codes: Array) -> dict[str, pd.Categorical]:
    """A field for the time within the year, if that varies."""
    if len(set(periods)) == 1:
        return {}
    labels = as_labels(objects(periods))[codes].remove_unused_categories()
    return {PERIOD: labels} if len(pd.unique(labels.codes)) > 1 else {}
