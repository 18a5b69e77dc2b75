import sys

import pytest
from qgis.core import QgsProject
from qgis.gui import QgsLayerTreeMapCanvasBridge, QgsMapCanvas
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication

from popdecomp.popdecomp_plugin.dock.panel import Panel
from popdecomp.popdecomp_plugin.runs.results import RunMarker


@pytest.fixture(autouse=True)
def _no_error_in_a_slot(monkeypatch):
    """Qt calls the slots, so their exceptions never reach the test."""
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: errors.append(error))
    yield
    if errors:
        raise errors[0]


@pytest.fixture
def canvas():
    project, canvas = QgsProject.instance(), QgsMapCanvas()
    project.clear()
    canvas.setRenderFlag(False)
    bridge, marker = QgsLayerTreeMapCanvasBridge(project.layerTreeRoot(), canvas), RunMarker()
    yield canvas
    project.clear()
    QCoreApplication.processEvents()
    for each in (marker, bridge, canvas):
        sip.delete(each)


@pytest.fixture
def panel(canvas):
    panel = Panel(canvas)
    panel.resize(480, 900)
    panel.show()
    yield panel
    panel.stop()
    sip.delete(panel)


@pytest.fixture
def forecasts(panel):
    panel.tabs.setCurrentIndex(1)
    return panel.pages[1]


@pytest.fixture
def comparisons(panel):
    panel.tabs.setCurrentIndex(2)
    return panel.pages[2]
