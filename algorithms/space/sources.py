"""The source parameters as the API's sources."""

import tempfile
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsFeatureRequest, QgsProcessingFeatureSource, QgsVectorFileWriter

from ...core.api import sources as api
from ...core.errors import InputError
from ...core.factors.catalogue import NO_FIELD, VECTOR_KINDS
from ...core.files.layers import FileLayer, LayerLike
from ...core.tables.covariates import from_prefix
from ...core.text import tr
from ..layers import Layer
from ..rasters import optional_raster, raster_file
from ..run import Run
from ..sheets import table_of

_MOST_FEATURES_HELD = 200_000


def read_sources(run: Run, find_fields: bool = True) -> list[api.GivenSource]:
    unwanted = _unlike_the_training_grid(run)

    def field(name: str) -> api.FieldChoice:
        typed = run.text(name)
        return False if typed == NO_FIELD else typed or (None if find_fields and name not in unwanted else False)

    def layer_of(name: str) -> LayerLike:
        layer = run.optional_layer(name)
        return layer and readable_in_tiles(layer, run)

    sources: list[api.GivenSource] = []
    if layer := layer_of("POINTS"):
        sources.append(api.Points(layer, field("POINTS_FIELD"), run.text("POINTS_WEIGHT_FIELD")))
    if layer := layer_of("LINES"):
        sources.append(api.Roads(layer, field("LINES_FIELD")))
    if layer := layer_of("LANDUSE"):
        sources.append(api.LandUse(layer, field("LANDUSE_FIELD")))
    if layer := layer_of("BUILDINGS"):
        sources.append(api.Buildings(layer, field("BUILDINGS_FIELD"), field("HEIGHT_FIELD")))
    if run.is_set("OSM"):
        sources.append(api.OpenStreetMap(run.get("File", "OSM")))
    for vector in _listed(run, "LAYERS"):
        layer = Layer(QgsProcessingFeatureSource(vector, run.context), vector, False, run.monitor.quiet())
        sources.append(api.AnyLayer(readable_in_tiles(layer, run)))
    sources += [api.Raster(raster_file(each)) for each in _listed(run, "RASTERS")]
    for name, kind in (("CLASS_RASTER", api.ClassRaster), ("SETTLEMENT", api.Settlement), ("LIGHTS", api.Lights)):
        if raster := optional_raster(run, name):
            sources.append(kind(raster))
    return sources


def read_class_weights(run: Run) -> Any:
    layer = run.optional_layer("CLASS_WEIGHTS")
    return layer and table_of(layer)


def _listed(run: Run, name: str) -> list[Any]:
    """QGIS drops from such a list whatever it cannot open."""
    layers, given = run.get("LayerList", name) or [], run.parameters.get(name)
    if run.is_set(name) and len(layers) < (len([item for item in given if item]) if isinstance(given, list) else 1):
        raise InputError(tr("One of {parameter} could not be opened; check their paths.").format(parameter=name))
    return list(layers)


def _unlike_the_training_grid(run: Run) -> set[str]:
    """The field parameters not to find, since they would give factors that the training grid was made without."""
    grid = run.optional_layer("TRAINING_GRID")
    if grid is None:
        return set()
    unwanted = {f"{kind.parameter}_FIELD" for kind in VECTOR_KINDS.values() if kind.prefix in grid.field_names}
    has_heights = any(from_prefix(name).measure == "floor_area" for name in grid.field_names)
    return unwanted if has_heights else {*unwanted, "HEIGHT_FIELD"}


def readable_in_tiles(layer: Layer, run: Run) -> LayerLike:
    """A large layer that only QGIS can read is copied to a file, or it would be held whole.

    Not so for a cluster, or for a temporary layer, which is held already.
    """
    count, names = layer.source.featureCount(), layer.field_names
    if count < 0 and layer.vector_layer is not None:  # not known under a filter
        count = layer.vector_layer.featureCount()
    is_file = layer.plain_file([]) and layer.vector_layer is not None and not layer.vector_layer.vectorJoins()
    fits = len({name.casefold() for name in names}) == len(names)
    is_held = layer.vector_layer is not None and layer.vector_layer.providerType() == "memory"
    if count <= _MOST_FEATURES_HELD or is_held or is_file or not fits or run.is_set("SCHEDULER"):
        return layer
    crs, path = layer.crs, Path(tempfile.mkdtemp(dir=run.scratch)) / "copy.gpkg"
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.layerOptions = ["FID=popdecomp_id", "GEOMETRY_NAME=popdecomp_shape"]
    kind, context = Qgis.WkbType.Unknown, run.context.transformContext()
    writer = QgsVectorFileWriter.create(
        str(path), layer.source.fields(), kind, layer.source.sourceCrs(), context, options
    )
    features = layer.source.getFeatures(
        QgsFeatureRequest(), Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    )
    try:
        while batch := list(islice(features, 500)):
            run.monitor.check()
            if not writer.addFeatures(batch):
                message = tr("{layer} could not be copied to the temporary folder ({error}).")
                raise InputError(message.format(layer=layer.name, error=writer.errorMessage()))
    finally:
        del writer  # closes the file
    return replace(FileLayer.open(str(path)), name=layer.name, dimension=layer.dimension, declared_crs=crs)
