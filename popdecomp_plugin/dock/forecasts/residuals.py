"""The chosen regression's residuals: by year, their autocorrelation, and their histogram."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....core.palette import MUTED
from ....core.tables.table import Array
from ....core.text import format_value, tr
from ..charts.chart import Chart
from ..charts.marks import BLUE, DASHES, LINE, PINK, boxes, curve, dots, rule
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns


class ResidualsView(View):
    title = tr("Residuals")
    kinds = ("residuals", "acf", "histogram")
    pickers = ("region",)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.verdict = self.add(Chart(3), fill=True), self.add(Note())

    def draw(self, focus: Focus) -> Columns:
        chart, (residuals, acf, histogram) = self.chart, map(focus.in_region, self.kinds)
        chart.begin(tr("Residuals in {region}").format(region=focus.region_name), 400)
        by_year, by_lag, by_size = chart.plots
        if residuals:
            rule(by_year, 0, 0, MUTED)
            curve(by_year, residuals["year"], residuals["residual"], PINK, "residuals", 1.4)
            dots(by_year, residuals["year"], residuals["residual"], PINK, "years")
            self._label_and_fit(by_year, residuals["year"], tr("Year"), {tr("Residual"): residuals["residual"]})
        if acf:
            _columns(by_lag, acf["lag"], acf["acf"], 0.5)
            for bound in (-acf["bound"][0], acf["bound"][0]):
                rule(by_lag, bound, 0, BLUE)
            self._label_and_fit(by_lag, acf["lag"], tr("Lag"), {tr("Correlation"): acf["acf"]})
            reach = max(np.abs(np.nan_to_num(acf["acf"])).max(), acf["bound"][0])
            by_lag.setYRange(-reach, reach, padding=0.08)
        if histogram:
            middles = (histogram["lower"] + histogram["upper"]) / 2
            _columns(by_size, middles, histogram["count"], 0.92 * (histogram["upper"] - histogram["lower"]))
            curve(by_size, middles, histogram["normal"], chart.ink, "normal", 1.4)
            counts = {tr("Count"): histogram["count"], tr("Normal"): histogram["normal"]}
            self._label_and_fit(by_size, middles, tr("Residual"), counts)
        by_year.getAxis("bottom").whole = by_lag.getAxis("bottom").whole = True
        chart.explain([(DASHES, BLUE, tr("95% bounds of white noise")), (LINE, chart.ink, tr("Normal"))])
        summary = focus.in_region("summary")
        self.verdict.say(summary["residual_verdict"][0] if summary else None)
        rows = residuals or acf or histogram
        return rows.columns if rows else {}

    def _label_and_fit(self, plot: Any, places: Array, name: str, values: Mapping[str, Array]) -> None:
        def values_at(x: float, _: float) -> str:
            row = np.abs(places - x).argmin()
            place = f"{places[row]:.0f}" if plot.getAxis("bottom").whole else format_value(float(places[row]))
            lines = (f"{label}: {format_value(float(column[row]))}" for label, column in values.items())
            return "\n".join([f"{name}: {place}", *lines])

        self.chart.name_axes(plot, name, next(iter(values)))
        self.chart.hover[plot] = values_at
        plot.autoRange(padding=0.05)


def _columns(plot: Any, x: Array, heights: Array, width: Any) -> None:
    boxes(plot, x=x, height=np.nan_to_num(heights), width=width, brush=PINK)
