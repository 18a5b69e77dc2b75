"""GDAL's failures as exceptions, without changing how GDAL behaves for QGIS and other plugins."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from osgeo import gdal, ogr, osr

from ..errors import InputError
from ..text import tr


@contextmanager
def gdal_errors(path: object) -> Iterator[None]:
    """Within this, on this thread, a GDAL failure becomes an `InputError` that names the file."""
    try:
        with gdal.ExceptionMgr(), ogr.ExceptionMgr(), osr.ExceptionMgr():
            yield
    except RuntimeError as error:
        message = tr("GDAL failed on {path} ({error}); check the file, its folder and the free disk space.")
        raise InputError(message.format(path=path, error=str(error).strip()[-300:])) from error


@contextmanager
def closed_once(dataset: Any) -> Iterator[Any]:
    """When closing fails, as on a full disk, GDAL 3.10 frees the dataset a second time and crashes."""
    try:
        with dataset:
            yield dataset
    finally:
        if dataset.this is not None:
            dataset.thisown = False
