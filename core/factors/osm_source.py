"""A raw OpenStreetMap file as four sources: buildings, land use, roads and points."""

import tempfile
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from ..files.osm import convert_osm
from ..geometry.footprint import Footprint
from ..geometry.lattice import Bounds
from ..geometry.projection import as_wkt
from ..monitor import Monitor
from ..tables.table import stack
from ..text import tr
from . import place_names
from .catalogue import BUILDINGS, VECTOR_KINDS
from .features import FeatureArrays, Features
from .osm_tags import CLASS, FLOORS, OsmTags, keys_of
from .source import missed
from .vector_source import VectorSource

_DEGREES = "EPSG:4326"
_KEYS_BY_DIMENSION = (
    (*keys_of("points"), *place_names.KEYS),
    keys_of("lines"),
    (*keys_of("buildings"), *keys_of("land")),
)


@dataclass(frozen=True)
class OsmSource:
    """The tags in `kept` stay classes of their own. All others are grouped as we understand them."""

    path: Path
    kept: Collection[str] = ()

    def layers(self, bounds: Bounds, crs: str, scratch: Path | None, monitor: Monitor) -> list[VectorSource]:
        """What lies in the area: in files in `scratch`, or with none, in memory, from where it can go to a cluster."""
        left, bottom, right, top = Footprint.of(bounds, crs, _DEGREES).box
        box = (left, bottom, right, top) if left >= -180 and right <= 180 else (-180, bottom, 180, top)
        with ExitStack() as cleaning:
            parent = scratch or cleaning.enter_context(tempfile.TemporaryDirectory())
            files = convert_osm(self.path, box, _KEYS_BY_DIMENSION, Path(tempfile.mkdtemp(dir=parent)), monitor)
            sources, counts = [], dict[str, int]()
            for role, kind in VECTOR_KINDS.items():
                keys = keys_of(role)
                tags = OsmTags(role, {key: key for key in keys}, grouped=True, kept=self.kept)
                name = f"{self.path.name.split('.')[0]} ({kind.label})"
                features = Features(files[kind.dimension], as_wkt(_DEGREES), name, tags)
                source = VectorSource(kind, features, CLASS, FLOORS if kind == BUILDINGS else None)
                counts[role] = sum(map(len, features.batches([CLASS], False)))
                if not counts[role]:
                    continue
                if not scratch:
                    held = FeatureArrays(stack(list(features.store.batches(list(keys), True))))
                    source = replace(source, features=replace(features, store=held))
                sources.append(source)
        if not sources:
            raise missed(self.path.name)
        message = tr(
            "OpenStreetMap: {file} gives {buildings:,} buildings, {land:,} areas of land use or water, {lines:,} roads "
            "and {points:,} points here, each understood by its tags."
        )
        monitor.info(message.format(file=self.path.name, **counts))
        return sources
