"""Where the table is among a sheet's titles and notes, and what its columns are called."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..files.sheets import Sheet
from ..tables.names import distinct_names
from ..tables.numbers import is_missing_mark, looks_like_number
from ..tables.table import Array, objects
from ..text import tr
from . import words
from .ages import heads_people
from .long_table import RawTable, as_array, as_labels, has_figures, is_number_typed
from .years import are_in_steps, is_date, split_year

LEVELS = " | "  # joins the rows of a heading
TOP_ROWS = 150
_LABEL_COLUMNS = 30  # codes stand on the left, so beyond these a column of numbers is figures
_EMPTY, _MARK, _TEXT, _NUMBER, _DATE = range(5)


def find_table(sheet: Sheet, name: str, header_row: int | None = None, dated: bool = True) -> RawTable:
    """`header_row` counts from 1. Footnotes stay in the table, as rows without figures.

    Unless the table is `dated`, a column of numbers such as 1804 and 1820 says nothing of where it starts.
    """
    skipped = header_row - 1 if header_row else 0
    top = top_cells(sheet, skipped + TOP_ROWS)
    kind_of = {cell: _kind(cell) for cell in set(top.ravel())}
    kinds = np.frompyfunc(kind_of.get, 1, 1)(top).astype(int)
    kinds[:skipped] = _EMPTY
    if not (kinds >= _NUMBER).any() or kinds.shape[1] < 2:
        message = tr(
            "{table} has no rows of figures in columns; check the file, or set SEPARATOR or SHEET in readseries."
        )
        raise InputError(message.format(table=name))
    for row in np.flatnonzero((kinds == _NUMBER).any(axis=1))[:3]:
        if _lists_ages(top[row]):
            kinds[row, kinds[row] == _NUMBER] = _TEXT
    kinds[_counts_like_years(top, kinds)] = _NUMBER

    start, across = _first_dated_row(kinds) if dated else None, _row_of_years(top, kinds)
    if across and (_runs_across(kinds, start, *across) if dated else not _is_headed(kinds, *across)):
        header = across[0]
        start, names = _names_across(top, kinds, *across)
    else:
        start = max(_first_row_of_figures(kinds) if start is None else start, header_row or 0)
        header = skipped if header_row else _row_of_names(top, kinds, start)
        while start - 1 > header and not kinds[start - 1, 1:].any():  # the first section's heading
            start -= 1
        names = _names_down(top, kinds, header, start)
    if not (kinds[start:] >= _NUMBER).any() or (header < 0 and (kinds == _DATE).any(axis=1).sum() < 2):
        raise InputError(tr("{table} has headings and no figures; check the file.").format(table=name))
    titles = [cell for cell in top[:start].ravel() if cell]
    return RawTable(name, read_body(sheet, name, names, start), titles, sheet.separator, header_row=header + 1)


def top_cells(sheet: Sheet, count: int) -> Array:
    return np.asarray(np.frompyfunc(lambda cell: " ".join(cell.split()), 1, 1)(sheet.top(count)))


def read_body(sheet: Sheet, table: str, names: list[str], start: int) -> pd.DataFrame:
    """The rows from `start` on, under these names."""
    first_rows = sheet.top(start + 20)[start:].T
    counts = {place for place, name in enumerate(names[:_LABEL_COLUMNS]) if _heads_counts(name)}
    counts |= {
        place
        for place, (name, cells) in enumerate(zip(names, first_rows, strict=False))
        if place >= _LABEL_COLUMNS and not words.CODE.within(name) and not re.search(r"(?m)^0\d", "\n".join(cells))
    }
    body = sheet.body(start, counts)
    body = pd.DataFrame(
        {
            place: cells.to_numpy() if is_number_typed(cells) else as_labels(cells.values)
            for place, cells in body.items()
        },
        index=pd.RangeIndex(start + 1, start + 1 + len(body)),
    )
    names = names + [""] * (body.shape[1] - len(names))
    _refuse_overflow(body, names, table)
    return pd.DataFrame(_columns(body, names, table), index=body.index)


def _heads_counts(name: str) -> bool:
    """Whether a column is surely of figures, so that no leading zero matters."""
    is_label = words.CODE.within(name) or words.PLACE.within(name)
    return not is_label and bool(words.population_names([name]) or is_date(name))


def _lists_ages(cells: Array) -> bool:
    """Whether a row's numbers are ages that head columns: 0, 1, 2 and on, or 0, 5, 10 and on."""
    numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdigit() and len(cell) < 4][:12]
    steps = {after - before for before, after in pairwise(numbers[2:])}
    return len(numbers) >= 7 and numbers[0] in (0, 1) and steps in ({1}, {5}, {10})


