from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class ExtractFactors(Algorithm):
    key = "extractfactors"
    title = tr("Extract factors")
    group_key = "space"
    keywords = tr("covariates, zonal statistics, count points, line density, coverage, land use, buildings")
    manual = tr(
        "Adds a field to each cell for every class of points, lines, land use and buildings, and for every raster.\n\n"
        "Areas and lengths are exact. What lies on a cell's edge counts once, and polygons of one class that overlap "
        "cover the ground once. A cell with no valid pixel gets NULL. Any polygons can be the input, though a regular "
        "grid is much faster. Run it again on its own output to add more factors.\n\n"
        "Each field keeps a record of what it means, so it can be renamed."
    )
    basic = (
        *("INPUT", "OSM", "BUILDINGS", "BUILDINGS_FIELD", "HEIGHT_FIELD", "LANDUSE", "LANDUSE_FIELD"),
        *("LINES", "LINES_FIELD", "POINTS", "POINTS_FIELD", "RASTERS"),
    )

    def parameters(self) -> Definitions:
        yield p.layer("INPUT", tr("Grid"), tr("A grid, or any polygons."), p.POLYGONS, required=True)
        yield from shared.sources(find_fields=False)
        prefix = tr("Put before each new field's name, to tell a second source of one kind from the first.")
        yield from p.advanced(p.text("PREFIX", tr("Prefix"), prefix))
        help = tr("The input's fields and one for each factor, with the class's own text as its alias.")
        yield p.sink("OUTPUT", tr("Factors"), help, p.POLYGONS, required=True)

    def compute(self, run: "Run") -> None:
        from ...core.api.sources import open_sources
        from ...core.factors.extraction import extract_factors
        from .sources import read_sources

        sources = open_sources(read_sources(run, find_fields=False))
        if not sources:
            raise InputError(tr("No source is set; choose an OpenStreetMap file, a vector layer or a raster."))
        table, prefix = run.layer("INPUT").read(geometry=True), run.text("PREFIX") or ""
        factors = extract_factors(table, sources, run.scratch, prefix, run.monitor.part(0, 0.8))
        run.outputs.table("OUTPUT", factors, styles.outlines)
