"""One model's estimate for each zone against the census."""

import numpy as np
from qgis.core import QgsGeometry
from qgis.PyQt.QtCore import pyqtSignal

from ....core.palette import MUTED
from ....core.scores import ERROR_CLASS_EDGE, relative_error
from ....core.text import format_value, tr
from ..charts.chart import Chart
from ..charts.marks import BLUE, DASHES, DOT, PINK, curve, dots, faded
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns

_REACH = 10  # pixels from a point


class ZonesView(View):
    title = tr("Zones")
    kinds = ("predictions",)
    pickers = ("model",)
    zone_clicked = pyqtSignal(QgsGeometry)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        estimates = {
            "merged": tr("People in the merged-zone test"),
            "cv_density": tr("Density, cross-validated"),
            "sum": tr("Unrescaled sums, in-sample"),
        }
        self.estimates = self.add_choice(tr("Estimate"), estimates)
        self.chart, self.note = self.add(Chart(), fill=True), self.add(Note())
        self.chart.plot.setMouseEnabled(True, True)

    def draw(self, focus: Focus) -> Columns:
        chart, plot, field = self.chart, self.chart.plot, self.estimates.value
        rows = focus.tables["predictions"].where(model=focus.model)
        truth = "density" if field == "cv_density" else "census"
        rows = self._rows = rows.take(np.isfinite(rows[truth] + rows[field]))
        census, estimate = self._points = rows[truth], rows[field]
        chart.begin(f"{focus.model}: {self.estimates.currentText()}")
        chart.name_axes(plot, tr("Census"), tr("Predicted"))
        low, high = estimate.min(initial=0), max(census.max(initial=1), estimate.max(initial=1))
        curve(plot, np.array([0, high]), np.array([0, high]), MUTED, "equal", 1, dashed=True)
        far = np.abs(estimate - census) > census * ERROR_CLASS_EDGE / 100
        size, colours = 7 if len(rows) < 500 else 4, (faded(BLUE, 0.75), faded(PINK, 0.75))
        dots(plot, census[~far], estimate[~far], colours[0], "near", size)
        dots(plot, census[far], estimate[far], colours[1], "far", size)
        margin = 0.04 * (high - low)
        plot.setLimits(xMin=-margin, xMax=high + margin, yMin=low - margin, yMax=high + margin)
        plot.setRange(xRange=(0, high), yRange=(low, high), padding=0.04)
        chart.explain(
            [(DOT, colours[0], tr("Within ±30%")), (DOT, colours[1], tr("Further off")), (DASHES, MUTED, tr("Equal"))]
        )
        chart.hover[plot], chart.click[plot] = self._describe, self._click
        hint = tr("Click a point to flash its zone on the map. Scroll to zoom.")
        self.note.say(hint if len(rows) else tr("{model} has no such estimate.").format(model=focus.model))
        return {tr("Zone"): rows["zone"], tr("Census"): census, tr("Predicted"): estimate}

    def _nearest(self, x: float, y: float) -> int | None:
        (census, estimate), (width, height) = self._points, self.chart.plot.getViewBox().viewPixelSize()
        distance = np.hypot((census - x) / width, (estimate - y) / height)
        return int(distance.argmin()) if distance.min(initial=np.inf) <= _REACH else None

    def _describe(self, x: float, y: float) -> str:
        if (row := self._nearest(x, y)) is None:
            return ""
        census, estimate = (values[row] for values in self._points)
        error = f" ({float(relative_error(estimate, census)):+.0f}%)" if census else ""
        return tr("{zone}\nCensus: {census}\nPredicted: {estimate}").format(
            zone=self._rows["zone"][row], census=format_value(census), estimate=format_value(estimate) + error
        )

    def _click(self, x: float, y: float) -> None:
        row, shapes = self._nearest(x, y), self._rows.table.wkb
        if row is not None and shapes is not None and shapes[row]:
            zone = QgsGeometry()
            zone.fromWkb(shapes[row])
            self.zone_clicked.emit(zone)