def _counts_like_years(top: Array, kinds: Array) -> Array:
    """Cells such as 1985 below a heading such as Males or 0-4, unless their row is a series of years."""
    found = np.zeros(kinds.shape, bool)
    heading_rows = np.maximum.accumulate(np.where(kinds == _TEXT, np.arange(len(top))[:, None], -1))
    rows, columns = np.nonzero((kinds == _DATE) & (heading_rows >= 0) & (np.arange(top.shape[1]) > 0))
    headings = top[heading_rows[rows, columns], columns]
    of_people = set(filter(heads_people, set(headings)))
    cells = zip(headings, top[rows, columns], strict=True)
    found[rows, columns] = [heading in of_people and cell.isdigit() for heading, cell in cells]
    for row in np.flatnonzero(found.any(axis=1))[:1]:
        years = [date[0] for date in map(split_year, top[row, kinds[row] == _DATE]) if date]
        found[row] &= not (len(set(years)) > 1 and are_in_steps(years) and not (kinds[row] == _NUMBER).any())
    return found


def _kind(cell: str) -> int:
    if not cell:
        return _EMPTY
    if cell.isascii() and cell.isdigit() and not (len(cell) % 2 == 0 and "16" <= cell[:2] <= "23"):  # most cells
        return _NUMBER
    if is_date(cell):
        return _DATE
    return _NUMBER if looks_like_number(cell) else _MARK if is_missing_mark(cell) else _TEXT


def _first_dated_row(kinds: Array) -> int | None:
    """Where a column of years begins, with figures beside it."""
    dated, figures = kinds == _DATE, (kinds >= _NUMBER).sum(axis=1) > 1
    # A row of nothing but dates may be a note of when each column was released.
    surest = figures & (kinds == _NUMBER).any(axis=1) if (kinds[figures] == _NUMBER).any() else figures
    starts = []
    for column in np.flatnonzero((dated & surest[:, None]).any(axis=0)):
        start = int(np.argmax(dated[:, column] & surest))
        if dated[start:, column][figures[start:]].mean() > 0.6:
            numeric = np.flatnonzero(kinds[start] == _NUMBER)
            for row in range(start - 1, -1, -1):
                is_figures = (kinds[row, numeric] == _NUMBER).any() and _is_headed(kinds, row, numeric)
                if dated[row, column] or is_figures:
                    start = row
                elif kinds[row, 1:].any():
                    break
            starts.append(start)
    return min(starts, default=None)


def _runs_across(kinds: Array, first_dated: int | None, row: int, columns: Array) -> bool:
    """Whether a row of years is the heading, given where a column of years begins."""
    if first_dated is None:
        return True
    if row == first_dated:
        return not _is_headed(kinds, row, columns)
    return bool(row < first_dated and kinds[first_dated, 0] != _DATE)


def _row_of_years(top: Array, kinds: Array) -> tuple[int, Array] | None:
    """The heading row with most years that have figures below, and those years' columns."""
    best: tuple[int, Array] | None = None
    for row in range(len(top) - 1):
        below = kinds[row + 1 :]
        below = below[(below >= _NUMBER).any(axis=1)]
        figures = (below == _TEXT).sum(axis=0) <= (below >= _NUMBER).sum(axis=0)
        headings = np.flatnonzero(figures & np.isin(kinds[row], (_TEXT, _DATE)))
        columns = np.array([at for at in headings if split_year(top[row, at])])
        if (kinds[row] == _NUMBER).sum() > max(1, len(columns)):
            break
        if len(columns) > (len(best[1]) if best else 1):
            best = row, columns
    return best


def _is_headed(kinds: Array, row: int, columns: Array) -> bool:
    """Whether these cells have headings of their own above them, and so are figures."""
    return bool((kinds[:row, columns] == _TEXT).all(axis=1).any())


def _first_row_of_figures(kinds: Array) -> int:
    """For a table in which no years were recognised: the first figure below the fullest row of text."""
    header = int(np.argmax((kinds == _TEXT).sum(axis=1) * ~(kinds == _NUMBER).any(axis=1)))
    return header + 1 + int(np.argmax(np.append((kinds[header + 1 :] >= _NUMBER).any(axis=1), True)))


def _row_of_names(top: Array, kinds: Array, start: int) -> int:
    """Of the rows above the figures, the one that best names them, rather than giving units or a title. -1 if none."""
    used = (kinds[start:] > _EMPTY).any(axis=0)

    def merit(row: int) -> tuple[bool, int, int, int]:
        cells = set(top[row, used]) - {""}
        roles = sum(any(map(role.within, cells)) for role in (words.YEAR, words.POPULATION, words.PLACE))
        return 2 * np.count_nonzero(kinds[row, used]) > used.sum(), roles, len(cells), row

    rows = [row for row in range(start) if kinds[row, 1:].any()]
    full = max((np.count_nonzero(kinds[row, used]) for row in rows), default=0)
    return max((row for row in rows if np.count_nonzero(kinds[row, used]) >= 0.7 * full), key=merit, default=-1)


