"""The outputs that `decompose` and `mappopulation` share."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...core.api.population_map import PopulationMap
from ...core.counting.opening import open_recorded
from ...core.errors import InputError
from ...core.mapping.export import OutputSpec, export
from ...core.mapping.overview import legend_of
from ...core.tables.counts import POPULATION
from ...core.tables.labels import read_labels
from ...core.tables.names import distinct_names, find_field, slug
from ...core.tables.table import objects
from ...core.text import tr
from .. import styles
from ..layers import Layer
from ..run import Run
from .inputs import read_density_classes

_OUTPUTS = ("OUTPUT", "OUTPUT_RASTER", "BOUNDS_RASTER", "OUTPUT_FOLDER", "BY_BUILDING", "ZONE_ERRORS", "REPORT")


def read_output_spec(run: Run) -> OutputSpec:
    if not any(map(run.outputs.wants, _OUTPUTS)):
        raise InputError(tr("Every output is skipped; set OUTPUT or OUTPUT_RASTER."))
    rasters = geotiff_path(run, "OUTPUT_RASTER"), geotiff_path(run, "BOUNDS_RASTER")
    return OutputSpec(run.outputs.wants("OUTPUT"), *rasters, density_classes=read_density_classes(run))


def formats_of(spec: OutputSpec, by_district: bool = False) -> list[str]:
    wanted = {"layer": spec.table or by_district, "raster": spec.raster or spec.bounds_raster}
    return [name for name, is_wanted in wanted.items() if is_wanted]


def write_map(
    run: Run,
    people: PopulationMap,
    spec: OutputSpec,
    files: dict[str | None, Path] | None = None,
) -> None:
    outputs, monitor, zones, zones_layer = run.outputs, run.monitor.part(0.85, 1), people.grid.zones, people.zones_layer
    district_field = run.text("DISTRICT_FIELD")
    if district_field and files:
        spec = replace(
            spec,
            districts=read_labels(
                zones_layer.columns[find_field(district_field, zones_layer.columns, zones_layer.name)]
            )[zones.row],
        )
    exported = export(people.grid, spec, monitor.part(0, 0.4))
    style = partial(styles.people, field=POPULATION.field, legend=exported.overview.legend)
    outputs.style("OUTPUT_RASTER", style)
    outputs.style("BOUNDS_RASTER", style)
    if spec.table:
        outputs.table("OUTPUT", exported.table(), style)
    for district, path in (files or {}).items():
        if district in exported.districts:
            cells = exported.districts[district]()
            outputs.table_file(path, cells.with_columns({"district": objects([district] * len(cells))}))
    if (result := people.decomposition) is None:
        return
    outputs.name_after(zones.layer, result.model)
    if outputs.wants("BY_BUILDING"):
        opened = open_recorded(exported.record or people.record, zones.layer)
        buildings = people.footprints.with_people(opened, monitor.part(0.5, 0.7))
        legend = legend_of(buildings.columns[POPULATION.field])
        outputs.table("BY_BUILDING", buildings, partial(styles.people, field=POPULATION.field, legend=legend))
    if outputs.wants("ZONE_ERRORS"):
        errors = zones_layer.with_columns(
            {name: zones.by_row(values, len(zones_layer)) for name, values in result.zone_errors().items()}
        )
        outputs.table("ZONE_ERRORS", errors, partial(styles.errors, field="merged_re"))
    if outputs.wants("REPORT"):
        title, names = run.text("TITLE"), run.text("NAME_FIELD")
        page = people.report(exported, title, names, district_field, run.settings(), monitor.part(0.7, 1))
        page.save(outputs.file("REPORT"))
    outputs.value("EXPECTED_MISPLACED", result.expected_misplaced[0])
    for name, scores in zip(("MISPLACED", "AREAL_MISPLACED"), result.merged_scores, strict=True):
        outputs.value(name, scores.misplaced)


def geotiff_path(run: Run, name: str) -> Path | None:
    return run.outputs.file(name) if run.outputs.wants(name) else None


def district_files(run: Run, zones: Layer, field: str) -> dict[str | None, Path]:
    """Where to write each district. Ask before the computing, since a file may be refused."""
    districts = sorted(set(read_labels(zones.read([field]).columns[field]).tolist()), key=str)
    # The prefix keeps a name from being one that Windows or GeoPackage reserves.
    stems = distinct_names([f"district_{slug(district or 'none')}" for district in districts], most_bytes=120)
    path_for = run.outputs.folder("OUTPUT_FOLDER")
    return {district: path_for(f"{stem}.gpkg") for district, stem in zip(districts, stems, strict=True)}
