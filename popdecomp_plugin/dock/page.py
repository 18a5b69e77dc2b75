"""What both pages share: a form to run, the project's results to pick from, and a tab for each view of one."""

from collections.abc import Sequence
from typing import Any, ClassVar

from qgis.PyQt.QtCore import QEvent, QSignalBlocker
from qgis.PyQt.QtWidgets import QApplication, QFrame, QScrollArea, QTabBar, QWidget

from ...core.text import tr
from .charts.export import ask_for_path, save_chart
from .new_run.form import Recipe
from .new_run.runner import Runner
from .reading.picker import ResultPicker
from .reading.rows import Rows
from .view import Focus, View
from .widgets.controls import Fields, Note, side_by_side, stack, tool_button
from .widgets.table import Columns, as_text


class Page(QScrollArea):
    title: ClassVar[str]
    invitation: ClassVar[str]  # shown while the project has no result
    recipes: ClassVar[Sequence[Recipe]]
    view_types: ClassVar[Sequence[type[View]]]  # a result is named after the table of the first that it can show

    def __init__(self, canvas: Any) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self.canvas = canvas
        self.tables: dict[str, Rows] = {}
        self.views: dict[type[View], View] = {}  # each is built when it is first shown
        self.pickers: dict[str, QWidget] = {}
        self._offered: list[type[View]] = []
        self._last_view = self.view_types[0]
        self._numbers: Columns = {}

        kinds = list(dict.fromkeys(kind for view in self.view_types for kind in view.kinds))
        self.runner, self.results = Runner(self.recipes), ResultPicker(self, kinds)
        self.tabs, self.fields, self.status = QTabBar(expanding=False, drawBase=False), Fields(), Note()
        self.save_button = tool_button("mActionSaveMapAsImage.svg", tr("Save the chart as PNG or SVG"))
        self.copy_button = tool_button("mActionEditCopy.svg", tr("Copy the numbers as text"))
        header = Fields()
        header.add(tr("Result"), side_by_side(self.results, self.save_button, self.copy_button))
        header.hide()
        self.setWidget(QWidget())
        self._layout = stack(self.widget(), self.runner, header, self.tabs, self.fields, self.status, margin=6)
        self._layout.addStretch()

        self.results.any_found.connect(header.setVisible)
        self.results.any_found.connect(self.runner.box.setCollapsed)
        self.results.activated.connect(self.runner.forget_outcome)
        self.results.emptied.connect(self._empty)
        self.results.reader.answered.connect(self._show)
        self.results.reader.failed.connect(self.status.say)
        self.tabs.currentChanged.connect(self.redraw)
        self.save_button.clicked.connect(self._save_chart)
        self.copy_button.clicked.connect(lambda: QApplication.clipboard().setText(as_text(self._numbers)))

    def fill_pickers(self) -> None:
        """Offer what `tables` holds."""
        raise NotImplementedError

    def focus(self) -> Focus:
        raise NotImplementedError

    def connect_view(self, view: View) -> None:
        view.changed.connect(self.redraw)

    @property
    def view(self) -> Any:
        return self.views.get(self._offered[self.tabs.currentIndex()]) if self._offered else None

    def layer(self, kind: str) -> Any:
        """The chosen result's, or None."""
        return self.results.result and self.results.result.layer(kind)

    def redraw(self) -> None:
        if self._offered and (kind := self._offered[self.tabs.currentIndex()]) not in self.views:
            self.views[kind] = kind()
            self.connect_view(self.views[kind])
            self._layout.insertWidget(self._layout.count() - 1, self.views[kind], 1)
        shown = self.view
        for view in self.views.values():
            view.setVisible(view is shown)
        for name, picker in self.pickers.items():
            self.fields.show_row(picker, shown is not None and name in shown.pickers and picker.count() > 1)
        self.fields.setVisible(not all(picker.isHidden() for picker in self.pickers.values()))
        self._numbers = {} if shown is None else shown.draw(self.focus())
        self.save_button.setEnabled(shown is not None and shown.chart is not None and not shown.chart.isHidden())
        self.copy_button.setEnabled(bool(self._numbers))

    def stop(self) -> None:
        self.hide()  # so that nothing is read again
        self.runner.stop()
        self.results.reader.stop()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.results.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self.isVisible():
            self.redraw()

    def _empty(self) -> None:
        self._show({})
        self.status.say(tr("Reading…") if self.results.result else self.invitation)

    def _show(self, tables: dict[str, Rows]) -> None:
        self.tables = {kind: rows for kind, rows in tables.items() if len(rows)}
        if self._offered:
            self._last_view = self._offered[self.tabs.currentIndex()]
        self._offered = [view for view in self.view_types if self.tables.keys() & view.kinds]
        with QSignalBlocker(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for view in self._offered:
                self.tabs.addTab(view.title)
            if self._last_view in self._offered:
                self.tabs.setCurrentIndex(self._offered.index(self._last_view))
        self.tabs.setVisible(len(self._offered) > 1)
        self.status.say(
            None if self.tables else tr("This result has no rows. Temporary layers are not saved with a project.")
        )
        if self.tables:
            self.fill_pickers()
        self.redraw()

    def _save_chart(self) -> None:
        if (path := ask_for_path(self, self.view.title)) and self.view is not None:
            failure = tr("{file} could not be written; choose another folder.").format(file=path)
            self.status.say(None if save_chart(self.view.chart, path) else failure)
