"""A table made fit for the format that it is written in."""

import struct
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.tables.labels import as_spreadsheet_text
from ..core.tables.names import distinct_names
from ..core.tables.table import Array, Table, objects, only_where


def fit_for(table: Table, suffix: str) -> Table:
    """Field names, text and geometries that the format takes as they are meant."""
    reserved = {"geom"} if suffix == ".gpkg" else set()
    if suffix == ".gpkg" and not _can_be_feature_ids(table.columns.get("fid")):
        reserved.add("fid")
    names = distinct_names(list(table.columns), reserved, 10 if suffix in (".shp", ".dbf") else 255)
    table = table.renamed(dict(zip(table.columns, names, strict=True)))
    columns = table.columns
    aliases = table.aliases if suffix in ("", ".gpkg") else {}  # QGIS warns of each that a format cannot hold
    # A GeoPackage refuses the same alias twice, and two columns headed alike would confuse anyway.
    uses = Counter(aliases.values())
    aliases = {name: alias if uses[alias] == 1 else f"{alias} ({name})" for name, alias in aliases.items()}
    if suffix in (".shp", ".dbf"):  # they have no binary fields
        columns = {name: _converted(values, bytes, bytes.hex) for name, values in columns.items()}
    if suffix in (".csv", ".tsv"):
        table = table.renamed({name: as_spreadsheet_text(name) for name in columns})
        columns = {name: _converted(values, str, as_spreadsheet_text) for name, values in table.columns.items()}
    return replace(table, columns=columns, aliases=aliases, wkb=None if table.wkb is None else _finite(table.wkb))


def _finite(wkb: Array) -> Array:
    """Without the geometries that have an infinite coordinate, on which writers fail."""
    joined = b"".join(filter(None, wkb))
    if not any(struct.pack("<d", endless) in joined for endless in (np.inf, -np.inf)):  # saves parsing them all
        return wkb
    from ..core.files.wkb import parse_wkb
    from ..core.geometry.shapes import is_finite

    return only_where(is_finite(parse_wkb(wkb)), wkb)


def _can_be_feature_ids(values: Array | None) -> bool:
    if values is None or values.dtype.kind != "i" or np.ma.is_masked(values):
        return False
    return bool((values[:1] > 0).all() and (np.diff(values) > 0).all())


def _converted(values: Array, kind: type, convert: Callable[[Any], str]) -> Array:
    if values.dtype.kind != "O":
        return values
    return objects([convert(value) if isinstance(value, kind) else value for value in values])
