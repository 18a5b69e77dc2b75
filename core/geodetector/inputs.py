"""A table's fields as the detectors' target and factors."""

from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from ..monitor import Monitor
from ..series import words
from ..tables.factor_fields import default_factors, is_mistyped, numbers_in
from ..tables.labels import read_labels
from ..tables.numbers import is_numeric
from ..tables.table import Array, Table
from ..text import listing, tr

_FEWEST_ROWS = 4


def without_total(table: Table, monitor: Monitor) -> Table:
    """Less a last row that is labelled as the total of the others, as spreadsheets have."""
    for values in table.columns.values() if len(table) else ():
        if isinstance(last := values[-1], str) and words.TOTAL.are(last) and len(last) > 1 and last not in values[:-1]:
            monitor.info(tr("Left out the last row, {label}, as the total of the others.").format(label=last))
            return table.rows(slice(-1))
    return table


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
    """Floats for the fields that hold numbers, and text for the others. With none chosen, the default ones.

    A mistyped field is refused: taken as classes, it would seem to explain everything.
    """
    if chosen:
        names = [name for name in chosen if name != target]
    else:
        numeric = default_factors(table, [target])
        names = [
            name for name in table.columns if name in numeric or (name != target and is_mistyped(table.columns[name]))
        ]
        if unused := [name for name in table.columns if name not in (*names, target)]:
            monitor.info(tr("Not used as factors, unless you choose them: {fields}.").format(fields=listing(unused)))
    if not names:
        message = tr("Layer {layer} has no factor besides the target {field}; choose the fields to test in FACTORS.")
        raise InputError(message.format(layer=table.name, field=target))
    return {
        name: numbers_in(table, name)
        if is_numeric(table.columns[name]) or is_mistyped(table.columns[name])
        else read_labels(table.columns[name])
        for name in monitor.quiet().steps(names)
    }
