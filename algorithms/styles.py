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

from ..core.legend import Legend, Shade, error_shades, shades
from ..core.palette import CHANGE, COUNTED, MUTED
from ..core.tables.counts import POPULATION

# Put after a count, it gives a density, whatever the layer's CRS and the project's units.
PER_KM2 = " / (area(transform($geometry, 'PROJ:' || layer_property(@layer, 'crs_definition'), 'EPSG:6933')) / 1e6)"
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


def people(layer: Any, field: str, legend: Legend, band: int = 1) -> None:
    """Empty cells are filled too, or the colour of a layer beneath would pass for people. Larger areas get outlines."""
    is_vector = layer.type() == Qgis.LayerType.Vector
    by_own_area = is_vector and legend.cells_differ
    km2 = 1 if by_own_area else legend.cell_km2 or 1
    classes = [each._replace(low=max(each.low * km2, 0), high=each.high * km2) for each in legend.shades()]
    if is_vector:
        areas = layer.fields().indexOf("cell_id") < 0 and _has_few(layer)
        _graduate(layer, field + PER_KM2 * by_own_area, classes, outline=areas)
        return
    ramp = QgsColorRampShader(0, classes[-1].low, None, Qgis.ShaderInterpolationMethod.Discrete)
    ramp.setColorRampItemList(
        [QgsColorRampShader.ColorRampItem(each.high, QColor(each.colour), each.label) for each in classes]
    )
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(ramp)
    layer.setRenderer(QgsSingleBandPseudoColorRenderer(layer.dataProvider(), band, shader))


def buildings(layer: Any, legend: Legend) -> None:
    """They lie over the map's cells, so they have other colours."""
    _graduate(layer, POPULATION.field, legend.shades(COUNTED), _has_few(layer))


def counted_areas(layer: Any, legend: Legend) -> None:
    """They lie over the map that was counted, which shows through a little."""
    _graduate(layer, "estimate", legend.shades(COUNTED, empty="transparent"), _has_few(layer))
    layer.setOpacity(0.85)


def _has_few(layer: Any) -> bool:
    return bool(layer.featureCount() <= _MOST_OUTLINED)


def errors(layer: Any, field: str) -> None:
    _graduate(layer, field, error_shades(), outline=True)


def change(layer: Any) -> None:
    """`change_pct` in classes that are even about zero; the outer ones start near its 90th percentile."""
    values = layer.uniqueValues(layer.fields().indexOf("change_pct"))
    sizes = sorted(abs(value) for value in values if isinstance(value, float)) or [0]
    high = max(sizes[len(sizes) * 9 // 10], _LADDER[2])
    top = min(range(len(_LADDER)), key=lambda place: abs(log(_LADDER[place] / high)))
    steps = _LADDER[top - 2 : top + 1]
    edges = [*(-step for step in reversed(steps)), *steps]
    _graduate(layer, "change_pct", shades(edges, CHANGE, "{number}%"), outline=True)


def future_people(layer: Any, years: Sequence[int], legend: Legend) -> None:
    """Each year holds on the temporal controller until the next. With the controller off, the last year shows."""
    spans = [_span(first, last) for first, last in pairwise([*years, years[-1] + 1])]
    timing = layer.temporalProperties()
    timing.setIsActive(True)
    if layer.type() == Qgis.LayerType.Vector:
        cases = (f'WHEN year(@map_start_time) < {later} THEN "pop_{year}"' for year, later in pairwise(years))
        last = f'"pop_{years[-1]}"'
        people(layer, f"CASE {' '.join(cases)} ELSE {last} END" if len(years) > 1 else f"pop_{years[-1]}", legend)
        timing.setMode(Qgis.VectorTemporalMode.FixedTemporalRange)
        timing.setFixedTemporalRange(_span(years[0], years[-1] + 1))
    else:
        people(layer, "", legend, band=len(years))
        timing.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
        timing.setFixedRangePerBand(dict(enumerate(spans, 1)))


def _span(first: int, end: int) -> QgsDateTimeRange:
    start, stop = (QDateTime(QDate(year, 1, 1), QTime(0, 0), Qt.TimeSpec.UTC) for year in (first, end))
    return QgsDateTimeRange(start, stop, True, False)


def _graduate(layer: Any, attribute: str, classes: Sequence[Shade], outline: bool) -> None:
    layer.setRenderer(QgsGraduatedSymbolRenderer(attribute, [_range(each, outline) for each in classes]))


def _range(shade: Shade, outline: bool) -> QgsRendererRange:
    # An outline in the cell's own colour hides the seams that anti-aliasing leaves.
    edge = {"outline_color": MUTED if outline else shade.colour, "outline_width": "0.15" if outline else "0"}
    symbol = QgsFillSymbol.createSimple({"color": shade.colour} | edge)
    return QgsRendererRange(shade.low, shade.high, symbol, shade.label)


def only_model(field: str, model: str) -> str:
    """An expression that shows one model's rows of a table that has every model's."""
    return f"if(model = {QgsExpression.quotedString(model)}, {QgsExpression.quotedColumnRef(field)}, NULL)"
