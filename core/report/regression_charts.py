"""The charts of the dynamic regression's report, each drawn on a matplotlib `Figure`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..dynamic_regression.diagnostics import Diagnostics
from ..forecasting.results import Forecast
from ..tables.table import Array
from ..text import tr
from .forecast_chart import BAND, INK, PURPLE, draw_path, draw_scenarios, draw_series

_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#cc79a7")
_GREY = "#7a8494"
ACROSS = 3


def draw_forecast(figure: Any, forecast: Forecast) -> None:
    axes = figure.subplots()
    draw_series(axes, forecast.years, forecast.population)
    draw_scenarios(axes, forecast, 0)
    axes.legend()


def draw_predictors(figure: Any, forecast: Forecast) -> None:
    predictors = [name for name in forecast.series if name != forecast.population_field]
    for name, axes in zip(predictors, _grid(figure, len(predictors)), strict=True):
        draw_series(axes, forecast.years, forecast.series[name])
        axes.set_title(name)


def draw_holdouts(figure: Any, holdouts: Mapping[str, Forecast]) -> None:
    """Each with its intervals, and then all together. Plain ARIMA is the last."""
    *panels, together = _grid(figure, len(holdouts) + 1, share=True)
    colours = [*_COLOURS[: len(holdouts) - 1], _GREY]
    for axes, colour, (title, whole) in zip(panels, colours, holdouts.items(), strict=True):
        holdout = _recent(whole)
        draw_series(axes, holdout.years, holdout.population)
        axes.set_title(title, fontsize=9)
        draw_path(together, holdout.years, holdout.population, 0, colour, title.partition(":")[0])
    (observed,) = holdout.population.observed
    together.plot(
        holdout.years[np.isfinite(observed)], observed[np.isfinite(observed)], color=INK, label=tr("Observed")
    )
    together.set_title(tr("All together"), fontsize=9)
    together.legend(fontsize=7)


def draw_residuals(figure: Any, years: Array, checks: Diagnostics) -> None:
    axes = figure.subplot_mosaic([["series", "series"], ["acf", "histogram"]])
    axes["series"].plot(years, checks.residuals, ".-", color=INK, linewidth=1)
    axes["series"].set_title(tr("Residuals"))
    axes["acf"].bar(np.arange(1, len(checks.acf) + 1), checks.acf, 0.3, color=INK)
    for limit in (-checks.acf_limit, checks.acf_limit):
        axes["acf"].axhline(limit, color=BAND, linestyle="--", linewidth=1)
    axes["acf"].set_title(tr("Autocorrelation by lag"))
    for name in ("series", "acf"):
        axes[name].axhline(0, color=_GREY, linewidth=0.6)
        axes[name].locator_params(axis="x", integer=True)
    middles = (checks.edges[1:] + checks.edges[:-1]) / 2
    axes["histogram"].bar(middles, checks.counts, 0.95 * np.diff(checks.edges), color=PURPLE, alpha=0.35)
    axes["histogram"].plot(middles, checks.normal_counts, ".-", color=INK, linewidth=1)
    axes["histogram"].set_title(tr("Histogram, and a normal distribution"))
    axes["histogram"].locator_params(axis="x", nbins=6)


def _grid(figure: Any, count: int, share: bool = False) -> Sequence[Any]:
    rows = -(-count // ACROSS)
    panels = figure.subplots(rows, -(-count // rows), sharex=share, sharey=share, squeeze=False).ravel()
    for spare in panels[count:]:
        spare.remove()
    for axes in panels[:count]:
        axes.tick_params(labelbottom=True)
    return list(panels[:count])


def _recent(holdout: Forecast) -> Forecast:
    """The test years and half as many before them, so that the forecasts fill the chart."""
    kept = slice(-(np.isfinite(holdout.population.forecast).sum() * 3 // 2 + 1), None)
    people = holdout.population.map(lambda values: values[:, kept])
    return replace(holdout, years=holdout.years[kept], series={holdout.population_field: people})
