"""Drive the Map page's real widgets and the canvas. This needs none of the libraries that stock QGIS lacks."""

import re

from installs import wait_until
from qgis.core import QgsPointXY, QgsRectangle
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest


def settle(page):
    for _ in range(3):
        wait_until(lambda: not page.busy)


def row_of(page, layer):
    return page.form.sources.rows[layer.id()]


def tick(page, *layers):
    settle(page)
    for layer in layers:
        row_of(page, layer).tick.click()
    settle(page)


def make_map(page):
    """Press Run, and return the map."""
    page.runner.run_button.click()
    settle(page)
    assert page.runner.run and page.runner.run.layers, page.runner.message.text()
    return page.runner.run.layers["OUTPUT"]


def look_at(canvas, crs, *bounds):
    canvas.resize(800, 800)
    canvas.show()
    canvas.setDestinationCrs(crs)
    canvas.setExtent(QgsRectangle(*bounds))


def draw(page, canvas, corners):
    """Click the corners, and return where on the ground those pixels are."""
    if not page.count.draw_button.isChecked():
        page.count.draw_button.click()
    transform, clicked = canvas.getCoordinateTransform(), []
    for corner in corners:
        pixel = transform.transform(QgsPointXY(*corner))
        pixel = QPoint(round(pixel.x()), round(pixel.y()))
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel)
        clicked.append(tuple(transform.toMapCoordinates(pixel)))
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.RightButton, pos=pixel)
    settle(page)
    return clicked


def numbers(label):
    """Those that a label shows."""
    return [int(text.replace(",", "")) for text in re.findall(r"\d[\d,]*", label.text())] if label.isVisible() else []
