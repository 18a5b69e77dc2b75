"""A table as it was laid out, and the same with a year on every row, in which regions and groups are sorted out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.labels import from_spreadsheet_text, label
from ..tables.names import find_field, match_name
from ..tables.numbers import is_missing_mark, looks_like_number
from ..tables.table import Array, Table, objects
from ..text import tr

# Fields of our own, which together tell the rows apart. No file has such headings.
KEYS = REGION, YEAR, SEX, AGE = "<region>", "<year>", "<sex>", "<age>"
PERIOD = "time_of_year"
SECTION = "section"
MOST_VALUES = 100_000_000


@dataclass(frozen=True)
class RawTable:
    """Columns are numbers or `as_labels`, and the index holds the numbers by which the user knows the rows."""

    name: str
    frame: pd.DataFrame
    titles: Sequence[str] = ()
    separator: str = ""
    decimal: str = ""
    header_row: int = 0

    @staticmethod
    def of(table: Table) -> "RawTable":
        columns = {name: _column(values) for name, values in table.columns.items()}
        return RawTable(table.name, pd.DataFrame(columns, index=pd.RangeIndex(1, len(table) + 1)))

    def as_table(self) -> Table:
        return Table({name: as_array(column) for name, column in self.frame.items()}, name=self.name)


@dataclass(frozen=True)
class LongTable:
    """`frame` is as a source's, with the field YEAR. `measures` are the fields of figures; the rest are labels."""

    source: RawTable
    frame: pd.DataFrame
    measures: list[str]
    renamed: dict[str, str] = field(default_factory=dict)  # a source's field: the one here that took it in
    _counts: dict[frozenset[str], int] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def years(self) -> Array:
        return self.values(YEAR)

    @property
    def fields(self) -> list[str]:
        return [name for name in self.frame.columns.tolist() if name != YEAR]

    @property
    def labels(self) -> list[str]:
        measures = set(self.measures)
        return [name for name in self.fields if name not in measures]

    @property
    def keys(self) -> list[str]:
        return [name for name in KEYS if name in self.frame]

    def find(self, wanted: str) -> str:
        fields = [name for name in self.fields if name not in KEYS]
        source = None if match_name(wanted, fields) else match_name(wanted, self.renamed)
        return find_field(self.renamed[source] if source else wanted, fields, self.name)

    def values(self, name: str) -> Array:
        return as_array(self.frame[name])

    def labelled(self, name: str) -> pd.Categorical:
        values = self.frame[name].array
        return values if isinstance(values, pd.Categorical) else as_labels(values.to_numpy())

    def categories(self, name: str) -> list[str]:
        return list(self.labelled(name).categories.tolist())

    def codes(self, name: str) -> Array:
        """Each row's place among the `categories`, or -1 if it is blank."""
        return self.years if name == YEAR else np.asarray(self.labelled(name).codes)

    def is_blank(self, *names: str) -> Array:
        """The rows that have nothing in any of these fields."""
        return np.asarray(np.all([self.codes(name) < 0 for name in names], axis=0))

    def has(self, name: str, categories: Iterable[str]) -> Array:
        return np.asarray(self.labelled(name).isin(list(categories)))

    def group_ids(self, *names: str) -> Array:
        """A number for each combination of these fields' values, rising with them."""
        ids = np.zeros(len(self), np.int64)
        for codes in map(self.codes, names if len(self) else ()):
            ids *= int(codes.max()) - int(codes.min()) + 1
            ids += codes
            ids -= int(codes.min())
        return ids

    def count(self, *names: str) -> int:
        """Of the combinations of these fields' values. A blank is a value too."""
        if (key := frozenset(names)) not in self._counts:
            ids = self.group_ids(*names)
            is_dense = ids.max(initial=0) < 4 * len(ids)  # counting is then several times quicker than hashing
            self._counts[key] = int(np.count_nonzero(np.bincount(ids))) if is_dense else len(pd.unique(ids))
        return self._counts[key]

    def where(self, chosen: Array) -> "LongTable":
        """The rows of a mask, or at these places."""
        if chosen.dtype == bool and chosen.all():
            return self
        frame = self.frame.iloc[chosen]
        return replace(self, frame=frame).having(
            {name: _without_unused(frame[name].array) for name in self.labels if not is_number_typed(frame[name])}
        )

    def having(self, columns: Mapping[str, Any], without: Iterable[str] = ()) -> "LongTable":
        dropped, frame = set(without), self.frame.copy(deep=False)
        for name, values in columns.items():
            frame[name] = values
        frame = frame.drop(columns=list(dropped)) if dropped else frame
        return replace(self, frame=frame, measures=[name for name in self.measures if name not in dropped])

    def measuring(self, measures: Iterable[str]) -> "LongTable":
        table = replace(self, measures=list(dict.fromkeys(measures)))
        numbers = [name for name in table.labels if is_number_typed(self.frame[name])]
        return table.having({name: self.labelled(name) for name in numbers})

    def melt(self, measures: Sequence[str], labels: Mapping[str, Sequence[str | None]]) -> "LongTable":
        """These measures end to end as `population`. Each of the new `labels` has a value for each measure."""
        check_size(self.name, len(self) * len(measures) * (len(self.labels) + 2))
        columns = {name: as_labels(objects(texts)).repeat(len(self)) for name, texts in labels.items()}
        columns["population"] = end_to_end([self.frame[name] for name in measures])
        frame = self.frame.drop(columns=self.measures).iloc[np.tile(np.arange(len(self)), len(measures))]
        return LongTable(self.source, frame, ["population"]).having(columns)


