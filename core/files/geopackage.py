"""Writing a GeoPackage from Arrow batches, several times faster than feature by feature."""

from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, ogr, osr

from ..libraries import is_installed
from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table
from .gdal_errors import closed_once, gdal_errors
from .vector import BATCH_ROWS

_FIELD_TYPES = {"f": ogr.OFTReal, "i": ogr.OFTInteger64, "b": ogr.OFTInteger, "O": ogr.OFTString}


def can_write(table: Table) -> bool:
    """Whether the libraries are here, and the columns are all numbers, booleans or text."""
    return (
        is_installed("pyarrow")
        and hasattr(ogr.Layer, "WritePyArrow")
        and all(values.dtype.kind in _FIELD_TYPES for values in table.columns.values())
        and not any(bytes in set(map(type, values)) for values in table.columns.values() if values.dtype.kind == "O")
    )


def write_geopackage(path: Path, table: Table, wkb_type: int, monitor: Monitor = SILENT) -> None:
    """Write one layer, named after the file. A column called `fid` must hold distinct integers."""
    import pyarrow

    driver = gdal.GetDriverByName("GPKG")
    with gdal_errors(path.name), closed_once(driver.Create(str(path), 0, 0, 0, gdal.GDT_Unknown)) as dataset:
        layer = dataset.CreateLayer(path.stem, osr.SpatialReference(table.crs) if table.crs else None, wkb_type)
        for name, values in table.columns.items():
            if name != "fid":
                definition = ogr.FieldDefn(name, _FIELD_TYPES[values.dtype.kind])
                definition.SetSubType(ogr.OFSTBoolean if values.dtype.kind == "b" else ogr.OFSTNone)
                definition.SetAlternativeName(table.aliases.get(name, ""))
                definition.SetComment(table.comments.get(name, ""))
                layer.CreateField(definition)
        dataset.StartTransaction()
        for part in map(table.rows, monitor.slices(len(table), BATCH_ROWS)):
            arrays = {name: _arrow(values) for name, values in part.columns.items()}
            if part.wkb is not None:
                arrays["geom"] = pyarrow.array(part.wkb, pyarrow.binary())
            batch = pyarrow.RecordBatch.from_arrays(list(arrays.values()), names=list(arrays))
            layer.WritePyArrow(batch, options=["FID=fid", "GEOMETRY_NAME=geom"])
        dataset.CommitTransaction()


def _arrow(values: Array) -> Any:
    import pyarrow

    if values.dtype.kind == "O":
        return pyarrow.array(values, pyarrow.string())
    missing = np.isnan(values) if values.dtype.kind == "f" else np.ma.getmaskarray(values)
    return pyarrow.array(np.ma.getdata(values), mask=missing)
