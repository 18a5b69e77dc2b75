"""Load the synthetic city, and open Map population filled in for it."""

from typing import Any

from qgis.core import QgsProject, QgsReferencedRectangle

from ...core.text import tr
from ..runs.background import BackgroundRun
from ..runs.dialogs import open_dialog

_SOURCES = ("ZONES", "POINTS", "LINES", "BUILDINGS", "LANDUSE")
_OPTIONS = {
    "POPULATION_FIELD": "population",
    "ZONE_ID_FIELD": "zone_id",
    "CELL_SIZE": 100,
    "HEIGHT_FIELD": "floors",
    **dict.fromkeys(("POINTS_FIELD", "LINES_FIELD", "LANDUSE_FIELD"), "category"),
}


class Demo:
    def __init__(self, iface: Any) -> None:
        self._iface = iface
        self.run: Any = None

    def load(self) -> None:
        if self.run is None or not self.run.running:
            self.run = BackgroundRun(
                "democity", {}, ["CLINICS", *_SOURCES, "HISTORY", "AGES"], tr("Demo city (synthetic)")
            )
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
        # QGIS puts a run's outputs above the current layer, so the map will lie under the zones' outlines.
        self._iface.setActiveLayer(layers["POINTS"])
        open_dialog("mappopulation", {name: layers[name] for name in _SOURCES} | _OPTIONS)
