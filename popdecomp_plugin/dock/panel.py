"""The dock: its pages, or how to get the library that draws them."""

from importlib import invalidate_caches
from typing import Any

from qgis.gui import QgsDockWidget
from qgis.PyQt.QtCore import QEvent, pyqtSignal
from qgis.PyQt.QtWidgets import QPushButton, QTabWidget, QWidget

from ...core.errors import InputError
from ...core.libraries import require
from ...core.text import tr
from .widgets.controls import Note, stack


class Panel(QgsDockWidget):
    install_requested = pyqtSignal()
    layer_loaded = pyqtSignal(object)  # the first of a run's

    def __init__(self, canvas: Any, parent: QWidget | None = None) -> None:
        super().__init__("PopDecomp", parent)
        self.setObjectName("PopDecompPanel")
        self._canvas = canvas
        self.pages: list[Any] = []
        self._fill()

    def stop(self) -> None:
        """End all background work, before the panel is deleted."""
        for page in self.pages:
            page.stop()

    def event(self, event: QEvent) -> bool:
        # Coming back from the installer, or opening the panel again, needs no restart.
        if event.type() in (QEvent.Type.WindowActivate, QEvent.Type.Show) and not self.pages:
            invalidate_caches()
            self._fill()
        return bool(super().event(event))

    def _fill(self) -> None:
        try:
            require("pyqtgraph")
        except InputError as error:
            if self.widget() is None:
                self.setWidget(self._how_to_install(str(error)))
            return
        from .comparison.page import ComparisonPage
        from .forecasts.page import ForecastPage

        if self.widget() is not None:
            self.widget().deleteLater()
        self.pages = [ForecastPage(self._canvas), ComparisonPage(self._canvas)]
        tabs = QTabWidget(documentMode=True)
        for page in self.pages:
            tabs.addTab(page, page.title)
            page.runner.loaded.connect(self._announce)
        self.setWidget(tabs)

    def _announce(self, layers: dict[str, Any]) -> None:
        self.layer_loaded.emit(next(iter(layers.values())))

    def _how_to_install(self, message: str) -> QWidget:
        notice, button = QWidget(), QPushButton(tr("Install Libraries…"))
        button.clicked.connect(self.install_requested)
        meanwhile = Note(tr("The algorithms in the Processing Toolbox work without it."))
        stack(notice, Note(message), button, meanwhile, margin=9).addStretch()
        return notice
