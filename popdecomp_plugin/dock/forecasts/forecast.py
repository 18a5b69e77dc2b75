"""One region's forecast of one variable, with other models and the scenarios laid over it."""

from itertools import cycle, islice

import numpy as np

from ....core.forecasting.fields import BASELINE
from ....core.text import tr
from ..charts.chart import Chart
from ..charts.marks import COLOURS
from ..view import Focus, View
from ..widgets.table import Columns
from .series import draw_series


class ForecastView(View):
    title = tr("Forecast")
    kinds = ("forecast",)
    pickers = ("region", "variable", "model", "overlaid")
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart = self.add(Chart(), fill=True)

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["forecast"].of_region(focus.region).where(variable=focus.variable)
        scenarios = {}
        if "scenario" in rows.columns:
            others = [name for name in rows.distinct("scenario") if name != BASELINE]
            scenarios = {name: rows.where(scenario=name, model=focus.model) for name in others}
        colours = dict(zip(rows.distinct("model"), cycle(COLOURS), strict=False))
        shown = [model for model in dict.fromkeys([focus.model, *focus.overlaid]) if model in colours]
        heading = tr("{variable} in {region}").format(variable=focus.variable, region=focus.region_name)
        baseline = rows.where(scenario=BASELINE) if "scenario" in rows.columns else rows
        series = {model: baseline.where(model=model) for model in shown}
        for (name, each), colour in zip(scenarios.items(), islice(cycle(COLOURS), len(colours), None), strict=False):
            label = tr("Scenario {name}").format(name=name)
            series[label], colours[label] = each, colour
        draw_series(self.chart, heading, series, colours, tr("End of the data"))
        return rows.take(np.array([model in shown for model in rows["model"]], bool)).columns
