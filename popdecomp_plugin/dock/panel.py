"""The dock: its pages or, for those that lack a library, how to get it."""

from collections.abc import Sequence
from importlib import invalidate_caches
from typing import Any

from qgis.gui import QgsDockWidget
from qgis.PyQt.QtCore import QEvent, pyqtSignal
from qgis.PyQt.QtWidgets import QPushButton, QTabWidget, QWidget

from ...core.errors import InputError
from ...core.libraries import BASIC, require
from ...core.text import tr
from .widgets.controls import Note, stack


class Panel(QgsDockWidget):
    install_requested = pyqtSignal()
    demo_requested = pyqtSignal()
    layer_loaded = pyqtSignal(object)  # the one to make active, after a run

    def __init__(self, canvas: Any, parent: QWidget | None = None) -> None:
        super().__init__("PopDecomp", parent)
        self.setObjectName("PopDecompPanel")
        self._canvas, self._is_complete = canvas, False
        self.pages: list[Any] = []
        self.tabs = QTabWidget(documentMode=True)
        self._notice, self._missing, button = QWidget(), Note(), QPushButton(tr("Install Libraries…"))
        button.clicked.connect(self.install_requested)
        stack(self._notice, self._missing, button, margin=9).addStretch()
        self.setWidget(self.tabs)
        self._fill()

    def stop(self) -> None:
        """End all background work, before the panel is deleted."""
        for page in self.pages:
            page.stop()

    def propose_map(self, zones: Any, sources: Sequence[Any]) -> None:
        """Show the Map page with these zones, and these layers ticked."""
        self.tabs.setCurrentIndex(0)
        if self.pages:
            self.pages[0].form.choose(zones, sources)
            self.pages[0].runner.box.setCollapsed(False)

    def event(self, event: QEvent) -> bool:
        # Coming back from the installer, or opening the panel again, needs no restart.
        if event.type() in (QEvent.Type.WindowActivate, QEvent.Type.Show) and not self._is_complete:
            invalidate_caches()
            self._fill()
        return bool(super().event(event))

    def _fill(self) -> None:
        if not self.pages and self._has(*BASIC, title=tr("Map")):
            from .mapping.page import MapPage

            self._add(MapPage(self._canvas))
            self.pages[0].demo_button.clicked.connect(self.demo_requested)
        if self.pages and self._has("pyqtgraph", title=tr("Forecasts and comparisons")):
            from .comparison.page import ComparisonPage
            from .forecasts.page import ForecastPage

            self._add(ForecastPage(self._canvas))
            self._add(ComparisonPage(self._canvas))
            self._is_complete = True

    def _has(self, *libraries: str, title: str) -> bool:
        """If one is missing, a last tab of that title says how to get it."""
        try:
            for library in libraries:
                require(library)
        except InputError as error:
            self._missing.say(str(error))
            if self.tabs.indexOf(self._notice) < 0:
                self.tabs.addTab(self._notice, title)
            return False
        self.tabs.removeTab(self.tabs.indexOf(self._notice))
        return True

    def _add(self, page: Any) -> None:
        self.pages.append(page)
        self.tabs.addTab(page, page.title)
        page.runner.loaded.connect(self._announce)

    def _announce(self, layers: dict[str, Any]) -> None:
        """The toolbox loads its outputs above the active layer. Under today's map, a future one would be hidden."""
        self.layer_loaded.emit(next(iter(layers.values())))
