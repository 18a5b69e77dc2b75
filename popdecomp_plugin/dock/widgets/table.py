"""A small read-only table, and its text for the clipboard."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QKeySequence
from qgis.PyQt.QtWidgets import QAbstractItemView, QApplication, QTableWidget, QTableWidgetItem

from ....core.tables.labels import as_spreadsheet_text, label
from ....core.text import format_value
from .controls import tooltip

Columns = Mapping[str, Any]  # sequences of equal length, by heading
_MOST_ROWS_IN_VIEW = 14


def as_text(columns: Columns, only: Sequence[int] = ()) -> str:
    """Tab-separated, with every digit, as spreadsheets paste it."""
    rows, text = _rows(columns), io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(
        [as_spreadsheet_text(value) if isinstance(value, str) else label(value) for value in row]
        for row in (list(columns), *([rows[place] for place in only] or rows))
    )
    return text.getvalue()


class TableView(QTableWidget):
    def __init__(self) -> None:
        super().__init__(alternatingRowColors=True, showGrid=False, wordWrap=False)
        self._columns: Columns = {}
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setHighlightSections(False)

    def fill(self, columns: Columns, bold: Any = ()) -> None:
        """`bold` has a flag for each row."""
        self._columns, rows, strong = columns, _rows(columns), self.font()
        strong.setBold(True)
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setHorizontalHeaderLabels(list(columns))
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                item = QTableWidgetItem(format_value(value))
                if isinstance(value, str):
                    item.setToolTip(tooltip(value))
                elif value is not None:
                    for cell in (item, self.horizontalHeaderItem(column)):
                        cell.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                if len(bold) and bold[row]:
                    item.setFont(strong)
                self.setItem(row, column, item)
        self.resizeColumnsToContents()
        for column in range(len(columns)):
            self.setColumnWidth(column, self.columnWidth(column) + 6)
        body = min(len(rows), _MOST_ROWS_IN_VIEW) * self.verticalHeader().defaultSectionSize()
        bars = self.horizontalHeader().sizeHint().height() + self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(body + bars + 2 * self.frameWidth())

    def keyPressEvent(self, event: Any) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            selected = sorted(index.row() for index in self.selectionModel().selectedRows())
            QApplication.clipboard().setText(as_text(self._columns, selected))
        else:
            super().keyPressEvent(event)


def _rows(columns: Columns) -> list[tuple[Any, ...]]:
    return list(zip(*(np.asarray(values, object).tolist() for values in columns.values()), strict=True))
