"""An axis with as many round labels as fit."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg


class Axis(pg.AxisItem):
    """Plain numbers with thousands separators, or, if `whole`, years and lags."""

    whole = False
    unsigned = False  # as on a pyramid, whose left half counts people too

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        """The least round step whose labels do not touch."""
        if not high > low or size <= 0:
            return []
        metrics = self.getViewWidget().fontMetrics()
        for step in 10 ** math.floor(math.log10(high - low) - 2) * np.outer([1, 10, 100], [1, 2, 5]).ravel():
            ends = self.tickStrings([step * round(low / step), step * round(high / step), step], 1, step)
            wide = max(map(metrics.horizontalAdvance, ends)) + 20
            room = wide if self.orientation == "bottom" else 2.2 * metrics.height()
            if size * step / (high - low) >= room and not (self.whole and step < 1):
                break
        return [(float(step), 0)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        values = [abs(value) for value in values] if self.unsigned else values
        if self.whole:
            return [f"{value:.0f}" for value in values]
        return [f"{round(value, 9) + 0.0:,.12g}" for value in values]
