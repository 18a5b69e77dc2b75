"""Drawing one shape on the map."""

from typing import Any

from qgis.core import Qgis, QgsGeometry, QgsPointXY
from qgis.gui import QgsMapTool, QgsRubberBand
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor

COLOUR = "#0088cc"  # stands out on the map's yellows and purples


def new_band(canvas: Any) -> QgsRubberBand:
    band, fill = QgsRubberBand(canvas, Qgis.GeometryType.Polygon), QColor(COLOUR)
    fill.setAlpha(50)
    band.setStrokeColor(QColor(COLOUR))
    band.setFillColor(fill)
    band.setSecondaryStrokeColor(QColor("white"))
    band.setWidth(2)
    return band


class DrawTool(QgsMapTool):
    """A click adds a corner, a right click or a double click ends the shape, and Esc drops it.

    One corner alone is a point, and two are a line.
    """

    drawn = pyqtSignal(QgsGeometry)  # in the canvas's CRS

    def __init__(self, canvas: Any) -> None:
        super().__init__(canvas)
        self.band = new_band(canvas)
        self._corners: list[QgsPointXY] = []
        self._skip_release = False
        self.setCursor(Qt.CursorShape.CrossCursor)

    def canvasReleaseEvent(self, event: Any) -> None:
        if self._skip_release:  # it is the double click's own
            self._skip_release = False
        elif event.button() == Qt.MouseButton.RightButton:
            self._finish()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._corners.append(event.mapPoint())
            self._sketch()

    def canvasDoubleClickEvent(self, event: Any) -> None:
        self._finish()
        self._skip_release = True

    def canvasMoveEvent(self, event: Any) -> None:
        if self._corners:
            self._sketch(event.mapPoint())

    def keyPressEvent(self, event: Any) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._corners = []
        elif event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            del self._corners[-1:]
            event.ignore()  # which keeps QGIS from deleting the selected features
        self._sketch()

    def deactivate(self) -> None:
        self._corners = []
        self._sketch()
        super().deactivate()

    def _sketch(self, *pointer: QgsPointXY) -> None:
        self.band.reset(Qgis.GeometryType.Polygon)
        for corner in (*self._corners, *pointer):
            self.band.addPoint(corner)

    def _finish(self) -> None:
        corners, self._corners = self._corners, []
        self._sketch()
        if len(corners) > 2:
            self.drawn.emit(QgsGeometry.fromPolygonXY([corners]))
        elif corners:
            self.drawn.emit(QgsGeometry.fromPolylineXY(corners) if corners[1:] else QgsGeometry.fromPointXY(*corners))
