"""Small widgets that suit a narrow dock and show users' text as it is."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import count
from typing import Any

from qgis.core import QgsApplication
from qgis.gui import QgsCheckableComboBox
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

_LONGEST_LINE = 18  # letters of a label


class Note(QLabel):
    """Wrapped plain text, which takes no room while it is empty."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(1)  # or one long word would widen the dock
        if not text:
            self.hide()

    def say(self, *paragraphs: str | None) -> None:
        self.setText("\n\n".join(filter(None, paragraphs)))
        self.setVisible(bool(self.text()))


class Choice(QComboBox):
    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__()
        narrow(self)
        self.offer(options or {})

    def offer(self, options: Mapping[str, str] | Iterable[str]) -> None:
        """Labels by value, or just values. The current one stays if it can, and no signal is sent."""
        labels = options if isinstance(options, Mapping) else {value: value for value in options}
        current = self.value
        with QSignalBlocker(self):
            self.clear()
            for value, label in labels.items():
                self.addItem(label, value)
            self.setCurrentIndex(max(self.findData(current), 0))

    def showPopup(self) -> None:
        """As wide as its items, however narrow the dock."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 700))
        super().showPopup()

    @property
    def value(self) -> str:
        return self.currentData() or ""

    def choose(self, value: str) -> None:
        if (place := self.findData(value)) >= 0:
            self.setCurrentIndex(place)


class Checklist(QgsCheckableComboBox):
    def __init__(self, when_empty: str = "") -> None:
        super().__init__()
        narrow(self)
        self.setDefaultText(when_empty)

    def offer(self, options: Iterable[str], checked: Iterable[str] = ()) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.addItems(list(options))
            self.setCheckedItems(list(checked))


class Fields(QWidget):
    """Labelled rows."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = QGridLayout(self)  # a form layout would keep the gaps of hidden rows
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(4)
        self._layout.setColumnStretch(1, 1)
        self._labels: dict[QWidget, QLabel] = {}
        self._rows = count()

    def add(self, text: str, widget: Any, help: str = "") -> Any:
        label = self._labels[widget] = QLabel(text, wordWrap=len(text) > _LONGEST_LINE)
        label.setBuddy(widget)
        row = next(self._rows)
        for column, part in enumerate((label, widget)):
            self._layout.addWidget(part, row, column)
            part.setToolTip(tooltip(help) if help else "")
        return widget

    def add_across(self, widget: QWidget) -> None:
        self._layout.addWidget(widget, next(self._rows), 0, 1, 2)

    def show_row(self, widget: QWidget, visible: bool) -> None:
        widget.setVisible(visible)
        self._labels[widget].setVisible(visible)


def heading(text: str = "", scale: float = 1) -> Note:
    note = Note(text)
    font = note.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    note.setFont(font)
    note.setContentsMargins(0, 6, 0, 0)
    return note


def narrow(combo: Any) -> Any:
    """Keep long items from widening the dock."""
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(6)
    combo.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return combo


def stack(parent: QWidget, *widgets: QWidget, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(margin, margin, margin, margin)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def side_by_side(*widgets: QWidget) -> QWidget:
    """The first takes the spare width."""
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(3)
    for place, widget in enumerate(widgets):
        layout.addWidget(widget, int(place == 0))
    return row


def tool_button(icon: str, help: str) -> QToolButton:
    return QToolButton(icon=QgsApplication.getThemeIcon(icon), toolTip=help, accessibleName=help, autoRaise=True)


def tooltip(text: str) -> str:
    """Qt would guess whether plain text is HTML."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>"
