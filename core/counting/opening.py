"""Opening a saved map for counting: by its record where that still fits, and else by area."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..factors.features import Features
from ..factors.source import missed
from ..files.layers import Layer
from ..files.raster import RasterFile
from ..geometry.given_cells import people_in_cells
from ..geometry.unit_layer import unit_layer
from ..monitor import SILENT, Monitor
from ..tables.counts import DENSITY, POPULATION
from ..tables.covariates import RESULT
from ..tables.factor_fields import numbers_in
from ..tables.names import match_name
from ..tables.table import Table
from ..text import listing, tr
from .areas import MapFields
from .by_area import PeopledCells, Pixels, PlainMap
from .by_record import RecordedMap
from .counter import OpenMap
from .record import Record
from .seals import is_unchanged, open_record, unchanged_fields

# As the manual names them, for maps whose record is lost.
_BOUND = re.compile(r"(.*_)?(lower|upper)_(80|95)(_.*)?", re.IGNORECASE)
_FUTURE = re.compile(r"pop_\d{4}")


def open_map(
    source: Layer | RasterFile,
    fields: Sequence[str] = (),
    land: Features | None = None,
    monitor: Monitor = SILENT,
    every_count: bool = False,
) -> OpenMap:
    """`fields` are fields or bands; by default the map's main count, and for a raster all its other bands too.

    `every_count` adds all that the map's record holds: its groups and years.
    """
    if isinstance(source, RasterFile):
        record, bands = raster_record(source), _bands(source, fields)
        names = list(bands) if fields else _main_first(list(bands), record)
        recorded = [name for name in names if name in _fields_of(record)]
        plain = {name: bands[name] for name in names if name not in recorded}
        grid: PeopledCells | Pixels | None = None
        if plain:
            grid = Pixels(source.screened(monitor, counts=True, bands=list(plain.values())), plain)
    else:
        names, cells, record, recorded = _read_layer(source, fields, every_count)
        grid = _cells(cells, [name for name in names if name not in recorded], monitor)
    _check_people(names, source.name, record)
    if not fields and names[0] != POPULATION.field:
        monitor.info(tr("Counting {field} of {layer}.").format(field=names[0], layer=source.name))
    if grid and land and land.misses(grid.bounds, grid.crs):
        raise missed(land.name)
    parts: list[MapFields] = [PlainMap(grid, land)] if grid else []
    if grid:
        message = tr(
            "{layer} has no record of where in each cell its {fields} live, as it was changed, converted or made "
            "elsewhere. Its cells are split by area, and the counts have no bounds."
        )
        monitor.info(message.format(layer=source.name, fields=listing(grid.fields)))
    elif land:
        monitor.info(tr("{layer} knows where its people live, so LAND is not needed.").format(layer=source.name))
    if record and recorded:
        counts = {count.field: count for count in record.totals.people}
        parts.insert(names[0] not in recorded, RecordedMap(record, {name: counts[name] for name in recorded}))
    return OpenMap(source.name, names, parts)


def open_recorded(record: Record, name: str) -> OpenMap:
    """A map that was just made, with all its counts, the main one first."""
    counts = {count.field: count for count in record.totals.people}
    names = _main_first(list(counts), record)
    return OpenMap(name, names, [RecordedMap(record, {name: counts[name] for name in names})])


def raster_record(raster: RasterFile) -> Record | None:
    """None if the raster has none, or has changed since."""
    found = open_record(Path(raster.path))
    return found[0] if found and is_unchanged(raster, *found) else None


def layer_record(layer: Layer, cells: Table, field: str) -> Record | None:
    """The same for a field of a layer, whose `cells` were read with their geometry."""
    found = filter(None, map(open_record, layer.records()))
    return next((record for record, seal in found if unchanged_fields(cells, [field], record, seal)), None)


def _read_layer(
    layer: Layer, fields: Sequence[str], every_count: bool
) -> tuple[list[str], Table, Record | None, list[str]]:
    """The fields to count, the cells, the record if any of it fits, and the fields for which it does."""
    found = list(filter(None, map(open_record, layer.records())))
    record = found[0][0] if found else None
    names = list(dict.fromkeys(map(layer.find_field, fields)))
    names = names or [_main_layer_field(layer, record)]
    if every_count:
        names += [name for name in _fields_of(record) if name in layer.field_names and name not in names]
    cells = layer.read(names, geometry=True)
    for record, seal in found:
        if recorded := unchanged_fields(cells, names, record, seal):
            return names, cells, record, recorded
    return names, cells, record, []


def _cells(cells: Table, names: Sequence[str], monitor: Monitor) -> PeopledCells | None:
    if not names:
        return None
    layer = unit_layer(cells, monitor)
    return PeopledCells(
        layer, {name: people_in_cells(layer, numbers_in(cells, name), name, cells.name, monitor) for name in names}
    )


def _fields_of(record: Record | None) -> list[str]:
    return [count.field for count in record.totals.people] if record else []


def _main_field(names: Sequence[str], record: Record | None) -> str | None:
    """A future map's last year. Beside a field of population, a name alone does not make one."""
    if record and record.totals.shown.field in names:
        return record.totals.shown.field
    has_population = match_name(POPULATION.field, names) is not None
    return None if has_population else max(filter(_FUTURE.fullmatch, names), default=None)


def _main_layer_field(layer: Layer, record: Record | None) -> str:
    if main := _main_field(layer.field_names, record):
        return main
    years = list(filter(_FUTURE.fullmatch, layer.field_names))
    comments = layer.read(years).comments if years else {}
    return max((year for year in years if comments.get(year) == RESULT), default="") or layer.find_field(
        POPULATION.field
    )


def _main_first(names: Sequence[str], record: Record | None) -> list[str]:
    main = _main_field(names, record)
    return sorted(names, key=lambda name: name != main)


def _bands(raster: RasterFile, wanted: Sequence[str]) -> dict[str, int]:
    """Names and numbers of the wanted bands, or of all that are not bounds."""
    names = {number: name or f"band_{number}" for number, name in enumerate(raster.band_names, 1)}
    names = {n: name if list(names.values()).count(name) == 1 else f"{name}_{n}" for n, name in names.items()}
    numbers = {str(number): number for number in names} | {name.casefold(): number for number, name in names.items()}
    if unknown := [word for word in wanted if word.casefold() not in numbers]:
        message = tr("Raster {layer} has no band {band}; choose among: {bands}.")
        raise InputError(message.format(layer=raster.name, band=listing(unknown), bands=listing(names.values(), 60)))
    chosen = [numbers[word.casefold()] for word in wanted]
    chosen = chosen or [number for number, name in names.items() if not _BOUND.fullmatch(name)] or list(names)
    return {names[number]: number for number in chosen}


def _check_people(names: Sequence[str], layer: str, record: Record | None) -> None:
    if wrong := [name for name in names if _BOUND.fullmatch(name) or (record and name == DENSITY)]:
        message = tr(
            "{fields} of {layer} cannot be added up, as bounds and densities are not people; choose the map's own "
            "counts, whose sums get their own bounds."
        )
        raise InputError(message.format(fields=listing(wrong), layer=layer))
