"""Each model's zones by relative error, and its cells by density."""

import numpy as np
from qgis.PyQt.QtCore import pyqtSignal

from ....core.palette import ERRORS, PEOPLE
from ....core.text import tr
from ..charts.bars import Bars, draw_bars
from ..charts.chart import Chart
from ..view import Focus, View
from ..widgets.table import Columns


class ClassesView(View):
    title = tr("Classes")
    kinds = ("ranking",)
    model_clicked = pyqtSignal(str)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        subjects = {"re_": tr("Zones by relative error, in-sample, %"), "cells_": tr("Cells by people per km², %")}
        self.subjects, self.chart = self.add_choice(tr("Show"), subjects), self.add(Chart())

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["ranking"].where(failure=None)
        if self.subjects.value == "re_":
            labels = {"re_under": tr("under -30%"), "re_within": tr("within ±30%"), "re_over": tr("over +30%")}
            colours = [ERRORS[1], "#c9ccd1", ERRORS[-2]]
        else:
            fields = [name for name in rows.columns if name.startswith("cells_")]
            labels = {name: rows.table.aliases.get(name, name) for name in fields}
            colours = [PEOPLE[round(place)] for place in np.linspace(1, len(PEOPLE) - 3, len(fields))]
        series = [Bars(labels[name], rows[name], colour) for name, colour in zip(labels, colours, strict=True)]
        heading, models = self.subjects.currentText(), rows["model"].tolist()
        draw_bars(self.chart, heading, models, series, stacked=True, choose=self.model_clicked.emit)
        return {tr("Model"): models, **{bars.label: bars.values for bars in series}}
