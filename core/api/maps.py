"""Making maps of where people live."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ..files.layers import LayerLike, RasterLike, as_layer, as_raster
from ..mapping.basis import Basis, noted
from ..mapping.cluster import connected
from ..mapping.effort import Effort
from ..mapping.export import check_raster
from ..mapping.grid import GridChoice
from ..mapping.layouts import LatticeLayout
from ..mapping.options import MapOptions
from ..mapping.pipeline import Decomposition, Job, StudyArea
from ..mapping.support import MeasuredSupport
from ..tables.table import Table
from ..text import tr
from .buildings import Footprints
from .map_inputs import check_model, read_given_grid, read_zones, with_training_place
from .population_map import PopulationMap, Scratch
from .sources import GivenSource, OpenStreetMap, open_sources, read_class_weights


def map_population(
    zones: LayerLike,
    population: str = "population",
    sources: Sequence[GivenSource] = (),
    *,
    cell_size: float | None = None,
    crs: str | None = None,
    template: RasterLike | None = None,
    model: str = "auto",
    **options: Any,
) -> PopulationMap:
    """Spread the zones' people over a grid, guided by the sources.

    Args:
        zones: Polygons in any CRS, as a path or a GeoDataFrame.
        population: Their field of people. An empty value means unknown, not zero.
        sources: Such as `[Buildings("buildings.gpkg"), Lights("lights.tif")]`.
        cell_size: In metres. By default it suits the zones, and is 100 for most towns.
        crs: Of the grid. By default the zones' own, if it is in true metres there.
        template: A raster whose CRS, alignment and cell size the grid takes.
        model: `auto`, or another of the models in the manual.
        **options: See `MapOptions`.

    Raises:
        InputError: Says which input is wrong, and what to do.
    """
    settings, basis = noted(MapOptions(**options))
    monitor, scratch, as_table = settings.monitor, Scratch(settings.scratch), "layer" in settings.formats
    check_model(model)
    choice = GridChoice(cell_size, crs, None if template is None else as_raster(template))
    zones_layer = as_layer(zones, tr("zones")).read(geometry=True)
    census = read_zones(zones_layer, choice.crs_for(zones_layer, monitor), population, settings)
    lattice = choice.lattice_for(census, as_table, monitor)
    if "raster" in settings.formats:
        check_raster(LatticeLayout(lattice), census)
    weights = read_class_weights(settings.class_weights, monitor)
    opened, effort = open_sources(sources, weights), Effort.of(census, lattice.size, model)
    reading = 2 if any(isinstance(each, OpenStreetMap) for each in sources) else 0.3
    surveying, sampling, mapping = monitor.shared(reading, effort.sampling, effort.fitting + effort.weighing)
    with connected(settings.scheduler, monitor) as workers:
        copies = scratch.folder if workers.are_local else None
        support = MeasuredSupport.survey(lattice, census, opened, weights, copies, surveying)
        support = replace(support, reports_factors=as_table)
        footprints = Footprints.among(support.factors.sources, sources, opened)
        if "buildings" in settings.formats:
            footprints.check()
        place, elsewhere = with_training_place(StudyArea(support, census), population, settings)
        job = Job.prepare(place, elsewhere, [model], settings, workers, sampling)
        layout = LatticeLayout(lattice, job.tiling.support.covariates if as_table else ())
        result = job.decompose(model, layout, scratch.folder, mapping)
    return replace(_finished(job, result, zones_layer, scratch, basis), footprints=footprints)


def decompose(
    grid: LayerLike,
    zones: LayerLike,
    population: str = "population",
    *,
    factors: Sequence[str] = (),
    model: str = "auto",
    **options: Any,
) -> PopulationMap:
    """Spread the zones' people over cells that already have their factors as fields.

    `factors` names the fields to use; by default all that hold factors. The rest is as for `map_population`.
    """
    settings, basis = noted(MapOptions(**options))
    monitor, scratch = settings.monitor, Scratch(settings.scratch)
    check_model(model)
    given = read_given_grid(grid, zones, population, factors, settings)
    if "raster" in settings.formats:
        check_raster(given.layout, given.place.zones)
    place, elsewhere = with_training_place(given.place, population, settings, needs_every_factor=bool(factors))
    effort = Effort.of(place.zones, place.support.spacing, model)
    _, sampling, mapping = monitor.shared(1, effort.sampling / 2, effort.fitting + effort.weighing / 2)
    with connected(settings.scheduler, monitor) as workers:
        job = Job.prepare(place, elsewhere, [model], settings, workers, sampling)
        result = job.decompose(model, given.layout, scratch.folder, mapping)
    return _finished(job, result, given.zones_layer, scratch, basis)


def _finished(job: Job, result: Decomposition, zones_layer: Table, scratch: Scratch, basis: Basis) -> PopulationMap:
    monitor, basis = job.options.monitor, basis.of_job(job)
    result.log(monitor)
    total = pd.Series(result.people.totals[result.people.shown]).sum()
    monitor.info(tr("Mapped {people:,.0f} people.").format(people=total))
    return PopulationMap(result.people, zones_layer, job.options.zone_id, scratch, result, basis)
