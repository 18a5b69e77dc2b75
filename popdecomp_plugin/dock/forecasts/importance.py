"""The other variables, ranked on the observed years and with the forecast added."""

import numpy as np

from ....core.text import tr
from ..charts.bars import MOST_BARS, Bars, draw_bars
from ..charts.marks import BLUE, PINK
from ..view import Focus, RankedView
from ..widgets.table import Columns


class ImportanceView(RankedView):
    title = tr("Importance")
    kinds = ("importance",)
    pickers = ("region", "model")

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["importance"].of_region(focus.region)
        models = rows.distinct("model")
        # A short series is ranked under the model that was asked for, not the simpler one that it got.
        rows = rows.where(model=focus.model if focus.model in models else next(iter(models), ""))
        gain = dict(zip(zip(rows["period"], rows["variable"], strict=True), 100 * rows["gain"], strict=True))
        names = sorted(rows.distinct("variable"), key=lambda name: -np.nan_to_num(gain.get(("observed", name), 0)))
        periods = {"observed": tr("Observed years"), "with_forecast": tr("With the forecast")}
        shares = {label: np.array([gain.get((key, name), np.nan) for name in names]) for key, label in periods.items()}
        series = [
            Bars(label, values[:MOST_BARS], colour)
            for (label, values), colour in zip(shares.items(), (BLUE, PINK), strict=True)
        ]
        heading = tr("Share of XGBoost's gain in {region}, %").format(region=focus.region_name)
        draw_bars(self.chart, heading, names[:MOST_BARS], series)
        self.say_how_many(MOST_BARS, len(names))
        return {tr("Variable"): names, **shares}
