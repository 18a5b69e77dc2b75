"""Writing a table as a vector file."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from string import punctuation
from typing import Any

import numpy as np
from osgeo import gdal, ogr

from ..errors import Cancelled, InputError
from ..gdal_errors import closed_once, gdal_errors
from ..geometry.projection import reference
from ..lasting_threads import Pool
from ..monitor import SILENT, Monitor
from ..tables.names import distinct_names, slug
from ..tables.table import Array, Table, objects
from ..text import tr
from .arrow import is_missing, write_columns
from .comments import write_comments
from .drivers import DRIVERS
from .formats import fit_for, of_one_type
from .map_records import store_record
from .vector import BATCH_ROWS

_LAYER_OPTIONS = {
    ".shp": ["ENCODING=UTF-8"],
    ".dbf": ["ENCODING=UTF-8"],
    ".tab": ["ENCODING=UTF-8"],
    ".mif": ["ENCODING=UTF-8"],
    ".tsv": ["SEPARATOR=TAB"],
    ".sqlite": ["LAUNDER=NO"],
}
_SHEETS = (".csv", ".tsv", ".xlsx", ".ods")  # hold no geometry
_BY_ARROW = (".gpkg", ".shp", ".dbf", ".csv", ".fgb")
_MOST_SHEET_ROWS = 1_048_575
# These are put together from temporary files as they close, and a failure then is not reported.
_BUILT_ON_CLOSING = (".fgb", ".xlsx", ".ods")
_ROWS_BETWEEN_CHECKS = 10_000
_PATIENCE_SECONDS = 0.3
_RESERVED_BEGINNINGS = ("gpkg", "sqlite_", "rtree_", *punctuation.replace("_", ""))


def layer_name_for(path: Path) -> str:
    """The file's own name, unless the format reserves that."""
    stem = path.stem
    if path.suffix.lower() in (".xlsx", ".ods", ".gml", ".gdb"):
        name = slug(stem)[:25]
        return name if name[:1].isalpha() else f"layer_{name}"
    return f"layer_{slug(stem)}" if stem.lower().startswith(_RESERVED_BEGINNINGS) else stem


def check_new_layer(geopackage: Path, name: str) -> None:
    if name.lower().startswith(_RESERVED_BEGINNINGS):
        message = tr("{path} cannot hold a layer called {layer}; choose a name that begins differently.")
        raise InputError(message.format(path=geopackage.name, layer=name))
    if geopackage.exists():
        with updated_geopackage(geopackage):
            pass


def write_table(path: Path, table: Table, monitor: Monitor = SILENT, options: Sequence[str] = ()) -> Path:
    """Write a new file in the format of its ending, with GDAL's layer `options`. A Shapefile of no shapes is a .dbf."""
    ending = path.suffix.lower()
    if ending in (".shp", ".dbf"):
        path = path.with_suffix(".dbf" if table.wkb is None else ".shp")
    if ending in (".xlsx", ".ods") and len(table) > _MOST_SHEET_ROWS:
        message = tr("{path} would have {count:,} rows, more than a spreadsheet holds; write a GeoPackage or a CSV.")
        raise InputError(message.format(path=path.name, count=len(table)))
    with new_dataset(path, monitor) as dataset:
        write_layer(dataset, layer_name_for(path), table, monitor, options)
    if ending in _BUILT_ON_CLOSING and _readable_rows(path) < len(table):
        raise InputError(tr("{path} was cut short; check the free disk space.").format(path=path.name))
    return path


@contextmanager
def new_dataset(path: Path, monitor: Monitor = SILENT) -> Iterator[Any]:
    driver = gdal.GetDriverByName(DRIVERS[path.suffix.lower()])
    with (
        gdal_errors(path.name, writing=True),
        _closed_aside(driver.Create(str(path), 0, 0, 0, gdal.GDT_Unknown), path, monitor) as dataset,
        _transaction(dataset),
    ):
        yield dataset


@contextmanager
def updated_geopackage(path: Path) -> Iterator[Any]:
    """An existing one, which changes only if the block ends without an error."""
    with (
        gdal_errors(path.name, writing=True),
        closed_once(gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR)) as dataset,
        _transaction(dataset),
    ):
        yield dataset


def write_layer(dataset: Any, name: str, table: Table, monitor: Monitor = SILENT, options: Sequence[str] = ()) -> None:
    """Add a layer, or replace the one of that name."""
    path = Path(dataset.GetDescription())
    ending = path.suffix.lower()
    table, kind = of_one_type(fit_for(replace(table, wkb=None) if ending in _SHEETS else table, ending))
    settings = [*options, *_LAYER_OPTIONS.get(ending, ())]
    if ending == ".gpkg":
        settings.append("OVERWRITE=YES")
        store_record(dataset, name, table.record)
    else:
        write_comments(path, table)
    if ending == ".fgb" and (table.wkb is None or not all(table.wkb)):  # its index drops rows with no geometry
        settings.append("SPATIAL_INDEX=NO")
    if ending == ".sqlite" and table.wkb is None:  # or GDAL would not list it
        kind = ogr.wkbUnknown
    crs = reference(table.crs) if table.wkb is not None and table.crs else None
    layer = dataset.CreateLayer(name, crs, _ogr_type(kind), settings)
    fields = {name: values for name, values in table.columns.items() if (name, ending) != ("fid", ".gpkg")}
    for field, values in fields.items():
        definition = _definition(field, values)
        if ending == ".gpkg":
            definition.SetAlternativeName(table.aliases.get(field, ""))
            definition.SetComment(table.comments.get(field, ""))
        layer.CreateField(definition)
    plain = all(
        field.GetType() in (ogr.OFTReal, ogr.OFTInteger, ogr.OFTInteger64, ogr.OFTString) for field in layer.schema
    )
    if ending in _BY_ARROW and plain:
        (geometry,) = distinct_names([layer.GetGeometryColumn() or "geometry"], table.columns)
        for part in map(table.rows, monitor.slices(len(table), BATCH_ROWS)):
            write_columns(layer, part.columns, geometry, part.wkb)
    else:
        for rows in monitor.slices(len(table), _ROWS_BETWEEN_CHECKS):
            _write_features(layer, table.rows(rows), list(fields))


