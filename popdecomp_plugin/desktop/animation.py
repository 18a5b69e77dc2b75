"""The temporal controller steps by the hour until it is told otherwise, and future maps change once a year."""

import re
from typing import Any

from qgis.core import Qgis, QgsInterval, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, QTimer


class YearlySteps(QObject):
    """Sets the step to a year when a future map is loaded, unless the user has chosen a step."""

    def __init__(self, controller: Any) -> None:
        super().__init__()
        self._controller = controller
        self._added: list[str] = []
        self._styled = QTimer(self, singleShot=True, interval=0)  # Processing styles a layer after adding it
        self._styled.timeout.connect(self._adjust)
        QgsProject.instance().layersAdded.connect(self._note)

    def _note(self, layers: list[Any]) -> None:
        self._added += [layer.id() for layer in layers]
        self._styled.start()

    def _adjust(self) -> None:
        layers, self._added = map(QgsProject.instance().mapLayer, self._added), []
        if self._controller.frameDuration().hours() == 1 and any(map(_is_future_map, layers)):
            self._controller.setFrameDuration(QgsInterval(1, Qgis.TemporalUnit.Years))


def _is_future_map(layer: Any) -> bool:
    if not isinstance(layer, QgsVectorLayer | QgsRasterLayer) or not layer.temporalProperties().isActive():
        return False
    names = layer.fields().names() if isinstance(layer, QgsVectorLayer) else [layer.bandName(1)]
    return any(re.search(r"\bpop_\d{4}\b", name) for name in names)
