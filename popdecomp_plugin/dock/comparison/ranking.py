"""The models, best first on a measure that the user picks."""

import numpy as np
from qgis.PyQt.QtCore import pyqtSignal

from ....core.palette import MUTED
from ....core.text import listing, tr
from ..charts.bars import Bars, draw_bars
from ..charts.chart import Chart
from ..charts.marks import BLUE, DASHES, PINK, faded, rule
from ..view import Focus, View
from ..widgets.controls import Note
from ..widgets.table import Columns

_METRICS = {"r2": "R²", "rmse": "RMSE", "mabe": "MABE", "mape": "MAPE"}
_TESTS = {
    "": tr("{metric} of density, cross-validated"),
    "fit_": tr("{metric} of density, in-sample"),
    "sum_": tr("{metric} of unrescaled sums, in-sample"),
}
_MEASURES = {
    "expected_misplaced": tr("People expected in the wrong cell, %"),
    "misplaced": tr("People misplaced in the merged-zone test, %"),
    **{prefix + key: test.format(metric=name) for prefix, test in _TESTS.items() for key, name in _METRICS.items()},
    "re_within": tr("Zones whose sum is within ±30%, %"),
    "seconds": tr("Seconds to fit"),
}


class RankingView(View):
    title = tr("Ranking")
    kinds = ("ranking",)
    pickers = ("model",)
    model_clicked = pyqtSignal(str)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.measures = self.add_choice(tr("Rank by"))
        self.chart, self.note = self.add(Chart()), self.add(Note())

    def draw(self, focus: Focus) -> Columns:
        table = focus.tables["ranking"]
        self.measures.offer({key: label for key, label in _MEASURES.items() if key in table.columns})
        measure, label = self.measures.value, self.measures.currentText()
        rows = table.largest_first(table[measure] if measure.endswith(("r2", "within")) else -table[measure])
        models = rows["model"].tolist()
        colours = [PINK if model == focus.model else faded(MUTED, 0.7) for model in models]
        bars = [Bars(label, rows[measure], colours)]
        draw_bars(self.chart, label, models, bars, choose=self.model_clicked.emit)
        if measure == "misplaced" and len(rows) and np.isfinite(by_area := rows["by_area"][0]):
            rule(self.chart.plot, by_area, 90, BLUE)
            self.chart.plot.setXRange(0, max(by_area, rows[measure].max()), padding=0.02)
            self.chart.explain([(DASHES, BLUE, tr("Spreading by area"))])
        failures = {model: why for model, why in zip(table["model"], table["failure"], strict=True) if why}
        unscored = [model for model in table["model"] if model not in models and model not in failures]
        self.note.say(
            tr("Click a model to see its map."),
            tr("Without this measure: {models}.").format(models=listing(unscored)) if unscored else None,
            *(tr("{model} failed: {reason}").format(model=model, reason=why) for model, why in failures.items()),
        )
        return table.columns
