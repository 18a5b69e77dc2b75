"""The cells of a text table or a workbook, as text, before anything is made of them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..libraries import require
from ..monitor import SILENT, Monitor
from ..tables.labels import from_spreadsheet_text
from ..tables.numbers import looks_like_number
from ..tables.table import Array, objects
from ..text import tr

MOST_MEGABYTES = 300
MOST_CELLS = 20_000_000
WORKBOOK_DRIVERS = {".xlsx": "XLSX", ".xlsm": "XLSX", ".ods": "ODS", ".xls": "XLS"}
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "gb18030", "cp950"]
_ROWS_PER_CHECK = 1000
_END = "end"


@dataclass(frozen=True)
class Sheet:
    """`cells` is a (rows, columns) object array of text, with "" for an empty cell."""

    name: str
    cells: Array
    separator: str = ""


def read_sheets(path: Path, encoding: str = "", separator: str = "", monitor: Monitor = SILENT) -> list[Sheet]:
    """A workbook's sheets, or a text file as one sheet. An empty `encoding` or `separator` is inferred."""
    if not path.is_file():
        raise InputError(tr("There is no file {file}; check its path.").format(file=path))
    size, driver = path.stat().st_size, WORKBOOK_DRIVERS.get(path.suffix.lower())
    if zipfile.is_zipfile(path):
        if not driver:
            message = tr("{file} is an archive or a workbook; unpack it, or end its name in .xlsx or .ods.")
            raise InputError(message.format(file=path.name))
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MOST_MEGABYTES * 1e6:
        message = tr("{file} holds more than {most} MB; export only the regions and groups that you need.")
        raise InputError(message.format(file=path.name, most=MOST_MEGABYTES))
    return _workbook(path, driver, monitor) if driver else [_text_sheet(path, encoding, separator, monitor)]


def _text_sheet(path: Path, encoding: str, separator: str, monitor: Monitor) -> Sheet:
    encodings = [encoding.lower().removesuffix("-sig")] if encoding else _ENCODINGS
    # Any bytes that are valid UTF-8 are meant as that, however odd the text; the library would rank it on looks.
    readings = require("charset_normalizer").from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=9)
    decoded = max(readings, key=lambda reading: "utf_8" in reading.could_be_from_charset, default=None)
    if decoded is None:
        message = tr("{file} is not text in {names}; save it as CSV in UTF-8, or set ENCODING in readseries.")
        raise InputError(message.format(file=path.name, names=", ".join(encodings)))
    text = unicodedata.normalize("NFC", str(decoded)).replace("\0", "").replace("\ufeff", "")
    separator = separator or _separator(text[:100_000])
    _check_size(path, max(text.count(separator), text.count("\n")), monitor)
    message = tr("Read {file} as {encoding} text (ENCODING), split at {separator} (SEPARATOR).")
    monitor.info(message.format(file=path.name, encoding=decoded.encoding, separator=repr(separator)))

    # The added last row goes missing if a quote that is never closed swallows it.
    lines = io.TextIOWrapper(io.BytesIO((text.rstrip("\r\n") + "\n" + _END).encode()), "utf-8", newline="")
    cells = None
    with suppress(csv.Error):
        cells = _cells(path, csv.reader(lines, delimiter=separator, skipinitialspace=True), monitor)
    if cells is None or cells[-1, 0] != _END:
        message = tr("{file} has a quotation mark that is never closed, or is no table; correct it in a text editor.")
        raise InputError(message.format(file=path.name))
    if re.search(r"'[=+\-@]", text):
        cells = np.vectorize(from_spreadsheet_text, [object])(cells)
    return Sheet(path.name, cells[:-1], separator)


def _separator(start: str) -> str:
    """The one that sets numbers apart on most lines. Commas come last, since they also stand inside cells."""
    lines = [line[:2000] for line in start.splitlines()[:200]]

    def lines_split(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines)
        return sum(len(row) > 1 and any(map(looks_like_number, row)) for row in rows)

    scores = {separator: lines_split(separator) for separator in "\t;|,"}
    best = max(scores.values())
    return next(separator for separator in scores if scores[separator] >= 0.6 * best) if best else ","


def _workbook(path: Path, driver: str, monitor: Monitor) -> list[Sheet]:
    from osgeo import gdal

    from .gdal_errors import gdal_errors

    sheets = []
    options = {f"OGR_{driver}_HEADERS": "DISABLE", f"OGR_{driver}_FIELD_TYPES": "STRING"}
    with gdal_errors(path.name), gdal.config_options(options):
        dataset = gdal.OpenEx(str(path.absolute()), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR, allowed_drivers=[driver])
        for layer in map(dataset.GetLayer, range(dataset.GetLayerCount())):
            columns = range(layer.GetLayerDefn().GetFieldCount())
            rows = ([unicodedata.normalize("NFC", row.GetFieldAsString(column)) for column in columns] for row in layer)
            sheets.append(Sheet(layer.GetName(), _cells(path, rows, monitor)))
    return sheets


def _cells(path: Path, rows: Iterable[list[str]], monitor: Monitor) -> Array:
    """Short rows are padded. The rows' lists are not kept, which spares memory and the garbage collector."""
    texts: list[str] = []
    lengths: list[int] = []
    for row in rows:
        texts += row
        lengths.append(len(row))
        if len(lengths) % _ROWS_PER_CHECK == 0:
            _check_size(path, len(texts), monitor)
    width = max(lengths, default=0)
    _check_size(path, len(lengths) * width, monitor)
    cells = np.full((len(lengths), width), "", object)
    cells[np.arange(width) < np.array(lengths)[:, None]] = objects(texts)
    return cells


def _check_size(path: Path, cells: int, monitor: Monitor) -> None:
    monitor.check()
    if cells > MOST_CELLS:
        message = tr("{file} has more than {most:,} cells; export only the regions and groups that you need.")
        raise InputError(message.format(file=path.name, most=MOST_CELLS))
