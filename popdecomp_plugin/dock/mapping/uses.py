"""The uses that a layer can have in a map, as parameters of `mappopulation`, and which would help most."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from qgis.core import Qgis, QgsProviderRegistry, QgsRasterLayer

from ....core.tables.covariates import Role
from ....core.text import tr


@dataclass(frozen=True)
class Use:
    """`kind` is what the layer must hold. Only a use with `many` takes several layers."""

    title: str
    kind: str
    role: Role | None = None
    class_parameter: str = ""
    height_parameter: str = ""
    many: bool = False


USES = {
    "BUILDINGS": Use(tr("Buildings"), "polygons", "buildings", "BUILDINGS_FIELD", "HEIGHT_FIELD"),
    "LANDUSE": Use(tr("Land use"), "polygons", "land", "LANDUSE_FIELD"),
    "EXCLUDE": Use(tr("Nobody lives here"), "polygons"),
    "LINES": Use(tr("Roads"), "lines", "lines", "LINES_FIELD"),
    "POINTS": Use(tr("Points of interest"), "points", "points", "POINTS_FIELD"),
    "LAYERS": Use(tr("Other layer"), "vector", many=True),
    "SETTLEMENT": Use(tr("Built-up area"), "raster", "settlement"),
    "CLASS_RASTER": Use(tr("Land cover"), "raster", "land"),
    "LIGHTS": Use(tr("Night lights"), "raster", "lights"),
    "RASTERS": Use(tr("Other raster"), "raster", "raster", many=True),
    "OSM": Use(tr("Whole OSM file"), "osm"),
}
_GEOMETRIES = {
    Qgis.GeometryType.Point: "points",
    Qgis.GeometryType.Line: "lines",
    Qgis.GeometryType.Polygon: "polygons",
}


def uses_for(layer: Any) -> list[str]:
    """Empty for what cannot guide a map, such as a table or a web map."""
    if not layer.isValid() or not layer.isSpatial():
        kinds = []
    elif isinstance(layer, QgsRasterLayer):
        kinds = ["raster"] if layer.providerType() == "gdal" else []
    elif layer.type() != Qgis.LayerType.Vector:
        kinds = []
    else:
        kinds = [
            _GEOMETRIES.get(layer.geometryType(), ""),
            "vector",
            *(["osm"] if layer.storageType() == "OSM" else []),
        ]
    return [parameter for parameter, use in USES.items() if use.kind in kinds]


def use_of_role(role: Role, among: Collection[str]) -> str:
    """The catch-all, if none of these has the role."""
    fitting = [parameter for parameter in among if USES[parameter].role == role]
    return fitting[0] if fitting else next(parameter for parameter in among if USES[parameter].many)


def file_of(layer: Any) -> str:
    return str(QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())["path"])


def advice(roles: Collection[str], has_heights: bool, has_classes: bool) -> str:
    """What is missing that would help most. `has_classes` says whether any building or land class is understood."""
    if not roles:
        return tr(
            "With nothing ticked, people are spread evenly over each zone. Buildings help most, and an "
            "OpenStreetMap download has them."
        )
    if "buildings" not in roles and "settlement" not in roles:
        return tr("Buildings would help most, such as an OpenStreetMap download's; or else a raster of built-up area.")
    if not has_classes:
        return tr("Land use, or a class for each building, would help most: it tells homes from factories.")
    if "buildings" in roles and not has_heights:
        return tr("The buildings' floors or heights would help most: they tell flats from houses.")
    return ""
