"""The layers of a map, read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..factors.class_weights import with_weights
from ..factors.features import Features
from ..factors.saved_grids import fields_like
from ..factors.source import missed
from ..files.layers import Layer, LayerLike, as_layer, check_dimension
from ..geometry.shapes import POLYGON
from ..mapping.given_supports import LayerSupport
from ..mapping.layouts import LayerLayout
from ..mapping.options import MapOptions
from ..mapping.pipeline import StudyArea
from ..mapping.sites import Sites, with_sites
from ..mapping.support import Support
from ..mapping.tiling import check_cover, covered_km2
from ..mapping.zones import Zones
from ..models.catalogue import MODELS
from ..monitor import Monitor
from ..tables.covariates import Covariate
from ..tables.factor_fields import default_factors
from ..tables.names import find_field, match_name
from ..tables.table import Table
from ..text import listing, tr
from .sources import read_class_weights

# A lake may lie in the next district of a batch, but one farther off than this has the wrong CRS.
_NEARBY_METRES = 200_000


@dataclass(frozen=True)
class GivenGrid:
    """A grid that already has its factors, and the zones over it."""

    place: StudyArea
    layout: LayerLayout
    zones_layer: Table


def check_model(model: str) -> None:
    if model not in MODELS:
        message = tr("There is no model {model}; choose one of: {models}.")
        raise InputError(message.format(model=model, models=listing(MODELS, 30)))
    MODELS[model].require_libraries()


def read_zones(table: Table, crs: str, population: str, options: MapOptions) -> Zones:
    if options.population_table is not None:
        table, options = _with_counts(table, population, options)

    def field(name: str) -> str:
        return find_field(name, table.columns, table.name)

    groups = [group for group in dict.fromkeys(map(field, options.groups)) if group != field(population)]
    zones = Zones.read(
        table,
        crs,
        field(population),
        id_field=field(options.zone_id) if options.zone_id else None,
        groups=groups,
        partition=field(options.partition) if options.partition else None,
        monitor=options.monitor,
    )
    message = tr("Census zones: {layer}. Zones: {count:,}. People: {people:,.0f}.")
    options.monitor.info(message.format(layer=table.name, people=np.nansum(zones.population), count=len(zones)))
    if options.known is not None:
        known = Sites.read(as_layer(options.known, "KNOWN"), crs, options.known_field)
        zones = with_sites(zones, known, options.monitor, nobody_else=True)
    if options.exclude is None:
        return zones
    exclude = _excluded(options.exclude)
    if not exclude.count_near(zones.bounds, crs):
        if exclude.misses(tuple(np.add(zones.bounds, _NEARBY_METRES * np.array([-1, -1, 1, 1]))), crs):
            raise missed(exclude.name)
        message = tr("Nothing in {layer} reaches the zones, so nothing is excluded.")
        options.monitor.warn(message.format(layer=exclude.name))
    return replace(zones, exclude=exclude)


def read_given_grid(
    grid: LayerLike, zones: LayerLike, population: str, factors: Sequence[str], options: MapOptions
) -> GivenGrid:
    layer, monitor = as_layer(grid, tr("grid")), options.monitor
    table, zones_table = layer.read(geometry=True), as_layer(zones, tr("zones")).read(geometry=True)
    fields = list(dict.fromkeys(map(layer.find_field, factors)))
    fields = fields or default_factors(table, [population, *options.groups, options.zone_id or ""], monitor)
    monitor.info(tr("Factors: {factors}").format(factors=listing(fields) or "-"))
    support = LayerSupport.read(table, fields, monitor)
    weights = read_class_weights(options.class_weights, monitor)
    support = replace(support, covariates=with_weights(support.covariates, weights, monitor))
    place = StudyArea(support, read_zones(zones_table, support.lattice.crs, population, options))
    _check_cover(place, layer, monitor)
    return GivenGrid(place, LayerLayout(support, table), zones_table)


def with_training_place(
    place: StudyArea, population: str, options: MapOptions, needs_every_factor: bool = False
) -> tuple[StudyArea, StudyArea | None]:
    """`place` with the factors that the training grid shares, and that grid with its zones, if there is one."""
    if options.training_grid is None and options.training_zones is None:
        return place, None
    if options.training_grid is None or options.training_zones is None:
        raise InputError(tr("TRAINING_GRID and TRAINING_ZONES go together; set both or neither."))
    layer, monitor = as_layer(options.training_grid, tr("training grid")), options.monitor
    table = layer.read(geometry=True)
    fields = _shared_with(table, place.support, needs_every_factor, monitor)
    support, other = place.support.only(list(fields)), LayerSupport.read(table, list(fields.values()), monitor)
    if abs(other.cell_size / support.cell_size - 1) > 0.02:
        message = tr("The cells of {layer} are {theirs:g} m and ours {ours:g} m; build both grids with one CELL_SIZE.")
        raise InputError(message.format(layer=layer.name, theirs=other.cell_size, ours=support.cell_size))
    zones_layer = as_layer(options.training_zones, tr("training zones"))
    zones = Zones.read(
        zones_layer.read(geometry=True),
        other.lattice.crs,
        zones_layer.find_field(options.training_population or population),
        id_field=match_name(options.zone_id or "", zones_layer.field_names),
        partition=zones_layer.find_field(options.partition) if options.partition else None,
        monitor=monitor,
    )
    # One place's water is not another's, but for another year of the same place it is.
    zones = zones if options.exclude is None else replace(zones, exclude=_excluded(options.exclude))
    elsewhere = StudyArea(replace(other, covariates=support.covariates), zones)
    _check_cover(elsewhere, layer, monitor)
    return StudyArea(support, place.zones), elsewhere


def _with_counts(zones: Table, population: str, options: MapOptions) -> tuple[Table, MapOptions]:
    """The zones with the counts of the population table as their fields, and the options with the id that matched."""
    from ..series.zone_counts import join_counts

    is_the_tables = population != "population" and not match_name(population, zones.columns)
    counts = join_counts(
        zones,
        options.population_table,
        options.table_population or (population if is_the_tables else ""),
        options.groups,
        likely_population=population,
        zone_id=options.zone_id or "",
        table_id=options.table_id or "",
        monitor=options.monitor,
    )
    ids = zones.columns[counts.zone_id]
    zones = zones.with_columns({**counts.groups, population: counts.population})
    id_field = next(name for name, values in zones.columns.items() if values is ids)
    return zones, replace(options, zone_id=id_field)


def _shared_with(layer: Table, support: Support, needs_every_factor: bool, monitor: Monitor) -> dict[Covariate, str]:
    shared = fields_like(support.covariates, layer)
    if missing := listing(each.field for each in support.covariates if each not in shared):
        if not shared or needs_every_factor:
            message = tr("{layer} lacks the factors {factors}; extract the same factors for both grids.")
            raise InputError(message.format(layer=layer.name, factors=missing))
        monitor.warn(tr("Left out, as {layer} lacks them: {factors}.").format(layer=layer.name, factors=missing))
    return shared


def _check_cover(place: StudyArea, grid: Layer, monitor: Monitor) -> None:
    check_cover(place.zones, covered_km2(place.support, place.zones, monitor.quiet()), grid.name)


def _excluded(given: LayerLike) -> Features:
    layer = as_layer(given, "EXCLUDE")
    check_dimension(layer, "EXCLUDE", POLYGON)
    return Features.of(layer)
