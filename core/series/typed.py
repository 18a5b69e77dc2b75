"""Small tables that users type in a spreadsheet, whose columns have names that we document."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.labels import label
from ..tables.numbers import parse_numbers
from ..tables.table import Array, objects
from ..text import listing, tr
from . import words
from .ages import age_bands, sexes_of
from .figures import stated_multiplier, usual_mark
from .labels import is_written_once
from .layout import TOP_ROWS, read_body, top_cells
from .long_table import RawTable, as_array, as_labels, end_to_end, has_figures
from .workbook import TableLike, as_file, open_sheets, open_table
from .years import is_date, read_dates

Kind = Literal["text", "year", "number", "count", "share", "sex", "age"]
_FIGURES = ("number", "count", "share")
_OTHER_NAMES = {
    "region": (words.PLACE, words.CODE),
    "year": (words.YEAR,),
    "population": (words.POPULATION, words.PEOPLE, words.TOTAL, words.VALUE),
    "people": (words.PEOPLE, words.POPULATION, words.VALUE),
    "scenario": (words.VARIANT,),
    "sex": (words.GENDER,),
    "age": (words.AGE,),
}


def read_columns(
    given: TableLike, kinds: Mapping[str, Kind], optional: Collection[str] = (), monitor: Monitor = SILENT
) -> pd.DataFrame:
    """The columns of `kinds`, indexed by the user's row numbers, with the table's name in `attrs["name"]`.

    An `optional` column may hold blanks, and is absent if the table lacks it. A `count` is of people, so 1,234 is
    whole, and a `share` of 40% is 0.4. A `sex` is male, female or None. An `age` gives the columns `age_from` and
    `age_to`, both inclusive, with infinity for an open band and NaN for all ages.
    """
    source = _open(given, kinds, monitor)
    headings = _matched(source.frame, kinds)
    frame = source.frame[list(headings.values())].set_axis(list(headings), axis=1)
    required = [name for name in kinds if name not in optional]
    figures = [name for name in kinds if kinds[name] in _FIGURES]
    years = [name for name in source.frame if is_date(name)]
    is_wide = bool(years) and "year" in kinds and len(figures) == 1 and not {"year", *figures} & set(frame)
    if missing := [name for name in required if name not in frame and not (is_wide and name in ("year", *figures))]:
        message = tr("{table} has no column {column}; head its columns {wanted}. It has: {fields}.")
        raise InputError(
            message.format(table=source.name, column=missing[0], wanted=listing(required), fields=listing(source.frame))
        )
    cells = pd.concat([frame, source.frame[years]], axis=1) if is_wide else frame
    frame = _filled(cells[_are_entries(cells, kinds, source.name, monitor)], kinds, required, monitor)
    if is_wide:
        melted = {
            "year": as_labels(objects(years)).repeat(len(frame)),
            figures[0]: end_to_end([frame[y] for y in years]),
        }
        frame = frame.drop(columns=years).iloc[np.tile(np.arange(len(frame)), len(years))].assign(**melted)
        frame = frame[frame[figures[0]].notna().to_numpy()]

    columns: dict[str, Any] = {}
    for name in (name for name in kinds if name in frame):
        own = _read(frame[name], kinds[name], headings.get(name, name), source)
        if (
            name in required
            and (blank := pd.isna(next(iter(own.values())))).any()
            and kinds[name] not in ("sex", "age")
        ):
            message = tr("Row {row} of {table} has no {column}; fill it in, or delete the row.")
            raise InputError(message.format(row=frame.index[blank][0], table=source.name, column=name))
        columns |= own
    result = pd.DataFrame({name: pd.Series(values, dtype=values.dtype) for name, values in columns.items()})
    result = result.set_axis(frame.index)
    result = _without_total(result, kinds)
    result.attrs["name"] = source.name
    return result


def _without_total(table: pd.DataFrame, kinds: Mapping[str, Kind]) -> pd.DataFrame:
    """Less a last row that is called Total and is the sum of the others. With a year, it may be a parent region's."""
    if len(table) < 2 or "year" in kinds.values():
        return table
    last, figures = table.iloc[-1], table.select_dtypes("number")
    is_sum = np.allclose(figures.iloc[:-1].sum(), figures.iloc[-1], rtol=1e-3)
    return table.iloc[:-1] if is_sum and any(words.TOTAL.are(str(cell)) for cell in last) else table


def _open(given: TableLike, names: Collection[str], monitor: Monitor) -> RawTable:
    """In a file, the table stands below the first row that has most of the names."""
    if (file := as_file(given)) is None:
        return open_table(given)
    rows = [
        (sheet, row, cells.tolist())
        for sheet in open_sheets(file, monitor.quiet())
        for row, cells in enumerate(top_cells(sheet, (file.header_row or 0) + TOP_ROWS))
        if row + 1 >= (file.header_row or 0) and any(cells)
    ]
    if not rows:
        message = tr("{table} is empty; give it the columns {wanted}.")
        raise InputError(message.format(table=file.path.name, wanted=listing(names)))
    sheet, row, cells = max(rows, key=lambda each: (len(_matched(each[2], names)), sum(map(bool, each[2])) > 1))
    titles = [cell for own, above, texts in rows if own is sheet and above < row for cell in texts if cell]
    source = RawTable(file.path.name, read_body(sheet, file.path.name, cells, row + 1), titles, sheet.separator)
    return replace(source, decimal=file.decimal)


