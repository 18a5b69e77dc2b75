"""A decomposition from start to end: gather the zones, fit a model, weigh the cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from ..models.catalogue import MODELS
from ..monitor import SILENT, Monitor
from ..scores import Scores, relative_error, zeros_note
from ..tables.table import Array
from ..text import format_value, tr
from .allocation import Allocation
from .export import GridMap
from .layouts import Layout
from .options import MapOptions
from .placing import homes_of
from .sampling import TrainingSet, gather
from .selection import detect_factors
from .support import Support
from .tiling import Tiling, Workers
from .training import FittedModel, Stratum, fit_model
from .zones import Zones


@dataclass(frozen=True)
class Place:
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

    @staticmethod
    def prepare(
        place: Place,
        elsewhere: Place | None,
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
        context = any(MODELS[model].uses_context for model in models)
        tiling = Tiling.of(place.support, place.zones, context, options.tile_size)
        here = gather(tiling, options.seed, workers, monitor.part(0, 0.5 if elsewhere else 1))
        if elsewhere is None:
            return Job(tiling, here, here, options, workers)
        other_tiling = Tiling.of(elsewhere.support, elsewhere.zones, context, options.tile_size)
        there = gather(other_tiling, options.seed, workers, monitor.part(0.5, 1))
        return Job(tiling, here, replace(there, training=replace(there.training, elsewhere=True)), options, workers)

    def decompose(
        self,
        model: str,
        layout: Layout,
        scratch: Path,
        monitor: Monitor = SILENT,
        keep_factors: bool = False,
        placed: bool = True,
    ) -> "Decomposition":
        """`scratch` is a folder that outlasts the result. A map that is not `placed` within its cells has no record."""
        zones, trained = self.tiling.zones, 0.85 if self.tiling.is_small else 0.25
        fit = fit_model(model, zones, self.here, self.learned_from, self.options.seed, monitor.part(0, trained))
        allocation, tally = Allocation.weigh(
            self.tiling,
            fit.weights,
            keep_factors,
            scratch,
            self.workers,
            monitor.part(trained, 1),
            partial(homes_of, fit.placement) if placed else None,
        )
        if tally:
            self.tiling.support.log(tally, monitor)
        totals = zones.totals
        if not self.options.keep_totals:
            scaled = (zones.population > 0) & (allocation.weight > 0) & ~zones.is_site
            scale = np.divide(allocation.weight, zones.population, out=np.ones(len(zones)), where=scaled)
            totals = {count: total * scale for count, total in totals.items()}
        return Decomposition(model, fit, GridMap(allocation, totals, layout, self.options.whole_people, fit.bounds))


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
        monitor.info(tr("Model {model}: {settings}").format(model=self.model, settings=self.settings or "-"))
        self.people.allocation.log(monitor)
        monitor.info(self.verdict())
        sums = Scores.of(self.unrescaled, self.zones.population)
        message = tr("Unrescaled zone sums, in-sample: R² {r2:.3f}, MAPE {mape:.1f}%.")
        monitor.info(message.format(r2=sums.r2, mape=sums.mape) + zeros_note(sums.zeros))

    def verdict(self) -> str:
        ours, by_area = self.merged_scores
        if np.isnan(ours.misplaced):
            return tr("There are no neighbouring zones with people to test the map on, so its error is unknown.")
        message = tr(
            "With {count} zones merged in pairs and split again, {ours:.1f}% of people were misplaced, "
            "against {by_area:.1f}% by area. Single cells are less sure than zones."
        )
        return message.format(count=ours.count, ours=ours.misplaced, by_area=by_area.misplaced)


def _selected_fields(place: Place, options: MapOptions, workers: Workers, monitor: Monitor) -> list[str]:
    tiling = Tiling.of(place.support, place.zones, tile_size=options.tile_size)
    training = gather(tiling, options.seed, workers, monitor.part(0, 0.75)).training
    return detect_factors(training, options.seed, monitor.part(0.75, 1))[1]


def _with_fields(place: Place, fields: Sequence[str]) -> Place:
    return Place(place.support.only([each for each in place.support.covariates if each.field in fields]), place.zones)


def _settings_of(stratum: Stratum) -> str:
    chosen = ", ".join(f"{name}={format_value(value) or None}" for name, value in stratum.fitted.settings.items())
    return chosen if stratum.label is None else f"{stratum.label}: {chosen}"
