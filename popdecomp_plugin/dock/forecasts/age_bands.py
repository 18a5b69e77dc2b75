"""One region's age band over time, with its bounds and the scenarios."""

from itertools import cycle

from ....core.cohorts.catalogue import score_name
from ....core.forecasting.fields import BASELINE
from ....core.text import tr
from ..charts.chart import Chart
from ..charts.marks import COLOURS
from ..view import Focus, View
from ..widgets.table import Columns
from .series import draw_series


class BandsView(View):
    title = tr("Age bands")
    kinds = ("bands",)
    pickers = ("region", "band")
    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart = self.add(Chart(), fill=True)

    def draw(self, focus: Focus) -> Columns:
        rows = focus.tables["bands"].of_region(focus.region).where(band=focus.band)
        series = {tr("Forecast"): rows}
        if "scenario" in rows.columns:
            series = {
                tr("Forecast") if name == BASELINE else tr("Scenario {name}").format(name=name): rows.where(
                    scenario=name
                )
                for name in rows.distinct("scenario")
            }
        heading = tr("{variable} in {region}").format(variable=score_name(focus.band), region=focus.region_name)
        colours = dict(zip(series, cycle(COLOURS), strict=False))
        draw_series(self.chart, heading, series, colours, tr("End of the data"))
        return rows.columns
