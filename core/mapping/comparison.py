"""The Guangzhou paper's assessment, of every model on the same zones."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..models.catalogue import MODELS
from ..models.training import Training
from ..models.zone_means import ZoneMeansModel, zone_means
from ..monitor import Monitor
from ..tables.counts import POPULATION
from ..tables.table import Array
from ..text import tr
from .export import OutputSpec, export
from .layouts import Layout
from .overview import Overview
from .pipeline import Decomposition, Job
from .sampling import TrainingSet
from .training import Stratum

# The twelve regressors get their ten folds from their own search; the others are refitted for each.
REFIT_FOLDS = 5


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
        return self.decomposition.merged_scores[0].misplaced


@dataclass(frozen=True)
class Comparison:
    """`assessments` are sorted from the fewest people misplaced; `failures` say why a model is not among them."""

    assessments: list[Assessment]
    failures: dict[str, str]


def compare(
    job: Job, models: Sequence[str], layout: Layout, spec: OutputSpec, scratch: Path, monitor: Monitor
) -> Comparison:
    assessments, failures = [], {}
    for model, step in monitor.parts(models):
        try:
            assessments.append(_assess(job, model, layout, spec, scratch, step))
        except Exception as error:  # whatever a library raises on these data, the other models still count
            failures[model] = str(error) or type(error).__name__
            monitor.warn(tr("Model {model} failed: {error}").format(model=model, error=failures[model]))
    if not assessments:
        raise InputError(tr("Model {model} failed: {error}").format(model=models[0], error=failures[models[0]]))
    return Comparison(sorted(assessments, key=lambda each: np.nan_to_num(each.misplaced, nan=np.inf)), failures)


def _assess(job: Job, model: str, layout: Layout, spec: OutputSpec, scratch: Path, monitor: Monitor) -> Assessment:
    MODELS[model].require_libraries()  # importing is not the model's time
    start = time.perf_counter()
    decomposition = job.decompose(model, layout, scratch, monitor.part(0, 0.4), placed=False)
    seconds = time.perf_counter() - start
    exported = export(decomposition.people, spec, monitor.quiet())
    studied = job.learned_from
    held_out, fitted = np.full((2, len(studied.zones)), np.nan)
    # The model of all zones is last, and those of classes take over from it.
    for stratum in reversed(decomposition.fit.strata):
        chosen = np.isin(studied.zones, stratum.zones)
        held_out[chosen], fitted[chosen] = _densities(
            model, stratum, studied.only(chosen), job.options.seed, monitor.part(0.4, 1)
        )
    density = studied.training.population / studied.training.zone_sums(studied.training.area)
    people = exported.table().columns[POPULATION.field] if spec.table else None
    return Assessment(decomposition, exported.overview, seconds, density, held_out, fitted, people)


def _densities(model: str, stratum: Stratum, sample: TrainingSet, seed: int, monitor: Monitor) -> tuple[Array, Array]:
    training = sample.training
    if isinstance(stratum.fitted, ZoneMeansModel):
        return stratum.fitted.held_out, stratum.fitted.tuned.predict(zone_means(training, monitor)).clip(0)
    count = len(sample.zones)
    fold, held_out = np.random.default_rng(seed).permutation(count) % REFIT_FOLDS, np.full(count, np.nan)
    for number in monitor.steps(range(min(count, REFIT_FOLDS) if count > 1 else 0)):
        refitted = MODELS[model].fit(sample.only(fold != number).training, seed, monitor.quiet())
        left_out = sample.only(fold == number).training
        held_out[fold == number] = _zone_density(left_out, refitted.density(left_out.cells))
    return held_out, _zone_density(training, stratum.fitted.density(training.cells))


def _zone_density(training: Training, by_cell: Array) -> Array:
    return np.asarray(training.zone_sums(by_cell[training.cell] * training.area) / training.zone_sums(training.area))
