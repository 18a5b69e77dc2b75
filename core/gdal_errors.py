"""GDAL's failures as exceptions, without changing how GDAL behaves for QGIS and other plugins."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from osgeo import gdal, ogr, osr

from .failures import failure

# How GDAL's drivers say that a write did not fit; some give no more than a general error.
_NO_ROOM = re.compile(
    "no space|disk|quota|too large|I/O|writ(e|ing) (error|fail)|(cannot|failed to|error|failure).* (writ|sav)|"
    "General Error|TIFF directory",
    re.IGNORECASE,
)


@contextmanager
def gdal_errors(path: object, writing: bool = False) -> Iterator[None]:
    """Within this, on this thread, a GDAL failure becomes an `InputError` that names the file."""
    try:
        with gdal.ExceptionMgr(), ogr.ExceptionMgr(), osr.ExceptionMgr():
            yield
    except RuntimeError as error:
        raise failure(path, error, writing and bool(_NO_ROOM.search(str(error)))) from error


@contextmanager
def closed_once(dataset: Any) -> Iterator[Any]:
    """When closing fails, as on a full disk, GDAL 3.10 frees the dataset a second time and crashes."""
    try:
        yield dataset
    except BaseException:
        with suppress(RuntimeError):  # the first failure is the cause
            _close(dataset)
        raise
    _close(dataset)


def _close(dataset: Any) -> None:
    try:
        with dataset:
            pass
    finally:
        if dataset.this is not None:
            dataset.thisown = False
