"""A table made fit for the format that it is written in."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from osgeo import ogr

from ..tables.labels import as_spreadsheet_text
from ..tables.names import distinct_names
from ..tables.table import Array, Table, objects, only_where

_RESERVED = {
    ".gpkg": ["geom"],
    ".sqlite": ["geometry", "ogc_fid"],
    ".gdb": ["objectid", "shape"],
    ".parquet": ["geometry"],
}
_ROWS_AT_ONCE = 10_000
_MOST_NAME_BYTES = {".shp": 10, ".dbf": 10, ".tab": 31, ".mif": 31, ".gdb": 64}


def fit_for(table: Table, suffix: str) -> Table:
    """Field names, text and geometries that the format takes as they are meant."""
    reserved = set(_RESERVED.get(suffix, ()))
    if suffix == ".gpkg" and not _can_be_feature_ids(table.columns.get("fid")):
        reserved.add("fid")
    names = distinct_names(list(table.columns), reserved, _MOST_NAME_BYTES.get(suffix, 255))
    table = table.renamed(dict(zip(table.columns, names, strict=True)))
    columns = table.columns
    aliases = table.aliases if suffix in ("", ".gpkg") else {}  # few others hold them
    # A GeoPackage refuses the same alias twice, and two columns headed alike would confuse anyway.
    uses = Counter(aliases.values())
    aliases = {name: alias if uses[alias] == 1 else f"{alias} ({name})" for name, alias in aliases.items()}
    if suffix not in ("", ".gpkg"):  # few others have binary fields
        columns = {name: _converted(values, bytes, bytes.hex) for name, values in columns.items()}
    if suffix in (".csv", ".tsv"):
        table = table.renamed({name: as_spreadsheet_text(name) for name in columns})
        columns = {name: _converted(values, str, as_spreadsheet_text) for name, values in table.columns.items()}
    return replace(table, columns=columns, aliases=aliases, wkb=None if table.wkb is None else _finite(table.wkb))


def of_one_type(table: Table) -> tuple[Table, int]:
    """The table with single parts made multi-part where it has both, and the ISO code of its geometries' type."""
    if table.wkb is None:
        return table, ogr.wkbNone
    with ogr.ExceptionMgr():
        one_of_each = {wkb[:5]: wkb for wkb in table.wkb.tolist() if wkb}
        kinds = {ogr.CreateGeometryFromWkb(wkb).GetGeometryType() for wkb in one_of_each.values()} or {ogr.wkbPolygon}
        if len(kinds) > 1:
            kinds = {kind if _is_multi(kind) else ogr.GT_GetCollection(kind) for kind in kinds}
            if len(kinds) > 1:
                return table, ogr.wkbUnknown
            shapes = (wkb and ogr.ForceTo(ogr.CreateGeometryFromWkb(wkb), *kinds) for wkb in table.wkb)
            table = replace(table, wkb=objects([bytes(shape.ExportToIsoWkb()) if shape else None for shape in shapes]))
        (kind,) = kinds
        return table, ogr.GT_Flatten(kind) + 1000 * bool(ogr.GT_HasZ(kind)) + 2000 * bool(ogr.GT_HasM(kind))


def _is_multi(kind: int) -> bool:
    return bool(ogr.GT_IsSubClassOf(kind, ogr.wkbGeometryCollection))


def _finite(wkb: Array) -> Array:
    """Without the geometries that have an infinite coordinate, on which writers fail."""
    if not any(_may_be_infinite(wkb[start : start + _ROWS_AT_ONCE]) for start in range(0, len(wkb), _ROWS_AT_ONCE)):
        return wkb
    from ..geometry.shapes import is_finite
    from ..geometry.wkb import parse_wkb

    return only_where(is_finite(parse_wkb(wkb)), wkb)


def _may_be_infinite(wkb: Array) -> bool:
    """Whether the bytes of an infinity are anywhere, which saves parsing them all."""
    joined = np.frombuffer(b"".join(filter(None, wkb.tolist())), np.uint8)
    found = np.flatnonzero(joined[6:-1] == 0xF0)
    found = found[joined[found + 7] & 0x7F == 0x7F]
    return not joined[found[:, None] + np.arange(6)].any(axis=1).all()


def _can_be_feature_ids(values: Array | None) -> bool:
    if values is None or values.dtype.kind != "i" or np.ma.is_masked(values):
        return False
    return bool((values[:1] > 0).all() and (np.diff(values) > 0).all())


def _converted(values: Array, kind: type, convert: Callable[[Any], str]) -> Array:
    if values.dtype.kind != "O":
        return values
    return objects([convert(value) if isinstance(value, kind) else value for value in values])
