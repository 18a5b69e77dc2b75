"""Short work on another thread, for widgets that want only the answer to their latest question."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any

from qgis.core import QgsProcessingContext, QgsProcessingFeatureSource, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal

from ...algorithms.layers import Layer
from ...core.errors import InputError
from ...core.monitor import Monitor
from .background import snapshot


class Latest(QObject):
    answered = pyqtSignal(object)
    failed = pyqtSignal(str)
    _done = pyqtSignal(object)
    _idle = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool, self._abandoned = ThreadPoolExecutor(1, "popdecomp-dock"), Event()
        self._latest: Future[Any] | None = None
        self._held: dict[object, list[Any]] = {}
        self._done.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def ask(self, work: Callable[..., Any], *arguments: Any) -> None:
        """`work` gets a monitor, then the arguments. A vector layer among them arrives as a `Layer` of its own."""
        self.abandon()
        self._abandoned = Event()
        monitor = Monitor(is_cancelled=self._abandoned.is_set)
        held = [_readable(each, monitor) if isinstance(each, QgsVectorLayer) else each for each in arguments]
        self._latest = self._pool.submit(lambda: work(monitor, *held))
        self._held[self._latest] = held  # so that the layers are deleted on this thread
        self._latest.add_done_callback(self._done.emit)

    def abandon(self) -> None:
        self._abandoned.set()
        self._latest = None

    def when_idle(self, act: Callable[[], None]) -> None:
        """Drop the question, and act once the thread has let go of us."""
        self.abandon()
        if self._held:
            self._idle.connect(act)
        else:
            act()

    def stop(self) -> None:
        self.abandon()
        self._pool.shutdown()

    def _deliver(self, future: Future[Any]) -> None:
        self._held.pop(future).clear()
        if not self._held:
            self._idle.emit()
        if future is self._latest:
            self._latest = None
            try:
                answer = future.result()
            except InputError as error:
                self.failed.emit(str(error))
            else:
                self.answered.emit(answer)


def _readable(layer: QgsVectorLayer, monitor: Monitor) -> Layer:
    copy = snapshot(layer)
    return Layer(QgsProcessingFeatureSource(copy, QgsProcessingContext()), copy, False, monitor)
