"""The interaction detector: q for each pair of factors, with each factor's own on the diagonal."""

from string import ascii_uppercase

import numpy as np
import pyqtgraph as pg
from qgis.PyQt.QtGui import QColor

from ....core.palette import PEOPLE
from ....core.text import tr
from ..charts.marks import BLOCK, boxes
from ..view import Focus, RankedView
from ..widgets.table import Columns

_MOST_FACTORS = 15
_KINDS = {
    "weaken_nonlinear": tr("Weaker than either alone"),
    "weaken_univariate": tr("No stronger than the stronger alone"),
    "independent": tr("Independent: the sum of the two"),
    "enhance_bivariate": tr("Stronger than either alone"),
    "enhance_nonlinear": tr("Stronger than the sum of the two"),
}


class InteractionsView(RankedView):
    title = tr("Interactions")
    kinds = ("interactions",)

    def draw(self, focus: Focus) -> Columns:
        chart, rows = self.chart, focus.tables["interactions"]
        own = dict(zip([*rows["factor_a"], *rows["factor_b"]], np.append(rows["q_a"], rows["q_b"]), strict=True))
        names = sorted(own, key=lambda name: -own[name])[:_MOST_FACTORS]
        place = {name: number for number, name in enumerate(names)}
        cells = {(number, number): (own[name], "") for name, number in place.items()}
        for a, b, q, kind in zip(rows["factor_a"], rows["factor_b"], rows["q"], rows["kind"], strict=True):
            if a in place and b in place:
                cells[place[a], place[b]] = cells[place[b], place[a]] = q, _KINDS.get(kind, kind)

        chart.begin(tr("q of each pair of factors"), chart.rows_height(1.15 * len(names)))
        strengths = np.nan_to_num([q for q, _ in cells.values()])
        top, ramp = strengths.max() or 1, pg.ColorMap(None, [QColor(colour) for colour in PEOPLE[:-1]])
        x, y = np.array(list(cells)).T
        brushes = [ramp.mapToQColor(q / top) for q in strengths]
        boxes(chart.plot, chart.paper, x=x, y=y, width=1, height=1, brushes=brushes)
        letters = list(ascii_uppercase[: len(names)])
        chart.name_rows(names, letters)
        chart.plot.getAxis("bottom").setTicks([list(enumerate(letters))])
        chart.plot.setXRange(-0.5, len(names) - 0.5, padding=0)
        chart.explain([(BLOCK, ramp.mapToQColor(share), f"{share * top:.2f}") for share in np.linspace(0, 1, 5)])

        def describe(x: float, y: float) -> str:
            if (cell := (round(y), round(x))) not in cells:
                return ""
            pair = " × ".join(dict.fromkeys(names[number] for number in cell))
            return f"{pair}\nq: {cells[cell][0]:.3f}\n{cells[cell][1]}".strip()

        chart.hover[chart.plot] = describe
        self.say_how_many(len(names), len(own), tr("The diagonal has each factor's own q."))
        return rows.columns
