"""The marks that charts are made of, their colours, and their signs in a legend."""

from typing import Any

import pyqtgraph as pg
from qgis.PyQt.QtCore import Qt, QVariant
from qgis.PyQt.QtGui import QColor

from ....core.palette import MUTED, PEOPLE

# Each shows on white and on dark grey.
PINK, BLUE, ORANGE = PEOPLE[4], "#2f8fd0", "#e08a00"
COLOURS = (PINK, BLUE, "#2a9d6f", ORANGE, "#9575e0", MUTED)
LINE, DASHES, BLOCK, DOT = "―", "– –", "■", "●"


class _Removable:
    def itemChange(self, change: Any, value: Any) -> Any:
        # On removal the new scene is a null pointer. QGIS can make that a NULL, which PyQt cannot convert back.
        return super().itemChange(change, None if isinstance(value, QVariant) else value)  # type: ignore[misc]


class Curve(_Removable, pg.PlotCurveItem):
    pass


class Dots(_Removable, pg.ScatterPlotItem):
    pass


class Boxes(_Removable, pg.BarGraphItem):
    pass


class Rule(_Removable, pg.InfiniteLine):
    pass


def boxes(plot: Any, outline: Any = None, **shapes: Any) -> None:
    """`shapes` are the options of pyqtgraph's `BarGraphItem`."""
    plot.addItem(Boxes(pen=pg.mkPen(outline), **shapes))


def faded(colour: Any, opacity: float) -> QColor:
    colour = QColor(colour)
    colour.setAlphaF(opacity)
    return colour


def curve(plot: Any, x: Any, y: Any, colour: Any, name: str, width: float = 2, dashed: bool = False) -> None:
    pen = pg.mkPen(colour, width=width, style=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    plot.addItem(Curve(x, y, pen=pen, name=name, antialias=True, connect="finite"))


def dots(plot: Any, x: Any, y: Any, colour: Any, name: str, size: float = 4) -> None:
    plot.addItem(Dots(x, y, pen=None, brush=pg.mkBrush(colour), size=size, name=name, antialias=True))


def rule(plot: Any, position: float, angle: float, colour: Any) -> None:
    """A thin line right across the plot; an angle of 0 is level."""
    pen = pg.mkPen(colour, style=Qt.PenStyle.DashLine)
    plot.addItem(Rule(position, angle, pen), ignoreBounds=True)
