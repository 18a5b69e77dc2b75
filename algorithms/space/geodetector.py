from typing import TYPE_CHECKING

from ...core.text import tr
from .. import parameters as p
from ..base import Algorithm, Definitions

if TYPE_CHECKING:
    from ..run import Run

STRATA = ("optimal", "quantile", "natural_breaks", "equal_interval", "as_given")


class Geodetector(Algorithm):
    key = "geodetector"
    title = tr("Geographical detector")
    group_key = "space"
    keywords = tr("geodetector, q statistic, stratified heterogeneity, factor, interaction, risk, ecological")
    manual = tr(
        "Measures how much of a target's variance each factor explains, alone and in pairs.\n\n"
        "Each factor is divided into strata. Its q runs from 0, when the strata's means are alike, to 1, when the "
        "target is constant within each. A small p says that chance is unlikely to give such a q.\n\n"
        "The tests take the rows as independent. Neighbouring cells are not, so on a fine grid trust q more than p."
    )

    def parameters(self) -> Definitions:
        yield p.layer("INPUT", tr("Table"), tr("Any table or layer, with a row per place."), p.TABLE, required=True)
        yield p.field(
            "TARGET_FIELD",
            tr("Target"),
            tr("The number to explain, such as population density. Rows without it are left out."),
            "INPUT",
            required=True,
        )
        yield p.field(
            "FACTORS",
            tr("Factors"),
            tr(
                "The fields to test. A text field's values are its strata. Unset: every numeric field but the target, "
                "ids and our own results."
            ),
            "INPUT",
            many=True,
        )
        yield p.choice(
            "STRATA",
            tr("Strata"),
            tr(
                "How numbers are divided. optimal searches the three methods with 2 to 8 classes, and its p allows "
                "for the search. as_given makes each value a stratum: use it for class codes. All but optimal give "
                "the p of the R package geodetector."
            ),
            STRATA,
            "optimal",
        )
        yield from p.advanced(
            p.number(
                "CLASSES",
                tr("Number of classes"),
                tr("For quantile, natural_breaks and equal_interval. Tied values can leave fewer."),
                5,
                whole=True,
                least=2,
                most=100,
            ),
            p.seed(),
        )
        yield p.sink(
            "OUTPUT", tr("Factor detector"), tr("A row per factor: q, p and how it was divided."), required=True
        )
        yield p.sink(
            "INTERACTIONS",
            tr("Interaction detector"),
            tr("A row per pair of factors: q of their crossed strata, and the kind of interaction."),
        )
        yield p.sink(
            "RISK",
            tr("Risk detector"),
            tr("A row per stratum: the target's mean, and the strata that differ from it by Welch's t at 0.05."),
        )
        yield p.sink(
            "RISK_TESTS", tr("Risk detector's tests"), tr("A row per pair of a factor's strata: Welch's t and its p.")
        )
        yield p.sink(
            "ECOLOGICAL",
            tr("Ecological detector"),
            tr("A row per pair of factors: whether one explains significantly more than the other."),
        )

    def compute(self, run: "Run") -> None:
        from ...core.geodetector import detectors
        from ...core.geodetector.findings import log_findings
        from ...core.geodetector.inputs import read_factors, read_target, without_total
        from ...core.geodetector.strata import stratify_all
        from ...core.series.workbook import open_table
        from ...core.tables.names import find_field
        from ..sheets import table_of

        layer, monitor, outputs, method = run.layer("INPUT"), run.monitor, run.outputs, run.choice("STRATA")
        wanted = [run.text("TARGET_FIELD") or "", *run.names("FACTORS")]
        if set(wanted) <= set(layer.field_names):
            table = layer.read(wanted if wanted[1:] and layer.dimension is not None else None)
        else:  # QGIS takes a file's title for its headings
            table = open_table(table_of(layer), monitor=monitor, dated=False).as_table()
        table = without_total(table, monitor) if layer.dimension is None else table
        field, *chosen = (find_field(name, table.columns, table.name) for name in wanted)
        target, values = read_target(table, field, monitor), read_factors(table, chosen, field, monitor)
        factors = stratify_all(values, target, method, run.integer("CLASSES") or 5, monitor.part(0.1, 0.4))

        found = detectors.factor_detector(
            factors, target, run.seed, monitor.part(0.4, 0.7), searched=method == "optimal"
        )
        results = {"OUTPUT": found}
        if outputs.wants("RISK") or outputs.wants("RISK_TESTS"):
            results["RISK"], results["RISK_TESTS"] = detectors.risk_detector(factors, target, monitor.part(0.7, 0.75))
        if outputs.wants("INTERACTIONS"):
            results["INTERACTIONS"] = detectors.interaction_detector(factors, target, monitor.part(0.75, 0.95))
        if outputs.wants("ECOLOGICAL"):
            results["ECOLOGICAL"] = detectors.ecological_detector(factors, target)
        log_findings(found.columns, monitor)
        for name, result in results.items():
            outputs.table(name, result)
