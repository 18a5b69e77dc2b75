"""A decomposition from start to end: gather the zones, fit a model, weigh the cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from ..models.catalogue import MODELS
from ..models.crowding import seems_in_thousands
from ..monitor import SILENT, Monitor
from ..scores import Scores, relative_error
from ..tables.counts import Count
from ..tables.table import Array
from ..text import format_value, tr
from .allocation import Allocation
from .effort import Effort
from .expectation import Reference
from .export import GridMap
from .layouts import Layout
from .options import MapOptions
from .placing import homes_of
from .sampling import TrainingSet, gather
from .selection import detect_factors
from .support import Support
from .tiling import Tiling, Workers
from .training import FittedModel, Stratum, fit_model
from .unknown_zones import estimate_unknown
from .zones import Zones


@dataclass(frozen=True)
class StudyArea:
    support: Support
    zones: Zones


@dataclass(frozen=True)
class Job:
    """A place with its zones gathered, ready for any of the models that it was prepared for."""

    tiling: Tiling
    here: TrainingSet
    learned_from: TrainingSet
    options: MapOptions
    workers: Workers
    _kept: list[Reference] = field(default_factory=list)

    @staticmethod
    def prepare(
        place: StudyArea,
        elsewhere: StudyArea | None,
        models: Sequence[str],
        options: MapOptions,
        workers: Workers,
        monitor: Monitor = SILENT,
    ) -> "Job":
        """`elsewhere` is another place or year to learn from, with the same fields as covariates."""
        if options.select_factors:
            kept = _selected_fields(elsewhere or place, options, workers, monitor.part(0, 0.4))
            place, monitor = _with_fields(place, kept), monitor.part(0.4, 1)
            elsewhere = _with_fields(elsewhere, kept) if elsewhere else None
        if not place.support.covariates and set(models) != {"areal"}:
            monitor.warn(tr("There are no factors to learn from, so the map can do little more than spread by area."))
        # With context whatever the models, since the default one is what their errors are judged by.
        tiling = Tiling.of(place.support, place.zones, True, options.tile_size)
        here = gather(tiling, options.seed, workers, monitor.part(0, 0.5 if elsewhere else 1))
        if elsewhere is None:
            return Job(tiling, here, here, options, workers)
        other_tiling = Tiling.of(elsewhere.support, elsewhere.zones, True, options.tile_size)
        there = gather(other_tiling, options.seed, workers, monitor.part(0.5, 1))
        return Job(tiling, here, replace(there, training=replace(there.training, elsewhere=True)), options, workers)

    def decompose(
        self, model: str, layout: Layout, scratch: Path, monitor: Monitor = SILENT, placed: bool = True
    ) -> "Decomposition":
        """`scratch` is a folder that outlasts the result. A map that is not `placed` within its cells has no record."""
        zones = self.tiling.zones
        effort = Effort.of(zones, self.tiling.support.spacing, model)
        fitting, weighing = monitor.shared(effort.fitting, effort.weighing if placed else 0.1 * effort.weighing)
        fit = fit_model(model, zones, self.here, self.learned_from, self.options.seed, fitting)
        reference = self._reference(model, fit, monitor.quiet())
        if reference.evidence.is_blind and seems_in_thousands(self.here.training):
            message = tr(
                "The counts are so small for their ground that the bounds take them to be thousands. If they are "
                "people, add buildings, land use or a settlement raster, or the bounds will be too narrow."
            )
            monitor.info(message)
        errors = reference.errors_of(fit)
        allocation, tally = Allocation.weigh(
            replace(self.tiling, context=MODELS[model].uses_context),
            fit.weights,
            scratch,
            self.workers,
            weighing,
            partial(homes_of, fit.placement) if placed else None,
            split_by_homes=hasattr(fit.strata[0].fitted, "placement"),
        )
        if tally:
            self.tiling.support.log(tally, monitor)
        totals = zones.totals
        if not self.options.keep_totals:
            scaled = (zones.population > 0) & (allocation.weight > 0) & ~zones.is_site
            scale = np.divide(allocation.weight, zones.population, out=np.ones(len(zones)), where=scaled)
            totals = {count: total * scale for count, total in totals.items()}
        sd: dict[Count, Array] = {}
        if self.options.estimate_unknown and np.isnan(zones.population).any():
            studied, log = self.learned_from, replace(monitor.quiet(), info=monitor.info)
            totals, sd = estimate_unknown(totals, allocation.weight, model, studied, self.options.seed, log)
        people = GridMap(allocation, totals, layout, self.options.whole_people, sd=sd, errors=errors)
        return Decomposition(model, fit, people)

    def _reference(self, model: str, fit: FittedModel, monitor: Monitor) -> Reference:
        """Made once for all of the job's models, and from `fit` itself if that is the default's."""
        if not self._kept:
            if model != "auto" or self.learned_from is not self.here:
                fit = fit_model("auto", self.tiling.zones, self.here, self.here, self.options.seed, monitor)
            self._kept.append(Reference.of(fit, self.here))
        return self._kept[0]


@dataclass(frozen=True)
class Decomposition:
    """One model's map, and how well it does."""

    model: str
    fit: FittedModel
    people: GridMap

    @property
    def zones(self) -> Zones:
        return self.people.zones

    @property
    def unrescaled(self) -> Array:
        """The model's own sum for each zone. It learned from these zones, so errors of the sums are in-sample."""
        return np.where(self.zones.is_site, np.nan, self.people.allocation.weight)

    @property
    def expected_misplaced(self) -> tuple[float, float]:
        """The percent of people expected to be in the wrong cell: on this map, and if they were spread by area."""
        return self.people.errors["expected_misplaced"], self.people.errors["expected_by_area"]

    @property
    def merged_scores(self) -> tuple[Scores, Scores]:
        """Of the merged-zone test: the model's, and those of spreading by area."""
        census = self.zones.population
        return Scores.of(self.fit.merged, census), Scores.of(self.fit.by_area, census)

    @property
    def settings(self) -> str:
        """What the model chose, for each class of zones."""
        return "; ".join(map(_settings_of, self.fit.strata))

    def zone_errors(self) -> dict[str, Array]:
        truth, columns = self.zones.population, dict[str, Array]()
        for name, estimate in (("sum", self.unrescaled), ("merged", self.fit.merged)):
            columns |= {name: estimate, f"{name}_err": estimate - truth, f"{name}_re": relative_error(estimate, truth)}
        return columns | {"by_area": self.fit.by_area}

    def log(self, monitor: Monitor) -> None:
        monitor.info(tr("The model is {model}.").format(model=self.model))
        self.people.allocation.log(monitor)
        monitor.info(self.verdict())

    def verdict(self) -> str:
        message = tr(
            "About {ours:.0f}% of people are expected to be in the wrong cell, against {by_area:.0f}% if they were "
            "spread evenly over their zones. Counts of larger areas are surer."
        )
        ours, by_area = self.expected_misplaced
        return message.format(ours=ours, by_area=by_area)


def _selected_fields(place: StudyArea, options: MapOptions, workers: Workers, monitor: Monitor) -> list[str]:
    tiling = Tiling.of(place.support, place.zones, tile_size=options.tile_size)
    training = gather(tiling, options.seed, workers, monitor.part(0, 0.75)).training
    return detect_factors(training, options.seed, monitor.part(0.75, 1))[1]


def _with_fields(place: StudyArea, fields: Sequence[str]) -> StudyArea:
    return StudyArea(
        place.support.only([each for each in place.support.covariates if each.field in fields]), place.zones
    )


def _settings_of(stratum: Stratum) -> str:
    chosen = ", ".join(f"{name}={format_value(value) or None}" for name, value in stratum.fitted.settings.items())
    return chosen if stratum.label is None else f"{stratum.label}: {chosen}"
