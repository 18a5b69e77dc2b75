"""Handing columns to OGR in bulk, through Arrow's C data interface. Stock QGIS has no pyarrow to do it.

https://arrow.apache.org/docs/format/CDataInterface.html
"""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from osgeo import ogr

from ..tables.table import Array

_NULLABLE = 2
# The memory stays ours, so any function that does nothing can stand for the one that frees it.
_RELEASE = ctypes.cast(ctypes.pythonapi.Py_IsInitialized, ctypes.c_void_p)


class _Schema(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_char_p) for name in ("format", "name", "metadata")),
        *((name, ctypes.c_int64) for name in ("flags", "n_children")),
        *((name, ctypes.c_void_p) for name in ("children", "dictionary", "release", "private_data")),
    )


class _Array(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int64) for name in ("length", "null_count", "offset", "n_buffers", "n_children")),
        *((name, ctypes.c_void_p) for name in ("buffers", "children", "dictionary", "release", "private_data")),
    )


class _Column:
    """Holds on to all that its `schema` and `array` point to."""

    schema: _Schema
    array: _Array

    def __init__(
        self, name: str, code: str, missing: Array, buffers: Sequence[Array], children: Sequence["_Column"] = ()
    ) -> None:
        buffers = [np.packbits(~missing, bitorder="little"), *buffers]
        addresses = [
            np.array(each, np.uintp)
            for each in (
                [buffer.ctypes.data for buffer in buffers],
                [ctypes.addressof(child.schema) for child in children],
                [ctypes.addressof(child.array) for child in children],
            )
        ]
        to_buffers, to_schemas, to_arrays = (each.ctypes.data for each in addresses)
        self.schema = _Schema(code.encode(), name.encode(), None, _NULLABLE, len(children), to_schemas, None, _RELEASE)
        sizes = len(missing), int(missing.sum()), 0, len(buffers), len(children)
        self.array = _Array(*sizes, to_buffers, to_arrays, None, _RELEASE)
        self._held = buffers, addresses, children


def write_columns(layer: Any, columns: Mapping[str, Array], geometry: str, wkb: Array | None) -> None:
    """Add rows of numbers and text to a layer that has these fields. `geometry` is a name that no column has."""
    children = [_column(name, values) for name, values in columns.items()]
    if wkb is not None:
        children.append(_of_bytes(geometry, "Z", wkb.tolist()))
    rows = _Column("", "+s", np.zeros(children[0].array.length, bool), [], children)
    schema, array = ogr.ArrowSchema(), ogr.ArrowArray()
    for theirs, ours in ((schema, rows.schema), (array, rows.array)):
        ctypes.memmove(theirs._getPtr(), ctypes.addressof(ours), ctypes.sizeof(ours))
    layer.WriteArrowBatch(schema, array, [f"GEOMETRY_NAME={geometry}", *(["FID=fid"] if layer.GetFIDColumn() else [])])


def is_missing(values: Array) -> Array:
    return np.ma.getmaskarray(values) | (~np.isfinite(np.ma.getdata(values)) if values.dtype.kind == "f" else False)


def _column(name: str, values: Array) -> _Column:
    kind, plain = values.dtype.kind, np.ma.getdata(values)
    if kind in "OU":
        return _of_bytes(name, "U", [None if text is None else text.encode() for text in values.tolist()])
    if kind == "b":
        return _Column(name, "b", is_missing(values), [np.packbits(plain, bitorder="little")])
    code, dtype = ("g", np.float64) if kind == "f" else ("l", np.int64)
    return _Column(name, code, is_missing(values), [np.ascontiguousarray(plain, dtype)])


def _of_bytes(name: str, code: str, values: list[bytes | None]) -> _Column:
    present = [value for value in values if value is not None]
    missing = np.zeros(len(values), bool) if len(present) == len(values) else np.array([v is None for v in values])
    ends = np.zeros(len(values) + 1, np.int64)
    ends[1:][~missing] = np.fromiter(map(len, present), np.int64, len(present))
    return _Column(name, code, missing, [ends.cumsum(), np.frombuffer(b"".join(present), np.uint8)])
