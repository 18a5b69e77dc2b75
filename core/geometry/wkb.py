"""WKB as shapely geometries."""

import numpy as np
import shapely
from osgeo import gdal, ogr

from ..tables.table import Array, only_where

_POINT_TO_MULTIPOLYGON = range(1, 7)


def parse_wkb(wkb: Array) -> Array:
    """Curves become short straight lines and open rings are closed. None where there is no readable geometry."""
    with np.errstate(invalid="ignore"):
        try:
            shapes = shapely.from_wkb(wkb, on_invalid="ignore")
        except NotImplementedError:
            plain = np.array([item is None or item[1] in _POINT_TO_MULTIPOLYGON for item in wkb])
            shapes = shapely.from_wkb(only_where(plain, wkb), on_invalid="ignore")
        kinds = shapely.get_type_id(shapes)
        for row in np.flatnonzero((kinds < 0) | (kinds > shapely.GeometryType.GEOMETRYCOLLECTION)):
            shapes[row] = shapely.from_wkb(_straightened(wkb[row]), on_invalid="ignore")
    return np.asarray(shapes)


def _straightened(wkb: bytes | None) -> bytes | None:
    with ogr.ExceptionMgr(False), gdal.quiet_errors():
        geometry = ogr.CreateGeometryFromWkb(wkb) if wkb else None
        if geometry is None:
            return None
        geometry.FlattenTo2D()
        if geometry.GetGeometryType() in (ogr.wkbTIN, ogr.wkbPolyhedralSurface, ogr.wkbTriangle):
            geometry = ogr.ForceToMultiPolygon(geometry)
        geometry = geometry.GetLinearGeometry(1)
        geometry.CloseRings()
        return bytes(geometry.ExportToIsoWkb())
