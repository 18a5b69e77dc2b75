"""The models' errors on years that they had not seen."""

from ....core.text import tr
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns, TableView


class BacktestView(View):
    title = tr("Backtest")
    kinds = ("scores",)
    pickers = ("variable",)

    def __init__(self) -> None:
        super().__init__()
        self.measure, self.table = self.add(Note()), self.add(TableView())
        key = tr(
            "Backtest is out of sample, over all years ahead, and 1 year is its first year. Fit is in-sample, and "
            "flatters. Each model forecasts with the window in bold."
        )
        self.add(Note(key))

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["scores"].where(variable=focus.variable)
        rows = rows.take(rows["backtest"].argsort(kind="stable"))
        measure = (
            tr("Mean absolute error of {variable}, over all regions:")
            if "mae" in rows.distinct("metric")
            else tr("Mean absolute error of {variable} in per cent, over all regions:")
        )
        self.measure.say(measure.format(variable=focus.variable))
        columns = {
            tr("Model"): rows["model"],
            tr("Window"): rows["window"],
            tr("Backtest"): rows["backtest"],
            tr("1 year"): rows["one_year"],
            tr("Fit"): rows["in_sample"],
        }
        self.table.fill(columns, rows["chosen"])
        return columns
