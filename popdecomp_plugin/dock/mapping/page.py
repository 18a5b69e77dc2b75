"""The page that makes a map from the project's layers, and counts the people of any map in the project."""

from math import isnan
from typing import Any

from qgis.core import QgsProject, QgsRasterLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QSignalBlocker, QTimer
from qgis.PyQt.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from ....algorithms.rasters import raster_file
from ....core.errors import InputError
from ....core.text import tr
from ...runs.dialogs import open_dialog
from ...runs.latest import Latest
from ..new_run.form import Recipe
from ..new_run.runner import Runner
from ..widgets.controls import Choice, Fields, Note, stack
from .counting import Opened, opened, times_of
from .form import MapForm
from .project_maps import find_maps
from .shape_count import ShapeCount

_RECIPE = Recipe(
    "mappopulation",
    "ZONES POPULATION_FIELD POPULATION_TABLE",
    lambda values: ["BY_BUILDING"] * ("BY_BUILDING" in values) + ["OUTPUT"],
)


class MapPage(QWidget):
    title = tr("Map")

    def __init__(self, canvas: Any) -> None:
        super().__init__()
        self.opened: Opened | None = None
        self._known: dict[str, str] = {}
        self._watched: Any = None  # the layer that is open, or being opened
        self.runner, self.opener = Runner([_RECIPE], MapForm, tr("New map")), Latest(self)
        self.form: Any = self.runner.form
        self.welcome, self.demo_button = QWidget(), QPushButton(tr("Load Demo City"))
        invitation = tr("Add a layer of zones with their population to the project, or try a synthetic city.")
        stack(self.welcome, Note(invitation), self.demo_button)
        self.fields, self.summary, self.count = Fields(), Note(), ShapeCount(canvas)
        self.maps = self.fields.add(tr("Map"), Choice())
        self.times = self.fields.add(tr("Year"), Choice())
        self.table_button = QPushButton(tr("Count by District or Hazard…"), visible=False)
        self.table_button.setToolTip(tr("Opens Summarise population with this map, for a table and a report."))
        scrolled, body = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame), QWidget()
        parts = self.welcome, self.runner, self.fields, self.summary, self.count, self.table_button
        stack(body, *parts, margin=6).addStretch()
        scrolled.setWidget(body)
        stack(self, scrolled, self.runner.take_controls()).setStretch(0, 1)

        self._soon = QTimer(self, singleShot=True, interval=0)  # one refresh for many layers
        self._soon.timeout.connect(self.refresh)
        project, root = QgsProject.instance(), QgsProject.instance().layerTreeRoot()
        for signal in (root.addedChildren, root.removedChildren, root.nameChanged, self.maps.activated):
            signal.connect(self._refresh_soon)
        for signal in (project.cleared, project.readProject):
            signal.connect(self._open_again)
        self.maps.activated.connect(self.runner.forget_outcome)
        self.times.currentIndexChanged.connect(self._show_time)
        self.table_button.clicked.connect(self._open_summarise)
        self.opener.answered.connect(self._show)
        self.opener.failed.connect(self.summary.say)

    @property
    def busy(self) -> bool:
        working = self._soon.isActive() or self.form.busy or self.opener.busy or self.count.counter.busy
        return bool(working or self.runner.busy)

    def refresh(self) -> None:
        """Follow the project. A new map becomes the chosen one."""
        if not self.isVisible():
            return
        self.form.refresh()
        known, self._known = self._known, find_maps()
        self.welcome.setVisible(not self._known and self.form.inputs["ZONES"].count() <= 1)
        self.maps.offer(self._known)
        if new := [key for key in self._known if key not in known]:
            self.maps.choose(new[0])
        if bool(known) != bool(self._known):
            self.runner.box.setCollapsed(bool(self._known))
        self.fields.setVisible(bool(self._known))
        layer = QgsProject.instance().mapLayer(self.maps.value)
        if layer is None or layer is not self._watched:
            self._open(layer)

    def stop(self) -> None:
        self.hide()  # so that nothing is read again
        for part in (self.runner, self.form.sources, self.opener, self.count):
            part.stop()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _open_summarise(self) -> None:
        """The areas start as the census zones, since QGIS would offer the map's own cells."""
        parameter = "INPUT_RASTER" if isinstance(self._watched, QgsRasterLayer) else "INPUT"
        open_dialog("summarise", {parameter: self._watched, "AREAS": self.form.inputs["ZONES"].currentLayer()})

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _open_again(self) -> None:
        self._watch(None)
        self._soon.start()

    def _watch(self, layer: Any) -> None:
        if self._watched is not None and not sip.isdeleted(self._watched):
            for signal in _changes_of(self._watched):
                signal.disconnect(self._open_again)
        self._watched = layer
        for signal in _changes_of(layer) if layer is not None else ():
            signal.connect(self._open_again)

    def _open(self, layer: Any) -> None:
        self._watch(layer)
        self.opener.abandon()
        self._show(None)
        if layer is not None:
            try:
                self.opener.ask(opened, raster_file(layer) if isinstance(layer, QgsRasterLayer) else layer)
                self.summary.say(tr("Reading…"))
            except InputError as error:
                self.summary.say(str(error))

    def _show(self, result: Opened | None) -> None:
        self.opened, counts = result, list(result.totals) if result else []
        times = times_of(counts)
        with QSignalBlocker(self.times):
            self.times.offer({str(place): _time_in_words(*time) for place, time in enumerate(times)})
            self.times.setCurrentIndex(times.index(counts[0].time) if counts else -1)
        self.fields.show_row(self.times, any(year for year, _ in times))
        self.count.setVisible(result is not None)
        self.table_button.setVisible(result is not None)
        self.count.use_map(result, self.maps.currentText())
        self._show_time()

    def _show_time(self) -> None:
        if self.opened is None:
            self.summary.say()
            return
        time = times_of(list(self.opened.totals))[self.times.currentIndex()]
        self.count.use_time(time)
        everyone = [total for count, total in self.opened.totals.items() if count.time == time and not count.group]
        sentences = [tr("The map holds {count:,.0f} people.").format(count=total) for total in everyone[:1]]
        misplaced, by_area = self.opened.expected_misplaced, self.opened.expected_by_area
        if not isnan(misplaced) and time[0]:
            error = tr("It follows the census year's map, where about {count:.0f} in 100 are in the wrong cell.")
            sentences.append(error.format(count=misplaced))
        elif not isnan(misplaced):
            sentences.append(
                tr("About {count:.0f} in 100 are expected to be in the wrong cell.").format(count=misplaced)
            )
            if by_area >= misplaced + 1:
                sentences.append(tr("Spread evenly over their zones, {count:.0f} would be.").format(count=by_area))
        self.summary.say(" ".join(sentences))


def _changes_of(layer: Any) -> list[Any]:
    if isinstance(layer, QgsRasterLayer):
        return [layer.dataChanged]
    return [layer.dataChanged, layer.afterCommitChanges, layer.subsetStringChanged]


def _time_in_words(year: int | None, scenario: str | None) -> str:
    return ", ".join(filter(None, (str(year) if year else tr("As counted"), scenario)))
