"""The dialog that lists the libraries and installs the missing ones."""

from qgis.core import QgsApplication
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QFontDatabase
from qgis.PyQt.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.libraries import LIBRARIES, OPTIONAL, is_installed, is_too_old
from ...core.text import tr
from . import libraries_folder
from .installation import InstallTask


class InstallerDialog(QDialog):
    """Not modal. Closing it only hides it, and an install goes on as one of QGIS's tasks."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        # Or our half of the dialog would go with Python's short-lived handle on QGIS's main window.
        sip.transferto(self, self)
        self.setWindowTitle(tr("PopDecomp: Install Libraries"))
        self.task: InstallTask | None = None
        self.rows: dict[str, QTreeWidgetItem] = {}
        about = tr(
            "Some of PopDecomp needs Python libraries that QGIS does not bring. Those that you tick are downloaded "
            "into your QGIS profile. QGIS's own libraries are not changed."
        )
        self.table = QTreeWidget(rootIsDecorated=False, selectionMode=QTreeWidget.SelectionMode.NoSelection)
        self.table.setHeaderLabels([tr("Library"), tr("State"), tr("Needed for")])
        self.table.itemChanged.connect(self._enable_buttons)
        self.outcome = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.progress = QProgressBar(maximum=0, visible=False)
        self.log = QPlainTextEdit(readOnly=True, visible=False)
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.install_button = buttons.addButton(tr("Install"), QDialogButtonBox.ButtonRole.ActionRole)
        self.cancel_button = buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.ActionRole)
        self.install_button.clicked.connect(self._start)
        self.cancel_button.clicked.connect(self._cancel)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (QLabel(about, wordWrap=True), self.table, self.log, self.progress, self.outcome, buttons):
            layout.addWidget(widget)
        self.resize(self.fontMetrics().averageCharWidth() * 95, self.fontMetrics().height() * 20)
        self._list_libraries()

    def ticked(self) -> list[str]:
        return [name for name, row in self.rows.items() if row.checkState(0) == Qt.CheckState.Checked]

    def _list_libraries(self) -> None:
        self.rows = {}
        self.table.clear()
        for name, library in LIBRARIES.items():
            if not is_installed(name) or (name in OPTIONAL and is_too_old(name)):
                state = tr("Too old") if is_installed(name) else tr("Missing")
                row = self.rows[name] = QTreeWidgetItem([library.package, state, library.purpose])
                row.setCheckState(0, Qt.CheckState.Checked if library.usual else Qt.CheckState.Unchecked)
                self.table.addTopLevelItem(row)
            elif name in OPTIONAL:
                row = QTreeWidgetItem(self.table, [library.package, tr("Installed"), library.purpose])
                row.setIcon(0, QgsApplication.getThemeIcon("/mIconSuccess.svg"))
        for column in (0, 1):
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(column, self.table.columnWidth(column) + self.fontMetrics().height())
        self.outcome.setText("" if self.rows else tr("Nothing is missing."))
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        busy = self.task is not None
        self.install_button.setEnabled(not busy and bool(self.ticked()))
        self.table.setEnabled(not busy)
        self.cancel_button.setVisible(busy)
        self.progress.setVisible(busy)

    def _start(self) -> None:
        self.task = InstallTask(self.ticked())
        self.task.logged.connect(self.log.appendPlainText)
        self.task.taskCompleted.connect(self._succeeded)
        self.task.taskTerminated.connect(self._failed)
        self.log.clear()
        self.log.show()
        self.resize(self.width(), max(self.height(), self.fontMetrics().height() * 32))
        self.outcome.setText(tr("Installing. You can close this window and go on working."))
        self._enable_buttons()
        QgsApplication.taskManager().addTask(self.task)

    def _cancel(self) -> None:
        if self.task is not None:
            self.task.cancel()

    def _succeeded(self) -> None:
        self.task = None
        self._list_libraries()
        self.outcome.setText(tr("Installed and ready to use, with no restart."))
        self.log.appendPlainText(tr("The libraries are in {folder}").format(folder=libraries_folder()))

    def _failed(self) -> None:
        problem, self.task = self.task and self.task.problem, None
        self._enable_buttons()
        self.outcome.setText(problem or tr("Cancelled; nothing was installed."))
        if problem:
            self.show()


def open_installer(parent: QWidget | None) -> InstallerDialog:
    """Show the dialog. There is only one, so that two installs never run at once."""
    windows = QgsApplication.topLevelWidgets()
    dialog = next((window for window in windows if isinstance(window, InstallerDialog)), None)
    dialog = dialog or InstallerDialog(parent)
    dialog.show()
    dialog.raise_()
    return dialog
