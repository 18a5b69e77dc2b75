"""One series on a chart: observed solid, fitted and forecast dashed, the boundary band and the interval fans."""

from typing import Any

import numpy as np

from ..forecasting.table import Forecast
from ..text import tr

INK, PURPLE, BAND = "#1d2430", "#7e03a8", "#e5484d"


def draw_series(axes: Any, result: Forecast, region: int = 0, variable: int = 0) -> None:
    """Draw on matplotlib `axes`. Every part has a label, for a legend that the caller may add."""
    years, observed = result.years, result.observed[region, :, variable]
    seen, ahead = np.isfinite(observed), np.isfinite(result.forecast[region, :, variable])
    axes.plot(years[seen], observed[seen], ".-", color=INK, linewidth=1.4, markersize=3, label=tr("Observed"), zorder=4)
    fitted = result.fitted[region, :, variable]
    if np.isfinite(fitted).any():
        axes.plot(years, fitted, "--", color="#f0900f", linewidth=1, label=tr("Fitted"), zorder=3)
    if ahead.any():
        lower_80, upper_80, lower_95, upper_95 = result.bounds[:, region, :, variable]
        for level, lower, upper, alpha in ((80, lower_80, upper_80, 0.22), (95, lower_95, upper_95, 0.11)):
            label = tr("{level}% interval").format(level=level)
            fan = _joined(observed, lower), _joined(observed, upper)
            axes.fill_between(years, *fan, color=PURPLE, alpha=alpha, linewidth=0, label=label)
        start = years[ahead][0]
        axes.axvspan(start - 1, start, color=BAND, alpha=0.15, linewidth=0, label=tr("End of the data"))
        draw_path(axes, result, region, variable, PURPLE, tr("Forecast"))
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.locator_params(axis="y", nbins=5)
    axes.yaxis.set_major_formatter(lambda value, _: f"{round(value, 9) + 0.0:,.12g}")


def draw_path(axes: Any, result: Forecast, region: int, variable: int, colour: str, label: str) -> None:
    """The dashed forecast alone, to lay one model over another."""
    path = _joined(result.observed[region, :, variable], result.forecast[region, :, variable])
    axes.plot(result.years, path, "--", color=colour, linewidth=1.5, label=label, zorder=5)


def _joined(observed: Any, future: Any) -> Any:
    """`future`, starting from the observed value of the year before."""
    return np.where(np.isnan(future) & np.isfinite(np.append(future[1:], np.nan)), observed, future)
