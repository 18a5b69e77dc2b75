from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.mapping.paper import MAX_P, MIN_Q, SAMPLES
from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class SelectFactors(Algorithm):
    key = "selectfactors"
    title = tr("Select factors")
    group_key = "space"
    keywords = tr("geodetector, feature selection, q statistic, covariates")
    manual = tr(
        "Keeps the factors that explain the zones' density, as the Guangzhou study does.\n\n"
        "The factor detector runs on random points, one to a cell, with the density of each point's zone as the "
        "target. If no factor passes, the log shows the nearest. The model auto weighs factors itself, and does not "
        "need this step."
    )

    def parameters(self) -> Definitions:
        yield from shared.grid_with_factors()
        yield from shared.populated_zones()
        yield p.number(
            "MIN_Q", tr("Least q"), tr("The share of the variance that a factor must explain."), MIN_Q, least=0, most=1
        )
        yield p.number(
            "MAX_P", tr("Greatest p"), tr("How likely a factor's q may be by chance."), MAX_P, least=0, most=1
        )
        points = tr("Fewer if the grid has fewer cells.")
        yield from p.advanced(p.number("SAMPLES", tr("Random points"), points, SAMPLES, whole=True, least=10), p.seed())
        yield p.sink(
            "OUTPUT", tr("Selected factors"), tr("The grid without the factors that failed."), p.POLYGONS, required=True
        )
        yield p.sink("TABLE", tr("Factor scores"), tr("A row for each factor: factor, q, p and kept."), usual=True)

    def compute(self, run: "Run") -> None:
        from ...core.mapping.sampling import gather
        from ...core.mapping.selection import detect_factors
        from ...core.mapping.tiling import Tiling, Workers
        from .inputs import read_given

        given, *_ = read_given(run)
        table, support, zones = given.layout.layer, given.place.support, given.place.zones
        if not support.covariates:
            raise InputError(tr("Layer {layer} has no factors; add some with extractfactors.").format(layer=table.name))
        training = gather(Tiling.of(support, zones), run.seed, Workers(), run.monitor.part(0, 0.3)).training
        limits = run.integer("SAMPLES") or SAMPLES, run.number("MIN_Q") or 0, run.number("MAX_P") or 0
        scores, kept = detect_factors(training, run.seed, run.monitor.part(0.3, 0.9), *limits)
        run.outputs.table(
            "OUTPUT", table.without({each.field for each in support.covariates} - set(kept)), styles.outlines
        )
        run.outputs.table("TABLE", scores)
