"""A future map: each zone's forecast, spread as its people are spread today."""

import re
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np
from scipy.ndimage import maximum_filter

from ..errors import InputError
from ..geometry.lattice import Window
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.counts import Count
from ..tables.labels import match_ids, read_labels
from ..tables.table import Array, Table
from ..text import listing, tr
from .allocation import Allocation
from .export import GridMap
from .given_supports import LayerSupport, RasterSupport
from .layouts import Layout
from .support import Tile
from .tiling import Tiling, Workers, check_cover
from .zones import KM2, Zones

FORECAST_FIELDS = ("region", "year", "variable", "kind", "value")
_REACH = 2  # places on the lattice; hexagons that touch can be so far apart


def future_map(
    today: LayerSupport | RasterSupport,
    zones: Zones,
    layout: Layout,
    whole_people: bool,
    name: str,
    scratch: Path,
    monitor: Monitor,
) -> GridMap:
    """The zones' totals, spread as the people of the map called `name` are."""
    tiling = Tiling.of(today, zones)
    weigher = partial(_present_people, today, tiling.zones)
    allocation, _ = Allocation.weigh(tiling, weigher, False, scratch, Workers(), monitor)
    check_cover(zones, allocation.area_km2, name)
    allocation.log(monitor)
    return GridMap(allocation, zones.totals, layout, whole_people, shown=min(zones.totals, key=attrgetter("year")))


def _present_people(today: LayerSupport | RasterSupport, zones: Zones, tile: Tile) -> Array:
    """Each cell's people, shared by area among the zones that it holds.

    Where the map goes on beyond the zones, the rest of a cell on their border keeps its share. Elsewhere that rest is
    empty, like the sea.
    """
    cells, cell, area_km2 = tile.cells, tile.intersections.cell, tile.intersections.area_km2
    (people,) = np.nan_to_num(cells.factors).clip(0)
    window = Window.around(cells.rows, cells.cols).grown(_REACH)
    goes_on = maximum_filter(today.peopled_outside(window, zones), 2 * _REACH + 1)
    rest = cells.area_m2 / KM2 * goes_on[cells.rows - window.row, cells.cols - window.col]
    lived_in = np.maximum(np.bincount(cell, area_km2, len(people)), rest)
    return np.asarray(people[cell] * area_km2 / lived_in[cell])


def population_rows(forecast: Table) -> Table:
    """The observed and forecast population in one of our forecast tables, where it is the first variable."""
    variables, kinds = read_labels(forecast.columns["variable"]), read_labels(forecast.columns["kind"])
    names = list(dict.fromkeys(variables.tolist()))
    chosen = next((name for name in names if str(name).casefold() == "population"), names[0] if names else None)
    rows = forecast.rows(np.asarray((variables == chosen) & (kinds != "fitted"))).columns
    return Table({"region": rows["region"], "year": rows["year"], "population": rows["value"]}, name=forecast.name)


def future_totals(panel: Panel, ids: Array, years: Sequence[str], monitor: Monitor) -> dict[Count, Array]:
    """For each year asked for, or the last, `pop_<year>` of each id; NaN for one with no forecast."""
    region = match_ids(ids, panel.regions)
    if (twice := (region >= 0) & (np.bincount(region + 1)[region + 1] > 1)).any():
        message = tr(
            "Zones {zones} differ only by leading zeros and match one region; make their ids those of the forecast."
        )
        raise InputError(message.format(zones=listing(ids[twice])))
    if (region < 0).all():
        message = tr("No zone's id ({zones}) is a region of the forecast ({regions}); choose the field that matches.")
        raise InputError(message.format(zones=listing(ids, 3), regions=listing(panel.regions, 3)))
    if unused := sorted(set(panel.regions) - {panel.regions[place] for place in region if place >= 0}):
        monitor.warn(
            tr("Region {regions} of the forecast has no zone, and is left out.").format(regions=listing(unused, 50))
        )
    values = np.where(region[:, None] >= 0, panel.population[region], np.nan)
    known = np.isfinite(values).sum(axis=0)
    last = np.where(np.isfinite(values), panel.years, panel.years[0]).max(axis=1)[np.isfinite(values).any(axis=1)]
    # Regions can end in different years; the default is the last that they all reach.
    chosen = _years(years, panel.years[known > 0].tolist()) or [int(last.min() if len(last) else panel.years[-1])]
    totals = {Count(f"pop_{year}", year=year): values[:, year - panel.years[0]] for year in chosen}
    for year, total in zip(chosen, totals.values(), strict=True):
        if np.isnan(total).any():
            message = tr("Zone {zones} has no forecast for {year}, so its cells are NULL.")
            monitor.warn(message.format(zones=listing(ids[np.isnan(total)], 50), year=year))
    return totals


def _years(words: Sequence[str], available: Sequence[int]) -> list[int]:
    years = set()
    for word in re.sub(r"\s*[-–]\s*", "-", " ".join(words)).split():
        span = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", word)
        found = [year for year in available if span and int(span[1]) <= year <= int(span[2] or span[1])]
        if not found:
            message = tr("The forecast has no year {year}; choose among {years}.")
            raise InputError(message.format(year=word, years=listing(available[::-1], 30)))
        years.update(found)
    return sorted(years)
