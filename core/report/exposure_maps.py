"""Counted areas, drawn over the people or over a hazard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ..counting.areas import Areas
from ..counting.counter import OpenMap
from ..files.raster import RasterFile
from ..geometry.footprint import moved
from ..geometry.lattice import Bounds, Window
from ..geometry.projection import reproject
from ..geometry.shapes import envelope
from ..geometry.true_crs import true_crs
from ..geometry.unit_layer import areas_in
from ..legend import Shade
from ..mapping.overview import legend_of
from ..mapping.zones import KM2
from ..monitor import Monitor
from ..tables.table import Array
from ..text import tr
from .districts import MOST_ROWS, Names, largest_first
from .maps import Label, add_map, draw_areas, draw_pixels, inner_points, length_in_words, shortened
from .page import Page

_MARGIN = 0.05  # of the longer side
_SQUARES_ACROSS, _PIXELS_ACROSS = 110, 700
_BLOCK = 1024  # pixels a side
_TALLEST = 5.4  # inches
_MOST_IN_A_LEGEND = 25


@dataclass(frozen=True)
class Scene:
    """The areas that are on the map, and a frame around them, in true metres."""

    people: OpenMap
    crs: str
    bounds: Bounds
    shapes: Array
    labels: Sequence[Label]

    @staticmethod
    def of(people: OpenMap, areas: Areas, estimate: Array, names: Names) -> "Scene | None":
        grid, shown = people.parts[0], largest_first(estimate)[: (~np.isnan(estimate)).sum()]
        if not len(shown):
            return None
        polygons = Areas(areas.shapes[shown], areas.crs, areas.name).reaching(grid.bounds, grid.crs).polygons
        reach = shapely.box(*envelope(shapely.bounds(polygons)))
        reach = np.array([reach & shapely.box(*grid.bounds) or reach])
        crs = true_crs(reach, grid.crs, people.name)
        left, bottom, right, top = envelope(shapely.bounds(moved(reach, grid.crs, crs)))
        margin = _MARGIN * max(right - left, top - bottom)
        bounds = (left - margin, bottom - margin, right + margin, top + margin)
        shapes = shapely.clip_by_rect(areas_in(crs, areas.shapes[shown], areas.crs), *bounds)
        shown, shapes = shown[drawn := shapely.area(shapes) > 0], shapes[drawn]
        named = MOST_ROWS * (names.spoken or 1 < len(shown) <= MOST_ROWS)
        places = zip(names.texts[shown[:named]], inner_points(shapes[:named]), strict=True)
        return Scene(people, crs, bounds, shapes, [Label(name, *xy) for name, xy in places])

    def add_people(self, page: Page, monitor: Monitor) -> None:
        """The map is counted in squares, so that any grid can be drawn, and one of ours more finely than its cells."""
        x, y, side, bounds = self._squares(_SQUARES_ACROSS)
        squares = shapely.box(x - side / 2, y - side / 2, x + side / 2, y + side / 2).ravel()
        people = self.people.count_each(Areas(squares, self.crs, ""), monitor).estimate.reshape(x.shape)
        shades = legend_of(density := people * KM2 / side**2, side**2 / KM2).shades()
        caption = tr("The areas, over people per km² in squares of {size}. North is up.")
        self._add(page, density, bounds, shades, caption.format(size=length_in_words(side)))

    def add_hazard(
        self, page: Page, raster: RasterFile, breaks: Sequence[float], shades: Sequence[Shade], monitor: Monitor
    ) -> None:
        """A shade's `low` is its class."""
        if len(shades) > _MOST_IN_A_LEGEND:
            return
        x, y, _, bounds = self._squares(_PIXELS_ACROSS)
        values = _values_at(raster, reproject(np.column_stack([x.ravel(), y.ravel()]), self.crs, raster.crs), monitor)
        classes = np.where(np.isnan(values), np.nan, np.digitize(values, breaks)) if len(breaks) else values
        classes[~np.isin(classes, [each.low for each in shades])] = np.nan
        shades = [each._replace(label=shortened(each.label)) for each in shades]
        caption = tr("The areas, over the classes of {layer}. White has no value. North is up.").format(
            layer=raster.name
        )
        self._add(page, classes.reshape(x.shape), bounds, shades, caption)

    def _add(self, page: Page, values: Array, bounds: Bounds, shades: Sequence[Shade], caption: str) -> None:
        def draw(axes: Any) -> None:
            draw_pixels(axes, values, bounds, shades)
            is_few = len(self.shapes) <= MOST_ROWS
            draw_areas(axes, self.shapes, edgecolor="#ffffffcc", linewidth=2.2 * is_few)
            draw_areas(axes, self.shapes, edgecolor="#10304f", linewidth=1 if is_few else 0.3)

        add_map(page, self.bounds, draw, shades, caption, self.labels, _TALLEST)

    def _squares(self, across: int) -> tuple[Array, Array, float, Bounds]:
        """Their centres, the southern row first, their side and their bounds."""
        left, bottom, right, top = self.bounds
        side = float(f"{max(right - left, top - bottom) / across:.2g}")
        x, y = np.meshgrid(np.arange(left, right, side) + side / 2, np.arange(bottom, top, side) + side / 2)
        return x, y, side, (left, bottom, x.max() + side / 2, y.max() + side / 2)


def _values_at(raster: RasterFile, xy: Array, monitor: Monitor) -> Array:
    values, whole = np.full(len(xy), np.nan), Window(0, 0, *raster.shape)
    col, row = np.floor(np.nan_to_num(raster.to_pixels(xy), nan=-1).clip(-1, 2**31)).astype(np.int64).T
    inside = np.flatnonzero(whole.holds(row, col))
    blocks, block_of = np.unique(row[inside] // _BLOCK << 32 | col[inside] // _BLOCK, return_inverse=True)
    for number in monitor.steps(range(len(blocks))):
        own = inside[block_of == number]
        block = Window.around(row[own], col[own])
        values[own] = raster.read(block)[row[own] - block.row, col[own] - block.col]
    return values
