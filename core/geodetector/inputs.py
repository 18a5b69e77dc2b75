"""A table's fields as the detectors' target and factors."""

from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..tables.factor_fields import default_factors, numbers_in
from ..tables.labels import label_codes, read_labels
from ..tables.numbers import is_numeric
from ..tables.table import Array, Table
from ..text import listing, tr

_FEWEST_ROWS = 4
# Text with no more values than this is taken for classes, even if most of them are numbers.
_FEW_CLASSES = 12


def read_target(table: Table, field: str, monitor: Monitor) -> Array:
    target = numbers_in(table, field)
    known = target[np.isfinite(target)]
    if len(known) < _FEWEST_ROWS:
        message = tr("Field {field} of layer {layer} holds {count} numbers; choose a target with at least {fewest}.")
        raise InputError(message.format(field=field, layer=table.name, count=len(known), fewest=_FEWEST_ROWS))
    if not np.ptp(known):
        message = tr("Field {field} of layer {layer} is the same in every row; choose a target that varies.")
        raise InputError(message.format(field=field, layer=table.name))
    if len(known) < len(target):
        monitor.info(
            tr("Left out {count} rows that have no {field}.").format(count=len(target) - len(known), field=field)
        )
    return target


def read_factors(table: Table, chosen: Sequence[str], target: str, monitor: Monitor) -> dict[str, Array]:
    """Floats for the fields that hold numbers, and text for the others. With none chosen, the default ones."""
    if chosen:
        names = [name for name in chosen if name != target]
    else:
        numeric = default_factors(table, [target])
        names = [name for name in table.columns if name in numeric or (name != target and _is_mistyped(table, name))]
        if unused := [name for name in table.columns if name not in (*names, target)]:
            monitor.info(tr("Not used as factors, unless you choose them: {fields}.").format(fields=listing(unused)))
    if not names:
        message = tr("Layer {layer} has no factor besides the target {field}; choose the fields to test in FACTORS.")
        raise InputError(message.format(layer=table.name, field=target))
    return {
        name: numbers_in(table, name)
        if is_numeric(table.columns[name]) or _is_mistyped(table, name)
        else read_labels(table.columns[name])
        for name in monitor.quiet().steps(names)
    }


def _is_mistyped(table: Table, field: str) -> bool:
    """Whether a field is numbers but for a stray word. Taken as classes, it would seem to explain everything."""
    values = table.columns[field]
    if values.dtype.kind != "O" or is_numeric(values):
        return False
    labels = np.array(label_codes(values)[1], object)
    if len(labels) <= _FEW_CLASSES:
        return False
    places = np.unique(np.linspace(0, len(labels) - 1, 100).astype(int))
    return bool(np.mean([is_numeric(labels[place : place + 1]) for place in places]) > 0.8)
