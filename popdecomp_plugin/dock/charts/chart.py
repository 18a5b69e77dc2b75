"""What all charts share: the theme's colours, a heading and a legend that wrap, hover and clicks."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import zip_longest
from typing import Any

import pyqtgraph as pg
from qgis.PyQt.QtCore import QEvent, QSize, Qt
from qgis.PyQt.QtGui import QColor, QPalette
from qgis.PyQt.QtWidgets import QApplication, QGraphicsTextItem, QSizePolicy, QToolTip

from ..widgets.controls import tooltip
from .axis import Axis
from .marks import faded


class Chart(pg.GraphicsLayoutWidget):
    """`plots` lie one above the other. `hover` and `click` hold, by plot, a function of the data's x and y."""

    def __init__(self, panels: int = 1) -> None:
        super().__init__()
        self.setAntialiasing(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.plots = [self._add_plot(row) for row in range(panels)]
        self.plot = self.plots[0]
        self.heading, self.legend = QGraphicsTextItem(), QGraphicsTextItem()
        self.scene().addItem(self.heading)
        self.scene().addItem(self.legend)
        self.hover: dict[Any, Callable[[float, float], str]] = {}
        self.click: dict[Any, Callable[[float, float], None]] = {}
        self._row_names: Sequence[tuple[str, str]] = []
        self.ink = self.paper = QColor()
        self.scene().sigMouseMoved.connect(self._show_values)
        self.scene().sigMouseClicked.connect(self._clicked)

    def begin(self, heading: str, height: int = 260) -> None:
        """Empty the chart. `height` is the least that its plots need."""
        palette = QApplication.palette()
        self.paper, self.ink = palette.color(QPalette.ColorRole.Base), palette.color(QPalette.ColorRole.Text)
        self.setBackground(self.paper)
        font = self.font()
        font.setFamily(self.fontInfo().family())  # an SVG's readers do not know aliases such as Sans Serif
        self.hover.clear()
        self.click.clear()
        self._height = height
        for plot in self.plots:
            plot.clear()
            for side in ("left", "bottom", "right"):
                plot.getAxis(side).setPen(faded(self.ink, 0.4))
                plot.getAxis(side).setTextPen(self.ink)
                plot.getAxis(side).setTickFont(font)
                plot.getAxis(side).label.setFont(font)
        for text in (self.heading, self.legend):
            text.setDefaultTextColor(self.ink)
            text.setFont(font)
        self.heading.setHtml(f"<b>{escape(heading)}</b>")
        self.explain([])

    def explain(self, entries: Sequence[tuple[str, Any, str]]) -> None:
        """The legend, as each entry's sign, colour and label."""
        parts = [
            f'<b style="color:{_css(colour)}">{_unbroken(sign)}</b>\u2060&nbsp;{_unbroken(label)}'
            for sign, colour, label in entries
        ]
        self.legend.setHtml("&nbsp;&nbsp; ".join(parts))
        self._arrange()

    def name_axes(self, plot: Any, bottom: str = "", left: str = "") -> None:
        for side, text in (("bottom", bottom), ("left", left)):
            plot.getAxis(side).setLabel(escape(text), color=self.ink.name())
            plot.getAxis(side).showLabel(bool(text))

    def name_rows(self, names: Sequence[str], keys: Sequence[str] = ()) -> None:
        """Label the rows 0, 1, … from the top. Names are cut short to suit the width; their `keys` never are."""
        self._row_names = list(zip_longest(names, keys, fillvalue=""))
        self._name_rows()
        self.plot.invertY()
        self.plot.setYRange(-0.5, max(len(names), 1) - 0.5, padding=0)

    def label_rows(self, side: str, texts: Sequence[str]) -> None:
        axis = self.plot.getAxis(side)
        axis.setTicks([list(enumerate(texts))])
        axis.setStyle(tickLength=0)
        axis.setWidth(max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + 10)

    def rows_height(self, rows: float) -> int:
        return int(max(rows, 2) * (self.fontMetrics().height() + 4) + 40)

    def sizeHint(self) -> QSize:
        return QSize(300, self.minimumHeight())

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if "_height" in vars(self):  # pyqtgraph calls this while it is being built
            self._arrange()

    def viewportEvent(self, event: Any) -> bool:
        # When the mouse rests, the scene would replace our values with its items' tooltips, which are empty.
        return bool(event.type() == QEvent.Type.ToolTip or super().viewportEvent(event))

    def wheelEvent(self, event: Any) -> None:
        if any(self.plot.getViewBox().mouseEnabled()):
            super().wheelEvent(event)
        else:
            event.ignore()  # so the page scrolls

    def _add_plot(self, row: int) -> Any:
        axes = {side: Axis(side, maxTickLength=4) for side in ("left", "bottom", "right")}
        plot = self.addPlot(row, 0, axisItems=axes, enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.hideAxis("right")
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setStyle(hideOverlappingLabels=False)
        return plot

    def _arrange(self) -> None:
        for text in (self.heading, self.legend):
            text.setTextWidth(self.width() - 4)
        top = round(self.heading.boundingRect().height())
        bottom = round(self.legend.boundingRect().height()) if self.legend.toPlainText() else 0
        self.heading.setPos(2, 0)
        self.legend.setPos(2, self.height() - bottom - 2)
        self.ci.setContentsMargins(4, top + 4, 18, bottom + 4)
        self.setMinimumHeight(self._height + top + bottom)
        self.setMaximumHeight(max(self._height, self.width() * (1 + len(self.plots)) // 2) + top + bottom)
        self._name_rows()

    def _name_rows(self) -> None:
        if self._row_names:
            cut, room = self.fontMetrics().elidedText, self.width() * 3 // 8
            texts = (f"{cut(name or '', Qt.TextElideMode.ElideMiddle, room)}  {key}" for name, key in self._row_names)
            self.label_rows("left", [text.rstrip() for text in texts])

    def _call_at(self, handlers: dict[Any, Any], position: Any) -> Any:
        for plot, handle in handlers.items():
            if plot.sceneBoundingRect().contains(position):
                point = plot.getViewBox().mapSceneToView(position)
                return handle(point.x(), point.y())
        return None

    def _show_values(self, position: Any) -> None:
        text = self._call_at(self.hover, position)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if text and self.click else Qt.CursorShape.ArrowCursor
        )
        shown = tooltip(text).replace("<qt>", '<qt><p style="white-space:pre">') if text else ""
        QToolTip.showText(self.mapToGlobal(self.mapFromScene(position)), shown, self)

    def _clicked(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._call_at(self.click, event.scenePos())


def _css(colour: Any) -> str:
    return str(QColor(colour).name(QColor.NameFormat.HexArgb))


def _unbroken(text: str) -> str:
    """HTML that stays on one line if it is short. Word joiners keep dashes from breaking."""
    return escape(text) if len(text) > 30 else escape(text).replace(" ", "\u2060&nbsp;")
