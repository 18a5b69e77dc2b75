"""The list of the project's results. It follows their layers, and reads the one that is chosen."""

from collections.abc import Sequence
from contextlib import suppress

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import QWidget

from ...runs.results import Result, find_results
from ..widgets.controls import Choice, tooltip
from .reader import Reader


class ResultPicker(Choice):
    """Lists the results that have a table of one of the `kinds`. It rests while its `page` is hidden."""

    any_found = pyqtSignal(bool)  # when that changes
    emptied = pyqtSignal()  # the tables that were read are out of date

    def __init__(self, page: QWidget, kinds: Sequence[str]) -> None:
        super().__init__()
        self.result: Result | None = None
        self.reader = Reader(self)
        self._page, self._kinds, self._stale = page, kinds, True
        self._found: dict[str, Result] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)  # one refresh for many layers
        self._soon.timeout.connect(self.refresh)
        project, root = QgsProject.instance(), QgsProject.instance().layerTreeRoot()
        for signal in (root.addedChildren, root.removedChildren, root.nameChanged, self.activated):
            signal.connect(self._refresh_soon)
        # A project's tree is filled before its layers have loaded, and the desktop handles events in between.
        for signal in (project.cleared, project.readProject):
            signal.connect(self._read_again)

    def refresh(self) -> None:
        """A new result becomes the chosen one."""
        if not self._page.isVisible():
            return
        known, self._found = self._found, {result.key: result for result in find_results(self._kinds)}
        self.offer({key: result.name for key, result in self._found.items()})
        if new := [key for key in self._found if key not in known]:
            self.choose(new[0])
        if bool(known) != bool(self._found):
            self.any_found.emit(bool(self._found))
        before, self.result = self.result, self._found.get(self.value)
        if self._stale or (before and before.layer_ids) != (self.result and self.result.layer_ids):
            self._stale = False
            self._watch(before, self.result)
            self.reader.abandon()
            self.emptied.emit()
            if self.result:
                self.setToolTip(tooltip("\n".join(self.result.layer(kind).name() for kind in self.result.layer_ids)))
                self.reader.request(self.result, self._kinds)

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _read_again(self) -> None:
        self._stale = True
        self._soon.start()

    def _watch(self, before: Result | None, result: Result | None) -> None:
        for kind in self._kinds:
            if before and (layer := before.layer(kind)) is not None:
                with suppress(TypeError):  # a reopened project has new layers under the old ids
                    layer.dataChanged.disconnect(self._read_again)
            if result and (layer := result.layer(kind)) is not None:
                layer.dataChanged.connect(self._read_again)
