"""Where a GeoPackage keeps the records of its maps: in a table that GIS programs do not list as a layer."""

from collections.abc import Iterator
from typing import Any

from osgeo import gdal

from ..gdal_errors import gdal_errors

_TABLE = "gpkgext_popdecomp_records"
_BYTES_A_ROW = 400_000  # as hexadecimal, within the length of a statement that any SQLite takes


def store_record(geopackage: Any, layer: str, record: bytes | None) -> None:
    """Keep the layer's record, in place of any that an earlier layer of that name had."""
    if record:
        geopackage.ExecuteSQL(f"CREATE TABLE IF NOT EXISTS {_TABLE} (layer TEXT, part INTEGER, content BLOB)")
    elif not _has_records(geopackage):
        return
    geopackage.ExecuteSQL(f"DELETE FROM {_TABLE} WHERE layer = {_quoted(layer)}")
    for part, start in enumerate(range(0, len(record or b""), _BYTES_A_ROW)):
        content = (record or b"")[start : start + _BYTES_A_ROW].hex()
        geopackage.ExecuteSQL(f"INSERT INTO {_TABLE} VALUES ({_quoted(layer)}, {part}, X'{content}')")


def stored_records(path: str, layer: str) -> Iterator[bytes]:
    """The record of the layer, which is the first if unnamed. Then those of layers that are gone, or renamed."""
    if not path.lower().endswith(".gpkg"):
        return
    with gdal_errors(path):
        geopackage = gdal.OpenEx(path, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        if not _has_records(geopackage):
            return
        layer = layer or geopackage.GetLayer().GetName()
        query = (
            f"SELECT DISTINCT layer FROM {_TABLE} WHERE layer = {_quoted(layer)} "
            f"OR layer NOT IN (SELECT table_name FROM gpkg_contents) ORDER BY layer <> {_quoted(layer)}"
        )
        with geopackage.ExecuteSQL(query) as rows:
            names = [row.GetField(0) for row in rows]
    for name in names:
        query = f"SELECT content FROM {_TABLE} WHERE layer = {_quoted(name)} ORDER BY part"
        with gdal_errors(path), geopackage.ExecuteSQL(query) as rows:
            record = b"".join(row.GetFieldAsBinary(0) for row in rows)
        yield record


def _has_records(geopackage: Any) -> bool:
    with geopackage.ExecuteSQL(f"SELECT name FROM sqlite_master WHERE name = '{_TABLE}'") as rows:
        return rows.GetNextFeature() is not None


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
