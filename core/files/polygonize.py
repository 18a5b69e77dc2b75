"""Patches of equal pixels as polygons."""

import numpy as np
import shapely
from osgeo import gdal, gdal_array, ogr

from ..gdal_errors import gdal_errors
from ..tables.table import Array, objects

_IN_MEMORY = "MEM" if int(gdal.VersionInfo()) >= 3_110_000 else "Memory"


def polygonize(codes: Array) -> tuple[Array, Array]:
    """Polygons in (column, row), and the whole number that each one's pixels have."""
    with gdal_errors("polygons"):
        raster = gdal_array.OpenArray(np.ascontiguousarray(codes, np.int32))
        store = ogr.GetDriverByName(_IN_MEMORY).CreateDataSource("")
        layer = store.CreateLayer("patches", geom_type=ogr.wkbPolygon)
        layer.CreateField(ogr.FieldDefn("code", ogr.OFTInteger))
        gdal.Polygonize(raster.GetRasterBand(1), None, layer, 0)
        rows = [(bytes(patch.GetGeometryRef().ExportToWkb()), patch.GetFieldAsInteger(0)) for patch in layer]
    return shapely.from_wkb(objects([wkb for wkb, _ in rows])), np.array([code for _, code in rows])