def _matched(headings: Iterable[str], names: Iterable[str]) -> dict[str, str]:
    """The heading of each name: the name itself, else the one heading that holds it, else one that means the same."""
    free, found = [heading for heading in headings if heading], {}
    tests = (
        lambda name, heading: words.plain(heading) in (name, f"{name}s", f"{name}es"),
        lambda name, heading: name in words.plain(heading).split(),
        lambda name, heading: any(role.are(heading) for role in _OTHER_NAMES.get(name, ())),
    )
    for test in tests:
        for name in (name for name in names if name not in found):
            fitting = [heading for heading in free if test(name, heading)]
            fitting = [heading for heading in fitting if not words.NAME.within(heading)] or fitting
            if len(fitting) == 1 or (fitting and test is tests[0]):
                found[name] = fitting[0]
                free.remove(fitting[0])
    return found


def _are_entries(frame: pd.DataFrame, kinds: Mapping[str, Kind], table: str, monitor: Monitor) -> Array:
    """Which rows are neither empty, nor notes, nor repeated headings, nor totals that lack a key."""
    texts = pd.DataFrame({name: as_array(frame[name]) for name in frame}, dtype=object)
    keys = [name for name in frame if kinds.get(name) in ("text", "year")]
    is_entry = has_figures(frame.drop(columns=[name for name in frame if kinds.get(name) == "text"]))
    is_entry |= (texts.notna().sum(axis=1) > 1).to_numpy()
    # A lone key above the last entry is an entry that lacks the rest.
    is_entry |= texts[keys].notna().any(axis=1).to_numpy() & (is_entry[::-1].cumsum()[::-1] > 0)
    for row, cells in enumerate(texts.to_dict("records")):
        written = {name: text for name, cell in cells.items() if (text := label(cell))}
        lacks_key = any(
            name not in written or (kinds[name] == "year" and words.TOTAL.are(written[name])) for name in keys
        )
        is_total = lacks_key and any(words.TOTAL.are(written[name]) for name in keys if name in written)
        if is_total or (written and all(str(name) in words.plain(text).split() for name, text in written.items())):
            is_entry[row] = False
    if notes := [str(cell)[:40] for cell in texts[~is_entry].iloc[:, 0].dropna()]:
        monitor.info(
            tr("Left out these rows of {table}, as notes or totals: {rows}.").format(
                table=table, rows=listing(notes, 5)
            )
        )
    return is_entry


def _filled(frame: pd.DataFrame, kinds: Mapping[str, Kind], required: list[str], monitor: Monitor) -> pd.DataFrame:
    keys = [name for name in required if name in frame and kinds[name] in ("text", "year")]
    sparse = [name for name in keys if is_written_once(as_labels(frame[name].values).codes)]
    if sparse:
        monitor.info(tr("Filled blank cells from those above in: {fields}.").format(fields=", ".join(sparse)))
    return frame.assign(**{name: frame[name].ffill().array for name in sparse})


def _read(column: pd.Series, kind: Kind, heading: str, source: RawTable) -> dict[str, Array]:
    def where(row: int) -> str:
        return tr("field {field} of {table}, row {row}").format(field=heading, table=source.name, row=column.index[row])

    def lookup(meanings: Mapping[str, Any], message: str) -> Array:
        for row, text in enumerate(texts):
            if text and text not in meanings and (kind == "year" or not words.TOTAL.within(text)):
                raise InputError(message.format(text=text, place=where(row)))
        return objects([meanings.get(text) for text in texts])

    name, texts = str(column.name), as_array(pd.Series(as_labels(column.values)))
    distinct = list(filter(None, dict.fromkeys(texts)))
    if kind == "text":
        return {name: texts}
    if kind == "sex":
        return {name: lookup(sexes_of(distinct), tr('"{text}" in {place} is no sex; write male or female.'))}
    if kind == "age":
        bands = lookup(age_bands(distinct), tr('"{text}" in {place} is no age; write it like 7, 5-9 or 85+.'))
        start, stop = np.array([band or (np.nan, np.nan) for band in bands], float).reshape(-1, 2).T
        return {f"{name}_from": start, f"{name}_to": stop - 1}
    if kind == "year":
        dates = {text: date[0] for text, date in zip(distinct, read_dates(distinct), strict=True) if date}
        years = lookup(dates, tr('"{text}" in {place} is no year; write it with four digits.')).astype(float)
        return {name: years if np.isnan(years).any() else years.astype(int)}
    values, unit = as_array(column), np.ones(len(column))
    if kind == "share":
        values = objects([text and text.removesuffix("%") for text in texts])
        is_percent = "%" in heading or "percent" in heading.lower()
        unit = np.where([is_percent or (text or "").endswith("%") for text in texts], 0.01, 1)
    elif kind == "count":
        unit *= stated_multiplier([heading]) or stated_multiplier(source.titles) or 1
    is_whole = kind == "count" and bool((unit == 1).all())
    numbers = parse_numbers(values, where, counts=is_whole, decimal=source.decimal, usual=usual_mark(source.separator))[
        0
    ]
    return {name: np.where(unit == 1, numbers, np.round(numbers * unit, 9))}
