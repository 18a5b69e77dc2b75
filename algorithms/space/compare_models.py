from functools import partial
from typing import TYPE_CHECKING

from ...core.libraries import is_installed
from ...core.models.catalogue import MODELS
from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class CompareModels(Algorithm):
    key = "comparemodels"
    title = tr("Compare models")
    group_key = "space"
    keywords = tr("validation, accuracy, ranking, regression, cross-validation")
    manual = tr(
        "Decomposes the same zones with every model, and ranks the models by the people expected in the wrong cell.\n\n"
        "That rests on how far each map is from the default model's, and on the merged-zone test: neighbouring zones "
        "are merged in pairs and split again. A model is named the best only where that test tells it from the rest. "
        "Beside it stands the whole assessment of the Guangzhou study. A model that fails gets a row that says why."
    )
    basic = ("INPUT", "ZONES", "POPULATION_FIELD", "POPULATION_TABLE", "FACTORS", "MODELS", "EXCLUDE")

    def parameters(self) -> Definitions:
        yield from shared.grid_with_factors()
        yield from shared.populated_zones()
        yield p.choice(
            "MODELS", tr("Models"), tr("Unset: all whose libraries are installed, but proportional."), MODELS
        )
        yield shared.exclude()
        yield from shared.report_inputs()
        yield from shared.learning()
        ranking = tr(
            "A row for each model, in the order of expected_misplaced; misplaced and by_area from the merged-zone "
            "test; r2, rmse, mabe and mape of zone density, cross-validated; the same as fit_* in-sample and as sum_* "
            "for unrescaled sums; the percent of zones by relative error (re_*) and of cells by density class "
            "(cells_*); seconds, settings and failure."
        )
        zones = tr("A row for each zone and model: census, the fields of decompose's zone errors, and the densities.")
        slopes = tr("Linear models' coefficients on factors scaled from 0 to 1, and other models' importance.")
        yield p.sink("OUTPUT", tr("Model ranking"), ranking, required=True)
        maps = tr("The grid with pop_<model> for each model, in place of the fields of any earlier map.")
        yield p.sink("GRID", tr("Population by model"), maps, p.POLYGONS, usual=True)
        yield p.sink("PREDICTIONS", tr("Predictions by zone"), zones, p.POLYGONS, usual=True)
        yield p.sink("COEFFICIENTS", tr("Coefficients"), slopes, usual=True)
        yield p.report(tr("The ranking, every model's map, and the first model's errors."))

    def compute(self, run: "Run") -> None:
        from ...core.api.map_inputs import with_training_place
        from ...core.mapping import comparison_tables as tables
        from ...core.mapping.comparison import compare
        from ...core.mapping.export import OutputSpec
        from ...core.mapping.pipeline import Job
        from ...core.mapping.tiling import Workers
        from ...core.report.comparison import comparison_report
        from ...core.report.districts import Districts
        from ...core.report.mapping import Subject
        from ...core.tables.factor_fields import earlier_map_fields
        from .inputs import read_density_classes, read_given, read_population_field

        usable = [key for key, model in MODELS.items() if all(map(is_installed, model.needs)) and key != "proportional"]
        models = run.choices("MODELS") or usable
        given, options, basis = read_given(run)
        outputs, monitor = run.outputs, options.monitor
        spec = OutputSpec(table=outputs.wants("GRID"), density_classes=read_density_classes(run))
        place, elsewhere = with_training_place(given.place, read_population_field(run), options, run.is_set("FACTORS"))
        job = Job.prepare(place, elsewhere, models, options, Workers(), monitor.part(0, 0.05))
        comparison = compare(job, models, given.layout, spec, run.scratch, monitor.part(0.05, 0.9))
        best = comparison.assessments[0]
        basis = basis.of_job(job)
        monitor.info(comparison.verdict())

        outputs.name_after(given.zones_layer.name)
        outputs.table("OUTPUT", tables.ranking(comparison))
        if outputs.wants("PREDICTIONS"):
            predictions = tables.predictions(comparison, given.zones_layer, None if elsewhere else job.here.zones)
            outputs.table(
                "PREDICTIONS", predictions, partial(styles.errors, field=styles.only_model("merged_re", best.model))
            )
        outputs.table("COEFFICIENTS", tables.coefficients(comparison.assessments))
        table = given.layout.layer
        maps = {f"pop_{each.model}": each.people for each in comparison.assessments if each.people is not None}
        outputs.table(
            "GRID",
            table.without(earlier_map_fields(table)).with_results(maps),
            partial(styles.people, field=f"pop_{best.model}", legend=best.overview.legend),
        )
        if outputs.wants("REPORT"):
            fields = run.text("NAME_FIELD"), options.zone_id, run.text("DISTRICT_FIELD")
            districts, result = Districts.of(best.decomposition.zones, given.zones_layer, *fields), best.decomposition
            first = Subject(result.people, best.overview, districts, basis, result)
            page = comparison_report(comparison, first, run.text("TITLE"), run.settings(), monitor.part(0.9, 1))
            page.save(outputs.file("REPORT"))
