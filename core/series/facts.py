"""A table with a year on every row: the form in which regions and groups are sorted out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from ..errors import InputError
from ..tables.labels import label, label_codes, read_labels
from ..tables.names import find_field, match_name
from ..tables.numbers import is_missing_mark, looks_like_number
from ..tables.table import Array, Table, objects
from ..text import tr

PERIOD = "time_of_year"
SECTION = "section"
MOST_VALUES = 100_000_000


@dataclass(frozen=True)
class Facts:
    """`measures` are the fields of figures; the rest are labels. `rows` are the source's row numbers, for messages."""

    table: Table
    years: Array
    rows: Array
    measures: list[str]
    renamed: dict[str, str] = field(default_factory=dict)  # a source's field: the one here that took it in
    _coded: dict[str, tuple[Array, list[str | None]]] = field(default_factory=dict)

    @property
    def labels(self) -> list[str]:
        measures = set(self.measures)
        return [name for name in self.table.columns if name not in measures]

    def find(self, wanted: str) -> str:
        source = None if match_name(wanted, self.table.columns) else match_name(wanted, self.renamed)
        return find_field(self.renamed[source] if source else wanted, self.table.columns, self.table.name)

    def coded(self, name: str) -> tuple[Array, list[str | None]]:
        """`label_codes` of a field."""
        if name not in self._coded:
            self._coded[name] = label_codes(self.table.columns[name])
        return self._coded[name]

    def codes(self, name: str) -> Array:
        return self.coded(name)[0]

    def categories(self, name: str) -> list[str]:
        return [text for text in self.coded(name)[1] if text is not None]

    def is_blank(self, *names: str) -> Array:
        """The rows that have nothing in any of these fields."""
        return np.asarray(np.all([self.codes(name) == len(self.categories(name)) for name in names], axis=0))

    def where(self, chosen: Array) -> "Facts":
        if chosen.dtype == bool and chosen.all():
            return self
        coded = {}
        for name, (codes, texts) in self._coded.items():
            used = np.bincount(codes[chosen], minlength=len(texts)) > 0
            coded[name] = (np.cumsum(used) - 1)[codes[chosen]], list(compress(texts, used))
        return replace(
            self, table=self.table.rows(chosen), years=self.years[chosen], rows=self.rows[chosen], _coded=coded
        )

    def having(self, columns: dict[str, Array], without: Iterable[str] = ()) -> "Facts":
        dropped = set(without)
        kept = {name: values for name, values in {**self.table.columns, **columns}.items() if name not in dropped}
        coded = {name: codes for name, codes in self._coded.items() if name in kept and name not in columns}
        measures = [name for name in self.measures if name not in dropped]
        return replace(self, table=replace(self.table, columns=kept), measures=measures, _coded=coded)

    def measuring(self, measures: Iterable[str]) -> "Facts":
        return replace(self, measures=list(dict.fromkeys(measures)))


def group_ids(*keys: Array) -> Array:
    """Numbers from 0 for the distinct combinations of integer keys, in their sorted order."""
    ids = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        lowest = key.min(initial=key.max(initial=0))
        ids = ids * (key.max(initial=0) - lowest + 1) + key - lowest
        if ids.max(initial=0) < 4 * len(ids):  # counting is quicker than sorting
            ids = (np.cumsum(np.bincount(ids) > 0) - 1)[ids]
        else:
            ids = np.unique(ids, return_inverse=True)[1]
    return ids


def group_count(*keys: Array) -> int:
    return int(group_ids(*keys).max(initial=-1)) + 1


def fill_down(values: Array, given: Array) -> Array:
    """Each row takes the value of the last row at which it was `given`."""
    return values[np.maximum.accumulate(np.where(given, np.arange(len(values)), 0))]


def stack_columns(parts: list[Array]) -> Array:
    """Columns of figures end to end: floats if all are numbers, else text."""
    if all(part.dtype.kind in "fiu" for part in parts):
        return np.concatenate([np.ma.filled(part.astype(float), np.nan) for part in parts])
    return np.concatenate([part if part.dtype.kind == "O" else read_labels(part) for part in parts])


def period_label(periods: list[str], codes: Array) -> dict[str, Array]:
    """A field for the time within the year, if that varies."""
    return {PERIOD: objects(periods)[codes]} if len(set(periods)) > 1 else {}


def check_size(table: str, values: float) -> None:
    if values > MOST_VALUES:
        message = tr(
            "{table} would make more than {most:,} values; split it, or delete the fields that you do not need."
        )
        raise InputError(message.format(table=table, most=MOST_VALUES))


def sample(values: Array) -> list[str]:
    """Some of a column's values, from top to bottom, without the missing ones."""
    for step in (len(values) // 100 + 1, 1):
        texts = dict.fromkeys(map(label, dict.fromkeys(values[::step].tolist())))
        if found := [text for text in texts if text and not is_missing_mark(text)][:200]:
            break
    return found


def holds_figures(values: Array) -> bool:
    """Mostly numbers, so that a slip among them is refused later rather than making them labels."""
    texts = sample(values)
    return 2 * sum(map(looks_like_number, texts)) >= len(texts)
