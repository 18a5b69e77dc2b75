"""The source parameters as the API's sources."""

from typing import Any

from qgis.core import QgsProcessingFeatureSource

from ...core.api import sources as api
from ...core.errors import InputError
from ...core.factors.catalogue import NO_FIELD
from ...core.text import tr
from ..layers import Layer
from ..rasters import optional_raster, raster_file
from ..run import Run
from ..sheets import table_of


def read_sources(run: Run, find_fields: bool = True) -> list[api.GivenSource]:
    def field(name: str) -> api.FieldChoice:
        typed = run.text(name)
        return False if typed == NO_FIELD else typed or (None if find_fields else False)

    sources: list[api.GivenSource] = []
    if layer := run.optional_layer("POINTS"):
        sources.append(api.Points(layer, field("POINTS_FIELD"), run.text("POINTS_WEIGHT_FIELD")))
    if layer := run.optional_layer("LINES"):
        sources.append(api.Roads(layer, field("LINES_FIELD")))
    if layer := run.optional_layer("LANDUSE"):
        sources.append(api.LandUse(layer, field("LANDUSE_FIELD")))
    if layer := run.optional_layer("BUILDINGS"):
        sources.append(api.Buildings(layer, field("BUILDINGS_FIELD"), field("HEIGHT_FIELD")))
    if run.is_set("OSM"):
        sources.append(api.OpenStreetMap(run.get("File", "OSM")))
    for vector in _listed(run, "LAYERS"):
        source = QgsProcessingFeatureSource(vector, run.context)
        sources.append(api.AnyLayer(Layer(source, vector, False, run.monitor.quiet())))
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
