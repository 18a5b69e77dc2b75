"""Series on a chart: observed solid, fitted and forecast dashed, the boundary band and the interval fans."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg

from ....core.palette import MUTED
from ....core.tables.table import Array
from ....core.text import format_value, tr
from ..charts.chart import Chart
from ..charts.marks import BLOCK, DASHES, LINE, ORANGE, boxes, curve, dots, faded
from ..reading.rows import Rows

_FANS = {95: 0.14, 80: 0.22}  # opacity by level


def draw_series(chart: Chart, heading: str, series: Mapping[str, Rows], colours: Mapping[str, str], band: str) -> None:
    """`series` has one variable's rows by label. The first gets the fans, and the others are laid over it."""
    chart.begin(heading)
    if not series:
        return
    plot, (lead, rows) = chart.plot, next(iter(series.items()))
    observed, fitted = _by_year(rows, "observed"), _by_year(rows, "fitted")
    futures = {label: _by_year(each, "forecast") for label, each in series.items()}
    legend: list[tuple[str, Any, str]] = [(LINE, chart.ink, tr("Observed"))]
    if len(fitted) and len(series) == 1:
        curve(plot, fitted["year"], fitted["value"], ORANGE, "fitted", 1.2, dashed=True)
        legend.append((DASHES, ORANGE, tr("Fitted")))
    legend += [(DASHES, colours[label], label) for label, future in futures.items() if len(future)]
    if len(future := futures[lead]):
        for level, opacity in _FANS.items():
            edges = [_joined(observed, future, f"{side}_{level}") for side in ("lower", "upper")]
            lower, upper = (pg.PlotCurveItem(*edge) for edge in edges)
            plot.addItem(pg.FillBetweenItem(lower, upper, faded(colours[lead], opacity)))
        legend += [
            (BLOCK, faded(colours[lead], opacity), tr("{level}% interval").format(level=level))
            for level, opacity in ((80, 0.4), (95, 0.18))
        ]
        legend.append((BLOCK, faded(MUTED, 0.4), band))
    for label, future in reversed(futures.items()):
        if len(future):
            width = 2.2 if label == lead else 1.5
            curve(plot, *_joined(observed, future, "value"), colours[label], label, width, dashed=True)
    curve(plot, observed["year"], observed["value"], chart.ink, "observed", 1.6)
    dots(plot, observed["year"], observed["value"], chart.ink, "observations")
    plot.getAxis("bottom").whole = True
    plot.autoRange(padding=0.03)
    if len(starts := futures[lead]["year"][:1]):
        low, high = plot.viewRange()[1]
        boxes(plot, x0=starts - 1, x1=starts, y0=low, y1=high, brush=faded(MUTED, 0.22))
    chart.explain(legend)
    chart.hover[plot] = lambda x, _: _values_in(round(x), {tr("Observed"): observed, tr("Fitted"): fitted} | futures)


def _by_year(rows: Rows, kind: str) -> Rows:
    """One row a year: a series too short for several models has the same stand-in for each."""
    rows = rows.where(kind=kind)
    return rows.take(np.unique(rows["year"], return_index=True)[1])


def _joined(observed: Rows, future: Rows, field: str) -> tuple[Array, Array]:
    """Years and values of the future, setting out from the observation before it."""
    last = np.flatnonzero(observed["year"] < future["year"][0])[-1:]
    years, values = np.append(observed["year"][last], future["year"]), np.append(observed["value"][last], future[field])
    return years[np.isfinite(values)], values[np.isfinite(values)]


def _values_in(year: int, parts: Mapping[str, Rows]) -> str:
    lines, bounded = [], False
    for label, part in parts.items():
        if row := part.where(year=year):
            lines.append(f"{label}: {format_value(float(row['value'][0]))}")
            if not bounded and np.isfinite(row["lower_80"][0]):
                bounded = True
                for level in sorted(_FANS):
                    low, high = (format_value(float(row[f"{side}_{level}"][0])) for side in ("lower", "upper"))
                    lines.append("    " + tr("{level}%: {low} to {high}").format(level=level, low=low, high=high))
    return "\n".join([str(year), *lines]) if lines else ""
