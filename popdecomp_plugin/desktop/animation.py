"""The temporal controller plays one day by the hour until it is told otherwise, and future maps span years."""

import re
from typing import Any

from qgis.core import Qgis, QgsInterval, QgsProject, QgsRasterLayer, QgsTemporalUtils, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, QTimer


class YearlySteps(QObject):
    """Sets the step and the range when a future map is loaded, unless the user has set up an animation."""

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
        project, controller = QgsProject.instance(), self._controller
        layers, self._added = map(project.mapLayer, self._added), []
        if not any(map(_is_future_map, layers)):
            return
        if untouched := controller.frameDuration().hours() == 1:
            controller.setFrameDuration(QgsInterval(1, Qgis.TemporalUnit.Years))
        if untouched or controller.totalFrameCount() <= 1:
            controller.setTemporalExtents(QgsTemporalUtils.calculateTemporalRangeForProject(project))


def _is_future_map(layer: Any) -> bool:
    if not isinstance(layer, QgsVectorLayer | QgsRasterLayer) or not layer.temporalProperties().isActive():
        return False
    names = layer.fields().names() if isinstance(layer, QgsVectorLayer) else [layer.bandName(1)]
    return any(re.search(r"\bpop_\d{4}\b", name) for name in names)
