"""`auto`: damped growth, and that rule as corrected by a regression and by trees, with and without the variables."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..monitor import Monitor
from ..tables.table import Array
from . import corrections, trend
from .corrections import Correction, Samples, by_regression, by_trees, past_misses, rates_of
from .damped import common_change, own_change
from .growth import Growth
from .history import History
from .member import Member, Prediction

Corrector = Callable[[Growth, Array, Samples, int, Monitor], Correction]


def members(names: Sequence[str], window: int | None, seed: int) -> list[Member]:
    correctors = {"regression": by_regression, "trees": by_trees}
    kinds = {"": False, " + variables": True} if len(names) > 1 else {"": False}
    return [
        Member("damped", partial(_predict, None, False, seed)),
        *(
            Member(name + suffix, partial(_predict, corrector, with_variables, seed))
            for name, corrector in correctors.items()
            for suffix, with_variables in kinds.items()
        ),
    ]


def _predict(
    corrector: Corrector | None,
    with_variables: bool,
    seed: int,
    history: History,
    steps: int,
    with_fitted: bool,
    monitor: Monitor,
) -> Prediction:
    growth = Growth.of(history)
    samples = past_misses(growth, steps, seed) if corrector else None
    if corrector and samples:
        correct = corrector(
            growth, rates_of(history) if with_variables else history.series[:, :, :0], samples, seed, monitor
        )

    def logs_after(region: Array, year: Array, steps: int) -> Array:
        ahead = np.arange(1, steps + 1)
        change = own_change(growth, region[:, None], year[:, None], ahead) + common_change(growth, year[:, None], ahead)
        if samples:
            learnt = np.unique(samples.ahead)
            # Between learnt horizons the yearly correction is interpolated, and past the last it fades.
            shares = np.array([np.interp(ahead, learnt, row) for row in np.eye(len(learnt))])
            shares *= ahead * np.minimum(1, learnt[-1] / ahead) ** corrections._FADE * samples.unit
            for horizon, share in zip(learnt, shares, strict=True):
                if share.any():
                    change += correct(region, year, horizon)[:, None] * share
        return np.asarray(growth.logs[region, year, None] + change)

    # The other variables follow their trends.
    baseline = trend.predict(history, steps, with_fitted, monitor)
    future, fitted = baseline.future, baseline.fitted
    future[:, :, 0] = logs_after(np.arange(len(future)), history.last, steps)
    future[history.first == history.last] = np.nan
    if fitted is not None:
        region, year = np.nonzero(np.isfinite(fitted[:, :, 0]))
        fitted[region, year, 0] = logs_after(region, year - 1, 1)[:, 0]
    return Prediction(history.in_character(future), fitted)
