"""A result's table in memory, indexed so that showing one region takes no longer when there are thousands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....core.forecasting.fields import OPTIONAL
from ....core.mapping.fields import RANKING_TEXTS
from ....core.tables.labels import label_codes, read_labels
from ....core.tables.numbers import parse_numbers
from ....core.tables.table import Array, Table
from ....core.text import tr
from ...runs.results import KINDS

_TYPES = {name: kind for types in (*KINDS.values(), OPTIONAL, RANKING_TEXTS) for name, kind in types.items()}


@dataclass(frozen=True)
class Rows:
    """Text columns hold None where missing, and numbers NaN. `regions` has each region's rows, in the table's order."""

    table: Table
    regions: dict[str, Array] = field(default_factory=dict)

    @staticmethod
    def of(table: Table) -> "Rows":
        """From any format: a CSV's numbers and flags arrive as text."""
        columns = {name: _typed(name, values, table.name) for name, values in table.columns.items()}
        regions = {}
        if "region" in columns:
            codes, names = label_codes(columns["region"])
            groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
            regions = {name: rows for name, rows in zip(names, groups, strict=False) if name is not None}
            regions = dict(sorted(regions.items(), key=lambda item: item[1][0]))
        return Rows(replace(table, columns=columns), regions)

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, name: str) -> Array:
        return self.columns[name]

    @property
    def columns(self) -> Mapping[str, Array]:
        return self.table.columns

    def take(self, chosen: Array | slice) -> "Rows":
        return Rows(self.table.rows(chosen))

    def of_region(self, region: str) -> "Rows":
        return self.take(self.regions.get(region, slice(0)))

    def where(self, **equal: Any) -> "Rows":
        return self.take(np.logical_and.reduce([self[name] == value for name, value in equal.items()]))

    def largest_first(self, sizes: Array, most: int | None = None) -> "Rows":
        """Without the rows whose size is NaN."""
        return self.take(np.argsort(-sizes, kind="stable")[: np.isfinite(sizes).sum()][:most])

    def distinct(self, name: str) -> list[str]:
        return [value for value in dict.fromkeys(self[name].tolist()) if value is not None]


def _typed(name: str, values: Array, layer: str) -> Array:
    if _TYPES.get(name) is str:
        return read_labels(values)
    if _TYPES.get(name) is bool:
        return np.array([str(value).lower() in ("true", "t", "1") for value in read_labels(values)], bool)
    place = tr("field {field} of layer {layer}").format(field=name, layer=layer)
    return parse_numbers(values, lambda _: place, decimal=".")[0]
