"""Which fields are factors when the user names none, and a field as a factor's numbers."""

import re
from collections.abc import Callable, Collection, Iterable

import numpy as np
import shapely

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..text import tr
from .covariates import RESULT, from_comment, from_prefix
from .labels import label_codes
from .numbers import is_numeric, read_numbers
from .table import Array, Table

# What our algorithms write as results, with the suffix that a clash of names adds or a Shapefile's cut leaves.
_RESULTS = re.compile(
    r"(population|populati|density|(lower|upper)_(80|95)|estimate|error|rel_error|(sum|merged)(_err|_re)?|by_area)(_\d+)?"
    r"|(pop|est)_.+",
    re.IGNORECASE,
)
# Keys, and the places that we and QGIS's Create Grid give a cell.
_IDS_AND_COORDINATES = re.compile(
    r"(.*_)?(id|fid|gid|uid|pk|pkuid|objectid)(_\d+)?|(row|col)(_index|_\d+)?|left|top|right|bottom"
    r"|lon|lng|lat|longitude|latitude|[xy]_?coord\w*|easting|northing",
    re.IGNORECASE,
)
# Text with no more values than this is taken for classes, even if most of them are numbers.
_FEW_CLASSES = 12
_FEWEST_CELLS_TO_JUDGE, _CELLS_SAMPLED = 30, 2_000


def default_factors(table: Table, exclude: Iterable[str] = (), monitor: Monitor = SILENT) -> list[str]:
    """The factors that we measured, and every other numeric field but ids, coordinates and our earlier results."""
    skipped = {name.casefold() for name in (*exclude, *earlier_map_fields(table))}
    names = [name for name in table.columns if name.casefold() not in skipped]
    measured = {name for name in names if from_comment(name, "", table.comments.get(name, ""))}
    others = [name for name in names if name not in measured and not _RESULTS.fullmatch(name)]
    others = [name for name in others if not _IDS_AND_COORDINATES.fullmatch(name) or _is_class_called_so(name, table)]
    numeric = {name for name in others if is_numeric(table.columns[name])}
    for name in (name for name in others if name not in numeric and is_mistyped(table.columns[name])):
        try:
            numbers_in(table, name)
        except InputError as error:  # it may as well be a field of codes, so the run goes on
            monitor.warn(tr("Field {field} is not used: {error}").format(field=name, error=error))
    used = measured | (numeric - _telling_places(table, numeric))
    return [name for name in names if name in used]


def _is_class_called_so(name: str, table: Table) -> bool:
    """Such as poi_id in a grid with no record, where the class is ID."""
    return from_prefix(name).label == table.aliases.get(name, "").casefold()


def _telling_places(table: Table, names: Collection[str]) -> set[str]:
    """Of the cells' fields, those that number them or give their coordinates, whatever they are called."""
    if table.wkb is None or len(table) < _FEWEST_CELLS_TO_JUDGE or not names:
        return set()
    rows = np.random.default_rng(0).permutation(len(table))[:_CELLS_SAMPLED]
    boxes = shapely.bounds(shapely.from_wkb(table.wkb[rows], on_invalid="ignore"))
    xy = boxes[:, :2] + boxes[:, 2:]
    rows, xy = rows[np.isfinite(xy).all(axis=1)], xy[np.isfinite(xy).all(axis=1)]
    plane = np.column_stack([xy - xy[:1], np.ones(len(rows))])
    found = set()
    for name in names if len(rows) >= _FEWEST_CELLS_TO_JUDGE else ():
        values = numbers_in(table, name)
        if np.isnan(values).any():
            continue
        is_key = not (values % 1).any() and len(np.unique(values)) == len(values)
        is_key = is_key and bool(np.ptp(values) < 10 * len(values) or (np.diff(values) > 0).all())
        misfit = values[rows] - plane @ np.linalg.lstsq(plane, values[rows], rcond=None)[0]
        if is_key or misfit.var() < 1e-3 * values[rows].var():
            found.add(name)
    return found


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
    """What `decompose` wrote. Where they are not marked, its groups stand between `density` and the bounds."""
    if marked := [name for name in table.columns if table.comments.get(name) == RESULT]:
        return marked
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
