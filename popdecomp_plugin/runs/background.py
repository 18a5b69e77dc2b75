"""Run one of our algorithms as a QGIS task, and load its outputs into a group of layers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsFeatureRequest,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop, QObject, pyqtSignal

from ...core.text import tr
from .attachments import attach
from .results import unused_name


def find_algorithm(name: str) -> Any:
    return QgsApplication.processingRegistry().algorithmById(f"popdecomp:{name}")


def snapshot(value: Any) -> Any:
    """Of a layer or its selection, a copy for another thread to read, which the user cannot remove meanwhile."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        layer = QgsProject.instance().mapLayer(value.source.staticValue())
        return layer.materialize(QgsFeatureRequest().setFilterFids(layer.selectedFeatureIds()))
    if isinstance(value, list):
        return [snapshot(item) for item in value]
    if isinstance(value, QgsRasterLayer):
        return value.clone()
    if not isinstance(value, QgsVectorLayer):
        return value
    return value.materialize(QgsFeatureRequest()) if value.isModified() or value.vectorJoins() else value.clone()


class _Feedback(QgsProcessingFeedback):
    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def reportError(self, error: str, fatalError: bool = False) -> None:
        self.errors.append(error.strip())
        super().reportError(error, fatalError)

    def pushWarning(self, warning: str) -> None:
        self.warnings.append(warning)
        super().pushWarning(warning)


class BackgroundRun(QObject):
    """`outputs` are loaded top down. Afterwards `layers` has them by name, or `error` says why not.

    `report` is then the path of the report, if `inputs` asked for one.
    """

    ended = pyqtSignal()

    def __init__(self, algorithm: str, inputs: Mapping[str, Any], outputs: Sequence[str], group: str) -> None:
        super().__init__()
        project = QgsProject.instance()
        self.layers: dict[str, QgsVectorLayer] = {}
        self.results: dict[str, Any] = {}
        self.algorithm, self.error, self.report = algorithm, "", ""
        self.running, self.feedback = True, _Feedback()
        self._group, self._context = group, QgsProcessingContext()
        self._context.setProject(project)
        self._folder = TemporaryDirectory(prefix="popdecomp-", ignore_cleanup_errors=True)
        self._files = {name: Path(self._folder.name, f"{name.lower()}.gpkg") for name in outputs}
        self._parameters = {
            **{name: snapshot(value) for name, value in inputs.items()},
            **{name: QgsProcessingOutputLayerDefinition(str(file), project) for name, file in self._files.items()},
        }
        self._task = QgsProcessingAlgRunnerTask(
            find_algorithm(algorithm), self._parameters, self._context, self.feedback
        )
        self._task.executed.connect(self._finish)
        project.aboutToBeCleared.connect(self.cancel)
        QgsApplication.taskManager().addTask(self._task)

    def cancel(self) -> None:
        if self.running:
            self._task.cancel()

    def stop(self) -> None:
        """Cancel, and wait until the algorithm has let go of our code."""
        loop = QEventLoop()
        self.ended.connect(loop.quit)
        self.cancel()
        if self.running:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _finish(self, succeeded: bool, results: dict[str, Any]) -> None:
        self.running = False
        try:
            if self.feedback.isCanceled():
                self.error = tr("Cancelled.")
            elif succeeded:
                self.results = results
                self._load()
                self.report = results.get("REPORT", "")
            else:
                self.error = "\n".join(self.feedback.errors)
        finally:
            self._parameters.clear()
            self._folder.cleanup()
            self.ended.emit()

    def _load(self) -> None:
        project = QgsProject.instance()
        root = project.layerTreeRoot()
        group = root.insertGroup(0, unused_name(self._group, [each.name() for each in root.findGroups(True)]))
        for output, file in self._files.items():
            details = self._context.layerToLoadOnCompletionDetails(str(file))
            layer = self.layers[output] = QgsVectorLayer(attach(file), details.name)
            if details.postProcessor():
                details.postProcessor().postProcessLayer(layer, self._context, self.feedback)
            group.addLayer(project.addMapLayer(layer, False))
