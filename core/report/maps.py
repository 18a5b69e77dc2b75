"""Maps of people and of errors, on matplotlib axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from ..geometry.paths import Paths
from ..geometry.shapes import POLYGON, single_parts
from ..mapping.overview import Overview
from ..mapping.zones import Zones
from ..palette import ERROR_EDGES, ERRORS, MUTED, PEOPLE
from ..tables.table import Array
from ..text import tr

_MOST_OUTLINES = 1500  # more would hide the map


def draw_people(axes: Any, overview: Overview, breaks: Sequence[float], zones: Zones | None = None) -> Any:
    """Returns the image, for `add_people_legend`."""
    from matplotlib.colors import BoundaryNorm, ListedColormap

    colours = ListedColormap(["#f4f4f2", *PEOPLE[: len(breaks)]])
    left, bottom, right, top = overview.bounds
    norm = BoundaryNorm([0, *breaks], len(breaks) + 1, extend="max")
    image = axes.imshow(
        overview.density, colours, norm, origin="lower", extent=(left, right, bottom, top), interpolation="none"
    )
    if zones is not None and len(zones) <= _MOST_OUTLINES:
        _draw_zones(axes, zones, facecolor="none", edgecolor="#00000055", linewidth=0.3)
    axes.set_axis_off()
    return image


def add_people_legend(figure: Any, image: Any, axes: Any) -> None:
    figure.colorbar(image, ax=axes, shrink=0.6, aspect=25, format="{x:,.6g}", label=tr("People per km²"))


def draw_errors(figure: Any, axes: Any, zones: Zones, relative: Array) -> None:
    from matplotlib.colors import BoundaryNorm, ListedColormap

    colours, norm = (
        ListedColormap(ERRORS).with_extremes(bad="#d9d9d9"),
        BoundaryNorm(ERROR_EDGES, len(ERRORS), extend="both"),
    )
    width = 0.3 * (len(zones) <= _MOST_OUTLINES)
    shapes = _draw_zones(axes, zones, relative, cmap=colours, norm=norm, edgecolor=MUTED, linewidth=width)
    figure.colorbar(shapes, ax=axes, shrink=0.7, label=tr("Relative error, %"))
    axes.set_axis_off()


def add_scale_bar(axes: Any) -> None:
    (left, right), bottom = axes.get_xlim(), axes.get_ylim()[0]
    lengths = np.outer(10.0 ** np.arange(8), [1, 2, 5]).ravel()
    length = lengths[max(np.searchsorted(lengths, (right - left) / 4) - 1, 0)]
    axes.plot(
        [left, left + length], [bottom, bottom], color="#333", linewidth=2, clip_on=False, scalex=False, scaley=False
    )
    axes.annotate(
        f"{length / 1000:g} km", (left + length / 2, bottom), (0, -11), textcoords="offset points", ha="center"
    )


def _draw_zones(axes: Any, zones: Zones, values: Array | None = None, **style: Any) -> Any:
    from matplotlib.collections import PathCollection
    from matplotlib.path import Path

    left, bottom, right, top = zones.bounds
    simple = shapely.normalize(shapely.simplify(zones.shapes, max(right - left, top - bottom) / 2000))
    polygons, zone = single_parts(simple, POLYGON)
    rings = Paths.of(polygons)
    codes = np.full(len(rings.xy), Path.LINETO, np.uint8)
    codes[rings.starts] = Path.MOVETO
    firsts = rings.starts[~rings.is_hole][1:]
    paths = list(map(Path, np.split(rings.xy, firsts), np.split(codes, firsts)))
    shown = None if values is None else np.ma.masked_invalid(values[zone])
    collection = axes.add_collection(PathCollection(paths, array=shown, rasterized=len(rings.xy) > 20_000, **style))
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    return collection
