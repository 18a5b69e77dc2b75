"""A table with a year on every row: the form in which regions and groups are sorted out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ..tables.labels import label, label_codes
from ..tables.numbers import is_missing_mark, looks_like_number
from ..tables.table import Array, Table
from .choices import find_field, match_name

PERIOD = "time_of_year"
SECTION = "section"


@dataclass(frozen=True)
class Facts:
    """`measures` are the fields of figures; the rest are labels. `rows` are the source's row numbers, for messages."""

    table: Table
    years: Array
    rows: Array
    measures: list[str]
    renamed: dict[str, str] = field(default_factory=dict)  # a source's field: the one here that took it in
    _coded: dict[str, tuple[Array, list[str | None]]] = field(default_factory=dict, init=False)

    @property
    def labels(self) -> list[str]:
        return [name for name in self.table.columns if name not in self.measures]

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

    def is_blank(self, name: str) -> Array:
        return np.asarray(self.codes(name) == len(self.categories(name)))

    def where(self, chosen: Array) -> "Facts":
        if chosen.dtype == bool and chosen.all():
            return self
        return replace(self, table=self.table.rows(chosen), years=self.years[chosen], rows=self.rows[chosen])

    def having(self, columns: dict[str, Array], without: Iterable[str] = ()) -> "Facts":
        dropped = set(without)
        kept = {name: values for name, values in {**self.table.columns, **columns}.items() if name not in dropped}
        measures = [name for name in self.measures if name not in dropped]
        return replace(self, table=replace(self.table, columns=kept), measures=measures)


def group_ids(*keys: Array) -> Array:
    """Numbers from 0 for the distinct combinations of integer keys, in their sorted order."""
    ids = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        ids = np.unique(ids * (key.max(initial=0) + 1) + key, return_inverse=True)[1]
    return ids


def group_count(*keys: Array) -> int:
    return int(group_ids(*keys).max(initial=-1)) + 1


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
