from typing import TYPE_CHECKING

from ...core.text import tr
from .. import parameters as p
from .. import styles
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class BuildGrid(Algorithm):
    key = "buildgrid"
    title = tr("Build grid")
    group_key = "space"
    keywords = tr("fishnet, cells, squares, lattice")
    manual = tr(
        "Makes the whole square cells that overlap a zone, in true metres.\n\n"
        "Cell edges lie on multiples of the cell size, and row, col and cell_id count from the CRS's origin. So grids "
        "with one CRS and cell size, or one template, line up and share their ids. Set those for a batch."
    )

    def parameters(self) -> Definitions:
        yield shared.zones()
        yield from shared.grid()
        yield p.sink("OUTPUT", tr("Grid"), tr("Cells with cell_id, row and col."), p.POLYGONS, required=True)

    def compute(self, run: "Run") -> None:
        from ...core.mapping.grid import GridChoice, build_grid
        from ...core.mapping.zones import Zones
        from .inputs import read_grid_choice

        choice, table = GridChoice(**read_grid_choice(run)), run.layer("ZONES").read([], geometry=True)
        zones = Zones.read(table, choice.crs_for(table, run.monitor), monitor=run.monitor)
        lattice = choice.lattice_for(zones, True, run.monitor)
        run.outputs.table("OUTPUT", build_grid(lattice, zones, run.monitor.part(0, 0.5)), styles.outlines)
