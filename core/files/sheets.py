"""The cells of a text table or a workbook, before anything is made of them."""

import csv
import gzip
import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..libraries import require
from ..monitor import SILENT, Monitor
from ..tables.labels import label
from ..tables.numbers import looks_like_number
from ..tables.table import Array
from ..text import tr

MOST_MEGABYTES = 500
MOST_CELLS = 100_000_000
MOST_WORKBOOK_CELLS = 20_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@dataclass(frozen=True)
class WorkbookSheet:
    name: str
    cells: Array
    separator = ""

    def top(self, count: int) -> Array:
        """The first rows, as an object array of text with "" for an empty cell."""
        return self.cells[:count]

    def body(self, start: int, counts: Collection[int] = ()) -> pd.DataFrame:
        """The rows from `start` on, as text. The columns in `counts` may come as numbers."""
        return pd.DataFrame(self.cells[start:], dtype=object)


@dataclass(frozen=True)
class TextSheet:
    name: str
    utf8: bytes
    separator: str

    def top(self, count: int) -> Array:
        rows = list(islice(self._rows(io.BytesIO(self.utf8)), count))
        width = max(map(len, rows), default=0)
        return np.array([row + [""] * (width - len(row)) for row in rows], object).reshape(len(rows), width)

    def body(self, start: int, counts: Collection[int] = ()) -> pd.DataFrame:
        for rows_measured in (start + 100, None):  # few files have a longer row further down
            width = max(map(len, islice(self._rows(io.BytesIO(self.utf8)), rows_measured))) or 1
            _check_size(self.name, width * self.utf8.count(b"\n"), MOST_CELLS)
            lines = io.BytesIO(self.utf8)
            list(islice(self._rows(lines), start))
            with suppress(pd.errors.ParserError):
                return pd.read_csv(
                    lines,
                    sep=self.separator,
                    names=range(width),
                    dtype={column: "category" for column in range(width) if column not in counts},
                    keep_default_na=False,
                    na_values={column: [""] for column in counts},
                    decimal="\b",  # what a point means is settled later, by the whole column
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    low_memory=False,
                )
        raise self._unclosed_quote()

    def _rows(self, lines: io.BytesIO) -> Iterable[list[str]]:
        try:
            for row in csv.reader(map(bytes.decode, lines), delimiter=self.separator, skipinitialspace=True):
                if lines.tell() == len(self.utf8) and row and row[-1].endswith("\n"):
                    raise self._unclosed_quote()
                yield row
        except csv.Error:
            raise self._unclosed_quote() from None

    def _unclosed_quote(self) -> InputError:
        message = tr("{file} has a quotation mark that is never closed, or is no table; correct it in a text editor.")
        return InputError(message.format(file=self.name))


Sheet = WorkbookSheet | TextSheet


def read_sheets(path: Path, encoding: str = "", separator: str = "", monitor: Monitor = SILENT) -> list[Sheet]:
    """A workbook's sheets, or a text file as one sheet. An empty `encoding` or `separator` is inferred."""
    if not path.is_file():
        raise InputError(tr("There is no file {file}; check its path.").format(file=path))
    size, is_workbook = path.stat().st_size, path.suffix.lower() in WORKBOOKS
    if zipfile.is_zipfile(path):
        if not is_workbook:
            message = tr("{file} is an archive or a workbook; unpack it, or end its name in .xlsx or .ods.")
            raise InputError(message.format(file=path.name))
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    _check_bytes(path, size)
    monitor.check()
    try:
        return _workbook(path, monitor) if is_workbook else [_text_sheet(path, encoding, separator, monitor)]
    except (OSError, EOFError, zlib.error) as error:
        message = tr("Cannot read {file} ({error}); check that it is whole, and that no program has locked it.")
        raise InputError(message.format(file=path.name, error=error)) from error


def _text_sheet(path: Path, encoding: str, separator: str, monitor: Monitor) -> TextSheet:
    if path.suffix.lower() == ".gz":
        with gzip.open(path) as file:
            data = file.read(MOST_MEGABYTES * 10**6 + 1)
        _check_bytes(path, len(data))
    else:
        data = path.read_bytes()
    if not encoding:
        chardet = require("chardet")
        detected = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
        encoding = detected["encoding"] or "?"
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        message = tr(
            "{file} is not text in the encoding {encoding}; save it as CSV in UTF-8, "
            "or set the layer's encoding, or ENCODING in readseries."
        )
        raise InputError(message.format(file=path.name, encoding=encoding)) from None
    text = unicodedata.normalize("NFC", text).replace("\0", "").replace("\ufeff", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    separator = separator or _separator(text[:100_000])
    message = tr("Read {file} as {encoding} text (ENCODING), split at {separator} (SEPARATOR).")
    monitor.info(message.format(file=path.name, encoding=encoding, separator=repr(separator)))
    return TextSheet(path.name, (text if text.endswith("\n") else text + "\n").encode(), separator)


def _separator(start: str) -> str:
    """The one that sets numbers apart on most lines. Commas come last, since they also stand inside cells."""
    lines = [line[:2000] for line in start.split("\n", 200)[:200]]

    def lines_split(separator: str) -> int:
        rows = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines if separator in line
        )
        return sum(len(row) > 1 and any(map(looks_like_number, row)) for row in rows)

    scores = {separator: lines_split(separator) for separator in "\t;|,"}
    if not (best := max(scores.values())):
        return max(",;\t|", key=start.count)
    return next(separator for separator in scores if scores[separator] >= 0.6 * best)


def _workbook(path: Path, monitor: Monitor) -> list[Sheet]:
    calamine = require("python_calamine")
    sheets: list[Sheet] = []
    cells = 0
    try:
        # Opened by its content, since offices put the wrong one of .xls and .xlsx on files.
        with path.open("rb") as file:
            workbook = calamine.CalamineWorkbook.from_filelike(file)
        for name in monitor.quiet().steps(workbook.sheet_names):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DeprecationWarning)  # of an option that older releases lack
                sheet = workbook.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            _check_size(path.name, cells, MOST_WORKBOOK_CELLS)
            rows = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            sheets.append(WorkbookSheet(name, np.array(rows or [[]], object)))
    except calamine.CalamineError as error:
        message = tr("Cannot open {file} as a workbook ({error}); open it in a spreadsheet and save it as xlsx or CSV.")
        raise InputError(message.format(file=path.name, error=error)) from error
    return sheets


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, float) and not value.is_integer():
        # A fourth decimal shows that the point of 12.345 does not mark thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
    return label(value.date() if isinstance(value, datetime) else value) or ""


def _check_bytes(path: Path, size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        message = tr("{file} holds more than {most} MB; export only the regions and groups that you need.")
        raise InputError(message.format(file=path.name, most=MOST_MEGABYTES))


def _check_size(file: str, cells: int, most: int) -> None:
    if cells > most:
        message = tr("{file} has more than {most:,} cells; export only the regions and groups that you need.")
        raise InputError(message.format(file=file, most=most))
