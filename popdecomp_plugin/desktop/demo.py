"""Load the synthetic city, and fill in the panel's Map page for it."""

from collections.abc import Callable
from typing import Any

from qgis.core import QgsProject, QgsReferencedRectangle

from ...core.text import tr
from ..runs.background import BackgroundRun

_SOURCES = ("POINTS", "LINES", "BUILDINGS", "LANDUSE")


class Demo:
    def __init__(self, iface: Any, open_panel: Callable[[], Any]) -> None:
        self._iface, self._open_panel = iface, open_panel
        self.run: Any = None

    def load(self) -> None:
        if self.run is None or not self.run.running:
            outputs = ["CLINICS", "ZONES", *_SOURCES, "HISTORY", "AGES"]
            self.run = BackgroundRun("democity", {}, outputs, tr("Demo city (synthetic)"))
            self.run.ended.connect(self._show)

    def _show(self) -> None:
        layers, canvas, project = self.run.layers, self._iface.mapCanvas(), QgsProject.instance()
        if not layers:
            if not self.run.feedback.isCanceled():
                self._iface.messageBar().pushCritical("PopDecomp", self.run.error)
            return
        zones = layers["ZONES"]
        if not project.crs().isValid():
            project.setCrs(zones.crs())
        canvas.setReferencedExtent(QgsReferencedRectangle(zones.extent().scaled(1.05), zones.crs()))
        canvas.refresh()
        self._open_panel().propose_map(zones, [layers[name] for name in _SOURCES])
