"""Grid search by 10-fold cross-validation, and what to fit when the zones cannot carry the regressor asked for."""

from dataclasses import dataclass
from importlib import import_module

import numpy as np

from ..monitor import SILENT, Monitor
from ..scaler import Scaler
from ..tables.table import Array
from ..text import tr
from ..threads import THREADS, thread_map
from .catalogue import REGRESSORS
from .distances import row_runs
from .family import Family, Line, Predictor, Setting
from .sample import Sample

FOLDS = 10
FEWEST_ZONES = 5
MEAN = "mean"


@dataclass(frozen=True)
class Tuned:
    """A fit to all zones, by the regressor `key` or by MEAN. `used` lists the factors that it reads.

    `held_out` is each zone's prediction from the fold that left it out, at the chosen setting.
    """

    key: str
    setting: Setting
    used: Array
    scaler: Scaler
    predictor: Predictor
    held_out: Array
    notes: tuple[str, ...]

    def predict(self, x: Array) -> Array:
        """From unscaled factors, (rows, factors or more), with NaN for missing."""
        result = np.empty(len(x))
        for rows in row_runs(len(x), max(len(self.used), 32)):
            result[rows] = self.predictor(self.scaler(np.ascontiguousarray(x[rows][:, self.used])))
        return result


def folds(zones: int, seed: int) -> list[tuple[Array, Array]]:
    """The training and the test zones of each fold."""
    fold = np.random.default_rng(seed).permutation(zones) % FOLDS
    return [(np.flatnonzero(fold != one), np.flatnonzero(fold == one)) for one in range(min(FOLDS, zones))]


def family_of(key: str, seed: int, monitor: Monitor = SILENT) -> Family:
    module, name = REGRESSORS[key].family.split(".")
    return getattr(import_module(f".{module}", __package__), name)(seed, monitor)


def cross_validate(
    family: Family, x: Array, y: Array, monitor: Monitor = SILENT, threads: int = THREADS
) -> tuple[list[Setting], Array, Array]:
    """The grid, each setting's mean over the folds of the mean squared error, and its held-out predictions."""
    splits = folds(len(y), family.seed)
    grid = family.grid(Sample(Scaler.by_range(x)(x), y), min(len(train) for train, _ in splits))

    def predict(split: tuple[Array, Array]) -> Array:
        train, test = split
        scaler = Scaler.by_range(x[train])
        return family.predict_grid(Sample(scaler(x[train]), y[train]), grid, scaler(x[test]))

    held_out, errors = np.empty((len(grid), len(y))), np.zeros(len(grid))
    for (_, test), predictions in zip(splits, thread_map(predict, splits, monitor, threads), strict=True):
        held_out[:, test] = predictions
        errors += ((predictions - y[test]) ** 2).mean(axis=1) / len(splits)
    return grid, errors, held_out


def tune(key: str, x: Array, y: Array, seed: int = 0, monitor: Monitor = SILENT) -> Tuned:
    """`x` is (zones, factors), unscaled, with NaN for missing; `y` is finite."""
    zones, label, notes = len(y), REGRESSORS[key].label, []
    used = np.flatnonzero(np.isfinite(Scaler.by_range(x).unit))
    if zones < FEWEST_ZONES:
        return _mean(y, tr("it needs at least {fewest} zones").format(fewest=FEWEST_ZONES), label)
    if not len(used):
        return _mean(y, tr("no factor differs between the zones"), label)
    if np.ptp(y) <= 1e-9 * abs(y).max():
        return _mean(y, tr("all zones have the same density"), label)
    if family_of(key, seed).needs_more_zones_than_factors and len(used) + 2 > len(folds(zones, seed)[0][0]):
        note = tr("{model}: {zones} zones are too few for {factors} factors, so ridge regression took its place.")
        notes.append(note.format(model=label, zones=zones, factors=len(used)))
        key = "ridge"

    x, family = x[:, used], family_of(key, seed, monitor.quiet())
    # On small arrays, threads would only fight for the interpreter.
    threads = THREADS if x.size > 20_000 or family.is_slow else 1
    grid, errors, held_out = cross_validate(family, x, y, monitor.part(0, 0.9), threads)
    best = int(np.argmax(errors <= errors.min() * (1 + 1e-9)))  # the simplest of those that differ by rounding
    if zones < FOLDS and errors[best] >= np.mean((_mean_of_others(y) - y) ** 2):
        return _mean(y, tr("on so few zones it predicts no better than their mean"), label)
    scaler = Scaler.by_range(x)
    sample = Sample(scaler(x), y)
    predictor = family.fit(sample, grid[best])
    notes += family.notes(sample, grid[best])
    return Tuned(key, grid[best], used, scaler, predictor, held_out[best].copy(), tuple(notes))


def _mean(y: Array, reason: str, label: str) -> Tuned:
    note = tr("{model} was not fitted, as {reason}. Every cell gets the mean density, which spreads people by area.")
    nothing = np.empty(0)
    return Tuned(
        MEAN,
        {},
        np.empty(0, np.intp),
        Scaler(nothing, nothing, nothing),
        Line(nothing, float(y.mean())),
        _mean_of_others(y),
        (note.format(model=label, reason=reason),),
    )


def _mean_of_others(y: Array) -> Array:
    return (y.sum() - y) / (len(y) - 1) if len(y) > 1 else np.full(1, np.nan)
