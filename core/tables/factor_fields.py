"""Which fields are factors when the user names none, and a field as a factor's numbers."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..text import tr
from .covariates import Covariate, from_prefix
from .labels import label_codes
from .numbers import is_numeric, read_numbers
from .table import Array, Table

# What our algorithms write as results, with the suffix that a clash of names adds or a Shapefile's cut leaves.
_NOT_A_FACTOR = re.compile(
    r"(fid|cell_id|row|col|population|populati|density|(lower|upper)_(80|95)|estimate|error|rel_error|(sum|merged)(_err|_re)?|by_area)(_\d+)?"
    r"|(pop|est)_.+",
    re.IGNORECASE,
)
# Text with no more values than this is taken for classes, even if most of them are numbers.
_FEW_CLASSES = 12


def default_factors(table: Table, exclude: Iterable[str] = (), monitor: Monitor = SILENT) -> list[str]:
    """Every numeric field but `fid`, the grid's own, those in `exclude` and our earlier results."""
    skipped = {name.casefold() for name in (*exclude, *earlier_map_fields(table))}
    names = [name for name in table.columns if name.casefold() not in skipped and not _NOT_A_FACTOR.fullmatch(name)]
    numeric = [name for name in names if is_numeric(table.columns[name])]
    for name in (name for name in names if name not in numeric and is_mistyped(table.columns[name])):
        try:
            numbers_in(table, name)
        except InputError as error:  # it may as well be a field of codes, so the run goes on
            monitor.warn(tr("Field {field} is not used: {error}").format(field=name, error=error))
    return numeric


def covariates_of(table: Table, fields: Iterable[str]) -> tuple[Covariate, ...]:
    """What these fields of a grid mean."""
    return tuple(from_prefix(field, table.aliases.get(field, "")) for field in fields)


def is_mistyped(values: Array) -> bool:
    """Whether a field is numbers but for a stray word."""
    if values.dtype.kind != "O" or is_numeric(values):
        return False
    labels = np.array(label_codes(values)[1], object)
    if len(labels) <= _FEW_CLASSES:
        return False
    places = np.unique(np.linspace(0, len(labels) - 1, 100).astype(int))
    return bool(np.mean([is_numeric(labels[place : place + 1]) for place in places]) > 0.8)


def earlier_map_fields(table: Table) -> list[str]:
    """What `decompose` wrote. Its groups' fields have the user's names, and stand between `density` and the bounds."""
    names, fields = list(table.columns), []
    bare = [re.sub(r"(?<=[a-z])_\d$|(?<=_80)_\d+$", "", name.casefold()) for name in names]
    for start in (place for place, name in enumerate(bare) if name == "density"):
        if "lower_80" in bare[start:]:
            end = bare.index("lower_80", start) + 1
            before, after = bare[:start][-1:] == ["population"], bare[end:][:1] == ["upper_80"]
            fields += names[start - before : end + after]
    return fields


def feature_namer(field: str, layer: str) -> Callable[[int], str]:
    """How a refusal names the field of a row."""
    return lambda row: tr("field {field} of feature {row} in {layer}").format(field=field, row=row + 1, layer=layer)


def numbers_in(table: Table, field: str) -> Array:
    """A field as floats, with NaN for missing or infinite."""
    numbers = read_numbers(table.columns[field], feature_namer(field, table.name))
    return np.where(np.abs(numbers) < 1e38, numbers, np.nan)
