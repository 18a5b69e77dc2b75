from typing import TYPE_CHECKING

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
    basic = ("INPUT", "ZONES", "POPULATION_FIELD", "POPULATION_TABLE", "FACTORS", "MODEL", "EXCLUDE", "GROUP_FIELDS")

    def parameters(self) -> Definitions:
        yield from shared.grid_with_factors()
        yield from shared.populated_zones()
        yield from (shared.model(), shared.exclude(), shared.groups())
        yield from shared.known()
        yield from shared.report_inputs()
        yield from shared.learning()
        yield from shared.map_outputs()

    def compute(self, run: "Run") -> None:
        from ...core.api.maps import decompose
        from .inputs import read_options, read_population_field
        from .map_outputs import Steps, formats_of, read_output_spec, write_map

        spec = read_output_spec(run)
        steps = Steps.of(run, spec)
        people = decompose(
            run.layer("INPUT"),
            run.layer("ZONES"),
            read_population_field(run),
            factors=run.names("FACTORS"),
            model=run.choice("MODEL"),
            formats=formats_of(spec),
            monitor=steps.mapping,
            **read_options(run),
        )
        write_map(run, people, spec, steps)
