"""Drive the dock's real widgets, and read back what they show."""

import numpy as np
import pandas as pd
import processing
import pyqtgraph
import shapely
from installs import wait_until
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from qgis.core import NULL, QgsApplication, QgsMapLayer, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QPointF, Qt
from qgis.PyQt.QtGui import QHelpEvent, QMouseEvent, QTextDocument
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QTextEdit, QToolTip
from support import write_csv, write_layer

REGIONS = ["north", "<b>south</b>", "=1+1"]


def settle(page):
    """Let the page notice the project's changes, and finish its run and its reading."""
    for _ in range(3):
        wait_until(lambda: not page.results.reader.busy and not page.runner.busy)


def add(path, name="layer"):
    return QgsProject.instance().addMapLayer(QgsVectorLayer(path, name))


def series(regions=REGIONS, years=32, seed=0):
    """Populations that follow `jobs`. The later a region, the larger."""
    rng, parts = np.random.default_rng(seed), []
    for place, region in enumerate(regions):
        jobs, rent = 50 + rng.normal(0, 1, (2, years)).cumsum(1)
        people = 1e5 * (place + 1) + rng.normal(300, 60, years).cumsum() + 400 * jobs
        columns = {"year": 2024 - np.arange(years)[::-1], "population": people.round(), "jobs": jobs, "rent": rent}
        parts.append(pd.DataFrame({"region": region, **columns}))
    return pd.concat(parts)


def add_series(*arguments, **options):
    return add(write_csv(series(*arguments, **options)), "series")


def add_boundaries(ids=REGIONS, **fields):
    boxes = [shapely.box(5e5 + 1000 * place, 0, 5e5 + 1000 * place + 900, 900) for place in range(len(ids))]
    return add(write_layer("boundaries", boxes, code=ids, **fields), "boundaries")


def fill(page, algorithm, **values):
    page.runner.algorithms.choose(algorithm)
    for name, value in values.items():
        widget = page.runner.form.inputs[name]
        if isinstance(value, QgsMapLayer):
            widget.setLayer(value)
        elif isinstance(value, list):
            widget.setCheckedItems(value)
        elif isinstance(value, int) or name == "REPORT":
            widget.setValue(value)
        else:
            (getattr(widget, "setField", None) or widget.choose)(value)


def run_in(page, algorithm, **values):
    """Fill in the form, press Run, and return the layers that it loaded."""
    fill(page, algorithm, **values)
    page.runner.run_button.click()
    settle(page)
    assert page.runner.run.layers, page.runner.message.text()
    return page.runner.run.layers


def run_in_toolbox(page, algorithm, **inputs):
    results = processing.runAndLoadResults(f"popdecomp:{algorithm}", inputs)
    settle(page)
    return results


def run_batch(algorithm, rows, load=False):
    """Fills in the table, clicks Run, and returns the log."""
    dialog = BatchAlgorithmDialog(QgsApplication.processingRegistry().createAlgorithmById(algorithm))
    panel = dialog.mainWidget()
    panel.addRow(len(rows) - panel.batchRowCount())
    panel.checkLoadLayersOnCompletion.setChecked(load)
    for row, values in enumerate(rows):
        for name, value in values.items():
            column = panel.parameter_to_column[name]
            if dialog.algorithm().parameterDefinition(name).isDestination():
                panel.tblParameters.cellWidget(row + 1, column).setValue(value)
            else:
                panel.wrappers[row][column].setParameterValue(value, dialog.processingContext())
    dialog.show()  # a hidden one deletes itself when it is done
    dialog.runButton().click()
    log = dialog.findChild(QTextEdit, "txtLog")
    assert not dialog.messageBar().items(), dialog.messageBar().currentItem().text()
    wait_until(lambda: "Batch execution completed" in log.toPlainText())
    dialog.close()
    return log.toPlainText()


def frame(layer):
    rows = [[None if value == NULL else value for value in row.attributes()] for row in layer.getFeatures()]
    return pd.DataFrame(rows, columns=layer.fields().names())


def open_view(page, title):
    page.tabs.setCurrentIndex(tab_titles(page).index(title))
    settle(page)
    page.grab()  # ranges and transforms are worked out when painting
    return page.view


def tab_titles(page):
    return [page.tabs.tabText(place) for place in range(page.tabs.count())]


def pick(choice, value):
    """As the user does, who also makes it send `activated`."""
    choice.choose(value)
    assert choice.value == value
    choice.activated.emit(choice.currentIndex())


def drawn(plot, name):
    """The x and y of the curve or points of that name."""
    (item,) = (item for item in plot.items if getattr(item, "opts", {}).get("name") == name)
    return item.getData()


def of_type(plot, kind):
    return [item for item in plot.items if isinstance(item, getattr(pyqtgraph, kind))]


def bar_lengths(chart):
    return [bars.opts["x1"] - bars.opts["x0"] for bars in of_type(chart.plot, "BarGraphItem")]


def row_names(chart):
    return [text for _, text in chart.plot.getAxis("left")._tickLevels[0]]


def cells(table):
    return [
        [table.item(row, column).text() for column in range(table.columnCount())] for row in range(table.rowCount())
    ]


def hover(chart, x, y, plot=None):
    """The tooltip's text with the mouse at a point of the data."""
    button, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    move = QMouseEvent(QEvent.Type.MouseMove, QPointF(_pixel(chart, x, y, plot)), button, button, keys)
    QCoreApplication.sendEvent(chart.viewport(), move)
    QCoreApplication.sendEvent(chart.viewport(), QHelpEvent(QEvent.Type.ToolTip, move.pos(), move.pos()))  # at rest
    QTest.qWait(350)  # a tooltip takes 300 ms to go
    document = QTextDocument()
    document.setHtml(QToolTip.text() if QToolTip.isVisible() else "")
    return document.toPlainText()


def click(chart, x, y):
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=_pixel(chart, x, y))


def _pixel(chart, x, y, plot=None):
    chart.grab()
    return chart.mapFromScene((plot or chart.plot).getViewBox().mapViewToScene(QPointF(x, y)))
