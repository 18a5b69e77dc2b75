"""The outputs that `decompose` and `mappopulation` share."""

from functools import partial
from pathlib import Path

from ...core.errors import InputError
from ...core.mapping.decomposition import Decomposition
from ...core.mapping.export import Exported, Wanted, count_fields, export
from ...core.mapping.job import Job
from ...core.tables.names import distinct_names, slug
from ...core.tables.table import Array, Table
from ...core.text import tr
from .. import styles
from ..run import Run
from .inputs import read_density_classes

_OUTPUTS = ("OUTPUT", "OUTPUT_RASTER", "BOUNDS_RASTER", "OUTPUT_FOLDER", "ZONE_ERRORS", "REPORT")


def read_wanted(run: Run, given: Table | None = None, districts: Array | None = None) -> Wanted:
    if not any(map(run.outputs.wants, _OUTPUTS)):
        raise InputError(tr("Every output is skipped; set OUTPUT or OUTPUT_RASTER."))
    rasters = geotiff_path(run, "OUTPUT_RASTER"), geotiff_path(run, "BOUNDS_RASTER")
    return Wanted(run.outputs.wants("OUTPUT"), *rasters, given, districts, read_density_classes(run))


def write_map(run: Run, job: Job, result: Decomposition, wanted: Wanted, zones_layer: Table) -> None:
    outputs, monitor, zones = run.outputs, run.monitor.part(0.85, 1), result.zones
    result.log(monitor)
    names = count_fields(list(zones.totals)[1:])
    exported = export(job.ground, zones, result.bands(monitor.part(0, 0.4)), names, wanted, monitor)
    whole = names if job.options.whole_people else []
    people = partial(styles.people, field="population", breaks=exported.overview.breaks)
    outputs.style("OUTPUT_RASTER", people)
    outputs.style("BOUNDS_RASTER", people)
    if wanted.table:
        outputs.table("OUTPUT", exported.cells.table(whole), people)
    _write_districts(run, exported, whole)
    if outputs.wants("ZONE_ERRORS"):
        errors = zones_layer.with_columns(
            {name: zones.by_row(values, len(zones_layer)) for name, values in result.zone_errors().items()}
        )
        outputs.table("ZONE_ERRORS", errors, partial(styles.errors, field="sum_re"))
    if outputs.wants("REPORT"):
        from ...core.mapping.comparison import Assessment, Comparison
        from ...core.report.mapping import mapping_report

        comparison = Comparison([Assessment(result, exported.overview)], {})
        mapping_report(comparison, run.settings(), monitor.part(0.7, 1)).save(outputs.file("REPORT"))
    for name, scores in zip(("MISPLACED", "AREAL_MISPLACED"), result.merged_scores, strict=True):
        outputs.value(name, scores.misplaced)


def geotiff_path(run: Run, name: str) -> Path | None:
    if not run.outputs.wants(name):
        return None
    if Path(run.outputs.destination(name)).suffix.lower() not in (".tif", ".tiff"):
        raise InputError(tr("{parameter} is written as a GeoTIFF; end its name in .tif.").format(parameter=name))
    return run.outputs.file(name)


def _write_districts(run: Run, exported: Exported, whole: list[str]) -> None:
    if not exported.districts:
        return
    path_for, districts = run.outputs.folder("OUTPUT_FOLDER"), sorted(exported.districts, key=str)
    # The prefix keeps a name from being one that Windows or GeoPackage reserves.
    stems = distinct_names([f"district_{slug(district or 'none')}" for district in districts], most_bytes=120)
    for district, stem in zip(districts, stems, strict=True):
        run.outputs.table_file(path_for(f"{stem}.gpkg"), exported.districts[district].table(whole))
