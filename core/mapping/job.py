"""A decomposition from start to end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..factors.extraction import Factors
from ..factors.source import Source
from ..geometry.lattice import Lattice
from ..geometry.unit_layer import TILE_SIZE
from ..models.catalogue import MODELS
from ..monitor import SILENT, Monitor
from ..text import tr
from .decomposition import Decomposition
from .ground import Ground
from .learning import Lesson, learn
from .measured_ground import MeasuredGround
from .placement import Placement
from .sampling import gather
from .selection import detect_factors
from .tiling import Tiling
from .workers import Workers
from .zones import Zones


@dataclass(frozen=True)
class Options:
    keep_totals: bool = True
    whole_people: bool = False
    select_factors: bool = False
    seed: int = 0
    tile_size: int | None = None
    workers: Workers = field(default_factory=Workers)


@dataclass(frozen=True)
class Job:
    """A ground with its zones gathered, ready for any of the models that it was prepared for."""

    tiling: Tiling
    here: Lesson
    lesson: Lesson
    options: Options
    scratch: Path

    @staticmethod
    def prepare(
        ground: Ground,
        zones: Zones,
        models: Sequence[str],
        options: Options,
        scratch: Path,
        monitor: Monitor = SILENT,
        elsewhere: tuple[Ground, Zones] | None = None,
    ) -> "Job":
        """`elsewhere` is another place or year to learn from. `scratch` is a folder that outlasts the results."""
        context = any(MODELS[model].uses_context for model in models)
        if options.select_factors:
            plain = Tiling.of(*elsewhere or (ground, zones), tile_size=options.tile_size)
            sample = gather(plain, options.seed, options.workers, monitor.part(0, 0.3))
            names = detect_factors(sample.training, options.seed, monitor.part(0.3, 0.4))[1]
            ground, elsewhere = ground.only(names), elsewhere and (elsewhere[0].only(names), elsewhere[1])
            monitor = monitor.part(0.4, 1)
        if not ground.names and set(models) != {"areal"}:
            monitor.warn(tr("There are no factors to learn from, so the map can do little more than spread by area."))
        tilings = [Tiling.of(*place, context, options.tile_size) for place in ((ground, zones), elsewhere) if place]
        lessons = [
            Lesson.of(gather(tiling, options.seed, options.workers, step), tiling.zones, tiling is not tilings[0])
            for tiling, step in monitor.parts(tilings)
        ]
        return Job(tilings[0], lessons[0], lessons[-1], options, scratch)

    @property
    def ground(self) -> Ground:
        return self.tiling.ground

    def decompose(self, model: str, monitor: Monitor = SILENT, keep_factors: bool = False) -> Decomposition:
        zones, options, trained = self.tiling.zones, self.options, 0.85 if self.tiling.is_small else 0.25
        learned = learn(model, zones, self.here, self.lesson, options.seed, monitor.part(0, trained))
        placement = Placement(
            self.tiling, learned, keep_factors, self.scratch, options.workers, monitor.part(trained, 1)
        )
        if isinstance(self.ground, MeasuredGround) and placement.tally:
            self.ground.factors.log(placement.tally, monitor)
        return Decomposition(model, zones, learned, placement, options.keep_totals, options.whole_people)


def measured_ground(
    lattice: Lattice, zones: Zones, sources: Sequence[Source], scratch: Path | None, monitor: Monitor = SILENT
) -> MeasuredGround:
    """The first pass. With `scratch`, files that lack a spatial index are copied there if the job is large."""
    extent = lattice.window(zones.bounds)
    factors = Factors.survey(sources, lattice.bounds(extent), lattice.crs, monitor)
    ground = MeasuredGround(lattice, factors, factors.names)
    if scratch:
        ground = replace(ground, factors=factors.indexed(len(ground.tiles(zones, TILE_SIZE)), scratch, monitor))
    return ground
