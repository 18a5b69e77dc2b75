"""Each framework's best regression, and plain ARIMA, on the test years."""

from itertools import cycle

import numpy as np

from ....core.text import tr
from ..charts.chart import Chart
from ..charts.marks import COLOURS
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns, TableView
from .series import draw_series


class WinnersView(View):
    title = tr("Winners")
    kinds = ("candidates", "test_forecasts")
    pickers = ("region",)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.table = self.add(Chart(), fill=True), self.add(TableView())
        key = tr(
            "A has one predictor and B two; C and D add the interaction. Test is the RMSE with the predictors as "
            "observed, and it picks the model in bold. Blind is the RMSE with them forecast."
        )
        self.add(Note(key))

    def draw(self, focus: Focus) -> Columns:
        tests, candidates = focus.in_region("test_forecasts"), focus.in_region("candidates")
        self.chart.setVisible(tests is not None)
        self.table.setVisible(candidates is not None)
        columns: Columns = {}
        if tests:
            columns, years = tests.columns, tests.where(kind="forecast")["year"]
            if len(years):  # on the whole series the forecasts would be too close to tell apart
                tests = tests.take(tests["year"] >= years.min() - max(np.ptp(years) / 2, 5))
            frameworks = tests.distinct("framework")
            chosen_first = dict.fromkeys([*tests.where(chosen=True).distinct("framework"), *frameworks])
            series = {name: tests.where(framework=name) for name in chosen_first}
            heading = tr("Forecasts of the test years in {region}").format(region=focus.region_name)
            colours = dict(zip(series, cycle(COLOURS), strict=False))
            draw_series(self.chart, heading, series, colours, tr("End of the training years"))
        if candidates:
            rows = candidates.take(candidates["winner"] | candidates["chosen"] | (candidates["framework"] == "arima"))
            columns = {
                tr("Model"): rows["framework"],
                tr("Test"): rows["test_rmse"],
                tr("Blind"): rows["blind_rmse"],
                "AIC": rows["aic"],
                tr("Order"): rows["order"],
                tr("Predictors"): rows["predictors"],
            }
            self.table.fill(columns, rows["chosen"])
        return columns
