"""One series on a chart: observed solid, fitted and forecast dashed, the boundary band and the interval fans."""

from itertools import cycle
from typing import Any

import numpy as np

from ..forecasting.fields import LEVELS
from ..forecasting.results import Forecast, Trajectories
from ..tables.table import Array
from ..text import tr

INK, PURPLE, BAND = "#1d2430", "#7e03a8", "#e5484d"
OTHER_COLOURS = ("#1b9e77", "#1f78b4", "#e7298a", "#a6761d", "#666666")


def draw_series(axes: Any, years: Array, paths: Trajectories, region: int = 0) -> None:
    """Draw on matplotlib `axes`. Every part has a label, for a legend that the caller may add."""
    observed, fitted = paths.observed[region], paths.fitted[region]
    seen, ahead = np.isfinite(observed), np.isfinite(paths.forecast[region])
    axes.plot(years[seen], observed[seen], ".-", color=INK, linewidth=1.4, markersize=3, label=tr("Observed"), zorder=4)
    if np.isfinite(fitted).any():
        axes.plot(years, fitted, "--", color="#f0900f", linewidth=1, label=tr("Fitted"), zorder=3)
    if ahead.any():
        for level, alpha in zip(LEVELS, (0.22, 0.11), strict=True):
            label = tr("{level}% interval").format(level=level)
            fan = (_joined(observed, paths.bounds[f"{side}_{level}"][region]) for side in ("lower", "upper"))
            axes.fill_between(years, *fan, color=PURPLE, alpha=alpha, linewidth=0, label=label)
        start = years[ahead][0]
        axes.axvspan(start - 1, start, color=BAND, alpha=0.15, linewidth=0, label=tr("End of the data"))
        draw_path(axes, years, paths, region, PURPLE, tr("Forecast"))
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.locator_params(axis="y", nbins=5)
    axes.yaxis.set_major_formatter(lambda value, _: f"{round(value, 9) + 0.0:,.12g}")


def draw_path(axes: Any, years: Array, paths: Trajectories, region: int, colour: str, label: str) -> None:
    """The dashed forecast alone, to lay one model over another."""
    path = _joined(paths.observed[region], paths.forecast[region])
    axes.plot(years, path, "--", color=colour, linewidth=1.5, label=label, zorder=5)


def draw_scenarios(axes: Any, result: Forecast, region: int) -> None:
    for (name, paths), colour in zip(result.scenarios.items(), cycle(OTHER_COLOURS)):
        if np.nanmax(np.abs(paths.forecast[region] - result.population.forecast[region]), initial=0) > 1e-6:
            # A legend leaves out a label that starts with an underscore.
            draw_path(axes, result.years, paths, region, colour, f"\u200b{name}")


def _joined(observed: Any, future: Any) -> Any:
    """`future`, starting from the observed value of the year before."""
    return np.where(np.isnan(future) & np.isfinite(np.append(future[1:], np.nan)), observed, future)
