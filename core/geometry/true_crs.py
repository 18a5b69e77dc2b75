"""A CRS whose metres are ground metres where the shapes lie."""

import numpy as np
import shapely

from ..errors import InputError
from ..tables.table import Array
from ..text import tr
from .footprint import followed
from .projection import as_wkt, crs_name, geographic_base, is_in_metres, reproject
from .world import between_poles

SCALE_TOLERANCE = 0.005
# National grids stretch more than that, and a user who names one has a reason.
CHOSEN_AREA_TOLERANCE = 0.05
# Degrees of arc. An azimuthal projection tears the far side of the world apart.
_AZIMUTHAL_REACH = 80
_WORLD_EQUAL_AREA = "EPSG:6933"
_EQUATOR_RADIUS, _ECCENTRICITY_SQUARED = 6_378_137, 0.00669438


def true_crs(shapes: Array, crs: str, name: str) -> str:
    """`crs` if it is in metres and true to 0.5%; else the UTM zone if that is; else an equal-area CRS."""
    base = geographic_base(crs)
    if base is None:
        if is_in_metres(crs):
            return crs
        raise InputError(tr("Layer {layer} has a local CRS that is not in metres; reproject it.").format(layer=name))
    degrees = _places(shapes, crs, base, name)
    if is_in_metres(crs) and _is_true(degrees, crs):
        return crs
    east = np.sort(degrees[:, 0] % 360)
    gaps = np.diff(east, append=east[0] + 360)
    longitude = (east[gaps.argmax()] + gaps.max() / 2) % 360 - 180  # opposite the widest gap
    latitude = (degrees[:, 1].min() + degrees[:, 1].max()) / 2
    utm = as_wkt(f"EPSG:{(32601 if latitude >= 0 else 32701) + int((longitude + 180) // 6) % 60}")
    if _is_true(degrees, utm):
        return utm
    if _arcs(degrees, longitude, latitude).max() > _AZIMUTHAL_REACH:
        return as_wkt(_WORLD_EQUAL_AREA)
    return as_wkt(f"+proj=laea +lat_0={round(latitude)} +lon_0={round(longitude)} +datum=WGS84 +units=m")


def keeps_areas(candidate: str, shapes: Array, crs: str, name: str) -> bool:
    """Whether `candidate` is in metres, and true enough in area over the shapes to be used when asked for."""
    base = geographic_base(crs)
    if not is_in_metres(candidate) or base is None or geographic_base(candidate) is None:
        return is_in_metres(candidate)
    scales = _scales(_places(shapes, crs, base, name), candidate)
    return bool(np.abs(scales.prod(axis=1) - 1).max() <= CHOSEN_AREA_TOLERANCE)


def no_polygons(layer: str) -> InputError:
    return InputError(tr("Layer {layer} has no polygons; choose another.").format(layer=layer))


def _places(shapes: Array, crs: str, base: str, name: str) -> Array:
    """Longitude and latitude of the outermost vertices and of a spread of others."""
    xy = shapely.get_coordinates(followed(shapes, crs))
    xy = xy[np.isfinite(xy).all(axis=1)]
    if not len(xy):
        raise no_polygons(name)
    # The extremes of each of 32 strips do not depend on the order of the features.
    strip = np.searchsorted(np.linspace(xy[:, 0].min(), xy[:, 0].max(), 33)[1:-1], xy[:, 0])
    chosen = [xy[strip == number] for number in range(32)]
    xy = np.array([part[pick] for part in chosen if len(part) for pick in (*part.argmin(0), *part.argmax(0))])
    degrees = reproject(between_poles(xy, crs), crs, base)
    if not (np.abs(degrees) <= (360, 90.001)).all():
        message = tr("Layer {layer} has coordinates that do not fit its CRS, {crs}; assign the right one.")
        raise InputError(message.format(layer=name, crs=crs_name(crs)))
    return np.column_stack([degrees[:, 0], degrees[:, 1].clip(-89.9, 89.9)])


def _arcs(degrees: Array, longitude: float, latitude: float) -> Array:
    """How far each place is from that one, in degrees of a great circle."""
    (east, north), from_north = np.radians(degrees - (longitude, 0)).T, np.radians(latitude)
    cosine = np.sin(north) * np.sin(from_north) + np.cos(north) * np.cos(from_north) * np.cos(east)
    return np.asarray(np.degrees(np.arccos(cosine.clip(-1, 1))))


def _is_true(degrees: Array, crs: str) -> bool:
    return bool(np.abs(_scales(degrees, crs) - 1).max() <= SCALE_TOLERANCE)


def _scales(degrees: Array, crs: str) -> Array:
    """(n, 2): the most and the least that `crs` stretches a ground metre, as in Tissot's indicatrix."""
    step, base = -1e-4 * np.where(degrees >= 0, 1, -1), geographic_base(crs) or crs
    here, east, north = (reproject(degrees + step * axis, base, crs) for axis in ((0, 0), (1, 0), (0, 1)))
    latitude = np.radians(degrees[:, 1:])
    flattened = 1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2
    along_parallel = _EQUATOR_RADIUS * np.cos(latitude) / np.sqrt(flattened)
    along_meridian = _EQUATOR_RADIUS * (1 - _ECCENTRICITY_SQUARED) / flattened**1.5
    with np.errstate(invalid="ignore"):
        jacobian = np.stack([(east - here) / along_parallel, (north - here) / along_meridian], axis=1) / np.radians(
            1e-4
        )
    return np.asarray(np.linalg.svd(np.nan_to_num(jacobian, posinf=0, neginf=0), compute_uv=False))