def _readable_rows(path: Path) -> int:
    """Counted by reading them, since a header may promise more."""
    try:
        with gdal_errors(path), gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
            return sum(1 for _ in dataset.GetLayer() or ())
    except InputError:
        return 0


@contextmanager
def _closed_aside(dataset: Any, path: Path, monitor: Monitor) -> Iterator[Any]:
    """Cancel does not wait for a large file to close, as GDAL then builds its index. That file is deleted after."""

    def close() -> None:
        with gdal_errors(path.name, writing=True), closed_once(dataset):
            pass

    def closing() -> "Future[None]":
        closed = Pool(1).submit(close)
        while not wait([closed], _PATIENCE_SECONDS).done:
            if monitor.is_cancelled():
                closed.add_done_callback(lambda _: path.unlink(missing_ok=True))
                raise Cancelled
        return closed

    try:
        yield dataset
    except BaseException:
        closing()  # whether or not that fails too, the first failure is the cause
        raise
    closing().result()


@contextmanager
def _transaction(dataset: Any) -> Iterator[None]:
    if not dataset.TestCapability(ogr.ODsCTransactions):
        yield
        return
    dataset.StartTransaction()
    try:
        yield
    except BaseException:
        with gdal.ExceptionMgr(False), gdal.quiet_errors():  # SQLite may have rolled back already
            dataset.RollbackTransaction()
        raise
    dataset.CommitTransaction()


def _ogr_type(iso_code: int) -> int:
    dimensions, flat = divmod(iso_code, 1000)
    return int(ogr.GT_SetModifier(flat, dimensions in (1, 3), dimensions in (2, 3)))


def _definition(name: str, values: Array) -> Any:
    kind = values.dtype.kind
    if kind == "M":
        field_type = ogr.OFTDate if values.dtype == "datetime64[D]" else ogr.OFTDateTime
    elif kind == "O" and bytes in set(map(type, values)):
        field_type = ogr.OFTBinary
    else:
        numbers = {"f": ogr.OFTReal, "i": ogr.OFTInteger64, "u": ogr.OFTInteger64, "b": ogr.OFTInteger}
        field_type = numbers.get(kind, ogr.OFTString)
    definition = ogr.FieldDefn(name, field_type)
    definition.SetSubType(ogr.OFSTBoolean if kind == "b" else ogr.OFSTNone)
    return definition


def _write_features(layer: Any, table: Table, fields: Sequence[str]) -> None:
    # One feature serves every row, and only the values that differ from the row before are set: that takes longest.
    feature, changes = ogr.Feature(layer.GetLayerDefn()), [list[tuple[Any, ...]]() for _ in range(len(table))]
    first = feature.GetFieldCount() - len(fields)  # KML puts two of its own before ours
    for place, name in enumerate(fields, first):
        values, setter = objects(_values(table.columns[name])), _setter(feature, table.columns[name])
        for row in np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(table)]).tolist():
            changes[row].append((setter, place, values[row]))
    ids = [ogr.NullFID] * len(table) if len(fields) == len(table.columns) else table.columns["fid"].tolist()
    shapes = [None] * len(table) if table.wkb is None else table.wkb.tolist()
    for fid, wkb, changed in zip(ids, shapes, changes, strict=True):
        for setter, place, value in changed:
            if value is None:
                feature.SetFieldNull(place)
            else:
                setter(place, value)
        if table.wkb is not None:
            feature.SetGeometry(ogr.CreateGeometryFromWkb(wkb) if wkb else None)
        feature.SetFID(fid)
        layer.CreateFeature(feature)


def _setter(feature: Any, values: Array) -> Any:
    if values.dtype.kind in "iub":
        return feature.SetFieldInteger64
    if values.dtype.kind == "O" and bytes in set(map(type, values)):
        return lambda place, value: feature.SetFieldBinaryFromHexString(place, value.hex())
    return feature.SetField if values.dtype.kind == "f" else feature.SetFieldString


def _values(values: Array) -> list[Any]:
    if values.dtype.kind in "OU":
        return list(values.tolist())
    if values.dtype.kind == "M":
        values = values if values.dtype == "datetime64[D]" else values.astype("datetime64[ms]")
        return [None if text == "NaT" else text for text in np.datetime_as_string(values).tolist()]
    plain = np.ma.getdata(values).astype(float if values.dtype.kind == "f" else np.int64)
    return list(np.ma.array(plain, mask=is_missing(values)).tolist())
