"""Reading a vector file through OGR's Arrow stream, ten times faster than feature by feature."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, ogr

from ..gdal_errors import gdal_errors
from ..geometry.lattice import Bounds
from ..monitor import Monitor
from ..tables.table import Array, Table, objects

BATCH_ROWS = 65_536
FEATURE_ID = "\0id"  # no field can have this name
# Before GDAL 3.11.4, the GeoPackage driver's own stream races with its reading thread and can garble a batch.
_STREAM_CONFIG = {"OGR_GPKG_STREAM_BASE_IMPL": "YES"} if int(gdal.VersionInfo()) < 3_11_04_00 else {}
_STREAM_CONFIG["OGR_FLATGEOBUF_STREAM_BASE_IMPL"] = "YES"  # its own fails on a feature with no geometry


@dataclass(frozen=True)
class VectorFile:
    """One layer of a file. It holds no handle, so it can go to another thread or machine."""

    path: str
    layer: str | int = 0
    open_options: tuple[str, ...] = ()

    def batches(
        self, fields: Sequence[str], geometry: bool, bounds: Bounds | None = None, skip: Collection[int] = ()
    ) -> Iterator[Table]:
        """The features, or those that touch `bounds`, in pieces. There is always at least one piece.

        `fields` may hold `FEATURE_ID`, and `skip` has the ids of features to leave out.
        """
        with gdal_errors(self.path):
            dataset = self._open()
            layer = dataset.GetLayer(self.layer)
            ignored = [field.GetName() for field in layer.schema if field.GetName() not in fields]
            layer.SetIgnoredFields(ignored + ([] if geometry else ["OGR_GEOMETRY"]))
            if bounds is not None:
                layer.SetSpatialFilterRect(*bounds)
            id_column = layer.GetFIDColumn()
            if skip:
                column = '"{}"'.format(id_column.replace('"', '""')) if id_column else "FID"
                layer.SetAttributeFilter(f"{column} NOT IN ({', '.join(map(str, skip))})")
            with_fid = id_column in fields or FEATURE_ID in fields or not (fields or geometry)
            options = [f"INCLUDE_FID={'YES' if with_fid else 'NO'}", f"MAX_FEATURES_IN_BATCH={BATCH_ROWS}"]
            stream = layer.GetArrowStreamAsNumPy(options)
            shape_column = layer.GetGeometryColumn() or "wkb_geometry"

        def read_next() -> Table | None:
            with gdal_errors(self.path), gdal.config_options(_STREAM_CONFIG):
                batch = stream.GetNextRecordBatch()
            if batch is None:
                return None
            columns = {
                name: _column(batch[(id_column or "OGC_FID") if name == FEATURE_ID else name]) for name in fields
            }
            return Table(columns, _bytes(batch[shape_column]) if geometry else None)

        with stream:
            first = read_next()
            yield first or Table({name: np.empty(0) for name in fields}, objects([]) if geometry else None)
            if first is not None:
                yield from iter(read_next, None)

    def has_plain_fields(self, fields: Sequence[str]) -> bool:
        """Whether OGR has all these fields, as numbers or text, which it reads just as QGIS does."""
        with gdal_errors(self.path):
            dataset = self._open()
            layer = dataset.GetLayer(self.layer)
            plain = (ogr.OFTInteger, ogr.OFTInteger64, ogr.OFTReal, ogr.OFTString)
            names = {
                field.GetName()
                for field in layer.schema
                if field.GetType() in plain and field.GetSubType() != ogr.OFSTJSON and not field.GetDomainName()
            }
            return names | {layer.GetFIDColumn()} >= set(fields)

    def count(self, bounds: Bounds | None = None) -> int:
        with gdal_errors(self.path):
            dataset = self._open()
            layer = dataset.GetLayer(self.layer)
            if bounds is not None:
                layer.SetSpatialFilterRect(*bounds)
            return int(layer.GetFeatureCount())

    def extent(self) -> Bounds | None:
        with gdal_errors(self.path):
            dataset = self._open()
            found = dataset.GetLayer(self.layer).GetExtent(can_return_null=True)
        return found and (found[0], found[2], found[1], found[3])

    def indexed(self, fields: Sequence[str], copy: Path, monitor: Monitor) -> "VectorFile":
        """This file if it has a spatial index; else a copy that has, so that each tile need not scan it all."""
        with gdal_errors(self.path, writing=True):
            dataset = self._open()
            layer = dataset.GetLayer(self.layer)
            if layer.TestCapability(ogr.OLCFastSpatialFilter):
                return self
            options = {"layers": [layer.GetName()], "selectFields": list(fields), "geometryType": "GEOMETRY"}
            try:
                gdal.VectorTranslate(str(copy), dataset, **options, callback=lambda *_: not monitor.is_cancelled())
            finally:
                monitor.check()  # a cancel is not a failure of GDAL's
        return VectorFile(str(copy))

    def _open(self) -> Any:
        return gdal.OpenEx(self.path, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR, open_options=list(self.open_options))


def _bytes(values: Array) -> Array:
    """Masked or fixed-width bytes as a plain object array."""
    result = np.ma.getdata(values).astype(object)
    result[np.ma.getmaskarray(values)] = None
    return result


def _column(values: Array) -> Array:
    """A copy in `Table`'s types: the batch's memory goes with the stream."""
    kind = values.dtype.kind
    if kind == "f":
        return np.ma.filled(values.astype(float), np.nan)
    if kind in "iub":
        return values.astype(bool if kind == "b" else np.int64)
    raw = _bytes(values).tolist()
    text = {value: value.decode(errors="replace") if isinstance(value, bytes) else value for value in set(raw)}
    return np.fromiter(map(text.__getitem__, raw), object, len(raw))
