"""Rows that head the rows below them: a section's name, a step of an outline, or the years of a further block."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.labels import label
from ..tables.table import Array, objects, only_where
from ..text import tr
from . import words
from .ages import age_band, is_age_label, is_statistic
from .long_table import SECTION, RawTable, as_array, as_labels, is_number_typed
from .years import are_in_steps, split_year


def with_sections(frame: pd.DataFrame, bare: Array) -> pd.DataFrame:
    """With labels made of those `bare` rows that have one cell, if they head several sections."""
    if SECTION in frame or not bare.any():
        return frame
    is_heading = bare.copy()
    is_heading[bare] = frame[bare].notna().to_numpy().sum(axis=1) == 1
    used = frame.columns[frame[is_heading].notna().to_numpy().any(axis=0)]
    steps = [name for name in used if frame[name][~bare].isna().all()]
    if len(steps) > 1:  # each level of the headings has a column of its own
        return frame.assign(**{name: frame[name].ffill().array for name in steps})
    headings = np.full(len(frame), None)
    headings[is_heading] = [next(filter(None, map(label, row))) for row in frame[is_heading].to_numpy(object).tolist()]
    sections = _filled_down(headings)
    return frame.assign(**{SECTION: sections}) if len(pd.unique(sections.codes[~bare])) > 1 else frame


def with_age_sections(frame: pd.DataFrame) -> pd.DataFrame:
    """Where a region or a sex stands among the ages, with its total, above the ages that belong to it."""
    for name in frame.columns[:3]:
        texts = [] if is_number_typed(frame[name]) or SECTION in frame else frame[name].array.categories[:2000].tolist()
        young = [text for text in texts if text[:1] in "0<.-uU"]
        if not any(map(is_age_label, young)):  # quick for codes such as 01001
            continue
        from_birth = [text for text in young if (age_band(text) or [1])[0] == 0]
        if not any(map(is_age_label, from_birth)):
            continue
        heads = [text for text in texts if not (age_band(text) or is_statistic(text) or words.UNKNOWN.within(text))]
        heads = [text for text in heads if any(map(str.isalpha, text))]  # 0.0 among figures is no age
        is_head = (frame[name].isin(heads) & frame[name].shift(-1).isin(from_birth)).to_numpy()
        cells = as_array(frame[name])
        if len(set(cells[is_head])) > 1 and (frame[is_head].notna().sum(axis=1) > 1).all():
            ages = as_labels(np.where(is_head, "Total", cells))
            return frame.assign(**{name: ages, SECTION: _filled_down(only_where(is_head, cells))})
    return frame


def later_blocks(source: RawTable, years: Mapping[str, int]) -> dict[int, dict[str, int]]:
    """By their places, the rows that head the columns anew, with the year that each gives each field; 0 for none.

    They repeat the `years`, as at the top of each printed page, or go on to others for the same rows.
    """
    frame, first = source.frame, next(iter(years))
    labels = frame.columns[: frame.columns.get_loc(first)]
    cells = np.asarray(frame[first].array)
    dated = pd.Series(cells).isin([cell for cell in pd.unique(cells).tolist() if split_year(label(cell) or "")])
    blocks: dict[int, dict[str, int]] = {}
    for row in np.flatnonzero(dated).tolist():
        texts = {name: label(cell) for name, cell in zip(frame, frame.iloc[row].tolist(), strict=True)}
        if (own := _years_of_row(texts, years)) is None:
            continue
        # A village's populations can look like years, so the row's labels must be headings too, or all its years match.
        is_titled = len(labels) > 0 and all(texts[name] in (None, name) for name in labels)
        if own == years and (is_titled or len(years) > 2):
            blocks[row] = own
        elif is_titled and are_in_steps(filter(None, own.values())):
            following = frame[labels].iloc[row + 1 : row + 6].dropna(how="all")[:1].to_numpy(object).astype(str)
            opening = frame[labels].dropna(how="all")[:1].to_numpy(object).astype(str)
            if not np.array_equal(following, opening) or set(own.values()) & set(years.values()):
                message = tr(
                    "Row {row} of {table} starts a second table, with other years; give each table a file of its own."
                )
                raise InputError(message.format(row=frame.index[row], table=source.name))
            blocks[row] = own
    return blocks


def _years_of_row(texts: Mapping[str, str | None], years: Mapping[str, int]) -> dict[str, int] | None:
    """None unless the row has nothing but years. As in the headings, one may stand for several columns."""
    instead: dict[int, int] = {}
    for name, year in years.items():
        if text := texts[name]:
            date = split_year(text)
            if date is None or instead.setdefault(year, date[0]) != date[0]:
                return None
    return {name: instead.get(year, 0) for name, year in years.items()}


def _filled_down(texts: Array) -> pd.Categorical:
    return pd.Series(as_labels(objects(texts.tolist()))).ffill().array
