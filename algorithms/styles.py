"""How maps of people, errors and change look when they load."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from typing import Any

from qgis.core import (
    Qgis,
    QgsColorRampShader,
    QgsDateTimeRange,
    QgsExpression,
    QgsFillSymbol,
    QgsGraduatedSymbolRenderer,
    QgsRasterShader,
    QgsRendererRange,
    QgsSingleBandPseudoColorRenderer,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime
from qgis.PyQt.QtGui import QColor

from ..core.palette import CHANGE, ERROR_EDGES, ERRORS, MUTED, PEOPLE
from ..core.text import tr

_ENDLESS = 1e30
_LADDER = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_OUTLINED = 5000  # more outlines would hide the colours


def outlines(layer: Any, width: float = 0.1) -> None:
    line = {"style": "no", "outline_color": MUTED, "outline_width": str(width)}
    layer.renderer().setSymbol(QgsFillSymbol.createSimple(line))


def background(layer: Any, opacity: float = 0.6) -> None:
    """Grey and fine, so that a result stands out over it."""
    symbol = layer.renderer().symbol()
    symbol.setColor(QColor(MUTED))
    symbol.setOpacity(opacity)
    if layer.geometryType() != Qgis.GeometryType.Line:
        symbol.symbolLayer(0).setStrokeStyle(Qt.PenStyle.NoPen)
    if layer.geometryType() == Qgis.GeometryType.Point:
        symbol.setSize(0.8)


def people(layer: Any, field: str, breaks: Sequence[float], band: int = 1) -> None:
    """Cells under the first break stay clear. Larger areas keep their outlines, however few people they hold."""
    colours = [PEOPLE[round((place + 1) * len(PEOPLE) / len(breaks)) - 1] for place in range(len(breaks))]
    classes = _classes([*breaks, _ENDLESS], colours)
    if layer.type() == Qgis.LayerType.Vector:
        areas = layer.fields().indexOf("cell_id") < 0 and layer.featureCount() <= _MOST_OUTLINED
        _graduate(layer, field, _classes([-_ENDLESS, breaks[0]], ["transparent"]) * areas + classes, outline=areas)
        return
    ramp = QgsColorRampShader(0, breaks[-1], None, Qgis.ShaderInterpolationMethod.Discrete)
    items = [QgsColorRampShader.ColorRampItem(high, QColor(colour), label) for _, high, colour, label in classes]
    ramp.setColorRampItemList([QgsColorRampShader.ColorRampItem(breaks[0], QColor(0, 0, 0, 0), tr("empty")), *items])
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(ramp)
    layer.setRenderer(QgsSingleBandPseudoColorRenderer(layer.dataProvider(), band, shader))


def empty_cells(least: float) -> QgsRendererRange:
    """A white class for the cells that `people` leaves clear."""
    ((_, _, colour, label),) = _classes([-_ENDLESS, least], ["white"])
    return _range(0, least, colour, label, outline=False)


def counted_areas(layer: Any, breaks: Sequence[float]) -> None:
    """They lie over the map that was counted, which should show through."""
    people(layer, "estimate", breaks)
    layer.setOpacity(0.55)


def errors(layer: Any, field: str) -> None:
    _graduate(layer, field, _classes([-_ENDLESS, *ERROR_EDGES, _ENDLESS], ERRORS, "%"), outline=True)


def change(layer: Any) -> None:
    """`change_pct` in classes that are even about zero; the outer ones start near its 90th percentile."""
    values = layer.uniqueValues(layer.fields().indexOf("change_pct"))
    sizes = sorted(abs(value) for value in values if isinstance(value, float)) or [0]
    high = max(sizes[len(sizes) * 9 // 10], _LADDER[2])
    top = min(range(len(_LADDER)), key=lambda place: abs(log(_LADDER[place] / high)))
    steps = _LADDER[top - 2 : top + 1]
    edges = [-_ENDLESS, *(-step for step in reversed(steps)), *steps, _ENDLESS]
    _graduate(layer, "change_pct", _classes(edges, CHANGE, "%"), outline=True)


def future_people(layer: Any, years: Sequence[int], breaks: Sequence[float]) -> None:
    """Each year holds on the temporal controller until the next. With the controller off, the last year shows."""
    spans = [_span(first, last) for first, last in pairwise([*years, years[-1] + 1])]
    timing = layer.temporalProperties()
    timing.setIsActive(True)
    if layer.type() == Qgis.LayerType.Vector:
        cases = (f'WHEN year(@map_start_time) < {later} THEN "pop_{year}"' for year, later in pairwise(years))
        last = f'"pop_{years[-1]}"'
        people(layer, f"CASE {' '.join(cases)} ELSE {last} END" if len(years) > 1 else f"pop_{years[-1]}", breaks)
        timing.setMode(Qgis.VectorTemporalMode.FixedTemporalRange)
        timing.setFixedTemporalRange(_span(years[0], years[-1] + 1))
    else:
        people(layer, "", breaks, band=len(years))
        timing.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
        timing.setFixedRangePerBand(dict(enumerate(spans, 1)))


def _span(first: int, end: int) -> QgsDateTimeRange:
    start, stop = (QDateTime(QDate(year, 1, 1), QTime(0, 0), Qt.TimeSpec.UTC) for year in (first, end))
    return QgsDateTimeRange(start, stop, True, False)


def _classes(edges: Sequence[float], colours: Sequence[str], unit: str = "") -> list[tuple[float, float, str, str]]:
    def label(low: float, high: float) -> str:
        text = (
            tr("under {high}")
            if low == -_ENDLESS
            else tr("{low} and over")
            if high == _ENDLESS
            else tr("{low} to {high}")
        )
        return text.format(low=f"{low:,.9g}{unit}", high=f"{high:,.9g}{unit}")

    return [(low, high, colour, label(low, high)) for (low, high), colour in zip(pairwise(edges), colours, strict=True)]


def _graduate(layer: Any, attribute: str, classes: Sequence[tuple[float, float, str, str]], outline: bool) -> None:
    layer.setRenderer(QgsGraduatedSymbolRenderer(attribute, [_range(*each, outline) for each in classes]))


def _range(low: float, high: float, colour: str, label: str, outline: bool) -> QgsRendererRange:
    # An outline in the cell's own colour hides the seams that anti-aliasing leaves.
    edge = {"outline_color": MUTED if outline else colour, "outline_width": "0.15" if outline else "0"}
    return QgsRendererRange(low, high, QgsFillSymbol.createSimple({"color": colour} | edge), label)


def only_model(field: str, model: str) -> str:
    """An expression that shows one model's rows of a table that has every model's."""
    return f"if(model = {QgsExpression.quotedString(model)}, {QgsExpression.quotedColumnRef(field)}, NULL)"
