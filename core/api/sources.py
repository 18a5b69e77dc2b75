"""The data that can guide a map. A layer is a path or a GeoDataFrame, and a raster is a path."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from ..errors import InputError
from ..factors import catalogue, osm_tags
from ..factors.catalogue import VECTOR_KINDS, VectorKind
from ..factors.features import Features
from ..factors.osm_source import OsmSource
from ..factors.osm_tags import OsmTags
from ..factors.proposals import Proposal, propose, propose_role
from ..factors.raster_sources import ClassSource, MeanSource, SettlementSource
from ..factors.source import Source
from ..factors.vector_source import VectorSource
from ..files.layers import Layer, LayerLike, RasterLike, as_layer, as_raster, check_dimension
from ..monitor import Monitor
from ..series.typed import read_columns
from ..text import tr

# A field's name; None to have it found; False for none.
FieldChoice = str | Literal[False] | None


@dataclass(frozen=True)
class Buildings:
    """Footprints. `classes` is the field of their use, and `height` that of their floors or metres.

    A field that is left as None is found; with False, none is used.
    """

    layer: LayerLike
    classes: FieldChoice = None
    height: FieldChoice = None


@dataclass(frozen=True)
class LandUse:
    """Polygons of land use or land cover. `classes` is as for `Buildings`."""

    layer: LayerLike
    classes: FieldChoice = None


@dataclass(frozen=True)
class Roads:
    """Roads, or other lines. `classes` is as for `Buildings`."""

    layer: LayerLike
    classes: FieldChoice = None


@dataclass(frozen=True)
class Points:
    """Shops, schools, addresses and the like. `weight` is a field, such as dwellings, to sum in place of the count."""

    layer: LayerLike
    classes: FieldChoice = None
    weight: str | None = None


@dataclass(frozen=True)
class AnyLayer:
    """A layer whose role and fields are all found. Its factors bear its name."""

    layer: LayerLike
    name: str = ""


@dataclass(frozen=True)
class Raster:
    """Any amounts, such as elevation. Each band gives a factor."""

    path: RasterLike


@dataclass(frozen=True)
class ClassRaster:
    """Land cover or other classes. The codes of WorldCover, CORINE, NLCD, IGBP and others are understood."""

    path: RasterLike


@dataclass(frozen=True)
class Settlement:
    """A raster in rough proportion to people: built-up surface, building counts or an earlier population grid."""

    path: RasterLike


@dataclass(frozen=True)
class Lights:
    """A raster of night lights."""

    path: RasterLike


@dataclass(frozen=True)
class OpenStreetMap:
    """A raw download, .osm.pbf or .osm. It gives buildings, land use, roads and points."""

    path: str | os.PathLike[str]


GivenSource = (
    Buildings | LandUse | Roads | Points | AnyLayer | Raster | ClassRaster | Settlement | Lights | OpenStreetMap
)


def read_class_weights(given: Any, monitor: Monitor) -> dict[str, float]:
    """From a mapping of class to weight, or a table with the columns `class` and `weight`."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        rows = [(str(name), float(weight)) for name, weight in given.items()]
    else:
        table = read_columns(given, {"class": "text", "weight": "number"}, monitor=monitor)
        rows = list(zip(table["class"].tolist(), table["weight"].tolist(), strict=True))
    weights: dict[str, float] = {}
    for name, weight in rows:
        if not 0 <= weight < float("inf"):
            raise InputError(tr("The weight of {name} in CLASS_WEIGHTS must be 0 or more.").format(name=name))
        if weights.setdefault(name, weight) != weight:
            raise InputError(tr("CLASS_WEIGHTS gives {name} two weights; keep one.").format(name=name))
    return weights


def open_sources(given: Sequence[GivenSource], weights: Mapping[str, float] | None = None) -> list[Source | OsmSource]:
    """The sources, checked and with their fields found."""
    weighted = frozenset(name.casefold() for name in weights or ())
    return [_open(each, weighted) for each in given]


def _open(given: GivenSource, weighted: frozenset[str]) -> Source | OsmSource:
    match given:
        case Buildings(layer, classes, height):
            return _vector(catalogue.BUILDINGS, as_layer(layer, tr("buildings")), classes, height, weighted)
        case LandUse(layer, classes):
            return _vector(catalogue.LANDUSE, as_layer(layer, tr("land use")), classes, False, weighted)
        case Roads(layer, classes):
            return _vector(catalogue.LINES, as_layer(layer, tr("roads")), classes, False, weighted)
        case Points(layer, classes, weight):
            return _vector(catalogue.POINTS, as_layer(layer, tr("points")), classes, weight or False, weighted)
        case AnyLayer(layer, name):
            layer = as_layer(layer, name or tr("layer"))
            kind = VECTOR_KINDS[propose_role(layer)]
            return replace(_vector(kind, layer, None, None, weighted), named=True)
        case Raster(path):
            return MeanSource(as_raster(path))
        case Lights(path):
            return MeanSource(as_raster(path), "lights")
        case Settlement(path):
            return SettlementSource(as_raster(path))
        case ClassRaster(path):
            return ClassSource(as_raster(path))
        case OpenStreetMap(path):
            return OsmSource(Path(path).absolute(), weighted)
    message = tr("A source must say what it is, as in Buildings(path) or Raster(path), but one is a {type}.")
    raise InputError(message.format(type=type(given).__name__))


def _vector(
    kind: VectorKind, layer: Layer, classes: FieldChoice, amount: FieldChoice, weighted: frozenset[str]
) -> VectorSource:
    check_dimension(layer, kind.parameter, kind.dimension)
    class_field, amount_field = (layer.find_field(name) if name else None for name in (classes, amount))
    is_buildings = kind == catalogue.BUILDINGS
    finds_height = is_buildings and amount is None
    if classes is None or finds_height:
        proposal = propose(layer, kind.role, class_field, weighted)
    else:  # a forest is no building, whatever the fields
        proposal = Proposal(kind.role, tags=OsmTags.of(layer.field_names, kind.role) if is_buildings else None)
    tags = proposal.tags and replace(proposal.tags, kept=weighted)
    if classes is None:
        class_field = osm_tags.CLASS if tags else proposal.class_field
    if finds_height:
        amount_field = proposal.height_field or (osm_tags.FLOORS if tags and tags.has_heights else None)
    features = Features.of(layer, [name for name in (class_field, amount_field) if name], tags)
    return VectorSource(kind, features, class_field, amount_field)
