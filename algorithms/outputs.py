"""The outputs of one run: written in staging, then handed to QGIS named and styled."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingLayerPostProcessorInterface,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameters,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorFileWriter,
)

from ..core.errors import InputError
from ..core.files import geopackage
from ..core.files.comments import write_comments
from ..core.files.staging import Staging
from ..core.files.vector import VectorFile
from ..core.monitor import Monitor
from ..core.tables.table import Table
from ..core.text import tr
from . import sinks
from .formats import fit_for

# These are put together from temporary files as they close, and a failure then is not reported.
_BUILT_ON_CLOSING = (".fgb", ".xlsx", ".ods")

Style = Callable[[QgsMapLayer], None]


class _Styler(QgsProcessingLayerPostProcessorInterface):
    # QGIS keeps only the C++ half alive, which has no override.
    waiting: "list[_Styler]" = []  # noqa: RUF012

    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self.waiting.append(self)

    def postProcessLayer(self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: Any) -> None:
        self._style(layer)
        layer.triggerRepaint()
        self.waiting.remove(self)


class Outputs:
    """Writing an optional output that the user skipped does nothing; ask `wants` to save computing it."""

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        staging: Staging,
        monitor: Callable[[], Monitor],
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self._staging, self._monitor = staging, monitor
        self._results: dict[str, Any] = {}
        self._destinations: dict[str, str] = {}
        self._styles: dict[str, Style] = {}

    def wants(self, name: str) -> bool:
        return bool(self.destination(name))

    def destination(self, name: str) -> str:
        """What the user set an output to; empty if it is skipped."""
        definition, value = self._algorithm.parameterDefinition(name), self._parameters.get(name)
        if definition is None or not value:
            return ""
        if name not in self._destinations:  # QGIS makes up a new temporary name each time
            path = QgsProcessingParameters.parameterAsOutputLayer(definition, value, self._context, True)
            if definition.type() == "fileDestination" and not Path(path).suffix:  # or nothing would open it
                path += f".{definition.defaultFileExtension()}"
            self._destinations[name] = path
        return self._destinations[name]

    def spare(self, source: str) -> None:
        """Refuse an output that would replace this input's file, if other layers would go with it."""
        for definition in self._algorithm.destinationParameterDefinitions():
            destination = self.destination(definition.name())
            replaces = _is_file(destination) and Path(destination).resolve() == Path(source).resolve()
            if replaces and len(QgsProviderRegistry.instance().querySublayers(source)) > 1:
                message = tr(
                    "{parameter} would replace {path} and all its layers; choose another file, or Save to GeoPackage "
                    "to add a layer."
                )
                raise InputError(message.format(parameter=definition.name(), path=Path(source).name))

    def value(self, name: str, value: float | str) -> None:
        """A number or text output. QGIS loses numpy scalars."""
        self._results[name] = value if isinstance(value, str) else float(value) if math.isfinite(value) else None

    def file(self, name: str) -> Path:
        """Where to write a file output, such as a report or a raster."""
        return self._staging.path_for(self._claim(name))

    def style(self, name: str, style: Style | None) -> None:
        """How an output looks if it is loaded."""
        if style:
            self._styles[name] = style

    def folder(self, name: str) -> Callable[[str], Path]:
        """For a folder output, a function from a file's name to where to write it."""
        target = Path(self._claim(name))
        return lambda file_name: self._staging.path_for(target / file_name)

    def table(self, name: str, table: Table, style: Style | None = None) -> None:
        if not self.wants(name):
            return
        self.style(name, style)
        value, destination = self._parameters[name], self.destination(name)
        definition = value if isinstance(value, QgsProcessingOutputLayerDefinition) else None
        if _is_file(destination) and not (definition and definition.useRemapping()):
            if Path(destination).suffix.lower() in (".shp", ".dbf"):  # a Shapefile with no shapes is only its table
                self._destinations[name] = str(Path(destination).with_suffix(".dbf" if table.wkb is None else ".shp"))
            self.table_file(self.file(name), table, definition.createOptions if definition else {})
            return
        table, wkb_type = sinks.of_one_type(fit_for(table, ".gpkg" if destination.startswith("ogr:") else ""))
        crs = QgsCoordinateReferenceSystem.fromWkt(table.crs)
        # QGIS warns that a temporary layer cannot take aliases or comments from a sink, but the layer itself can.
        in_memory = destination.startswith("memory:")
        fields = sinks.fields_of(replace(table, aliases={}, comments={}) if in_memory else table)
        sink, self._results[name] = self._algorithm.parameterAsSink(
            self._parameters, name, self._context, fields, wkb_type, crs
        )
        if in_memory:
            _describe_fields(self._context.getMapLayer(self._results[name]), table)
        sinks.fill(sink, table, self._monitor())

    def table_file(self, path: Path, table: Table, options: dict[str, Any] | None = None) -> None:
        suffix = path.suffix.lower()
        table, wkb_type = sinks.of_one_type(fit_for(table, suffix))
        if suffix == ".gpkg" and geopackage.can_write(table):
            geopackage.write_geopackage(path, table, int(wkb_type), self._monitor())
            return
        if suffix != ".gpkg":
            write_comments(path, table)
            table = replace(table, comments={})
        crs = QgsCoordinateReferenceSystem.fromWkt(table.crs)
        # Shapefiles would otherwise take the system's encoding, which may lack the letters of a class.
        options = {**(options or {}), "fileEncoding": "UTF-8"}
        sink, _ = QgsProcessingUtils.createFeatureSink(
            str(path.with_suffix(".shp") if suffix == ".dbf" else path),
            self._context,
            sinks.fields_of(table),
            wkb_type,
            crs,
            options,
        )
        try:
            sinks.fill(sink, table, self._monitor())
        finally:
            del sink  # closes the file
        if suffix in _BUILT_ON_CLOSING and len(table) and VectorFile(str(path)).readable_rows() < len(table):
            raise InputError(tr("{path} was cut short; check the free disk space.").format(path=path.name))

    def finish(self) -> dict[str, Any]:
        """The results, once the files are in place."""
        # When a thread ends, QGIS empties each cached CRS that it made, though layers still share it.
        QgsCoordinateReferenceSystem.invalidateCache()
        for name, result in self._results.items():
            definition = self._algorithm.parameterDefinition(name)
            if definition is not None and definition.type() in ("sink", "rasterDestination"):
                self._load(name, result, definition.description())
        return self._results

    def _claim(self, name: str) -> str:
        self._results[name] = self.destination(name)
        return self.destination(name)

    def _load(self, name: str, result: str, title: str) -> None:
        value, context = self._parameters[name], self._context
        if isinstance(value, QgsProcessingOutputLayerDefinition) and value.destinationProject:
            details = QgsProcessingContext.LayerDetails(value.destinationName or title, value.destinationProject, name)
            declared = [output.name() for output in self._algorithm.destinationParameterDefinitions()]
            details.layerSortKey = len(declared) - declared.index(name)  # the main result on top
            if name in self._styles:
                details.setPostProcessor(_Styler(self._styles[name]))
            context.addLayerToLoadOnCompletion(result, details)


def _describe_fields(layer: Any, table: Table) -> None:
    """Give a new temporary layer its fields again, this time with their comments, and then their aliases."""
    layer.dataProvider().deleteAttributes(layer.attributeList())
    layer.dataProvider().addAttributes(sinks.fields_of(table).toList())
    layer.updateFields()
    for name, alias in table.aliases.items():
        layer.setFieldAlias(layer.fields().indexOf(name), alias)


def _is_file(destination: str) -> bool:
    """Not a memory layer, a database table or one layer of several in a file."""
    provider = destination.partition(":")[0]
    is_uri = ":" in destination and len(provider) > 2 and provider.isalnum()
    known = QgsVectorFileWriter.driverForExtension(Path(destination).suffix)
    return bool(known) and not is_uri and "|" not in destination and not destination.startswith("/vsi")
