"""What a model makes of each factor."""

import numpy as np

from ....core.text import tr
from ..charts.bars import MOST_BARS, Bars, draw_bars
from ..charts.marks import BLUE, PINK
from ..view import Focus, RankedView
from ..widgets.table import Columns


class CoefficientsView(RankedView):
    title = tr("Coefficients")
    kinds = ("coefficients",)
    pickers = ("model",)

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
        colours = [BLUE if value < 0 else PINK for value in rows[field]]
        draw_bars(self.chart, heading.format(model=focus.model), names, [Bars(label, rows[field], colours)])
        self.chart.setVisible(bool(names))
        if names:
            self.say_how_many(len(rows), len(every))
        else:
            self.note.say(tr("{model} has neither coefficients nor importance.").format(model=focus.model))
        return every.columns
