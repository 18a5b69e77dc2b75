"""Level bars, one row to a name, which suit long names in a narrow dock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....core.tables.table import Array
from ....core.text import format_value
from .chart import Chart
from .marks import BLOCK, boxes

MOST_BARS = 30


@dataclass(frozen=True)
class Bars:
    """`colour` is one for all, or a list with one for each bar."""

    label: str
    values: Array
    colour: Any


def draw_bars(
    chart: Chart,
    heading: str,
    names: Sequence[str],
    series: Sequence[Bars],
    *,
    stacked: bool = False,
    describe: Callable[[int], str] | None = None,
    choose: Callable[[str], None] | None = None,
) -> None:
    """`describe` adds to a row's values on hover, and `choose` gets the name that is clicked."""
    lanes = 1 if stacked else len(series)
    chart.begin(heading, chart.rows_height(len(names) * (1 + 0.4 * (lanes - 1))))
    plot, places, start = chart.plot, np.arange(len(names)), np.zeros(len(names))
    low = high = 0.0
    for lane, bars in enumerate(series):
        end = start + np.nan_to_num(bars.values)
        shift, thickness = 0 if stacked else (lane - (lanes - 1) / 2) * 0.76 / lanes, 0.72 / lanes
        brush = {"brushes" if isinstance(bars.colour, list) else "brush": bars.colour}
        if len(names):
            boxes(plot, x0=start, x1=end, y=places + shift, height=thickness, name=bars.label, **brush)
        low, high = min(low, end.min(initial=0)), max(high, end.max(initial=0))
        start = end if stacked else start
    chart.name_rows(names)
    plot.setXRange(low, high if high > low else 1, padding=0.02)
    plot.showAxis("right", len(series) == 1)
    chart.label_rows("right", [_short(value) for bars in series[:1] for value in bars.values.tolist()])
    if len(series) > 1:
        chart.explain([(BLOCK, bars.colour, bars.label) for bars in series])

    def values_at(_: float, y: float) -> str:
        if not 0 <= (row := round(y)) < len(names):
            return ""
        values = (f"{bars.label}: {format_value(float(bars.values[row]))}" for bars in series)
        return "\n".join(filter(None, [names[row], *values, describe and describe(row)]))

    chart.hover[plot] = values_at
    if choose:
        chart.click[plot] = lambda _, y: choose(names[round(y)]) if 0 <= round(y) < len(names) else None


def _short(value: float) -> str:
    return format_value(value if abs(value) >= 1000 else float(f"{value:.3g}"))
