"""Arrays into a QGIS feature sink, for temporary layers and databases."""

from collections.abc import Callable
from typing import Any

import numpy as np
from qgis.core import QgsFeature, QgsFeatureSink, QgsField, QgsFields, QgsGeometry
from qgis.PyQt.QtCore import QByteArray, QDate, QDateTime, QMetaType

from ..core.errors import InputError
from ..core.monitor import Monitor
from ..core.tables.table import Array, Table
from ..core.text import tr

_Type = QMetaType.Type
_FAST = QgsFeatureSink.Flag.FastInsert
_ROWS_AT_ONCE = 10_000


def fields_of(table: Table) -> QgsFields:
    fields = QgsFields()
    for name, values in table.columns.items():
        field = QgsField(name, _field_type(values))
        field.setAlias(table.aliases.get(name, ""))
        field.setComment(table.comments.get(name, ""))
        fields.append(field)
    return fields


def fill(sink: QgsFeatureSink, table: Table, monitor: Monitor) -> None:
    # One feature and one geometry serve every row: making them takes as long as all the rest.
    feature, geometry = QgsFeature(fields_of(table)), QgsGeometry()
    for part in map(table.rows, monitor.slices(len(table), _ROWS_AT_ONCE)):
        shapes = [None] * len(part) if part.wkb is None else part.wkb.tolist()
        for wkb, *row in zip(shapes, *map(_values, part.columns.values()), strict=True):
            feature.setAttributes(row)
            if wkb:
                geometry.fromWkb(wkb)
                feature.setGeometry(geometry)
            else:
                feature.clearGeometry()
            if not sink.addFeature(feature, _FAST):
                raise _unwritten(sink)
    if not sink.flushBuffer():
        raise _unwritten(sink)


def _unwritten(sink: QgsFeatureSink) -> InputError:
    message = tr("The output could not be written ({error}); choose another destination.")
    return InputError(message.format(error=sink.lastError()))


def _field_type(values: Array) -> Any:
    if values.dtype.kind == "M":
        return _Type.QDate if values.dtype == "datetime64[D]" else _Type.QDateTime
    if values.dtype.kind == "O":
        return _Type.QByteArray if bytes in set(map(type, values)) else _Type.QString
    return {"f": _Type.Double, "b": _Type.Bool, "U": _Type.QString}.get(values.dtype.kind, _Type.LongLong)


def _values(values: Array) -> list[Any]:
    """Python's own types, with None for missing: a sink drops numpy scalars and writes NaN as text."""
    kind = _field_type(values)
    if kind == _Type.Double:
        values = np.ma.masked_invalid(values)
    elif kind == _Type.QDateTime:
        values = values.astype("datetime64[ms]")
    wrappers: dict[Any, Callable[[Any], Any]] = {
        _Type.QDate: QDate,
        _Type.QDateTime: QDateTime,
        _Type.QByteArray: QByteArray,
    }
    if kind in wrappers:
        return [None if value is None else wrappers[kind](value) for value in values.tolist()]
    return list(values.tolist())
