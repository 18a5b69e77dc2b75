"""Drive the Map page's real widgets and the canvas. This needs none of the libraries that stock QGIS lacks."""

import re

from installs import wait_until
from qgis.core import QgsGeometry, QgsPointXY, QgsRectangle
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QDockWidget, QPushButton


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


def click_through_the_demo(iface):
    """From the message that greets a new user to a count. Returns the map's people, the shape's, and its bounds."""

    def click(parent, text):
        def buttons():
            return [each for each in parent.findChildren(QPushButton) if each.text() == text and each.isVisible()]

        wait_until(buttons, 60)
        buttons()[0].click()

    iface.mainWindow().show()
    click(iface.messageBar(), "Open the Panel")
    panel = iface.mainWindow().findChild(QDockWidget, "PopDecompPanel")
    page, canvas = panel.pages[0], iface.mapCanvas()
    click(panel, "Load Demo City")
    wait_until(lambda: page.form.sources.used, 300)
    make_map(page)
    middle = canvas.extent().scaled(0.3)
    draw(page, canvas, [(point.x(), point.y()) for point in QgsGeometry.fromRect(middle).asPolygon()[0][:4]])
    return numbers(page.summary)[0], *numbers(page.count.people), *numbers(page.count.bounds)[1:]
