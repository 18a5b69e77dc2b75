"""A decomposition from start to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..factors.extraction import Factors
from ..factors.source import Source
from ..geometry.lattice import Lattice, Window
from ..models.catalogue import MODELS
from ..monitor import SILENT, Monitor
from ..report.page import format_value
from ..tables.table import Array
from ..text import listing, tr
from .ground import Ground, MeasuredGround
from .learning import Learned, Lesson, Part, learn
from .placement import Band, Placement
from .sampling import Sample, gather
from .scores import Scores, relative_error
from .selection import detect_factors
from .tiling import Tiling
from .workers import Workers
from .zones import Zones

LEAST_COVER = 0.98


@dataclass(frozen=True)
class Options:
    keep_totals: bool = True
    whole_people: bool = False
    select_factors: bool = False
    seed: int = 0
    tile_size: int | None = None
    workers: Workers = field(default_factory=Workers)


@dataclass(frozen=True)
class Decomposition:
    """One model's map, waiting to be read band by band."""

    model: str
    zones: Zones
    learned: Learned
    placement: Placement
    options: Options

    @property
    def unrescaled(self) -> Array:
        """The model's own sum for each zone. It learned from these zones, so errors of the sums are in-sample."""
        return self.placement.weight

    @property
    def merged_scores(self) -> tuple[Scores, Scores]:
        """Of the merged-zone test: the model's, and those of spreading by area."""
        return Scores.of(self.learned.merged, self.zones.population), Scores.of(
            self.learned.by_area, self.zones.population
        )

    @property
    def settings(self) -> str:
        """What the model chose, for each class of zones."""

        def of_part(part: Part) -> str:
            chosen = ", ".join(f"{name}={format_value(value) or None}" for name, value in part.fitted.settings.items())
            return chosen if part.label is None else f"{part.label}: {chosen}"

        return "; ".join(map(of_part, self.learned.parts))

    def zone_errors(self) -> dict[str, Array]:
        truth, columns = self.zones.population, dict[str, Array]()
        for name, estimate in (("sum", self.unrescaled), ("merged", self.learned.merged)):
            columns |= {name: estimate, f"{name}_err": estimate - truth, f"{name}_re": relative_error(estimate, truth)}
        return columns | {"by_area": self.learned.by_area}

    def bands(self, monitor: Monitor = SILENT) -> Iterator[Band]:
        """The population, then each group."""
        totals, census = np.array(list(self.zones.totals.values())), self.zones.population
        if not self.options.keep_totals:
            scaled = (census > 0) & (self.unrescaled > 0)
            totals[:, scaled] *= self.unrescaled[scaled] / census[scaled]
        return self.placement.bands(totals, self.options.whole_people, True, self.learned.bounds, monitor)

    def log(self, monitor: Monitor) -> None:
        monitor.info(tr("Model {model}: {settings}").format(model=self.model, settings=self.settings or "-"))
        self.placement.log(monitor)
        monitor.info(self.verdict())
        sums = Scores.of(self.unrescaled, self.zones.population)
        message = tr(
            "Unrescaled zone sums, in-sample: R² {r2:.3f}, MAPE {mape:.1f}% (leaving out {zeros} empty zones)."
        )
        monitor.info(message.format(r2=sums.r2, mape=sums.mape, zeros=sums.zeros))

    def verdict(self) -> str:
        ours, by_area = self.merged_scores
        if np.isnan(ours.misplaced):
            return tr("There are no neighbouring zones with people to test the map on, so its error is unknown.")
        message = tr(
            "With {count} zones merged in pairs and split again, {ours:.1f}% of people were misplaced, "
            "against {by_area:.1f}% by area. Single cells are less sure than zones: see their bounds."
        )
        return message.format(count=ours.count, ours=ours.misplaced, by_area=by_area.misplaced)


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
        places = [(ground, zones), *([elsewhere] if elsewhere else [])]
        tilings = [Tiling.of(*place, context, options.tile_size) for place in places]
        if options.select_factors:
            plain = tilings[-1].on(tilings[-1].ground, False)
            names = detect_factors(
                sample_of(plain, options, monitor.part(0, 0.3)).training, options.seed, monitor.part(0.3, 0.4)
            )[1]
            tilings, monitor = (
                [tiling.on(tiling.ground.only(names), context) for tiling in tilings],
                monitor.part(0.4, 1),
            )
        if not tilings[0].ground.names and set(models) != {"areal"}:
            monitor.warn(tr("There are no factors to learn from, so the map can do little more than spread by area."))
        lessons = [
            Lesson.of(
                sample_of(tiling, options, monitor.part(place / len(places), (place + 1) / len(places))),
                tiling.zones,
                place > 0,
            )
            for place, tiling in enumerate(tilings)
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
        return Decomposition(model, zones, learned, placement, options)


def measured_ground(
    lattice: Lattice, zones: Zones, sources: Sequence[Source], scratch: Path | None, monitor: Monitor = SILENT
) -> MeasuredGround:
    """The first pass. With `scratch`, files that lack a spatial index are copied there if the job is large."""
    extent = lattice.window(zones.bounds)
    factors = Factors.survey(sources, lattice.bounds(extent), lattice.crs, monitor)
    ground = MeasuredGround(lattice, factors, factors.names)
    if scratch:
        ground = replace(ground, factors=factors.indexed(len(Tiling.of(ground, zones).tiles), scratch, monitor))
    return ground


def sample_of(tiling: Tiling, options: Options, monitor: Monitor) -> Sample:
    """Where everything is excluded, the zones are learned from as if nothing were."""
    sample = gather(tiling, options.seed, options.workers, monitor)
    if sample is None and tiling.zones.exclude:
        open_tiling = Tiling.of(tiling.ground, replace(tiling.zones, exclude=None), tiling.context, options.tile_size)
        sample = gather(open_tiling, options.seed, options.workers, monitor)
    if sample is None:
        raise InputError(
            tr("No cell lies in a zone of {layer} whose population is known.").format(layer=tiling.zones.layer)
        )
    return sample


def covered_area(ground: Ground, zones: Zones, monitor: Monitor) -> Array:
    """Each zone's km² in the ground's cells."""

    def of_tile(tiling: Tiling, window: Window) -> Array:
        patch = tiling.patch(window)
        return np.bincount(patch.pieces.zone, patch.pieces.area, len(zones)) if patch else np.zeros(len(zones))

    tiling = Tiling.of(ground.only([]), replace(zones, exclude=None))
    return np.asarray(sum(Workers().map(of_tile, tiling, tiling.tiles, monitor), np.zeros(len(zones))))


def check_cover(zones: Zones, covered: Array, grid_name: str) -> None:
    """Refuse a grid that misses part of a zone, since all its people would be heaped on the rest."""
    share = covered / zones.area
    if (short := (share < LEAST_COVER) & np.any([total > 0 for total in zones.totals.values()], axis=0)).any():
        message = tr(
            "{grid} covers as little as {share:.0%} of zone {zones}, whose people would be heaped on that part; "
            "use a grid that covers the zones, empty cells included, or select only the zones that it covers."
        )
        raise InputError(message.format(grid=grid_name, share=share[short].min(), zones=listing(zones.names[short])))
