"""Measuring into polygons of any shape, through GEOS. Only what crosses a border is intersected."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from ..tables.table import Array
from .coverage import sum_by_key
from .lattice import Bounds
from .overlay import meetings, prepared_copy
from .paths import Paths
from .shapes import LINE, POLYGON, envelope, single_parts, subdivided, touching
from .units import NUDGES

# Far above rounding error, far below any survey, and along no likely border.
_NUDGE_METRES = np.array([1e-7, 1.618e-7])


class PolygonUnits:
    """Valid polygons or multipolygons, which may overlap. `others` may own what lies on a border."""

    def __init__(self, shapes: Array, crs: str, others: Array | None = None) -> None:
        self.shapes, self.crs = shapes, crs
        self._others = shapes[:0] if others is None else others
        self.bounds: Bounds = envelope(shapely.bounds(shapes))
        self.area: Array = shapely.area(shapes)

    def __len__(self) -> int:
        return len(self.shapes)

    def only(self, chosen: Array) -> "PolygonUnits":
        rest = np.concatenate([np.delete(self.shapes, chosen), self._others])
        near = touching(shapely.bounds(rest), envelope(shapely.bounds(self.shapes[chosen])))
        return PolygonUnits(self.shapes[chosen], self.crs, rest[near])

    def centres(self) -> Array:
        return np.asarray(shapely.get_coordinates(shapely.centroid(self.shapes)))

    def locate(self, xy: Array) -> tuple[Array, Array]:
        everyone = prepared_copy(np.concatenate([self.shapes, self._others]))
        point, unit = shapely.STRtree(everyone).query(shapely.points(xy))
        points, units = [], []
        for nudge in NUDGES:
            inside = shapely.intersects_xy(everyone[unit], *(xy[point] + _NUDGE_METRES * nudge).T)
            points.append(point[inside])
            units.append(unit[inside])
            lost = (np.bincount(point[inside], minlength=len(xy)) == 0)[point]
            point, unit = point[lost], unit[lost]
        point, unit = np.concatenate(points), np.concatenate(units)
        return point[unit < len(self)], unit[unit < len(self)]

    def lengths(self, lines: Array) -> tuple[Array, Array, Array]:
        # Segment by segment: an overlay costs a long river all its vertices, and merges a line that retraces itself.
        shapes = prepared_copy(self.shapes)
        line, unit, whole = meetings(shapes, lines)
        crossing = np.unique(line[~whole])
        settled = ~np.isin(line, crossing)
        ends = Paths.of(lines[crossing]).segments()
        segments = shapely.linestrings(np.stack([ends.x0, ends.y0, ends.x1, ends.y1], axis=1).reshape(-1, 2, 2))
        segment, owner, inside = meetings(shapes, segments)
        cut, length = self._cut_lengths(shapes, segments[segment[~inside]], owner[~inside])
        lengths = shapely.length(segments)[segment]
        lengths[~inside] = np.bincount(cut, length, (~inside).sum())
        return (
            np.concatenate([line[settled], crossing[ends.path[segment]]]),
            np.concatenate([unit[settled], owner]),
            np.concatenate([shapely.length(lines)[line[settled]], lengths]),
        )

    def areas(self, polygons: Array, group: Array, weights: Sequence[Array | None]) -> list[tuple[Array, Array, Array]]:
        pieces, polygon = subdivided(polygons)
        parts, part_unit = single_parts(self.shapes, POLYGON)
        parts, parent = subdivided(parts)
        piece, part, whole = meetings(prepared_copy(parts), pieces)
        area = shapely.area(pieces)[piece]
        area[~whole] = shapely.area(shapely.intersection(pieces[piece[~whole]], parts[part[~whole]]))
        unit = part_unit[parent[part]]
        real = area > 1e-9 * np.minimum(self.area[unit], shapely.area(pieces)[piece])
        polygon, unit, area = polygon[piece[real]], unit[real], area[real]
        amounts = [area if weight is None else area * weight[polygon] for weight in weights]
        keys, sums = sum_by_key(group[polygon] * len(self) + unit, *amounts)
        return [(keys // len(self), keys % len(self), amount) for amount in sums]

    def outlines(self, move: Callable[[Array], Array]) -> Paths:
        parts, unit = single_parts(self.shapes, POLYGON)
        rings = Paths.of(parts)
        return Paths(move(rings.xy), rings.lengths, unit[rings.owner], rings.is_hole)

    def _cut_lengths(self, shapes: Array, segments: Array, unit: Array) -> tuple[Array, Array]:
        """Pair and length of each stretch of a segment in its unit, leaving out borders that a neighbour owns."""
        stretches, pair = single_parts(shapely.intersection(segments, shapes[unit]), LINE)
        middle = shapely.get_coordinates(shapely.centroid(stretches))
        owned = shapely.intersects_xy(shapes[unit[pair]], *(middle + _NUDGE_METRES).T)
        if not owned.all():
            doubtful = np.flatnonzero(~owned)
            point, owner = self.locate(middle[doubtful])
            owned[doubtful[point[owner == unit[pair[doubtful[point]]]]]] = True
        return pair[owned], shapely.length(stretches[owned])
