"""What both pages share: a form to run, the project's results to pick from, and a tab for each view of one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from qgis.core import QgsFileUtils, QgsProject
from qgis.PyQt.QtCore import QEvent, QSignalBlocker, QTimer
from qgis.PyQt.QtWidgets import QApplication, QFileDialog, QFrame, QScrollArea, QTabBar, QVBoxLayout, QWidget

from ...core.text import tr
from ..runs.results import Result, find_results
from .new_run.form import Recipe
from .new_run.runner import Runner
from .reading.reader import Reader
from .reading.rows import Rows
from .view import Focus, View
from .widgets.controls import Choice, Fields, Note, side_by_side, tool_button, tooltip
from .widgets.table import Columns, as_text


class Page(QScrollArea):
    title: ClassVar[str]
    invitation: ClassVar[str]  # shown while the project has no result
    recipes: ClassVar[Sequence[Recipe]]
    view_types: ClassVar[Sequence[type[View]]]  # a result is named after the table of the first that it can show

    def __init__(self, canvas: Any) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self.canvas = canvas
        self.result: Result | None = None
        self.tables: dict[str, Rows] = {}
        self.views: dict[type[View], View] = {}  # each is built when it is first shown
        self.pickers: dict[str, QWidget] = {}
        self._kinds = list(dict.fromkeys(kind for view in self.view_types for kind in view.kinds))
        self._found: dict[str, Result] = {}
        self._offered: list[type[View]] = []
        self._last_view = self.view_types[0]
        self._numbers: Columns = {}
        self._stale = False

        self.runner, self.reader, self.status = Runner(self.recipes), Reader(self), Note()
        self.results, self._header, self.fields = Choice(), Fields(), Fields()
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.save_button = tool_button("mActionSaveMapAsImage.svg", tr("Save the chart as PNG or SVG"))
        self.copy_button = tool_button("mActionEditCopy.svg", tr("Copy the numbers as text"))
        self._header.add(tr("Result"), side_by_side(self.results, self.save_button, self.copy_button))
        self.setWidget(QWidget())
        self._layout = QVBoxLayout(self.widget())
        self._layout.setContentsMargins(6, 6, 6, 6)
        for widget in (self.runner, self._header, self.tabs, self.fields, self.status):
            self._layout.addWidget(widget)
        self._layout.addStretch()

        self._soon = QTimer(self, singleShot=True, interval=0)  # one refresh for many layers
        self._soon.timeout.connect(self.refresh)
        root = QgsProject.instance().layerTreeRoot()
        for signal in (root.addedChildren, root.removedChildren, root.nameChanged):
            signal.connect(self._refresh_soon)
        QgsProject.instance().cleared.connect(self._read_again)
        self.results.activated.connect(self._refresh_soon)
        self.results.activated.connect(self.runner.message.hide)
        self.reader.read.connect(self._show)
        self.reader.failed.connect(self.status.say)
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

    def refresh(self) -> None:
        """Follow the project: list its results, and show a new one if there is any."""
        if not self.isVisible():
            return
        known, self._found = self._found, {result.key: result for result in find_results(self._kinds)}
        self.results.offer({key: result.name for key, result in self._found.items()})
        if new := [key for key in self._found if key not in known]:
            self.results.choose(new[0])
        if bool(known) != bool(self._found):
            self.runner.box.setCollapsed(bool(self._found))
        self._header.setVisible(bool(self._found))
        before, self.result = self.result, self._found.get(self.results.value)
        if self.result is None:
            self.reader.abandon()
            self._show({})
            self.status.say(self.invitation)
        elif self._stale or before is None or before.layer_ids != self.result.layer_ids:
            self._read(before, self.result)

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
        self.reader.stop()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self.isVisible():
            self.redraw()

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _read_again(self) -> None:
        self._stale = True
        self._soon.start()

    def _read(self, before: Result | None, result: Result) -> None:
        for kind in self._kinds:
            if before and (layer := before.layer(kind)) is not None:
                with suppress(TypeError):  # a reopened project has new layers under the old ids
                    layer.dataChanged.disconnect(self._read_again)
            if (layer := result.layer(kind)) is not None:
                layer.dataChanged.connect(self._read_again)
        self._stale = False
        self._show({})
        self.status.say(tr("Reading…"))
        self.results.setToolTip(tooltip("\n".join(result.layer(kind).name() for kind in result.layer_ids)))
        self.reader.request(result, self._kinds)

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
        start = str(Path(QgsProject.instance().homePath() or Path.home(), self.view.title))
        formats = ";;".join([tr("PNG image (*.png)"), tr("SVG drawing (*.svg)")])
        dialog = QFileDialog(self, tr("Save Chart"), start, formats)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The dialog adds the ending itself, so that it asks before replacing the file that is really written.
        dialog.setDefaultSuffix("png")
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(QgsFileUtils.extensionsFromFilter(name)[0]))
        if dialog.exec() and self.view is not None:
            path = Path(dialog.selectedFiles()[0])
            failure = tr("{file} could not be written; choose another folder.").format(file=path)
            self.status.say(None if self.view.chart.save(path) else failure)
        dialog.deleteLater()
