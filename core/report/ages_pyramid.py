"""Population pyramids as small inline drawings, so that a report can hold one for each of hundreds of regions."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from ..cohorts.pyramid import Pyramid
from ..palette import SEXES
from ..tables.table import Array
from ..text import format_value, tr
from .forecast_chart import INK

_WIDTH, _HEIGHT, _LEFT, _BELOW = 220, 150, 20, 15


def pyramids(drawings: Iterable[str]) -> str:
    return f'<div class="pyramids">{"".join(drawings)}</div>'


def pyramid(name: str, now: Array, then: Array, starts: Array, sexes: Sequence[str]) -> str:
    """`now` and `then` are (sexes, groups). The bars are the later year's, and the line the earlier one's."""
    before, after = (Pyramid.of(np.nan_to_num(people), starts) for people in (now, then))
    longest = max(before.lengths.max(), after.lengths.max(), 1e-9)
    middle = (_LEFT + _WIDTH) / 2 if len(sexes) == 2 else _LEFT
    heights = _HEIGHT * (1 - after.edges / after.edges[-1])

    def outline(lengths: Array, side: int) -> str:
        ends = middle + side * lengths / longest * (_WIDTH - middle - 2)
        return f"M{middle:g} {_HEIGHT}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in zip(ends, heights[1:], strict=True))

    parts = []
    for place, sex in enumerate(sexes):
        side = -1 if sex == "male" else 1
        parts.append(f'<path d="{outline(after.lengths[place], side)}H{middle:g}Z" fill="{SEXES[sex]}" opacity=".65"/>')
        line = f'fill="none" stroke="{INK}" stroke-width=".8"'
        parts.append(f'<path d="{outline(before.lengths[place], side)}H{middle:g}" {line}/>')
    for age in range(0, after.edges[-1], 20):
        parts.append(_label(_LEFT - 4, _HEIGHT * (1 - age / after.edges[-1]) + 2, str(age), "end"))
    most = format_value(float(f"{longest:.3g}"))
    parts += [_label(middle, _HEIGHT + 11, "0", "middle"), _label(_WIDTH - 2, _HEIGHT + 11, most, "end")]
    if len(sexes) == 2:
        parts += [_label(_LEFT + 2, 8, tr("Men"), "start"), _label(_WIDTH - 2, 8, tr("Women"), "end")]
    change = f"{np.nansum(now):,.0f} → {np.nansum(then):,.0f}"
    return (
        f"<figure><figcaption><strong>{escape(name)}</strong><br>{escape(change)}</figcaption>"
        f'<svg viewBox="0 -2 {_WIDTH} {_HEIGHT + _BELOW + 2}" role="img" aria-label="{escape(name)}" font-size="8">'
        f"{''.join(parts)}</svg></figure>"
    )


def _label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:.0f}" text-anchor="{anchor}" fill="#566070">{escape(text)}</text>'
