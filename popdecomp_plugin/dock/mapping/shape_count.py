"""The people in a shape that is drawn or selected on the map."""

from functools import partial
from math import isnan
from typing import Any

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProject,
    QgsVectorLayer,
)
from qgis.gui import QgsSpinBox
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QSignalBlocker
from qgis.PyQt.QtWidgets import QPushButton, QWidget

from ....algorithms.datum_shifts import shifts_of
from ....algorithms.layers import crs_text
from ....core.counting.counter import ESTIMATE, Figure
from ....core.errors import InputError
from ....core.tables.counts import BOUND_FIELDS, Count
from ....core.tables.table import Table, objects
from ....core.text import Fixed, tr
from ...runs.latest import Latest
from ..widgets.controls import Fields, Note, heading, side_by_side, stack
from ..widgets.table import TableView
from .counting import Counted, Opened, counted
from .drawing import DrawTool, new_band
from .kept_shapes import keep_shape

_WALK_M = 500  # around a point or a line, until the user sets another distance
_WHOLLY = 0.95


class ShapeCount(QWidget):
    def __init__(self, canvas: Any) -> None:
        super().__init__()
        self._canvas, self._map_name = canvas, ""
        self._opened: Opened | None = None
        self._shapes: Table | None = None
        self._crs, self._time = QgsCoordinateReferenceSystem(), Count("").time
        self._earlier_tool: Any = None
        self._is_our_distance = True  # and not the user's, which stays
        self.counted: Counted | None = None
        self.counter, self.tool, self.band = Latest(self), DrawTool(canvas), new_band(canvas)

        icon = QgsApplication.getThemeIcon
        self.draw_button = QPushButton(icon("mActionCapturePolygon.svg"), tr("Draw a Shape"), checkable=True)
        self.keep_button = QPushButton(icon("mActionFileSave.svg"), tr("Keep"), enabled=False)
        self.keep_button.setToolTip(tr("Add the shape and its people to the layer Counted shapes."))
        self.distance = QgsSpinBox(maximum=100_000, singleStep=100, suffix=" m", keyboardTracking=False)
        self.distance.setClearValue(0, tr("The shape alone"))
        fields = Fields()
        fields.add(tr("Within"), self.distance, tr("Also counts the people this near the shape."))
        self.people, self.bounds, self.hint, self.groups = heading(scale=1.6), Note(), Note(), TableView()
        buttons = side_by_side(self.draw_button, self.keep_button)
        title = heading(tr("Count the people in a shape"))
        stack(self, title, buttons, fields, self.people, self.bounds, self.groups, self.hint)
        self._show(None)

        self.draw_button.clicked.connect(self._draw)
        self.keep_button.clicked.connect(self._keep)
        self.distance.valueChanged.connect(self._take_distance)
        self.tool.drawn.connect(self._take_drawn)
        self.tool.deactivated.connect(self._stop_drawing)
        canvas.selectionChanged.connect(self._take_selected)
        QgsProject.instance().cleared.connect(self.forget_shape)
        self.counter.answered.connect(self._show)
        self.counter.failed.connect(self._fail)

    def use_map(self, opened: Opened | None, name: str = "") -> None:
        """The shape stays, so that maps can be compared."""
        self._opened, self._map_name = opened, name
        self._count()

    def use_time(self, time: tuple[int | None, str | None]) -> None:
        self._time = time
        self._show(self.counted)

    def forget_shape(self) -> None:
        self._shapes = None
        self._count()

    def stop(self) -> None:
        self.counter.stop()
        if sip.isdeleted(self.tool):  # stopped before
            return
        self._canvas.unsetMapTool(self.tool)
        for band in (self.band, self.tool.band):
            self._canvas.scene().removeItem(band)
        self.tool.deleteLater()

    def hideEvent(self, event: Any) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # not when QGIS is only minimised
            self.band.hide()
            self._draw(False)

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self.band.setVisible(self.counted is not None)

    def _draw(self, on: bool) -> None:
        if on:
            self._earlier_tool = self._canvas.mapTool()
            self._canvas.setMapTool(self.tool)
            self._canvas.setFocus()
            self._show(self.counted)
        elif self._canvas.mapTool() is self.tool:
            self._canvas.unsetMapTool(self.tool)
            if self._earlier_tool is not None and not sip.isdeleted(self._earlier_tool):
                self._canvas.setMapTool(self._earlier_tool)

    def _stop_drawing(self) -> None:
        self.draw_button.setChecked(False)
        self._show(self.counted)

    def _take_drawn(self, shape: QgsGeometry) -> None:
        self._take([shape], self._canvas.mapSettings().destinationCrs(), tr("The drawn shape"))

    def _take_selected(self, layer: Any) -> None:
        if self.isVisible() and isinstance(layer, QgsVectorLayer) and layer.selectedFeatureCount():
            features = layer.getSelectedFeatures(QgsFeatureRequest().setNoAttributes())
            if shapes := [feature.geometry() for feature in features if feature.hasGeometry()]:
                self._take(shapes, layer.crs(), layer.name())

    def _take(self, shapes: list[QgsGeometry], crs: QgsCoordinateReferenceSystem, name: str) -> None:
        try:
            wkb = objects([shape.asWkb().data() for shape in shapes])
            self._shapes, self._crs = Table({}, wkb, crs_text(crs, name), name), crs
        except InputError as error:
            self._fail(str(error))
            return
        if self._is_our_distance or not self.distance.value():
            self._is_our_distance = True
            with QSignalBlocker(self.distance):
                self.distance.setValue(0 if shapes[0].type() == Qgis.GeometryType.Polygon else _WALK_M)
        self._count()

    def _take_distance(self) -> None:
        self._is_our_distance = False
        self._count()

    def _count(self) -> None:
        self.counter.abandon()
        self._show(None)
        if self._opened and self._shapes is not None:
            self.hint.say(tr("Counting…"))
            shifts = shifts_of(QgsProject.instance().transformContext())
            self.counter.ask(partial(shifts.apply, counted), self._opened, self._shapes, self.distance.value())

    def _fail(self, message: str) -> None:
        self._show(None)
        self.hint.say(message)

    def _figures(self) -> dict[Count, Figure]:
        """Those of the chosen time, with everyone first."""
        figures = self.counted.figures.items() if self.counted else ()
        chosen = [(count, figure) for count, figure in figures if count.time == self._time]
        return dict(sorted(chosen, key=lambda item: item[0].group is not None))

    def _show(self, result: Counted | None) -> None:
        self.counted = result
        figures = self._figures()
        self.band.setToGeometry(_geometry(result.outline) if result else QgsGeometry(), self._crs)
        self.band.setVisible(result is not None and self.isVisible())
        everyone = next(iter(figures.values()), None)
        is_known = everyone is not None and not isnan(everyone.estimate)
        self.keep_button.setEnabled(is_known)
        self.people.say(tr("{count:,.0f} people").format(count=everyone.estimate) if everyone and is_known else None)
        self.bounds.say(_bounds_in_words(everyone) if everyone and is_known else None)
        self._list_groups({count: each for count, each in figures.items() if count.group and is_known})
        self.hint.say(self._coverage(result, is_known), self._instruction(result))

    def _list_groups(self, groups: dict[Count, Figure]) -> None:
        self.groups.setVisible(bool(groups))
        columns = {
            tr("Group"): [count.group for count in groups],
            tr("People"): [Fixed(each.estimate, 0) for each in groups.values()],
        }
        if not all(isnan(each.lower_80) for each in groups.values()):
            columns[tr("From")] = [Fixed(each.lower_80, 0) for each in groups.values()]
            columns[tr("To")] = [Fixed(each.upper_80, 0) for each in groups.values()]
        self.groups.fill(columns)

    def _coverage(self, result: Counted | None, is_known: bool) -> str | None:
        if result is None or (is_known and result.mapped >= _WHOLLY):
            return None
        if not is_known:
            return tr("The shape lies off the map, or where the population is unknown.")
        return tr("The map covers {share:.0%} of the shape; people in the rest are not counted.").format(
            share=result.mapped
        )

    def _instruction(self, result: Counted | None) -> str | None:
        if self.draw_button.isChecked():
            return tr("Click each corner on the map, and right-click to finish. One click alone gives a circle.")
        return None if result else tr("Draw a shape, or select features of any layer on the map.")

    def _keep(self) -> None:
        (count, everyone), *groups = self._figures().items()
        values = {"map": self._map_name, "year": count.year, "scenario": count.scenario, ESTIMATE: everyone.estimate}
        values |= dict(zip(BOUND_FIELDS, (everyone.lower_80, everyone.upper_80), strict=True))
        values |= {f"est_{count.group}": figure.estimate for count, figure in groups}
        if self.counted:
            keep_shape(_geometry(self.counted.outline), self._crs, values)
        self.keep_button.setEnabled(False)


def _geometry(wkb: bytes) -> QgsGeometry:
    geometry = QgsGeometry()
    geometry.fromWkb(wkb)
    return geometry


def _bounds_in_words(figure: Figure) -> str:
    if isnan(figure.lower_80):
        return tr("No bounds: this map was edited or converted, so its cells are split by area.")
    if figure.upper_80 - figure.lower_80 < 1:
        return tr("The zones' counts leave no doubt about this.")
    return tr("80% sure: between {low:,.0f} and {high:,.0f}.").format(low=figure.lower_80, high=figure.upper_80)
