"""A feature source as arrays, just as QGIS shows it: selection, filter, joins and unsaved edits."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureRequest,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProviderRegistry,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QByteArray, QDate, QDateTime, QMetaType, QTime, QVariant

from ..core.errors import InputError
from ..core.files.comments import with_stored_comments
from ..core.files.layers import TILED_FORMATS, no_crs
from ..core.files.map_records import stored_records
from ..core.files.vector import VectorFile
from ..core.monitor import Monitor
from ..core.tables.labels import from_spreadsheet_text
from ..core.tables.names import find_field
from ..core.tables.numbers import has_only_thousands, may_be_thousands
from ..core.tables.table import Array, Table, objects, stack
from ..core.text import tr
from .places import layer_behind

_Type = QMetaType.Type
_INTEGERS = (_Type.Int, _Type.UInt, _Type.LongLong, _Type.ULongLong)
# Other encodings' names differ, or mean other tables: Qt's Shift_JIS and Big5 are Windows' wider ones.
_SAME_IN_QT_AND_GDAL = re.compile(r"UTF-8|ISO-8859-\d+|(windows-|CP)125\d", re.IGNORECASE)
_RECORD_PROPERTY = "popdecomp/record"
_FEATURES_AT_ONCE = 500  # rows kept for longer slow the garbage collector


@dataclass(frozen=True)
class Layer:
    """`vector_layer` is the layer behind the source; `narrowed` says that only some of its features count."""

    source: QgsProcessingFeatureSource
    vector_layer: QgsVectorLayer | None
    narrowed: bool
    monitor: Monitor

    @property
    def name(self) -> str:
        return str(self.source.sourceName())

    @property
    def description(self) -> str:
        return tr("{layer} (selected or filtered features)").format(layer=self.name) if self.narrowed else self.name

    @property
    def path(self) -> str | None:
        """The file behind the layer, if OGR reads it."""
        layer = self.vector_layer
        if layer is None or layer.providerType() != "ogr":
            return None
        return str(QgsProviderRegistry.instance().decodeUri("ogr", layer.source())["path"])

    @property
    def field_names(self) -> list[str]:
        return list(self.source.fields().names())

    @property
    def dimension(self) -> int | None:
        """0 for points, 1 for lines and 2 for polygons; None if the layer does not say."""
        kinds = {Qgis.GeometryType.Point: 0, Qgis.GeometryType.Line: 1, Qgis.GeometryType.Polygon: 2}
        return kinds.get(QgsWkbTypes.geometryType(self.source.wkbType()))

    @property
    def crs(self) -> str:
        """WKT; refused if the layer has none."""
        crs, layer = self.source.sourceCrs(), self.vector_layer
        if self.source.wkbType() != Qgis.WkbType.NoGeometry and layer is not None and not layer.isSpatial():
            crs = layer.dataProvider().crs()  # QGIS cannot draw geometry collections, and hides their CRS
        if self.dimension is None and not crs.isValid():
            message = tr(
                "Layer {layer} has no geometry that QGIS can draw; choose another, or join it to one that has."
            )
            raise InputError(message.format(layer=self.name))
        return crs_text(crs, self.name)

    def find_field(self, wanted: str) -> str:
        return find_field(wanted, self.field_names, self.name)

    def records(self) -> Iterator[bytes]:
        """The stored records that may be this layer's. A temporary layer keeps its own when it is made permanent."""
        if self.vector_layer is None:
            return
        if kept := self.vector_layer.customProperty(_RECORD_PROPERTY):
            yield b64decode(kept)
        if self.path:
            uri = QgsProviderRegistry.instance().decodeUri("ogr", self.vector_layer.source())
            yield from stored_records(self.path, uri.get("layerName") or "")

    def plain_file(self, fields: Sequence[str]) -> VectorFile | None:
        """The file, if reading it directly gives just what QGIS shows of these fields."""
        layer = self.vector_layer
        if layer is None or self.narrowed or layer.providerType() != "ogr" or layer.isModified():
            return None
        uri = QgsProviderRegistry.instance().decodeUri("ogr", layer.source())
        origins = {layer.fields().fieldOrigin(layer.fields().indexOf(name)) for name in fields}
        if (
            layer.storageType() not in TILED_FORMATS
            or layer.subsetString()
            or any(uri.get(key) for key in ("geometryType", "vsiPrefix", "openOptions"))
            or origins - {Qgis.FieldOrigin.Provider}
        ):
            return None
        encoding = layer.dataProvider().encoding()
        options = (f"ENCODING={encoding}",) if layer.storageType() == "ESRI Shapefile" else ()
        if options and not _SAME_IN_QT_AND_GDAL.fullmatch(encoding):
            return None
        file = VectorFile(str(Path(uri["path"]).absolute()), uri.get("layerName") or uri.get("layerId") or 0, options)
        return file if file.has_plain_fields(fields) else None

    def read(self, fields: Sequence[str] | None = None, geometry: bool = False) -> Table:
        """The given fields (default: all). With geometry, a layer that has no CRS is refused."""
        fields = self.field_names if fields is None else list(dict.fromkeys(fields))
        crs = self.crs if geometry else ""
        file, parts = self.plain_file(fields), []
        for part in file.batches(fields, geometry) if file else self._batches(fields, geometry):
            self.monitor.check()
            parts.append(part)
        aliases = {field.name(): field.alias() for field in self.source.fields() if field.alias()}
        comments = {field.name(): field.comment() for field in self.source.fields() if field.comment()}
        table = replace(stack(parts), crs=crs, name=self.name, aliases=aliases, comments=comments)
        return with_stored_comments(self._with_doubtful_numbers_as_text(table), self.path)

    def _with_doubtful_numbers_as_text(self, table: Table) -> Table:
        """A delimited text layer takes 12.345 for a fraction, though the point may mark thousands."""
        layer = self.vector_layer
        if layer is None or layer.providerType() != "delimitedtext" or "decimalPoint=" in layer.source():
            return table
        doubtful = [name for name, values in table.columns.items() if may_be_thousands(values)]
        if not doubtful:
            return table
        source = re.sub(r"(?<=[?&])(detectTypes|field|subset|watchFile|spatialIndex)=[^&]*&?", "", layer.source())
        as_typed = QgsVectorLayer(f"{source.rstrip('&')}&detectTypes=no", "", "delimitedtext")
        doubtful = [name for name in doubtful if name in as_typed.fields().names()]
        cells = {feature.id(): [str(feature[name] or "") for name in doubtful] for feature in as_typed.getFeatures()}
        request = QgsFeatureRequest().setNoAttributes()
        features = self.source.getFeatures(request, Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks)
        texts = dict(zip(doubtful, zip(*(cells[feature.id()] for feature in features), strict=True), strict=True))
        kept = {name: objects([cell or None for cell in own]) for name, own in texts.items() if has_only_thousands(own)}
        return replace(table, columns={**table.columns, **kept})

    def _batches(self, fields: Sequence[str], geometry: bool) -> Iterator[Table]:
        definitions = self.source.fields()
        places = [definitions.indexOf(name) for name in fields]
        request = QgsFeatureRequest().setSubsetOfAttributes(places)
        if not geometry:
            request.setFlags(request.flags() | Qgis.FeatureRequestFlag.NoGeometry)
        # Invalid polygons are ours to repair; the desktop's default would stop the run at the first.
        features = self.source.getFeatures(request, Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks)
        from_csv = self.vector_layer is not None and self.vector_layer.storageType() in ("CSV", "Delimited text file")
        feature = QgsFeature()  # one serves every row, which is twice as fast
        while True:
            rows, shapes = list[Any](), []
            while len(rows) < _FEATURES_AT_ONCE and features.nextFeature(feature):
                rows.append(feature.attributes() if places else None)
                if geometry:
                    shapes.append(feature.geometry().asWkb().data() or None)
            columns = {
                name: _column([row[place] for row in rows], definitions[place].type(), from_csv)
                for name, place in zip(fields, places, strict=True)
            }
            yield Table(columns, objects(shapes) if geometry else None)
            if len(rows) < _FEATURES_AT_ONCE:
                return