def _names_down(top: Array, kinds: Array, header: int, start: int) -> list[str]:
    """Names from the row `header`, helped by its neighbours where it leaves columns of figures blank or alike."""
    if header < 0:
        return [""] * top.shape[1]
    figures = np.flatnonzero((kinds[start:] == _NUMBER).any(axis=0))
    rows = [header]
    for row in [*range(header + 1, start), *range(header - 1, max(header - 4, -1), -1)]:
        names = [name for name in _joined(top, rows, figures, header)[figures] if name]
        more = [name for name in _joined(top, sorted([*rows, row]), figures, header)[figures] if name]
        if kinds[row].any() and len(set(more)) > len(set(names)):
            rows = sorted([*rows, row])
    return _with_side_names(top, kinds, _joined(top, rows, figures, header), header, start)


def _names_across(top: Array, kinds: Array, header: int, years: Array) -> tuple[int, list[str]]:
    """The first row of the body, and names from the row of years with the headings above and below it."""
    over_figures = kinds[:, years[0] :]
    start = header + 1
    while start < len(top) and (over_figures[start] == _TEXT).any() and not (over_figures[start] >= _NUMBER).any():
        start += 1
    first = header
    while first > max(header - 3, 0) and kinds[first - 1, 1:].any():
        first -= 1
    # A year in another row is a title's, and would hide the column's own.
    top = top.copy()
    for row in {*range(first, start)} - {header}:
        top[row] = [" " if split_year(cell) or len(cell) > 80 else cell for cell in top[row]]
    names = _joined(top, range(first, start), np.arange(years[0], top.shape[1]), header)
    return start, _with_side_names(top, kinds, names, header, start)


def _joined(top: Array, rows: Sequence[int], columns: Array, header: int) -> Array:
    """Each of `columns` named by its cells in `rows`. A merged cell's text is in its first column only."""
    names, above = top[header].copy(), [""] * len(rows)
    for column in columns:
        cells = list(top[list(rows), column])
        own = next((level for level, cell in enumerate(cells) if cell), None)
        if own is not None:
            above = above[:own] + cells[own:]
            names[column] = LEVELS.join(filter(str.strip, above))
    return names


def _with_side_names(top: Array, kinds: Array, names: Array, header: int, start: int) -> list[str]:
    """A column of labels may have its name on any row of a tall heading."""
    near = [row for row in (*range(header + 1, start), header - 1) if row >= 0 and kinds[row, 1:].any()]
    return [name or next(filter(None, top[near, column]), "").strip() for column, name in enumerate(names)]


def _refuse_overflow(body: pd.DataFrame, names: list[str], table: str) -> None:
    """Figures to the right of every heading mean that a separator inside a cell has shifted the row."""
    named = max((column + 1 for column, name in enumerate(names) if name), default=len(names))
    if 1 < named < len(names):
        beyond = body.iloc[:, named:]
        beyond = beyond[beyond.notna().any(axis=1) & body[named - 1].notna()]
        if len(shifted := beyond.index[has_figures(beyond)]):
            message = tr(
                "Row {row} of {table} has more cells than there are headings; put quotes around any cell "
                "that holds the separator, or give the last column a heading."
            )
            raise InputError(message.format(row=shifted[0], table=table))


def _columns(body: pd.DataFrame, names: list[str], table: str) -> dict[str, Any]:
    columns: list[tuple[str, Any]] = []
    seen: dict[str, pd.Series] = {}
    for name, (place, cells) in zip(names, body.items(), strict=False):
        if name in seen and (words.population_names([name]) or split_year(name)):
            if as_labels(cells.values).equals(as_labels(seen[name].values)) or not has_figures(cells.to_frame()).any():
                continue
            message = tr("{table} has two columns headed {name}, with different figures; rename or delete one.")
            raise InputError(message.format(table=table, name=name))
        if name or cells.notna().any():
            seen[name] = cells
            columns += _unpacked(name or f"field_{place + 1}", cells)
    unique = distinct_names([name for name, _ in columns], most_bytes=1000)
    return {name: values for name, (_, values) in zip(unique, columns, strict=True)}


def _unpacked(name: str, cells: pd.Series) -> list[tuple[str, Any]]:
    """Several fields in one column, headed as in "unit,sex,geo\\time", where the part after "\\" runs across."""
    names = name.partition("\\")[0].split(",")
    if len(names) > 1 and " " not in name and not is_number_typed(cells):
        rows = [text.split(",") if text else [""] * len(names) for text in as_array(cells)]
        if all(len(row) == len(names) for row in rows):
            return [(own, as_labels(objects([row[place] for row in rows]))) for place, own in enumerate(names)]
    return [(name, cells.values)]
