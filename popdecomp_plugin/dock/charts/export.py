"""Save a chart as it is on screen, to a PNG or SVG file."""

from pathlib import Path
from typing import Any

from qgis.core import QgsFileUtils, QgsProject
from qgis.PyQt.QtCore import QIODevice, QRectF, QSaveFile
from qgis.PyQt.QtGui import QImage, QPainter
from qgis.PyQt.QtSvg import QSvgGenerator
from qgis.PyQt.QtWidgets import QFileDialog, QWidget

from ....core.text import tr
from .chart import Chart
from .marks import Curve

_PNG_SCALE = 2


def ask_for_path(parent: QWidget, name: str) -> Path | None:
    start = str(Path(QgsProject.instance().homePath() or Path.home(), name))
    formats = ";;".join([tr("PNG image (*.png)"), tr("SVG drawing (*.svg)")])
    dialog = QFileDialog(parent, tr("Save Chart"), start, formats)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the ending itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix("png")
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(QgsFileUtils.extensionsFromFilter(kind)[0]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def save_chart(chart: Chart, path: Path) -> bool:
    """As SVG if the name ends so, else as PNG. Returns whether it was written."""
    file, area = QSaveFile(str(path)), chart.viewport().rect()
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        return False
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(file)
        drawing.setResolution(chart.logicalDpiX())
        drawing.setSize(area.size())
        drawing.setViewBox(QRectF(area))
        drawing.setTitle("PopDecomp")
        _paint(chart, drawing, 1)
    else:
        image = QImage(area.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
        _paint(chart, image, _PNG_SCALE)
        image.save(file, "PNG")
    return bool(file.commit())


def _paint(chart: Chart, device: Any, scale: int) -> None:
    items = [item for item in chart.scene().items() if hasattr(item, "setExportMode")]
    painter = QPainter(device)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    source = QRectF(chart.viewport().rect())
    target = QRectF(0, 0, scale * source.width(), scale * source.height())
    painter.fillRect(target, chart.paper)
    pens = {item: item.opts["pen"] for item in items if isinstance(item, Curve)}
    for item, pen in pens.items():  # their widths are in the device's pixels
        item.setPen(pen.color(), width=scale * pen.widthF(), style=pen.style())
    for item in items:  # or points would be drawn from cached bitmaps
        item.setExportMode(True, {"antialias": True, "resolutionScale": scale})
    chart.scene().render(painter, target, source)
    painter.end()
    for item in items:
        item.setExportMode(False)
    for item, pen in pens.items():
        item.setPen(pen)
