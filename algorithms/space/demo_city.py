from functools import partial
from typing import TYPE_CHECKING

from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions

if TYPE_CHECKING:
    from ..outputs import Style
    from ..run import Run


class DemoCity(Algorithm):
    key = "democity"
    title = tr("Make a demo city")
    group_key = "space"
    keywords = tr("sample, example, synthetic, tutorial")
    manual = tr(
        "Generates a synthetic city to try the other algorithms on.\n\n"
        "It has census zones, their past populations and ages, points of interest, clinics, roads, land use and "
        "buildings. The true population of each block is known, so summarise can score a map against it."
    )

    def parameters(self) -> Definitions:
        yield p.seed()
        by_category = tr("With a class in the field category.")
        yield p.sink("ZONES", tr("Demo zones"), tr("With zone_id and population."), p.POLYGONS, usual=True)
        yield p.sink("POINTS", tr("Demo points of interest"), by_category, p.POINTS, usual=True)
        yield p.sink("LINES", tr("Demo roads"), by_category, p.LINES, usual=True)
        yield p.sink("LANDUSE", tr("Demo land use"), by_category, p.POLYGONS, usual=True)
        yield p.sink("BUILDINGS", tr("Demo buildings"), tr("With floors."), p.POLYGONS, usual=True)
        yield p.sink("HISTORY", tr("Demo population series"), tr("Each zone's population by year."), usual=True)
        yield p.sink("AGES", tr("Demo ages"), tr("Each zone's people by sex and age, in four censuses."), usual=True)
        yield p.sink("CLINICS", tr("Demo clinics"), tr("With a name."), p.POINTS, usual=True)
        yield p.sink("TRUTH", tr("Demo true blocks"), tr("Blocks with their true population."), p.POLYGONS)

    def compute(self, run: "Run") -> None:
        from ...core.synthetic import synthetic_city

        looks: dict[str, Style] = {
            "ZONES": partial(styles.outlines, width=0.4),
            "TRUTH": styles.outlines,
            **dict.fromkeys(("POINTS", "LINES", "BUILDINGS"), styles.background),
            "LANDUSE": partial(styles.background, opacity=0.15),
        }
        for name, table in run.monitor.steps(synthetic_city(run.seed).items()):
            run.outputs.table(name, table, looks.get(name))
