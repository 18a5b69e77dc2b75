"""The outputs that `decompose` and `mappopulation` share."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from ...core.api.population_map import PopulationMap
from ...core.counting.opening import open_recorded
from ...core.errors import InputError
from ...core.mapping.export import Exported, OutputSpec, export
from ...core.mapping.overview import legend_of
from ...core.mapping.pipeline import Decomposition
from ...core.monitor import Monitor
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


class Steps(NamedTuple):
    """A monitor for each step of a run. Writing the layers takes the progress that is left."""

    mapping: Monitor
    export: Monitor
    buildings: Monitor
    report: Monitor

    @staticmethod
    def of(run: Run, spec: OutputSpec) -> "Steps":
        """A map with no layer is likely to be large, and its making then takes most of the time."""
        wants, mapping = run.outputs.wants, 3 if spec.table else 12
        costs = mapping, 0.6, 2 * wants("BY_BUILDING"), 2.5 * wants("REPORT"), 0.1 + 0.6 * spec.table
        return Steps(*run.monitor.shared(*costs)[:-1])


def write_map(
    run: Run, people: PopulationMap, spec: OutputSpec, steps: Steps, files: dict[str | None, Path] | None = None
) -> None:
    outputs, zones, zones_layer = run.outputs, people.grid.zones, people.zones_layer
    result = cast(Decomposition, people.decomposition)
    if files:
        field = find_field(run.text("DISTRICT_FIELD") or "", zones_layer.columns, zones.layer)
        spec = replace(spec, districts=read_labels(zones_layer.columns[field])[zones.row])
    exported = export(people.grid, spec, steps.export)
    outputs.name_after(zones.layer, result.model)
    if outputs.wants("BY_BUILDING"):
        opened = open_recorded(exported.record or people.record, zones.layer)
        buildings = people.footprints.with_people(opened, steps.buildings)
    write_report(run, people, exported, steps.report)
    style = partial(styles.people, field=POPULATION.field, legend=exported.overview.legend)
    outputs.style("OUTPUT_RASTER", style)
    outputs.style("BOUNDS_RASTER", style)
    if spec.table:
        outputs.table("OUTPUT", exported.table(), style)
    for district, path in (files or {}).items():
        if district in exported.districts:
            cells = exported.districts[district]()
            outputs.table_file(path, cells.with_columns({"district": objects([district] * len(cells))}))
    if outputs.wants("BY_BUILDING"):
        legend = legend_of(buildings.columns[POPULATION.field])
        outputs.table("BY_BUILDING", buildings, partial(styles.buildings, legend=legend))
        outputs.load_on_top("BY_BUILDING")
    if outputs.wants("ZONE_ERRORS"):
        errors = zones_layer.with_columns(
            {name: zones.by_row(values, len(zones_layer)) for name, values in result.zone_errors().items()}
        )
        outputs.table("ZONE_ERRORS", errors, partial(styles.errors, field="merged_re"))
    outputs.value("EXPECTED_MISPLACED", result.expected_misplaced[0])
    for name, scores in zip(("MISPLACED", "AREAL_MISPLACED"), result.merged_scores, strict=True):
        outputs.value(name, scores.misplaced)


def write_report(run: Run, people: PopulationMap, exported: Exported, monitor: Monitor) -> None:
    if run.outputs.wants("REPORT"):
        title, names, districts = map(run.text, ("TITLE", "NAME_FIELD", "DISTRICT_FIELD"))
        people.report(exported, title, names, districts, run.settings(), monitor).save(run.outputs.file("REPORT"))


def geotiff_path(run: Run, name: str) -> Path | None:
    return run.outputs.file(name) if run.outputs.wants(name) else None


def district_files(run: Run, zones: Layer, field: str) -> dict[str | None, Path]:
    """Where to write each district. Ask before the computing, since a file may be refused."""
    districts = sorted(set(read_labels(zones.read([field]).columns[field]).tolist()), key=str)
    # The prefix keeps a name from being one that Windows or GeoPackage reserves.
    stems = distinct_names([f"district_{slug(district or 'none')}" for district in districts], most_bytes=120)
    path_for = run.outputs.folder("OUTPUT_FOLDER")
    return {district: path_for(f"{stem}.gpkg") for district, stem in zip(districts, stems, strict=True)}
