"""Reads a result's layers on another thread, since a nation's forecasts run to millions of rows."""

from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from threading import Event

from qgis.core import QgsProcessingContext, QgsProcessingFeatureSource
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal

from ....algorithms.layers import Layer
from ....core.errors import InputError
from ....core.forecasting.fields import OPTIONAL
from ....core.monitor import SILENT
from ...runs.background import snapshot
from ...runs.results import DBF_NAME_LENGTH, KINDS, Result
from .rows import Rows

_RANKING_EXTRAS = ("r2", "rmse", "mabe", "mape", "fit_", "sum_", "cells_", "seconds", "settings")


class Reader(QObject):
    """Only the latest request is answered."""

    read = pyqtSignal(object)  # Rows by kind
    failed = pyqtSignal(str)
    _done = pyqtSignal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool, self._abandoned = ThreadPoolExecutor(1, "popdecomp-dock"), Event()
        self._latest: Future[dict[str, Rows]] | None = None
        self._held: dict[object, dict[str, Layer]] = {}  # so that the layers are deleted on this thread
        self._done.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def request(self, result: Result, kinds: Collection[str]) -> None:
        self.abandon()
        self._abandoned = Event()
        monitor, layers = replace(SILENT, is_cancelled=self._abandoned.is_set), {}
        for kind in result.layer_ids.keys() & kinds:
            copy = snapshot(result.layer(kind))
            layers[kind] = Layer(QgsProcessingFeatureSource(copy, QgsProcessingContext()), copy, False, monitor)
        self._latest = self._pool.submit(lambda: {kind: _read(kind, layer) for kind, layer in layers.items()})
        self._held[self._latest] = layers
        self._latest.add_done_callback(self._done.emit)

    def abandon(self) -> None:
        self._abandoned.set()
        self._latest = None

    def stop(self) -> None:
        self.abandon()
        self._pool.shutdown()

    def _deliver(self, future: Future[dict[str, Rows]]) -> None:
        self._held.pop(future).clear()
        if future is self._latest:
            self._latest = None
            try:
                tables = future.result()
            except InputError as error:
                self.failed.emit(str(error))
            else:
                self.read.emit(tables)


def _read(kind: str, layer: Layer) -> Rows:
    by_start = {name[:DBF_NAME_LENGTH]: name for name in layer.field_names}  # a Shapefile cuts names short
    fields = {name: by_start[name[:DBF_NAME_LENGTH]] for name in KINDS[kind].split()}
    if kind == "forecast":
        fields |= {name: name for name in OPTIONAL if name in layer.field_names}
    if kind == "ranking":
        fields |= {name: name for name in layer.field_names if name.startswith(_RANKING_EXTRAS)}
    table = layer.read(list(fields.values()), geometry=kind == "predictions" and layer.dimension is not None)
    return Rows.of(replace(table, columns={name: table.columns[field] for name, field in fields.items()}))
