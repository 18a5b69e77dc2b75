"""Which files a run's parameters read and write, however QGIS spells them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingParameters,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorFileWriter,
    QgsVectorLayer,
    QgsVirtualLayerDefinition,
)
from qgis.PyQt.QtCore import QUrl

from ..core.errors import InputError
from ..core.files.destinations import Place, check_destinations
from ..core.files.drivers import DRIVERS
from ..core.text import tr

_DATABASES = ("ogr", "spatialite")


def destination_text(definition: Any, value: Any, context: QgsProcessingContext) -> str:
    """A file gets the default ending if it has none, or nothing would open it."""
    text = str(QgsProcessingParameters.parameterAsOutputLayer(definition, value, context, True))
    if not text or _provider(text) or "|" in text or definition.type() == "folderDestination":
        return text
    ending = Path(text).suffix.lower()
    if definition.type() == "sink" and ending not in DRIVERS and not QgsVectorFileWriter.driverForExtension(ending):
        ending = ""
    default = "gpkg" if definition.type() == "sink" else definition.defaultFileExtension()
    return text if ending or Path(text).is_dir() else f"{text}.{default}"


def output_place(parameter: str, destination: str) -> Place | None:
    """None for a temporary layer, a server's table or one of GDAL's virtual files."""
    if provider := _provider(destination):
        uri = QgsDataSourceUri(destination.partition(":")[2])
        in_file = provider in _DATABASES and uri.database()
        return Place(parameter, Path(uri.database()), uri.table() or None) if in_file else None
    if destination.startswith("/vsi"):
        return None
    path, _, layer = destination.partition("|layername=")
    if "|" in path + layer or (layer and not path.lower().endswith(".gpkg")):
        message = tr("QGIS cannot open a file with | in its name; give {parameter} another.")
        raise InputError(message.format(parameter=parameter))
    return Place(parameter, Path(path), layer or None)


def input_places(
    algorithm: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext
) -> list[Place]:
    places = []
    for definition in algorithm.parameterDefinitions():
        name, kind = definition.name(), definition.type()
        if not parameters.get(name) and not isinstance(parameters.get(name), QgsVectorLayer):
            continue
        if kind == "file":
            places.append(Place(name, Path(algorithm.parameterAsFile(parameters, name, context))))
        elif kind == "multilayer":
            for layer in algorithm.parameterAsLayerList(parameters, name, context):
                places += _places_of(name, layer, context)
        elif kind == "raster":
            places += _places_of(name, algorithm.parameterAsRasterLayer(parameters, name, context), context)
        elif kind in ("source", "vector"):
            places += _places_of(name, layer_behind(algorithm, parameters, name, context), context)
    return [place for place in [*places, *_places_of_model(context)] if place.path.exists()]


def _places_of_model(context: QgsProcessingContext) -> Iterator[Place]:
    """For a step of a model: the layers that the model is given, and whatever its earlier steps read."""
    variables = context.expressionContext()
    if not variables.hasVariable("model_name"):
        return
    place = variables.indexOfScope("algorithm_inputs")
    names = variables.scope(place).variableNames() if place >= 0 else []
    # Only its layers: a text that it is given may be where to write.
    given = [(name, value) for name in names if isinstance(value := variables.variable(name), QgsMapLayer)]
    for step in context.modelResult().childResults().values():
        given += [(name, value) for name, value in step.inputs().items() if name not in step.outputs()]
    for name, value in given:
        for item in value if isinstance(value, list) else [value]:
            source = item.source.staticValue() if isinstance(item, QgsProcessingFeatureSourceDefinition) else item
            is_text = isinstance(source, str)
            layer = QgsProcessingUtils.mapLayerFromString(source, context, False) if is_text else source
            if isinstance(layer, QgsMapLayer):
                yield from _places_of(name, layer, context)
            elif is_text and os.path.isfile(source.partition("|")[0]):
                yield from _files_of(name, "ogr", source)


def check_model(model: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext) -> None:
    """Refuse outputs of a model that would replace the inputs or outputs of any of its steps."""
    chosen = [each for each in model.destinationParameterDefinitions() if parameters.get(each.name())]
    texts = {each.name(): destination_text(each, parameters[each.name()], context) for each in chosen}
    outputs = [output_place(name, text) for name, text in texts.items() if text]
    check_destinations(list(filter(None, outputs)), input_places(model, parameters, context))


def layer_behind(
    algorithm: QgsProcessingAlgorithm, parameters: dict[str, Any], name: str, context: QgsProcessingContext
) -> QgsVectorLayer | None:
    """The whole layer, where the parameter may ask for a selection of it."""
    value = parameters.get(name)
    if not isinstance(value, QgsProcessingFeatureSourceDefinition):
        return algorithm.parameterAsVectorLayer(parameters, name, context)
    return QgsProcessingUtils.mapLayerFromString(value.source.valueAsString(context.expressionContext())[0], context)


def _places_of(role: str, layer: Any, context: QgsProcessingContext) -> Iterator[Place]:
    """The layer's own files, and those of the layers that it is joined to or made from."""
    if layer is None:
        return
    yield from _files_of(role, layer.providerType(), layer.source())
    if isinstance(layer, QgsVectorLayer):
        others = [join.joinLayer() for join in layer.vectorJoins()]
        if layer.providerType() == "virtual":
            others += [context.getMapLayer(each.layerId()) for each in layer.dependencies()]
            definition = QgsVirtualLayerDefinition.fromUrl(QUrl.fromEncoded(layer.source().encode()))
            for embedded in definition.sourceLayers():
                yield from _files_of(role, embedded.provider(), embedded.source())
        for other in filter(lambda other: other is not None, others):
            yield from _files_of(role, other.providerType(), other.source())


def _files_of(role: str, provider: str, source: str) -> Iterator[Place]:
    uri = QgsProviderRegistry.instance().decodeUri(provider, source)
    if not uri.get("path"):
        return
    path, layer = Path(uri["path"]), uri.get("layerName") or None
    if path.is_dir() and path.suffix.lower() != ".gdb":  # OGR opens a folder of Shapefiles as one source
        yield from (Place(role, file) for file in path.glob(f"{layer or '*'}.*"))
        return
    if path.suffix.lower() in (".gpkg", ".vrt") and not layer:
        with gdal.ExceptionMgr(False), gdal.quiet_errors():
            dataset = gdal.OpenEx(str(path))
            if dataset and dataset.GetDriver().ShortName != "GPKG":
                yield from (Place(role, Path(file)) for file in dataset.GetFileList() or ())
            elif dataset and provider == "ogr" and "|subset=" not in source:
                layer = dataset.GetLayer(int(uri.get("layerId") or 0)).GetName()
    yield Place(role, path, layer)


def _provider(destination: str) -> str:
    """The `memory` of `memory:people`. Empty for a file, whose name may hold a colon too."""
    prefix = re.match(r"(\w+):", destination)
    known = (*QgsProviderRegistry.instance().providerList(), "postgis")
    return prefix[1] if prefix and prefix[1] in known else ""
