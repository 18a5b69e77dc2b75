"""What a model makes of each factor."""

import numpy as np

from ...core.text import tr
from .bars import MOST_BARS, Bars, draw_bars
from .chart import COLOURS, Chart
from .table import Columns
from .view import Focus, View
from .widgets import Note


class CoefficientsView(View):
    title = tr("Coefficients")
    kinds = ("coefficients",)
    pickers = ("model",)
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.note = Chart(), Note()
        self.stack(self.chart, self.note)

    def draw(self, focus: Focus) -> Columns:
        every = focus.tables["coefficients"].where(model=focus.model)
        if np.isfinite(every["coefficient"]).any():
            field, label = "coefficient", tr("Coefficient")
            heading = tr("{model}: coefficients on factors scaled from 0 to 1")
        else:
            field, label, heading = "importance", tr("Importance"), tr("{model}: each factor's share of the gain")
        rows = every.largest_first(np.abs(every[field]), MOST_BARS)
        names = rows["factor"].tolist()
        if len(every.distinct("zone_class")) > 1:
            names = [f"{name} ({part})" for name, part in zip(names, rows["zone_class"], strict=True)]
        colours = [COLOURS[int(value < 0)] for value in rows[field]]
        draw_bars(self.chart, heading.format(model=focus.model), names, [Bars(label, rows[field], colours)])
        self.chart.setVisible(bool(names))
        if names:
            self.note.say(tr("The {count} largest are shown.").format(count=MOST_BARS) * (len(every) > MOST_BARS))
        else:
            self.note.say(tr("{model} has neither coefficients nor importance.").format(model=focus.model))
        return every.table.columns