def as_labels(values: Any) -> pd.Categorical:
    """Text without surrounding spaces, in sorted categories. A blank is missing."""
    is_coded = isinstance(values, pd.Categorical)
    codes, distinct = (values.codes, values.categories) if is_coded else pd.factorize(values)
    texts = [value.strip() if type(value) is str else label(value) or "" for value in np.asarray(distinct).tolist()]
    texts = [from_spreadsheet_text(text) if text[:1] == "'" else text for text in texts]
    categories = pd.Index(sorted(filter(None, dict.fromkeys(texts))), dtype=object)
    if categories.tolist() != texts:
        codes = np.append(categories.get_indexer(pd.Index(texts, dtype=object)), -1)[codes]
    return pd.Categorical.from_codes(codes, categories)


def is_number_typed(column: pd.Series) -> bool:
    return bool(column.dtype.kind in "fiu")


def as_array(column: pd.Series) -> Array:
    """As a `Table` holds it: numbers, or text with None for missing."""
    if is_number_typed(column):
        return np.asarray(column.to_numpy())
    return np.asarray(objects([*column.array.categories.tolist(), None])[column.array.codes])


def end_to_end(columns: Sequence[pd.Series]) -> Any:
    """Numbers if all are numbers, else labels."""
    values = np.concatenate(list(map(as_array, columns)))
    return as_labels(values) if values.dtype == object else values


def sample(column: pd.Series) -> list[str]:
    """Some of a column's values, from top to bottom, without the missing ones."""
    for step in (len(column) // 100 + 1, 1):
        texts = map(label, dict.fromkeys(np.asarray(column.values[::step]).tolist()))
        if found := [text for text in texts if text and (text.isdigit() or not is_missing_mark(text))][:200]:
            break
    return found


def holds_figures(column: pd.Series) -> bool:
    """Mostly numbers, so that a slip among them is refused later rather than making them labels."""
    texts = [] if is_number_typed(column) else sample(column)
    return 2 * sum(map(looks_like_number, texts)) >= len(texts)


def has_figures(frame: pd.DataFrame) -> Array:
    """Which rows have a number in any column."""
    found = np.zeros(len(frame), bool)
    for _, column in frame.items():
        if found.all():
            break
        found[~found] = [looks_like_number(str(cell)) for cell in np.asarray(column.array[~found]).tolist()]
    return found


def check_size(table: str, values: float) -> None:
    if values > MOST_VALUES:
        message = tr(
            "{table} would make more than {most:,} values; split it, or delete the fields that you do not need."
        )
        raise InputError(message.format(table=table, most=MOST_VALUES))


def _column(values: Array) -> Any:
    if values.dtype.kind in "fiu":
        return np.ma.filled(values.astype(float), np.nan) if np.ma.is_masked(values) else np.asarray(values)
    values = values.astype("datetime64[D]") if values.dtype.kind == "M" else values
    return as_labels(values if values.dtype == object else objects(values.tolist()))


def _without_unused(labels: pd.Categorical) -> pd.Categorical:
    used = np.bincount(labels.codes.astype(int) + 1, minlength=len(labels.categories) + 1)[1:] > 0
    return labels if used.all() else labels.set_categories(labels.categories[used])
