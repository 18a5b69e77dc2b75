"""One region's pyramid in the year of the slider, under the outline of its last count."""

import numpy as np
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import QLabel, QSlider

from ....core.cohorts.pyramid import BAR_YEARS, Pyramid
from ....core.palette import SEXES
from ....core.tables.table import Array, objects
from ....core.text import tr
from ..charts.chart import Chart
from ..charts.marks import BLOCK, LINE, boxes, curve, faded
from ..reading.rows import Rows
from ..view import Focus, View
from ..widgets.controls import Fields, side_by_side
from ..widgets.table import Columns


class PyramidView(View):
    title = tr("Pyramid")
    kinds = ("ages",)
    pickers = ("region", "scenario")
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.slider, self.year = QSlider(Qt.Orientation.Horizontal, pageStep=5), QLabel()
        self.slider.setAccessibleName(tr("Year"))
        self.add(Fields()).add(tr("Year"), side_by_side(self.slider, self.year))
        self.chart = self.add(Chart(), fill=True)
        self.slider.valueChanged.connect(self.changed)
        self._years: list[int] = []

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["ages"].of_region(focus.region)
        rows = rows.where(scenario=focus.scenario) if "scenario" in rows.columns else rows
        if not len(rows):
            self.chart.begin(focus.region_name)
            return {}
        years, sexes, pyramid = _pyramids(rows)
        shown = self._follow(years)
        counted = np.flatnonzero(np.isin(years, rows["year"][rows["kind"] != "forecast"])).max(initial=0)
        heading = tr("{region} in {year}: {people:,.0f} people")
        total = pyramid.people[shown].sum()
        self.chart.begin(heading.format(region=focus.region_name, year=years[shown], people=total), 300)
        self._draw_bars(pyramid, sexes, shown, counted)
        names = {"male": tr("Men"), "female": tr("Women"), "total": tr("People")}
        legend = [(BLOCK, faded(SEXES[sex], 0.7), names[sex]) for sex in reversed(sexes)]
        self.chart.explain([*legend, (LINE, self.chart.ink, str(years[counted]))])

        ends = [f"-{edge - 1}" for edge in pyramid.edges[1:-1]]
        ages = [f"{start}{end}" for start, end in zip(pyramid.edges[:-1], [*ends, "+"], strict=True)]
        numbers = {
            f"{names[sex]} {years[year]}": pyramid.people[year, place]
            for year in (counted, shown)
            for place, sex in enumerate(sexes)
        }

        def values_at(_: float, age: float) -> str:
            if not 0 <= age < pyramid.edges[-1]:
                return ""
            bar = np.searchsorted(pyramid.edges, age, "right") - 1
            return "\n".join([ages[bar], *(f"{label}: {people[bar]:,.0f}" for label, people in numbers.items())])

        self.chart.hover[self.chart.plot] = values_at
        return {tr("Ages"): objects(ages), **numbers}

    def _follow(self, years: list[int]) -> int:
        """The place of the slider's year. It keeps its year from region to region, and starts at the last."""
        if years != self._years:
            chosen = self._years[self.slider.value()] if self._years else None
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, len(years) - 1)
                self.slider.setValue(years.index(chosen) if chosen in years else len(years) - 1)
            self._years = years
        self.year.setText(str(years[self.slider.value()]))
        return int(self.slider.value())

    def _draw_bars(self, pyramid: Pyramid, sexes: list[str], shown: int, counted: int) -> None:
        plot, edges, lengths = self.chart.plot, pyramid.edges, pyramid.lengths
        for place, sex in enumerate(sexes):
            bars, outline = (-1 if sex == "male" else 1) * lengths[[shown, counted], place]
            brush = faded(SEXES[sex], 0.7)
            boxes(plot, self.chart.paper, x0=0 * bars, x1=bars, y0=edges[:-1], y1=edges[1:], brush=brush, name=sex)
            curve(plot, np.pad(outline.repeat(2), 1), edges.repeat(2), self.chart.ink, f"{sex} counted", 1.4)
        # One scale for all years, so that the bars move with the slider and the axis does not.
        longest = lengths.max() or 1
        plot.setRange(xRange=(-longest * ("male" in sexes), longest), yRange=(0, edges[-1]), padding=0.02)
        plot.getAxis("bottom").unsigned = True
        self.chart.name_axes(plot, tr("People per {years}-year age group").format(years=BAR_YEARS), tr("Age"))


def _pyramids(rows: Rows) -> tuple[list[int], list[str], Pyramid]:
    """The years and sexes, and the pyramid's people as (years, sexes, bars)."""
    rows = rows.take(np.isfinite(rows["year"] + rows["age"] + rows["value"]) & np.isin(rows["sex"], list(SEXES)))
    axes: list[tuple[Array, Array]] = [np.unique(rows[name], return_inverse=True) for name in ("year", "sex", "age")]
    (years, sexes, starts), places = zip(*axes, strict=True)
    people = np.zeros((len(years), len(sexes), len(starts)))
    people[places] = rows["value"]
    return years.astype(int).tolist(), sexes.tolist(), Pyramid.of(people, starts.astype(int))
