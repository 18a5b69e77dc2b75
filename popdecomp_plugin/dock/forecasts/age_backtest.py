"""The errors of a forecast by age on years that it had not seen, beside Hamilton-Perry's."""

import numpy as np

from ....core.cohorts.catalogue import HAMILTON_PERRY, model_name, score_name
from ....core.palette import MUTED
from ....core.tables.table import objects
from ....core.text import tr
from ..charts.bars import Bars, draw_bars
from ..charts.marks import PINK
from ..view import Focus, RankedView
from ..widgets.table import Columns


class AgeBacktestView(RankedView):
    title = tr("Backtest")
    kinds = ("age_scores",)

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["age_scores"]
        rows = rows.take(np.isfinite(rows["at_horizon"]))
        self.chart.setVisible(len(rows) > 0)
        if not len(rows):
            self.note.say(
                tr("The table has too few counts for a backtest, so the bounds are those that hold elsewhere.")
            )
            return {}
        variables, series = rows.distinct("variable"), []
        for model in rows.distinct("model"):
            own = rows.where(model=model)
            errors = dict(zip(own["variable"], own["at_horizon"], strict=True))
            values = np.array([errors.get(variable, np.nan) for variable in variables])
            series.append(Bars(model_name(model), values, MUTED if model == HAMILTON_PERRY else PINK))
        names = list(map(score_name, variables))
        heading = tr("Error {ahead} years ahead, %").format(ahead=int(rows["ahead"][0]))
        draw_bars(self.chart, heading, names, series)
        self.note.say(
            tr(
                "Out of sample, and averaged over all regions; shorter is better. The whole pyramid's error adds up "
                "those of all five-year groups and sexes, as a share of the region's people."
            )
        )
        return {tr("Ages"): objects(names), **{bars.label: bars.values for bars in series}}
