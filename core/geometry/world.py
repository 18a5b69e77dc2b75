"""Where the world ends in a CRS, and coordinates that cannot be in the CRS that they are labelled with."""

from functools import lru_cache

import numpy as np

from ..errors import InputError
from ..tables.table import Array
from ..text import tr
from .projection import crs_name, geographic_base, reference, reproject, world_width


@lru_cache(maxsize=64)
def is_cut_at_180(crs: str) -> bool:
    """Whether it is a projection of the world that has the 180th meridian on both its edges."""
    base = geographic_base(crs)
    if base is None or reference(crs).IsGeographic():
        return False
    x = reproject(np.array([[-179.999, 0], [-90, 0], [0, 0], [90, 0], [179.999, 0]]), base, crs)[:, 0]
    return bool(np.isfinite(x).all() and (np.diff(x) > 0).all())


def between_poles(xy: Array, crs: str) -> Array:
    """Coordinates brought back from past the poles, where the outer cells of a grid of the world reach."""
    if not world_width(crs) or not is_cut_at_180(crs):
        return xy
    south, north = reproject(np.array([[0.0, -90], [0, 90]]), geographic_base(crs) or crs, crs)[:, 1]
    return np.column_stack([xy[:, 0], xy[:, 1].clip(south, north)]) if south < north else xy


def check_crs(boxes: Array, crs: str, layer: str) -> None:
    """Refuse degrees that are labelled as metres, and the reverse, from the (n, 4) bounds of the features.

    The layer's extent serves too, as one box. A few strays among the features do not decide.
    """
    boxes = np.reshape(boxes, (-1, 4))
    boxes = boxes[np.isfinite(boxes).all(axis=1)]
    if not len(boxes) or geographic_base(crs) is None:
        return
    low, high, world = boxes[:, :2], boxes[:, 2:], np.array([361, 91])
    if reference(crs).IsGeographic():
        if ((low > world) | (high < -world)).any(axis=1).mean() > 0.5:
            message = tr(
                "Layer {layer} has coordinates that do not fit its CRS, {crs}, which is in degrees; "
                "assign the right CRS in its properties."
            )
            raise InputError(message.format(layer=layer, crs=crs_name(crs)))
    elif ((low >= -world) & (high <= world)).all(axis=1).mean() > 0.5:
        message = tr(
            "Layer {layer} has coordinates that look like degrees, but its CRS is {crs}; "
            "assign the right CRS in its properties, such as EPSG:4326."
        )
        raise InputError(message.format(layer=layer, crs=crs_name(crs)))
