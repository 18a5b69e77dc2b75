"""The factor detector's q."""

from ....core.mapping.paper import MAX_P
from ....core.palette import MUTED
from ....core.text import tr
from ..charts.bars import MOST_BARS, Bars, draw_bars
from ..charts.marks import BLOCK, PINK, faded
from ..view import Focus, RankedView
from ..widgets.table import Columns


class FactorsView(RankedView):
    title = tr("Factors")
    kinds = ("factors",)

    def draw(self, focus: Focus) -> Columns:
        every, grey = focus.tables["factors"], faded(MUTED, 0.7)
        rows = every.largest_first(every["q"], MOST_BARS)
        bars = Bars("q", rows["q"], [PINK if p < MAX_P else grey for p in rows["p"]])
        heading = tr("Share of the variance that each factor explains (q)")
        draw_bars(self.chart, heading, rows["factor"].tolist(), [bars], describe=lambda row: f"p: {rows['p'][row]:.3g}")
        self.chart.explain([(BLOCK, PINK, f"p < {MAX_P}"), (BLOCK, grey, tr("Could be chance"))])
        self.say_how_many(len(rows), len(every))
        return every.columns
