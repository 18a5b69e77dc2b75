"""The source parameters as descriptions that any thread or machine can read."""

from collections.abc import Sequence

from ...core.errors import InputError
from ...core.factors.catalogue import VECTOR_KINDS
from ...core.factors.features import FeatureArrays, Features
from ...core.factors.raster_sources import ClassSource, MeanSource
from ...core.factors.source import Source
from ...core.factors.vector_source import VectorSource
from ...core.text import tr
from ..layers import Layer
from ..rasters import optional_raster, raster_file
from ..run import Run


def read_sources(run: Run) -> list[Source]:
    sources: list[Source] = []
    for name, kind in VECTOR_KINDS.items():
        if layer := run.optional_layer(name):
            check_dimension(layer, name, kind.dimension)
            fields = [run.field(f"{name}_FIELD", layer), run.field(kind.amount, layer)]
            features = features_of(layer, list(dict.fromkeys(filter(None, fields))))
            sources.append(VectorSource(kind, features, fields[0], fields[1]))
    rasters = run.get("LayerList", "RASTERS") or []
    given = run.parameters.get("RASTERS")
    if isinstance(given, list) and len(rasters) < len([item for item in given if item]):
        raise InputError(tr("One of RASTERS could not be opened; check their paths."))
    sources += [MeanSource(raster_file(layer)) for layer in rasters]
    if classes := optional_raster(run, "CLASS_RASTER"):
        sources.append(ClassSource(classes))
    return sources


def features_of(layer: Layer, fields: Sequence[str] = ()) -> Features:
    return Features(layer.plain_file(fields) or FeatureArrays(layer.read(fields, geometry=True)), layer.crs, layer.name)


def check_dimension(layer: Layer, parameter: str, dimension: int) -> None:
    """The dialog offers only fitting layers, but a script can give any, and would get a factor of zeros."""
    if layer.dimension is not None and layer.dimension != dimension:
        kinds = (tr("points"), tr("lines"), tr("polygons"))
        message = tr("{parameter} takes {wanted}, but {layer} holds {found}; choose another layer.")
        raise InputError(
            message.format(parameter=parameter, wanted=kinds[dimension], layer=layer.name, found=kinds[layer.dimension])
        )
