"""Binding a record to the map that it was written with, so that a map which has changed since is noticed."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..errors import InputError
from ..files.raster import RasterFile
from ..geometry.edge_codes import mixed
from ..geometry.projection import is_same, reproject
from ..tables.numbers import is_numeric
from ..tables.table import Table
from .record import Record, open_archive

_SEAL = "seal.json"
_BYTES_AT_ONCE = 1 << 24
# A polygon's last vertices, which are the same whether or not a format makes it a multipolygon.
_LAST_BYTES = 80
_UNREADABLE = (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError)


def with_record(cells: Table, record: Record) -> Table:
    """The map's cells, carrying the record to whichever output can hold it."""
    fields = [count.field for count in record.totals.people if count.field in cells.columns]
    sealed = BytesIO()
    _append(sealed, record, {"crs": cells.crs, "fields": dict(zip(fields, _fingerprints(cells, fields), strict=True))})
    return replace(cells, record=sealed.getvalue())


def append_to_raster(path: Path, record: Record) -> None:
    """Readers of a GeoTIFF ignore what follows it, and readers of a zip archive what comes before."""
    size = path.stat().st_size
    seal = {"crs": RasterFile.open(str(path)).crs, "bytes": size, "crc32": _checksum(path, size)}
    with path.open("r+b") as file:
        file.seek(size)
        _append(file, record, seal)


def open_record(source: Path | bytes) -> tuple[Record, dict[str, Any]] | None:
    """The record and its seal; None if there is none, or it is damaged."""
    try:
        with open_archive(source) as archive:
            seal = json.loads(archive.read(_SEAL))
            record = None if archive.testzip() else Record.read(source)
    except _UNREADABLE:
        return None
    return (record, seal) if record else None


def unchanged_fields(cells: Table, fields: Sequence[str], record: Record, seal: dict[str, Any]) -> list[str]:
    """Those of the fields that have the same values in the same cells as when the record was written."""
    sealed = seal.get("fields", {})
    fields = [field for field in fields if field in sealed and is_numeric(cells.columns[field])]
    if not _in_same_place(record, seal["crs"], cells.crs):
        return []
    return [field for field, found in zip(fields, _fingerprints(cells, fields), strict=True) if found == sealed[field]]


def is_unchanged(raster: RasterFile, record: Record, seal: dict[str, Any]) -> bool:
    return _in_same_place(record, seal["crs"], raster.crs) and seal["crc32"] == _checksum(
        Path(raster.path), seal["bytes"]
    )


def _append(file: IO[bytes], record: Record, seal: dict[str, Any]) -> None:
    with open_archive(record.source) as source, zipfile.ZipFile(file, "w") as archive:
        for name in (name for name in source.namelist() if name != _SEAL):
            with source.open(name) as member, archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as copy:
                shutil.copyfileobj(member, copy)
        archive.writestr(zipfile.ZipInfo(_SEAL), json.dumps(seal))


def _checksum(path: Path, size: int) -> int:
    checksum = 0
    with path.open("rb") as file:
        for start in range(0, size, _BYTES_AT_ONCE):
            checksum = zlib.crc32(file.read(min(_BYTES_AT_ONCE, size - start)), checksum)
    return checksum


def _fingerprints(cells: Table, fields: Sequence[str]) -> list[str]:
    """For each field, the sum over cells of a hash of the cell's shape and value, so that their order is free."""
    wkb = np.asarray(cells.wkb).tolist()
    shapes = mixed(np.fromiter((zlib.crc32(each[-_LAST_BYTES:]) if each else 0 for each in wkb), np.uint64, len(wkb)))
    columns = (np.ma.filled(np.ma.masked_invalid(cells.columns[field].astype(float)), -1) + 0.0 for field in fields)
    return [f"{mixed(shapes ^ values.view(np.uint64)).sum():016x}" for values in columns]


def _in_same_place(record: Record, written: str, now: str) -> bool:
    """Whether the map still has its CRS, which formats and QGIS each spell their own way."""
    if is_same(written, now):
        return True
    middle = np.reshape(record.bounds, (2, 2)).mean(axis=0, keepdims=True)
    try:
        back = reproject(reproject(middle, record.lattice.crs, written), now, record.lattice.crs)
    except InputError:
        return False
    return bool(np.abs(back - middle).max() < record.lattice.size / 1000)
