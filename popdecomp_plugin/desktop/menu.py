"""The menu and the toolbar button. What they open is imported on the first click, so QGIS starts no slower."""

from collections.abc import Callable
from typing import Any

from qgis.core import Qgis, QgsApplication, QgsProject, QgsSettings
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QMenu, QPushButton

from ...algorithms.base import RESOURCES
from ...core.text import tr
from ..runs.attachments import drop_unused
from ..runs.dialogs import close_dialogs, open_dialog
from ..runs.results import RunMarker
from .animation import YearlySteps

_WELCOMED = "popdecomp/welcomed"
_DOCK_LETTERS = 56  # its width at first


class Desktop:
    def __init__(self, iface: Any) -> None:
        self.iface = iface
        self.dock: Any = None
        self.demo: Any = None
        self._watchers = RunMarker(), YearlySteps(iface.mapCanvas().temporalController())
        QgsProject.instance().writeProject.connect(drop_unused)

        self.menu = QMenu("PopDecomp", iface.mainWindow())
        self.menu.setIcon(_icon("popdecomp"))
        self.panel_action = self._add(_icon("panel"), tr("PopDecomp Panel"), self.toggle_dock)
        self.panel_action.setCheckable(True)
        self.menu.addSeparator()
        self._add(_icon("space"), tr("Map Population…"), lambda: open_dialog("mappopulation", {}))
        self._add(_icon("time"), tr("Forecast Population…"), lambda: open_dialog("forecast", {}))
        self.menu.addSeparator()
        self.demo_action = self._add(_icon("demo"), tr("Load Demo City"), self.load_demo)
        self._add(QgsApplication.getThemeIcon("mActionShowPluginManager.svg"), tr("Install Libraries…"), self.install)
        iface.pluginMenu().addMenu(self.menu)
        iface.addToolBarIcon(self.panel_action)
        self._welcome: Any = None
        if not QgsSettings().value(_WELCOMED, False, bool):
            QgsSettings().setValue(_WELCOMED, True)
            self._say_where_to_start()

    def _say_where_to_start(self) -> None:
        bar, button = self.iface.messageBar(), QPushButton(tr("Open the Panel"))
        self._welcome = bar.createMessage("PopDecomp", tr("Map where people live, and count them in any shape."))
        self._welcome.layout().addWidget(button)
        button.clicked.connect(self.open_dock)
        bar.pushWidget(self._welcome, Qgis.MessageLevel.Info, 0)

    def _end_welcome(self) -> None:
        if self._welcome is not None and not sip.isdeleted(self._welcome):
            self._welcome.dismiss()

    def toggle_dock(self) -> None:
        if self.dock is not None and self.dock.isUserVisible():
            self.dock.setUserVisible(False)
        else:
            self.open_dock()

    def open_dock(self) -> Any:
        if self.dock is not None:
            self.dock.setUserVisible(True)
            return self.dock
        from ..dock.panel import Panel

        self._end_welcome()
        self.dock = Panel(self.iface.mapCanvas(), self.iface.mainWindow())
        self.dock.install_requested.connect(self.install)
        self.dock.demo_requested.connect(self.load_demo)
        self.dock.layer_loaded.connect(self.iface.setActiveLayer)  # so that the selection tool works on it
        self.dock.visibilityChanged.connect(self.panel_action.setChecked)
        self.iface.addTabifiedDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock, [], True)
        self.dock.setUserVisible(True)
        width = max(self.dock.width(), _DOCK_LETTERS * self.dock.fontMetrics().averageCharWidth())
        self.iface.mainWindow().resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)
        return self.dock

    def load_demo(self) -> None:
        from .demo import Demo

        self.demo = self.demo or Demo(self.iface, self.open_dock)
        self.demo.load()

    def install(self) -> None:
        from ..installer.dialog import open_installer

        open_installer(self.iface.mainWindow())

    def remove(self) -> None:
        close_dialogs()
        self._end_welcome()
        if self.demo is not None:
            self.demo.run.stop()
        if self.dock is not None:
            self.dock.stop()
            self.iface.removeDockWidget(self.dock)
            sip.delete(self.dock)  # now, since a reload makes another of the same name
        QgsProject.instance().writeProject.disconnect(drop_unused)
        self.iface.removeToolBarIcon(self.panel_action)
        self.iface.pluginMenu().removeAction(self.menu.menuAction())
        for each in (self.menu, *self._watchers):
            sip.delete(each)

    def _add(self, icon: QIcon, text: str, act: Callable[[], None]) -> Any:
        action = self.menu.addAction(icon, text)
        action.triggered.connect(lambda: act())
        return action


def _icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))
