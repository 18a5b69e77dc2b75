"""Cells in degrees, modelled in an equirectangular CRS, where they are exact rectangles in nearly true metres."""

import numpy as np
import shapely

from ..tables.table import Array
from .lattice import Lattice
from .projection import as_wkt, no_way_between, reference, reproject
from .shapes import is_finite

# The spherical method, since newer releases of PROJ no longer space the ellipsoidal one's parallels evenly.
_EQUIRECTANGULAR = """PROJCRS["Equirectangular",BASE{base},CONVERSION["Equirectangular",
METHOD["Equidistant Cylindrical (Spherical)",ID["EPSG",1029]],
PARAMETER["Latitude of 1st standard parallel",{latitude},{degree},ID["EPSG",8823]],
PARAMETER["Longitude of natural origin",{longitude},{degree},ID["EPSG",8802]]],
CS[Cartesian,2],AXIS["(E)",east],AXIS["(N)",north],LENGTHUNIT["metre",1]]"""


def equirectangular(crs: str, shapes: Array, shapes_crs: str) -> str:
    """On the datum of `crs`, which is in degrees, true to scale amid the shapes, and not cut among them."""
    places = reproject(shapely.get_coordinates(shapes[is_finite(shapes)]), shapes_crs, crs)
    if not np.isfinite(places).all():
        raise no_way_between(shapes_crs, crs)
    east, north = places.T
    longitude = 180 if np.ptp(east % 360) < min(np.ptp((east + 180) % 360) - 1, 180) else 0
    latitude = np.clip(round((north.min() + north.max()) / 2), -85, 85)
    degree = 'ANGLEUNIT["degree",0.0174532925199433]'
    return as_wkt(_EQUIRECTANGULAR.format(base=as_wkt(crs), longitude=longitude, latitude=latitude, degree=degree))


def in_metres(cells: Lattice, crs: str) -> Lattice:
    """The same cells, with the same rows and columns, in an equirectangular `crs`."""
    centre = reproject(np.zeros((1, 2)), crs, cells.crs)[0]
    metres_per_degree = reproject(centre[None] + 1, cells.crs, crs)[0]
    width, height = metres_per_degree * (cells.size, cells.cell_height)
    x, y = metres_per_degree * (cells.origin - centre)
    return Lattice(crs, float(width), (float(x), float(y)), float(height / width), in_degrees=cells)


def ground_scale(lattice: Lattice, rows: Array) -> Array:
    """The true area of a cell in each row, over its area in the lattice's CRS."""
    if (cells := lattice.in_degrees) is None:
        return np.ones(len(rows))
    ellipsoid = reference(cells.crs)
    major, minor = ellipsoid.GetSemiMajor(), ellipsoid.GetSemiMinor()
    latitude = np.radians(cells.origin[1] + (rows + 0.5) * cells.cell_height)
    per_square_radian = minor**2 * np.cos(latitude) / (1 - (1 - (minor / major) ** 2) * np.sin(latitude) ** 2) ** 2
    return np.asarray(per_square_radian * np.radians(cells.size) * np.radians(cells.cell_height) / lattice.cell_area)
