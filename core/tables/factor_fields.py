"""Which fields are factors when the user names none, and a field as a factor's numbers."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from ..text import tr
from .numbers import is_numeric, read_numbers
from .table import Array, Table

# What our algorithms write as results, with the suffix that a clash of names adds or a Shapefile's cut leaves.
_NOT_A_FACTOR = re.compile(
    r"(fid|cell_id|row|col|population|populati|density|(lower|upper)_(80|95)|estimate|error|rel_error|(sum|merged)(_err|_re)?|by_area)(_\d+)?"
    r"|(pop|est)_.+",
    re.IGNORECASE,
)


def default_factors(table: Table, exclude: Iterable[str] = ()) -> list[str]:
    """Every numeric field but `fid`, the grid's own, those in `exclude` and our earlier results.

    `decompose` writes its groups' fields, whose names are the user's, after `population` and `density` and before
    the bounds, so that whole run of fields is left out.
    """
    names, skipped = list(table.columns), {name.casefold() for name in exclude}
    bare = [re.sub(r"(?<=[a-z])_\d$|(?<=_80)_\d+$", "", name.casefold()) for name in names]
    for start in (place for place, name in enumerate(bare) if name == "density"):
        if "lower_80" in bare[start:]:
            skipped.update(name.casefold() for name in names[start : bare.index("lower_80", start)])
    return [
        name
        for name in names
        if name.casefold() not in skipped and not _NOT_A_FACTOR.fullmatch(name) and is_numeric(table.columns[name])
    ]


def feature_namer(field: str, layer: str) -> Callable[[int], str]:
    """How a refusal names the field of a row."""
    return lambda row: tr("field {field} of feature {row} in {layer}").format(field=field, row=row + 1, layer=layer)


def numbers_in(table: Table, field: str) -> Array:
    """A field as floats, with NaN for missing or infinite."""
    numbers = read_numbers(table.columns[field], feature_namer(field, table.name))
    return np.where(np.abs(numbers) < 1e38, numbers, np.nan)
