"""How sure a map's counts are, shown on squares of a few sizes."""

import numpy as np
import shapely

from ..counting.areas import Areas
from ..counting.counter import ESTIMATE, OpenMap
from ..mapping.overview import Overview
from ..monitor import Monitor
from ..tables.counts import BOUND_FIELDS
from ..text import tr
from .maps import length_in_words
from .page import Numerals, Page

_SIDES_IN_CELLS = (1, 3, 10)
_SQUARES = 60  # of each size


def add_sureness(page: Page, people: OpenMap, overview: Overview, monitor: Monitor) -> None:
    weights = np.nan_to_num(overview.density).ravel()
    if not weights.any():
        return
    (left, bottom, right, top), (height, width) = overview.bounds, overview.density.shape
    row, col = np.divmod(np.random.default_rng(0).choice(len(weights), _SQUARES, p=weights / weights.sum()), width)
    x, y = left + (col + 0.5) * (right - left) / width, bottom + (row + 0.5) * (top - bottom) / height
    cell = 1000 * (overview.legend.cell_km2 or 0) ** 0.5
    sides = np.array([_roughly(cell * times) for times in _SIDES_IN_CELLS])
    squares = np.concatenate([shapely.box(x - half, y - half, x + half, y + half) for half in sides / 2])
    columns = people.count_each(Areas(squares, people.parts[0].crs, ""), monitor).columns()
    estimate, lower, upper = (columns[name].reshape(len(sides), -1) for name in (ESTIMATE, *BOUND_FIELDS))
    rows = []
    for side, counted, low, high in zip(sides, estimate, lower, upper, strict=True):
        if (peopled := counted > 0).any():
            usual = np.median(counted[peopled])
            low, high = (usual * np.median(bound[peopled] / counted[peopled]) for bound in (low, high))
            rows.append([length_in_words(side), _roughly(usual), span(low, high)])
    page.heading(tr("How sure its counts are"))
    page.paragraph(
        tr(
            "The larger an area, the surer its count. These are typical squares around where people live. Four times "
            "in five, the true number is within the range."
        )
    )
    page.table([tr("Side of the square"), tr("People on the map"), tr("80% range")], rows)


def span(low: float, high: float, without_width: str = tr("exact")) -> Numerals:
    """Rounded to the second digit of its width, since the further ones mean nothing."""
    if not high - low >= 1:
        return Numerals(without_width if high - low < 1 else "")
    digits = min(1 - int(np.log10(high - low)), 0)
    return Numerals(tr("{low:,.0f} to {high:,.0f}").format(low=round(low, digits), high=round(high, digits)))


def _roughly(number: float) -> float:
    return float(f"{number:.2g}")
