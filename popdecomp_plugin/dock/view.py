"""One tab of a page, and what the page gives it to draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QWidget

from ...core.text import tr
from .charts.chart import Chart
from .reading.rows import Rows
from .widgets.controls import Choice, Fields, Note, stack
from .widgets.table import Columns


@dataclass(frozen=True)
class Focus:
    """A result's tables by kind, and what the user has picked of them."""

    tables: Mapping[str, Rows]
    region: str = ""
    region_name: str = ""  # for headings
    variable: str = ""
    model: str = ""
    overlaid: tuple[str, ...] = ()
    band: str = ""
    scenario: str = ""

    def in_region(self, kind: str) -> Rows | None:
        """None if the result has no such table, or it has no row for the region."""
        return (self.tables[kind].of_region(self.region) or None) if kind in self.tables else None


class View(QWidget):
    title: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]]  # it is offered if the result has any of these
    pickers: ClassVar[tuple[str, ...]] = ()  # the parts of the focus that it depends on
    chart: Chart | None = None
    changed = pyqtSignal()  # by one of its own controls

    def __init__(self) -> None:
        super().__init__()
        self._layout = stack(self)
        self._layout.addStretch(1)

    def add(self, widget: Any, fill: bool = False) -> Any:
        """Under the others. With `fill`, it takes the spare height."""
        self._layout.insertWidget(self._layout.count() - 1, widget, 100 if fill else 0)
        return widget

    def add_choice(self, label: str, options: Mapping[str, str] | None = None) -> Choice:
        choice = Choice(options)
        choice.currentIndexChanged.connect(self.changed)
        self.add(Fields()).add(label, choice)
        return choice

    def draw(self, focus: Focus) -> Columns:
        """Returns the numbers behind what it shows, for the clipboard."""
        raise NotImplementedError


class RankedView(View):
    """A chart of the largest of many, with a note under it."""

    chart: Chart

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.note = self.add(Chart()), self.add(Note())

    def say_how_many(self, shown: int, total: int, remark: str = "") -> None:
        cut = tr("The {shown} largest of {total} are shown.").format(shown=shown, total=total)
        self.note.say(remark, cut if shown < total else None)
