"""The layer in which counted shapes are kept.

It is GeoJSON attached to the project: a GeoPackage that is open for writing would leave its last rows out of the .qgz.
"""

import math
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeature,
    QgsField,
    QgsFillSymbol,
    QgsGeometry,
    QgsPalLayerSettings,
    QgsProject,
    QgsSingleSymbolRenderer,
    QgsTextFormat,
    QgsVectorLayer,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtCore import QMetaType

from ....core.text import tr
from ...runs.attachments import attach
from .drawing import COLOUR
from .project_maps import SHAPES_PROPERTY, is_kept_shapes

_TYPES = {str: QMetaType.Type.QString, int: QMetaType.Type.Int, float: QMetaType.Type.Double}


def keep_shape(shape: QgsGeometry, crs: QgsCoordinateReferenceSystem, values: Mapping[str, Any]) -> QgsVectorLayer:
    """Add a feature, and any fields that are new. Values that are missing make no field."""
    project = QgsProject.instance()
    layers = [each for each in project.mapLayers().values() if is_kept_shapes(each) and each.isValid()]
    layer = layers[0] if layers else _new_layer()
    values = {name: value for name, value in values.items() if value is not None and not _is_nan(value)}
    values = {"name": tr("Shape {number}").format(number=layer.featureCount() + 1)} | values
    is_edited = layer.isEditable()
    if not is_edited:
        layer.startEditing()
    for name, value in values.items():
        if layer.fields().lookupField(name) < 0:
            layer.addAttribute(QgsField(name, _TYPES[type(value)]))
    feature = QgsFeature(layer.fields())
    for name, value in values.items():
        feature.setAttribute(layer.fields().lookupField(name), value)
    shape = shape.densifyByDistance(shape.length() / 200)  # so that its edges keep their course in degrees
    shape.transform(QgsCoordinateTransform(crs, layer.crs(), project))
    shape.convertToMultiType()
    feature.setGeometry(shape)
    layer.addFeature(feature)
    if not is_edited:
        layer.commitChanges()
    return layer


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _new_layer() -> QgsVectorLayer:
    with TemporaryDirectory() as folder:
        file = Path(folder, "shapes.geojson")
        file.write_text('{"type": "FeatureCollection", "features": []}', encoding="utf-8")
        layer = QgsVectorLayer(f"{attach(file)}|geometrytype=MultiPolygon", tr("Counted shapes"))
    layer.setCustomProperty(SHAPES_PROPERTY, True)
    line = {"style": "no", "outline_color": COLOUR, "outline_width": "0.5"}
    layer.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple(line)))
    text, labels = QgsTextFormat(), QgsPalLayerSettings()
    text.buffer().setEnabled(True)
    labels.setFormat(text)
    labels.fieldName, labels.isExpression = "concat(name, ': ', format_number(estimate))", True
    labels.placement = Qgis.LabelPlacement.Horizontal
    layer.setLabeling(QgsVectorLayerSimpleLabeling(labels))
    layer.setLabelsEnabled(True)
    project = QgsProject.instance()
    project.layerTreeRoot().insertLayer(0, project.addMapLayer(layer, False))
    return layer
