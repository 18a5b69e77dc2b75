"""Coordinate systems, held as WKT, and the one way that coordinates move between them."""

import struct
import threading
from functools import lru_cache
from typing import Any

import numpy as np
from osgeo import gdal, ogr, osr

from ..errors import InputError
from ..gdal_errors import gdal_errors
from ..tables.table import Array
from ..text import tr
from .datum_shifts import Operation, current_shifts

_by_thread = threading.local()


def reference(crs: str) -> Any:
    """An OSR reference with x first, from WKT or text such as `EPSG:4326`."""
    with gdal_errors(crs[:60]):
        result = osr.SpatialReference()
        result.SetFromUserInput(crs)
        result.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
        return result


def as_wkt(crs: str) -> str:
    return str(reference(crs).ExportToWkt(["FORMAT=WKT2_2019"]))


def crs_name(crs: str) -> str:
    known = reference(crs)
    return str(known.GetName() if known.GetName() != "unknown" else known.ExportToProj4())


@lru_cache(maxsize=64)
def is_same(first: str, second: str) -> bool:
    return first == second or bool(reference(first).IsSame(reference(second)))


def is_in_metres(crs: str) -> bool:
    known = reference(crs)
    return not known.IsGeographic() and not known.IsGeocentric() and known.GetLinearUnits() == 1


@lru_cache(maxsize=64)
def unit_in_metres(crs: str) -> float:
    """Roughly, for sizing margins."""
    known = reference(crs)
    return float(known.GetAngularUnits() * 6_371_000 if known.IsGeographic() else known.GetLinearUnits())


@lru_cache(maxsize=64)
def geographic_base(crs: str) -> str | None:
    """Degrees on the CRS's own datum, so that reaching it needs no datum shift. None for a local CRS."""
    known = reference(crs)
    if not (known.IsGeographic() or known.IsProjected()):
        return None
    base = known.CloneGeogCS()
    base.SetAngularUnits("degree", np.pi / 180)
    return str(base.ExportToWkt(["FORMAT=WKT2_2019"]))


@lru_cache(maxsize=64)
def world_width(crs: str) -> float:
    """After how many units x repeats, in a CRS that is cut at the 180th meridian; else 0."""
    base = geographic_base(crs)
    if base is None:
        return 0
    if reference(crs).IsGeographic():
        return round(float(2 * np.pi / reference(crs).GetAngularUnits()), 6)
    x = reproject(np.array([[-180.0, 0], [180, 0], [180, 50]]), base, crs)[:, 0]
    return float(x[1] - x[0]) if np.isfinite(x).all() and x[1] > x[0] and np.allclose(x[1:], -x[0]) else 0


def reproject(xy: Array, source: str, target: str) -> Array:
    """(n, 2) coordinates in `target`, infinite where PROJ cannot tell."""
    if is_same(source, target) or not len(xy):
        return xy
    same_datum = is_same(geographic_base(source) or source, geographic_base(target) or target)
    operation = None if same_datum else current_shifts().between(source, target)
    moved = _transformed(xy, source, target, operation)
    if operation and (failed := ~np.isfinite(moved).all(axis=1)).any():  # beyond its grid, where QGIS falls back too
        moved[failed] = _transformed(xy[failed], source, target, None)
    return moved


def _transformed(xy: Array, source: str, target: str, operation: Operation | None) -> Array:
    transformation = _transformation(source, target, operation)
    with gdal.ExceptionMgr(False), ogr.ExceptionMgr(False), osr.ExceptionMgr(False), gdal.quiet_errors():
        # As one line string the points never become Python objects, but one failure fails them all.
        line = ogr.CreateGeometryFromWkb(struct.pack("<BII", 1, 2, len(xy)) + xy.astype("<f8").tobytes())
        if line.Transform(transformation) == 0 and line.GetPointCount() == len(xy):
            return np.frombuffer(line.ExportToWkb(ogr.wkbNDR), "<f8", offset=9).reshape(-1, 2).copy()
        return np.array(transformation.TransformPoints(xy.tolist()))[:, :2]


def _transformation(source: str, target: str, operation: Operation | None) -> Any:
    """This thread's own: in GDAL 3.10 one keeps its maker's PROJ context, which is freed when that thread ends."""
    transformations, key = vars(_by_thread).setdefault("transformations", {}), (source, target, operation)
    if key not in transformations:
        transformations[key] = _new_transformation(*key)
    return transformations[key]


def _new_transformation(source: str, target: str, operation: Operation | None) -> Any:
    try:
        with osr.ExceptionMgr():
            if operation is None:
                transformation = osr.CreateCoordinateTransformation(reference(source), reference(target))
            else:  # given the CRSs too, GDAL would swap the axes
                options = osr.CoordinateTransformationOptions()
                options.SetOperation(operation.pipeline, operation.reverse)
                transformation = osr.CreateCoordinateTransformation(None, None, options)
    except RuntimeError as error:
        raise no_way_between(source, target) from error
    # Never freed: GDAL 3.10 corrupts memory when it frees one whose thread has ended.
    transformation.thisown = False
    return transformation


def no_way_between(source: str, target: str) -> InputError:
    message = tr(
        "Coordinates could not be converted from {source} to {target}; check that each layer has its right CRS and, "
        "if you are offline, that PROJ_NETWORK is OFF."
    )
    return InputError(message.format(source=crs_name(source), target=crs_name(target)))
