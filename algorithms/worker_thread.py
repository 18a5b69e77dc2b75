"""What a run must do so that the next one is safe on the same thread of QGIS's pool."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

from qgis.core import QgsCoordinateReferenceSystem


@contextmanager
def on_a_pooled_thread() -> Iterator[None]:
    # Python frees its state of a foreign thread after each call. Libraries built with pybind11, such as scipy and
    # matplotlib, keep a pointer to it when they are imported, and would crash in a later run. This holds it for good.
    ctypes.pythonapi.PyGILState_Ensure()
    try:
        yield
    finally:
        # When a thread ends, QGIS empties each cached CRS that it made, though layers still share it.
        QgsCoordinateReferenceSystem.invalidateCache()
