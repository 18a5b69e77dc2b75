"""The outputs of one run: checked before it, written in staging, then handed to QGIS named and styled."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingLayerPostProcessorInterface,
    QgsProcessingOutputLayerDefinition,
    QgsVectorLayer,
)

from ..core.files.destinations import Place, check_destinations, check_raster_format, check_table_format
from ..core.files.formats import fit_for, of_one_type
from ..core.files.staging import Staging
from ..core.files.writing import new_dataset, updated_geopackage, write_layer, write_table
from ..core.monitor import Monitor
from ..core.tables.table import Table
from ..core.text import tr
from . import sinks
from .layers import keep_record
from .places import destination_text, input_places, output_place

_FOLDER = "folderDestination"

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
        self._styles: dict[str, Style] = {}
        self._subject = self._topmost = ""
        self._for_databases: dict[str, Table] = {}  # written last, since they cannot be staged
        self._destinations = {
            definition.name(): destination_text(definition, parameters[definition.name()], context)
            for definition in algorithm.destinationParameterDefinitions()
            if parameters.get(definition.name())
        }
        places = {name: output_place(name, text) for name, text in self._destinations.items() if text}
        self._places = {name: place for name, place in places.items() if place and self._kind(name) != _FOLDER}
        self._inputs = input_places(algorithm, parameters, context)
        self._check()

    def _check(self) -> None:
        for name, place in self._places.items():
            if self._kind(name) == "sink":
                check_table_format(place)
            elif self._kind(name) == "rasterDestination":
                check_raster_format(place)
            self._staging.path_for(place.path)
        replaced = [place for name, place in self._places.items() if not self._appends(name)]
        appended = [place for name, place in self._places.items() if self._appends(name)]
        check_destinations(replaced, self._inputs, beside=appended)

    def wants(self, name: str) -> bool:
        return bool(self.destination(name))

    def destination(self, name: str) -> str:
        """What the user set an output to; empty if it is skipped."""
        return self._destinations.get(name, "")

    def value(self, name: str, value: float | str) -> None:
        """A number or text output. QGIS loses numpy scalars."""
        self._results[name] = value if isinstance(value, str) else float(value) if math.isfinite(value) else None

    def file(self, name: str) -> Path:
        """Where to write a file output, such as a report or a raster."""
        self._results[name] = self.destination(name)
        return self._staging.path_for(self._places[name].path) if name in self._places else Path(self.destination(name))

    def style(self, name: str, style: Style | None) -> None:
        """How an output looks if it is loaded."""
        if style:
            self._styles[name] = style

    def load_on_top(self, name: str) -> None:
        """For an output that the main result would hide."""
        self._topmost = name

    def name_after(self, place: str, model: str = "") -> None:
        """So that the layers of several runs can be told apart."""
        self._subject = f"{place} ({model})" if model else place

    def folder(self, name: str) -> Callable[[str], Path]:
        """For a folder output, a function from a file's name to where to write it. That may refuse, so ask early."""
        self._results[name] = self.destination(name)

        def path_for(file_name: str) -> Path:
            place = Place(name, Path(self.destination(name), file_name))
            path = self._staging.path_for(place.path)
            check_destinations([place], self._inputs, beside=list(self._places.values()))
            return path

        return path_for

    def table(self, name: str, table: Table, style: Style | None = None) -> None:
        if not self.wants(name):
            return
        self.style(name, style)
        place = self._places.get(name)
        if self.destination(name).startswith("memory:"):
            self._fill_sink(name, table)
        elif place is None or place.layer or self._appends(name):
            self._for_databases[name] = table
        else:
            options = getattr(self._parameters[name], "createOptions", {}).get("layerOptions", ())
            written = write_table(self.file(name), table, self._monitor(), options)
            if written.name != place.path.name:
                self._results[name] = str(place.path.with_name(written.name))

    def table_file(self, path: Path, table: Table) -> None:
        write_table(path, table, self._monitor())

    def commit(self) -> None:
        """Put every output in its place. A failure leaves files, and layers of GeoPackages, as they were."""
        in_geopackages: dict[Path, list[Place]] = {}
        for name, table in self._for_databases.items():
            place = self._places.get(name)
            if place and place.path.suffix.lower() == ".gpkg" and not self._appends(name):
                in_geopackages.setdefault(place.path, []).append(place)
            else:
                self._fill_sink(name, table)
        with ExitStack() as transactions:
            for path, places in in_geopackages.items():
                if path.exists():
                    QgsVectorLayer(str(path))  # QGIS then notes the file's date, or it would not see the new layers
                    self._add_layers(transactions.enter_context(updated_geopackage(path)), places)
                else:
                    with new_dataset(self._staging.path_for(path), self._monitor()) as dataset:
                        self._add_layers(dataset, places)
            self._staging.commit()

    def _add_layers(self, geopackage: Any, places: Sequence[Place]) -> None:
        for place in places:
            write_layer(geopackage, str(place.layer), self._for_databases[place.role], self._monitor())
            self._results[place.role] = f"{place.path}|layername={place.layer}"

    def _fill_sink(self, name: str, table: Table) -> None:
        table, wkb_type = of_one_type(fit_for(table, ""))
        crs = QgsCoordinateReferenceSystem.fromWkt(table.crs)
        # QGIS warns that a temporary layer cannot take aliases or comments from a sink, but the layer itself can.
        in_memory = self.destination(name).startswith("memory:")
        fields = sinks.fields_of(replace(table, aliases={}, comments={}) if in_memory else table)
        sink, self._results[name] = self._algorithm.parameterAsSink(
            self._parameters, name, self._context, fields, Qgis.WkbType(wkb_type), crs
        )
        if in_memory:
            _describe_fields(self._context.getMapLayer(self._results[name]), table)
        if in_memory and table.record:
            keep_record(self._context.getMapLayer(self._results[name]), table.record)
        sinks.fill(sink, table, self._monitor())

    def finish(self) -> dict[str, Any]:
        """The results, once the files are in place."""
        for name, result in self._results.items():
            definition = self._algorithm.parameterDefinition(name)
            if definition is not None and definition.type() in ("sink", "rasterDestination"):
                self._load(name, result, definition.description())
        return self._results

    def _kind(self, name: str) -> str:
        return str(self._algorithm.parameterDefinition(name).type())

    def _appends(self, name: str) -> bool:
        value = self._parameters[name]
        return isinstance(value, QgsProcessingOutputLayerDefinition) and bool(value.useRemapping())

    def _load(self, name: str, result: str, title: str) -> None:
        value, context = self._parameters[name], self._context
        if isinstance(value, QgsProcessingOutputLayerDefinition) and value.destinationProject:
            title = tr("{output}: {subject}").format(output=title, subject=self._subject) if self._subject else title
            details = QgsProcessingContext.LayerDetails(value.destinationName or title, value.destinationProject, name)
            declared = [output.name() for output in self._algorithm.destinationParameterDefinitions()]
            details.layerSortKey = 1 if name == self._topmost else -declared.index(name)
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
