"""The part of a page that starts runs: the choice of algorithm, its form, progress and Cancel."""

from collections.abc import Sequence
from typing import Any

from qgis.core import QgsProject
from qgis.gui import QgsCollapsibleGroupBoxBasic
from qgis.PyQt.QtCore import Qt, QTimer, QUrl, pyqtSignal
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QComboBox, QProgressBar, QPushButton, QVBoxLayout, QWidget

from ....core.text import tr
from ...runs.background import BackgroundRun
from ...runs.dialogs import open_dialog
from ..widgets.controls import Choice, Note, side_by_side, stack, tooltip
from .form import Form, Recipe

_MOST_WARNINGS = 3


class Runner(QWidget):
    loaded = pyqtSignal(object)  # the new layers, by output

    def __init__(self, recipes: Sequence[Recipe], form_type: type[Form] = Form, title: str = "") -> None:
        super().__init__()
        self.run: Any = None
        self._problem: str | None = None  # what stopped the last attempt to run
        self.forms = {recipe.algorithm: form_type(recipe) for recipe in recipes}
        self.algorithms = Choice({name: form.algorithm.displayName() for name, form in self.forms.items()})
        self.run_button, self.dialog_button = QPushButton(tr("Run")), QPushButton(tr("All Options…"))
        self.progress, self.cancel_button, self.message = QProgressBar(), QPushButton(tr("Cancel")), Note()
        self.report_button = QPushButton(tr("Open the Report"), visible=False)
        self._busy = side_by_side(self.progress, self.cancel_button)
        self._buttons = side_by_side(self.run_button, self.dialog_button)

        inside = QWidget()  # the box shows all its children when it opens, hidden forms too
        stack(inside, self.algorithms, *self.forms.values(), self._buttons)
        self.box = QgsCollapsibleGroupBoxBasic(title or tr("New run"))
        self.box.setScrollOnExpand(False)
        QVBoxLayout(self.box).addWidget(inside)
        stack(self, self.box, self._busy, self.message, self.report_button)
        self._busy.hide()
        self.algorithms.setVisible(len(recipes) > 1)
        self._shown = self.form
        self._show_form()

        self._soon = QTimer(self, singleShot=True, interval=50)
        self._soon.timeout.connect(self._start)
        QgsProject.instance().cleared.connect(self.forget_outcome)
        self.algorithms.currentIndexChanged.connect(self._show_form)
        self.run_button.clicked.connect(self._start)
        self.dialog_button.clicked.connect(self._open_dialog)
        self.cancel_button.clicked.connect(self._cancel)
        self.report_button.clicked.connect(self._open_report)
        for choice in inside.findChildren(QComboBox):
            choice.activated.connect(self._follow_problem)

    @property
    def form(self) -> Form:
        return self.forms[self.algorithms.value]

    @property
    def busy(self) -> bool:
        """Running, or about to once the form has read its layers."""
        return self._soon.isActive() or bool(self.run and self.run.running)

    def take_controls(self) -> QWidget:
        """Run, its progress and its outcome, for a page that keeps them in view under a long form."""
        controls, buttons = QWidget(), QWidget()
        stack(buttons, self._buttons)
        stack(controls, self.message, self.report_button, self._busy, buttons, margin=6)
        self.box.collapsedStateChanged.connect(buttons.setHidden)
        return controls

    def stop(self) -> None:
        self._soon.stop()
        if self.run is not None:
            self.run.stop()

    def forget_outcome(self) -> None:
        self.message.say()
        self.report_button.hide()

    def _show_form(self) -> None:
        self.form.take_over(self._shown)
        self._shown = self.form
        for form in self.forms.values():
            form.setVisible(form is self.form)

    def _start(self) -> None:
        if self.form.busy:
            self._soon.start()
            return
        form, values = self.form, self.form.values()
        self._problem = form.problem()
        if self._problem:
            self.message.say(self._problem)
            return
        group = tr("{algorithm}: {layer}").format(algorithm=form.algorithm.displayName(), layer=form.subject)
        self.run = BackgroundRun(form.recipe.algorithm, values, form.recipe.outputs(values), group)
        self.run.feedback.progressChanged.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self.run.ended.connect(self._end)
        self.forget_outcome()
        self.progress.setValue(0)
        self._busy.show()
        self._buttons.hide()

    def _follow_problem(self) -> None:
        if self._problem and self._problem != self.form.problem():
            self._problem = None
            self.message.say()

    def _cancel(self) -> None:
        self.run.cancel()

    def _show_progress(self, percent: float) -> None:
        self.progress.setValue(round(percent))

    def _end(self) -> None:
        self._busy.hide()
        self._buttons.show()
        warnings = self.run.feedback.warnings if self.run.layers else []
        if len(warnings) > _MOST_WARNINGS:
            warnings = [*warnings[:_MOST_WARNINGS], tr("The Log Messages panel has more warnings.")]
        self.message.say(self.run.error, *warnings)
        if self.run.report:
            self.report_button.setToolTip(tooltip(self.run.report))
            self.report_button.show()
            # Or the next run, of whatever place, would replace it unasked.
            self.forms[self.run.algorithm].inputs["REPORT"].setValue(None)
        if self.run.layers:
            self.box.setCollapsed(True)
            self.loaded.emit(self.run.layers)

    def _open_report(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.run.report))

    def _open_dialog(self) -> None:
        values = self.form.values()
        outputs = dict.fromkeys(self.form.recipe.outputs(values), "TEMPORARY_OUTPUT")
        open_dialog(self.form.recipe.algorithm, values | outputs)
