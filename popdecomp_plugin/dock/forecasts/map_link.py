"""Ties the regions of a forecast to the polygons that bear their ids, in whichever layer and field."""

from typing import Any

import numpy as np
from qgis.core import Qgis, QgsFeatureRequest, QgsProject, QgsVectorLayer

from ....core.tables.labels import match_ids
from ....core.tables.table import Array, objects

_SAMPLE = 300


class MapLink:
    def __init__(self, canvas: Any, regions: list[str], own_map: QgsVectorLayer | None) -> None:
        self._canvas, self._regions, self._last_used, self._selecting = canvas, regions, "", False
        self._own_map = "" if own_map is None else own_map.id()
        self._fields = {self._own_map: "region"}  # by layer id; empty where no field has the regions

    def selected_region(self, layer: Any) -> str | None:
        """The region of the first polygon that the user has selected."""
        if self._selecting or not (field := self._field(layer)) or not layer.selectedFeatureCount():
            return None
        self._last_used = layer.id()
        request = _attributes(layer, [field]).setFilterFids(layer.selectedFeatureIds()[:_SAMPLE])
        places = match_ids(_values(layer.getFeatures(request), field), self._regions)
        return next((self._regions[place] for place in places if place >= 0), None)

    def select(self, region: str) -> None:
        """Select a region's polygons, and pan to them if they are out of sight."""
        visible = [layer for layer in QgsProject.instance().layerTreeRoot().checkedLayers() if layer is not None]
        visible.sort(key=lambda layer: (layer.id() != self._last_used, layer.id() != self._own_map))
        layer = next(filter(self._field, visible), None)
        if layer is None:
            return
        field = self._field(layer)
        features = list(layer.getFeatures(_attributes(layer, [field])))
        wanted = match_ids(_values(features, field), self._regions) == self._regions.index(region)
        self._selecting = True
        layer.selectByIds([features[row].id() for row in np.flatnonzero(wanted)])
        self._selecting = False
        box = self._canvas.mapSettings().layerExtentToOutputExtent(layer, layer.boundingBoxOfSelected())
        if wanted.any() and not self._canvas.extent().intersects(box):
            self._canvas.panToSelected(layer)

    def _field(self, layer: Any) -> str:
        if not isinstance(layer, QgsVectorLayer) or layer.geometryType() != Qgis.GeometryType.Polygon:
            return ""
        if self._fields.get(layer.id()) not in (*layer.fields().names(), ""):
            self._fields[layer.id()] = self._find_field(layer)
        return self._fields[layer.id()]

    def _find_field(self, layer: QgsVectorLayer) -> str:
        """The field that names the most regions, and nearly each just once, as a count of floors would not."""
        keys = layer.primaryKeyAttributes()  # row numbers match numbered regions by accident
        fields = [
            field.name()
            for place, field in enumerate(layer.fields())
            if not (place in keys and field.name() == "fid") and field.name() not in ("row", "col")
        ]
        sample = list(layer.getFeatures(_attributes(layer, fields).setLimit(_SAMPLE)))
        best, most = "", min(len(sample), len(self._regions)) / 2
        for field in fields:
            values = _values(sample, field)
            if any(isinstance(value, float) and not value.is_integer() for value in values):
                continue
            places = match_ids(values, self._regions)
            named = len(set(places[places >= 0].tolist()))
            if named > most and 2 * named > (places >= 0).sum():
                best, most = field, named
        return best


def region_names(own_map: QgsVectorLayer | None) -> dict[str, str]:
    """Names by region, from the field that QGIS shows for the map's features, unless that holds codes or classes."""
    if own_map is None or (field := own_map.displayField()) not in own_map.fields().names():
        return {}
    pairs = [(row["region"], row[field]) for row in own_map.getFeatures(_attributes(own_map, ["region", field]))]
    names = {region: name for region, name in pairs if isinstance(name, str) and name != region and not name.isdigit()}
    return names if 2 * len(set(names.values())) > len(pairs) else {}


def _attributes(layer: QgsVectorLayer, fields: list[str]) -> QgsFeatureRequest:
    return (
        QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry).setSubsetOfAttributes(fields, layer.fields())
    )


def _values(features: Any, field: str) -> Array:
    values = [feature[field] for feature in features]
    return objects([value if isinstance(value, str | int | float) else None for value in values])
