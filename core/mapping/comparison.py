"""The Guangzhou paper's assessment, of every model on the same zones."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..models.catalogue import MODELS
from ..models.validation import rival
from ..models.zone_means import ZoneMeansModel, zone_means
from ..monitor import Monitor
from ..regressors.catalogue import REGRESSORS
from ..tables.counts import POPULATION
from ..tables.table import Array
from ..text import tr
from .effort import fitting_effort
from .export import OutputSpec, export
from .layouts import Layout
from .overview import Overview
from .pipeline import Decomposition, Job
from .sampling import TrainingSet
from .training import Stratum, held_out_people

_WITH_REFITS = 3  # times the effort of a fit and its test


@dataclass(frozen=True)
class Assessment:
    """Densities are of the zones that were learned from: true, predicted when held out, and fitted in-sample."""

    decomposition: Decomposition
    overview: Overview
    seconds: float = np.nan
    density: Array | None = None
    held_out: Array | None = None
    fitted: Array | None = None
    people: Array | None = None  # by cell

    @property
    def model(self) -> str:
        return self.decomposition.model

    @property
    def misplaced(self) -> float:
        """In the merged-zone test."""
        return self.decomposition.merged_scores[0].misplaced

    @property
    def expected_misplaced(self) -> float:
        return self.decomposition.expected_misplaced[0]


@dataclass(frozen=True)
class Comparison:
    """`assessments` are sorted by their expected error; `failures` say why a model is not among them."""

    assessments: list[Assessment]
    failures: dict[str, str]

    @property
    def rival(self) -> Assessment | None:
        """A model that the merged-zone test cannot tell to be worse than the first. With none, the first is best."""
        first, *others = (each.decomposition for each in self.assessments)
        place = rival(first.fit.merged, [each.fit.merged for each in others], first.zones.population)
        return None if place is None else self.assessments[place + 1]

    def verdict(self) -> str:
        first, second = self.assessments[0], self.rival
        if second is None:
            return tr("The best is {model}.").format(model=first.model) + " " + first.decomposition.verdict()
        message = tr("These zones cannot tell {first} from {second}, so no model is named the best. For {first}:")
        return message.format(first=first.model, second=second.model) + " " + first.decomposition.verdict()


def compare(
    job: Job, models: Sequence[str], layout: Layout, spec: OutputSpec, scratch: Path, monitor: Monitor
) -> Comparison:
    assessments, failures = [], {}
    efforts = [fitting_effort(model) * (1 if model in REGRESSORS else _WITH_REFITS) for model in models]
    for model, step in zip(models, monitor.shared(*efforts), strict=True):
        try:
            assessments.append(_assess(job, model, layout, spec, scratch, step))
        except Exception as error:  # whatever a library raises on these data, the other models still count
            failures[model] = str(error) or type(error).__name__
            monitor.warn(tr("Model {model} failed: {error}").format(model=model, error=failures[model]))
    if not assessments:
        raise InputError(tr("Model {model} failed: {error}").format(model=models[0], error=failures[models[0]]))
    return Comparison(sorted(assessments, key=lambda each: each.expected_misplaced), failures)


def _assess(job: Job, model: str, layout: Layout, spec: OutputSpec, scratch: Path, monitor: Monitor) -> Assessment:
    MODELS[model].require_libraries()  # importing is not the model's time
    mapping, refitting = monitor.shared(1, 0 if model in REGRESSORS else _WITH_REFITS - 1)
    start = time.perf_counter()
    decomposition = job.decompose(model, layout, scratch, mapping, placed=False)
    seconds = time.perf_counter() - start
    exported = export(decomposition.people, spec, monitor.quiet())
    studied = job.learned_from
    held_out, fitted = np.full((2, len(studied.zones)), np.nan)
    # The model of all zones is last, and those of classes take over from it.
    for stratum in reversed(decomposition.fit.strata):
        chosen = np.isin(studied.zones, stratum.zones)
        held_out[chosen], fitted[chosen] = _densities(model, stratum, studied.only(chosen), job.options.seed, refitting)
    density = studied.training.population / studied.training.zone_sums(studied.training.area)
    people = exported.table().columns[POPULATION.field] if spec.table else None
    return Assessment(decomposition, exported.overview, seconds, density, held_out, fitted, people)


def _densities(model: str, stratum: Stratum, sample: TrainingSet, seed: int, monitor: Monitor) -> tuple[Array, Array]:
    training = sample.training
    if isinstance(stratum.fitted, ZoneMeansModel):
        return stratum.fitted.held_out, stratum.fitted.tuned.predict(zone_means(training, monitor)).clip(0)
    # The twelve regressors get their folds from their own search, and the others are refitted.
    km2, held_out = training.zone_sums(training.area), held_out_people(model, sample, seed, monitor)
    return held_out / km2, training.zone_sums(training.weights(stratum.fitted)) / km2