def open_layer(
    algorithm: QgsProcessingAlgorithm,
    parameters: dict[str, Any],
    name: str,
    context: QgsProcessingContext,
    monitor: Monitor,
) -> Layer:
    source, value = algorithm.parameterAsSource(parameters, name, context), parameters.get(name)
    if source is None:
        raise InputError(algorithm.invalidSourceError(parameters, name))
    narrowed = isinstance(value, QgsProcessingFeatureSourceDefinition) and bool(
        value.selectedFeaturesOnly or value.featureLimit >= 0 or value.filterExpression
    )
    return Layer(source, layer_behind(algorithm, parameters, name, context), narrowed, monitor)


def keep_record(layer: QgsVectorLayer, record: bytes) -> None:
    """For a temporary layer, which has no file to hold it. As text, since projects save no other kind."""
    layer.setCustomProperty(_RECORD_PROPERTY, b64encode(record).decode())


def crs_text(crs: QgsCoordinateReferenceSystem, layer_name: str) -> str:
    # A GeoPackage with no CRS reads as an "undefined" one that QGIS may call valid.
    if not crs.isValid() or crs.description().lower().startswith("undefined"):
        raise no_crs(layer_name)
    return str(crs.toWkt(Qgis.CrsWktVariant.Preferred))


def _column(values: list[Any], kind: Any, from_csv: bool) -> Array:
    values = [None if type(value) is QVariant else value for value in values]
    if kind == _Type.Double:
        return np.array(values, float)
    if kind in _INTEGERS or kind == _Type.Bool:
        missing = np.equal(objects(values), None)  # type: ignore[call-overload]
        filled = np.array([value or 0 for value in values], bool if kind == _Type.Bool else np.int64)
        return np.ma.array(filled, mask=missing) if missing.any() else filled
    if kind == _Type.QDate:
        return np.array([value.toPyDate() if value else None for value in values], "datetime64[D]")
    if kind == _Type.QDateTime:
        return np.array([value.toPyDateTime() if value else None for value in values], "datetime64[ms]")
    if from_csv:
        plain = {value: from_spreadsheet_text(value) for value in values if type(value) is str and value[:1] == "'"}
        values = [plain.get(value, value) for value in values] if plain else values
    return objects([value if value is None or type(value) is str else _other(value) for value in values])


def _other(value: Any) -> str | bytes:
    if isinstance(value, QByteArray):
        return bytes(value.data())
    if isinstance(value, QDate | QDateTime | QTime):
        return str(value.toString("HH:mm:ss" if isinstance(value, QTime) else "yyyy-MM-dd"))
    return json.dumps(value, ensure_ascii=False, default=str)
