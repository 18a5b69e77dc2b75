"""The towns and quarters that an OpenStreetMap file names, for a report's map."""

from collections.abc import Sequence

import numpy as np

from ..files.vector import VectorFile
from ..geometry.footprint import moved
from ..geometry.wkb import parse_wkb
from ..tables.table import Array, objects, stack
from .source import Source
from .vector_source import VectorSource

KEYS = ("place", "name")
_LARGEST_FIRST = ("city", "town", "borough", "suburb", "village", "quarter", "neighbourhood", "hamlet")


def place_names(sources: Sequence[Source], crs: str) -> tuple[Array, Array]:
    """Names, and their points in `crs`, with the largest kinds of place first."""
    for source in sources:
        if not isinstance(source, VectorSource) or source.kind.role != "points":
            continue
        features = source.features
        if features.tags and features.tags.grouped and isinstance(features.store, VectorFile):
            batches = features.store.batches(KEYS, True)
            places = stack([each.rows(np.isin(each.columns["place"], _LARGEST_FIRST)) for each in batches])
            places = places.rows(places.columns["name"].astype(bool))
            places = places.rows(
                np.argsort([_LARGEST_FIRST.index(kind) for kind in places.columns["place"]], kind="stable")
            )
            points = moved(parse_wkb(np.asarray(places.wkb)), features.crs, crs)
            return places.columns["name"], points
    return objects([]), objects([])
