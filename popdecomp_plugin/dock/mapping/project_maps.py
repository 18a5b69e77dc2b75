"""Which of the project's layers are maps of people, told by their fields or bands, and which hold kept shapes."""

import re
from typing import Any

from qgis.core import QgsProject, QgsRasterLayer, QgsVectorLayer

from ....core.tables.counts import POPULATION
from ...runs.results import unused_name

SHAPES_PROPERTY = "popdecomp/shapes_v1"
_PEOPLE = re.compile(rf"{POPULATION.field}|pop_\d{{4}}")


def is_map(layer: Any) -> bool:
    if isinstance(layer, QgsVectorLayer):
        names = layer.fields().names()
        return "cell_id" in names and any(map(_PEOPLE.fullmatch, names))
    if isinstance(layer, QgsRasterLayer) and layer.isValid() and layer.providerType() == "gdal":
        return bool(_PEOPLE.fullmatch(layer.dataProvider().bandDescription(1)))
    return False


def is_kept_shapes(layer: Any) -> bool:
    return bool(layer.customProperty(SHAPES_PROPERTY))


def find_maps() -> dict[str, str]:
    """Their names by layer id, in the layer panel's order."""
    names: dict[str, str] = {}
    for node in QgsProject.instance().layerTreeRoot().findLayers():
        if is_map(node.layer()):
            names[node.layerId()] = unused_name(node.name(), names.values())
    return names
