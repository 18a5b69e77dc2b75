from typing import TYPE_CHECKING

from ...core.models.catalogue import MODELS
from ...core.text import tr
from ..base import Algorithm, Definitions
from . import parameters as shared

if TYPE_CHECKING:
    from ..run import Run


class Decompose(Algorithm):
    key = "decompose"
    title = tr("Decompose population")
    group_key = "space"
    keywords = tr("dasymetric, disaggregate, downscale, census, regression")
    manual = tr(
        "Spreads each zone's people over a grid that already has its factors.\n\n"
        "A model learns from the zones' totals how densely each kind of cell is peopled. A cell that spans several "
        "zones is split by area. The log says how far to trust the map, and each cell gets 80% bounds."
    )

    def parameters(self) -> Definitions:
        yield from shared.grid_with_factors()
        yield from shared.populated_zones()
        yield from (shared.model(), shared.exclude(), shared.groups())
        yield from shared.learning()
        yield from shared.map_outputs()

    def compute(self, run: "Run") -> None:
        from ...core.mapping.job import Job
        from .inputs import read_given_grid, read_options, read_training_place
        from .map_outputs import read_wanted, write_map

        model = run.choice("MODEL")
        MODELS[model].require_libraries()
        table, given, zones_layer, zones = read_given_grid(run)
        wanted = read_wanted(run, table)
        wanted.check(given, zones)
        ground, elsewhere = read_training_place(run, given)
        job = Job.prepare(
            ground, zones, [model], read_options(run), run.scratch, run.monitor.part(0.02, 0.15), elsewhere
        )
        write_map(run, job, job.decompose(model, run.monitor.part(0.15, 0.85)), wanted, zones_layer)
