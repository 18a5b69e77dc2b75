"""Maps on a page: densities, areas, names and a legend."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from ..geometry.lattice import Bounds
from ..geometry.paths import Paths
from ..geometry.shapes import POLYGON, single_parts
from ..legend import Shade
from ..palette import UNKNOWN
from ..tables.table import Array
from .page import Page

MOST_OUTLINES = 1500  # more would hide the map

_WIDTH, _LEGEND_WIDTH, _TALLEST, _MARGIN = 9.0, 2.3, 6.4, 0.3  # inches
_MOST_LABELS, _LONGEST_LABEL = 45, 26


class Label(NamedTuple):
    """A name on the map. Those of districts and areas are `strong`, and those of towns are not."""

    text: str
    x: float
    y: float
    strong: bool = True


def add_map(
    page: Page,
    bounds: Bounds,
    draw: Callable[[Any], object],
    shades: Sequence[Shade],
    caption: str,
    labels: Sequence[Label] = (),
    tallest: float = _TALLEST,
) -> None:
    """`draw` gets axes in metres. Where `labels` would collide, the earlier one stays."""
    left, bottom, right, top = bounds
    inches_per_metre = min((_WIDTH - _LEGEND_WIDTH - 2 * _MARGIN) / (right - left), tallest / (top - bottom))
    width, height = (right - left) * inches_per_metre, (top - bottom) * inches_per_metre
    page_height = max(height, 0.22 * len(shades)) + 2 * _MARGIN

    def draw_all(figure: Any) -> None:
        figure.set_layout_engine("none")
        indent = (_WIDTH - _LEGEND_WIDTH - width) / 2
        axes = figure.add_axes((indent / _WIDTH, (1 - height / page_height) / 2, width / _WIDTH, height / page_height))
        draw(axes)
        frame(axes, bounds)
        _add_scale_bar(axes)
        _add_labels(axes, labels, inches_per_metre)
        add_legend(figure, shades[::-1], loc="center left", bbox_to_anchor=(1 - _LEGEND_WIDTH / _WIDTH, 0.5))

    page.figure(draw_all, caption, (_WIDTH, page_height))


def frame(axes: Any, bounds: Bounds) -> None:
    axes.set(xlim=bounds[::2], ylim=bounds[1::2], aspect="equal")
    axes.set_axis_off()


def add_legend(figure_or_axes: Any, shades: Sequence[Shade], **place: Any) -> None:
    from matplotlib.patches import Patch

    swatches = [Patch(facecolor=each.colour, edgecolor="#00000040", linewidth=0.4) for each in shades]
    figure_or_axes.legend(swatches, [each.label for each in shades], handlelength=1.3, handleheight=1.2, **place)


def draw_pixels(axes: Any, values: Array, bounds: Bounds, shades: Sequence[Shade], least_side: int = 1200) -> None:
    """`values` has the southern row first, and NaN where nothing is drawn."""
    times = max(least_side // max(values.shape), 1)  # on paper, large pixels would be blurred
    pixels = (255 * _colours(values, shades)).astype(np.uint8).repeat(times, 0).repeat(times, 1)
    axes.imshow(pixels, origin="lower", extent=(*bounds[::2], *bounds[1::2]), interpolation="none")


def fill_areas(axes: Any, shapes: Array, values: Array, shades: Sequence[Shade]) -> None:
    """Grey where the value is NaN."""
    width = 0.3 * (len(shapes) <= MOST_OUTLINES)
    draw_areas(axes, shapes, _colours(values, shades, UNKNOWN), edgecolor="#666", linewidth=width)


def draw_areas(axes: Any, shapes: Array, fill: Array | str = "none", **style: Any) -> None:
    """`fill` is one colour, or one for each shape. Many vertices become a picture, so that the page stays small."""
    from matplotlib.collections import PathCollection
    from matplotlib.path import Path

    polygons, shape = single_parts(shapes, POLYGON)
    if not len(polygons):
        return
    left, bottom, right, top = shapely.total_bounds(polygons)
    rings = Paths.of(shapely.normalize(shapely.simplify(polygons, max(right - left, top - bottom) / 2000)))
    codes = np.full(len(rings.xy), Path.LINETO, np.uint8)
    codes[rings.starts] = Path.MOVETO
    firsts = rings.starts[~rings.is_hole][1:]
    paths = list(map(Path, np.split(rings.xy, firsts), np.split(codes, firsts)))
    colours = fill if isinstance(fill, str) else fill[shape]
    is_large = len(rings.xy) > 15_000 or len(paths) > MOST_OUTLINES
    axes.add_collection(PathCollection(paths, facecolor=colours, rasterized=is_large, **style), autolim=False)


def inner_points(shapes: Array) -> Array:
    """(shapes, 2): where each one's name goes, which is in its largest part."""
    parts, shape = single_parts(shapes, POLYGON)
    by_size = np.argsort(shapely.area(parts))
    shapes = shapes.copy()
    shapes[shape[by_size]] = parts[by_size]
    centres = shapely.centroid(shapes)
    outside = ~shapely.contains(shapes, centres)
    centres[outside] = shapely.point_on_surface(shapes[outside])
    return np.asarray(shapely.get_coordinates(centres))


def shortened(text: str, most: int = _LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _colours(values: Array, shades: Sequence[Shade], missing: str = "#ffffff00") -> Array:
    from matplotlib.colors import to_rgba_array

    place = np.digitize(values, [each.low for each in shades[1:]])
    palette = to_rgba_array([*(each.colour for each in shades), missing])
    return np.asarray(palette[np.where(np.isnan(values), -1, place)])


def _add_scale_bar(axes: Any) -> None:
    (left, right), bottom = axes.get_xlim(), axes.get_ylim()[0]
    lengths = np.outer(10.0 ** np.arange(8), [1, 2, 5]).ravel()
    length = lengths[max(np.searchsorted(lengths, (right - left) / 4) - 1, 0)]
    below = {"textcoords": "offset points", "annotation_clip": False}
    line = bottom - (right - left) / 80
    axes.plot([left, left + length], [line, line], color="#333", linewidth=2, clip_on=False, scalex=False, scaley=False)
    axes.annotate(length_in_words(length), (left + length, line), (5, 0), va="center", **below)


def length_in_words(metres: float) -> str:
    metres = float(f"{metres:.3g}")
    return f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"


def _add_labels(axes: Any, labels: Sequence[Label], inches_per_metre: float) -> None:
    """The browser draws the text, so its width is reckoned from its letters."""
    boxes: list[Any] = []
    named: set[str] = set()
    backing = {"facecolor": "white", "alpha": 0.85, "linewidth": 0, "boxstyle": "round,pad=0.12"}
    for label in labels[: 20 * _MOST_LABELS]:
        text, points = shortened(label.text), 8.5 if label.strong else 7.5
        ems = sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.62 for letter in text)
        across, up = np.array([ems + 0.8, 1.7]) * points / 72 / inches_per_metre / 2
        box = shapely.box(label.x - across, label.y - up, label.x + across, label.y + up)
        if text in named or len(boxes) == _MOST_LABELS or shapely.intersects(box, boxes).any():
            continue
        boxes.append(box)
        named.add(text)
        look = {"weight": "bold"} if label.strong else {"style": "italic"}
        axes.text(label.x, label.y, text, size=points, ha="center", va="center", color="#1d2430", bbox=backing, **look)
