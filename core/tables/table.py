"""A layer or an attribute table as arrays."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .covariates import RESULT, Covariate, as_comment
from .names import distinct_names

Array = NDArray[Any]


@dataclass(frozen=True)
class Table:
    """Columns of equal length, with or without geometry.

    Missing is NaN in floats, NaT in dates, None in text (object arrays), and masked in integers and booleans.
    `wkb` is an object array of bytes, with None where a feature has no geometry; `crs` is WKT.
    `record` is that of a map on its way to an output: see `counting.seals`.
    """

    columns: Mapping[str, Array]
    wkb: Array | None = None
    crs: str = ""
    name: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)
    comments: Mapping[str, str] = field(default_factory=dict)
    record: bytes | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.wkb) if self.wkb is not None else len(next(iter(self.columns.values()), ()))

    @staticmethod
    def of_frame(frame: Any, wkb: Array | None = None, crs: str = "") -> "Table":
        """From a pandas data frame. Use its nullable `Int64` and `boolean` for such columns with gaps."""
        return Table({str(name): _plain(column) for name, column in frame.items()}, wkb, crs)

    def rows(self, chosen: Array | slice) -> "Table":
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return replace(self, columns=columns, wkb=None if self.wkb is None else self.wkb[chosen])

    def without(self, names: Collection[str]) -> "Table":
        columns = {name: values for name, values in self.columns.items() if name not in names}
        return replace(self, columns=columns).renamed({name: name for name in columns})

    def renamed(self, names: Mapping[str, str]) -> "Table":
        """`names` has the new name of every column."""
        return replace(
            self,
            columns={names[name]: values for name, values in self.columns.items()},
            aliases={names[name]: alias for name, alias in self.aliases.items() if name in names},
            comments={names[name]: comment for name, comment in self.comments.items() if name in names},
        )

    def with_columns(self, ours: Mapping[str, Array], aliases: Mapping[str, str] | None = None) -> "Table":
        """Add columns. One already here whose name clashes, in any letter case, gets a suffix."""
        names = dict(zip(self.columns, distinct_names(list(self.columns), ours, most_bytes=255), strict=True))
        carried = self.renamed(names)
        return replace(carried, columns={**carried.columns, **ours}, aliases={**carried.aliases, **(aliases or {})})

    def with_results(self, ours: Mapping[str, Array]) -> "Table":
        """Add columns of a map, marked so that no later run takes them for factors."""
        table = self.with_columns(ours)
        return replace(table, comments={**table.comments, **dict.fromkeys(ours, RESULT)})

    def with_covariates(self, covariates: Sequence[Covariate], values: Iterable[Array]) -> "Table":
        """Add factors, each with a record of what it means."""
        columns = {each.field: column for each, column in zip(covariates, values, strict=True)}
        table = self.with_columns(columns, {each.field: each.alias for each in covariates if each.alias})
        return replace(table, comments={**table.comments, **{each.field: as_comment(each) for each in covariates}})


def stack(tables: Sequence[Table]) -> Table:
    """The rows of tables that have the same columns."""
    first = tables[0]
    if len(tables) == 1:
        return first
    columns = {name: _joined([table.columns[name] for table in tables]) for name in first.columns}
    wkb = [table.wkb for table in tables if table.wkb is not None]
    return replace(first, columns=columns, wkb=np.concatenate(wkb) if wkb else None)


def objects(values: Sequence[Any]) -> Array:
    """An object array, which `np.array` would not make of strings or bytes."""
    return np.fromiter(values, object, len(values))


def only_where(kept: Array, values: Array) -> Array:
    """An object array with None where `kept` is false."""
    return np.where(kept, values, np.array(None))


def _joined(parts: Sequence[Array]) -> Array:
    # np.concatenate drops masks, which would turn NULL into 0.
    return np.ma.concatenate(parts) if any(np.ma.isMaskedArray(part) for part in parts) else np.concatenate(parts)


def _plain(column: Any) -> Array:
    kind, missing = column.dtype.kind, column.isna().to_numpy()
    if kind == "f":
        return np.asarray(column.to_numpy(float, na_value=np.nan))
    if kind in "iub":
        values = column.to_numpy(bool if kind == "b" else np.int64, na_value=0)
        return np.ma.array(values, mask=missing) if missing.any() else np.asarray(values)
    return np.asarray(column.to_numpy() if kind == "M" else np.where(missing, None, column.to_numpy(object)))
