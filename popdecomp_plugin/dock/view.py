"""One tab of a page, and what the page gives it to draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QVBoxLayout, QWidget

from ...core.text import tr
from .charts.chart import Chart
from .reading.rows import Rows
from .widgets.controls import Note
from .widgets.table import Columns


@dataclass(frozen=True)
class Focus:
    """A result's tables by kind, and what the user has picked of them."""

    tables: Mapping[str, Rows]
    region: str = ""
    variable: str = ""
    model: str = ""
    overlaid: tuple[str, ...] = ()

    def in_region(self, kind: str) -> Rows | None:
        """None if the result has no such table, or it has no row for the region."""
        return (self.tables[kind].of_region(self.region) or None) if kind in self.tables else None


class View(QWidget):
    title: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]]  # it is offered if the result has any of these
    pickers: ClassVar[tuple[str, ...]] = ()  # the parts of the focus that it depends on
    chart: Chart | None = None
    changed = pyqtSignal()  # by one of its own controls

    def stack(self, *widgets: Any, fill: bool = False) -> None:
        """With `fill`, the chart takes the spare height."""
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            layout.addWidget(widget, 100 * (fill and widget is self.chart))
        layout.addStretch(1)

    def draw(self, focus: Focus) -> Columns:
        """Returns the numbers behind what it shows, for the clipboard."""
        raise NotImplementedError


class RankedView(View):
    """A chart of the largest of many, with a note under it."""

    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.note = Chart(), Note()
        self.stack(self.chart, self.note)

    def say_how_many(self, shown: int, total: int, remark: str = "") -> None:
        cut = tr("The {shown} largest of {total} are shown.").format(shown=shown, total=total)
        self.note.say(remark, cut if shown < total else None)
