"""The factor, interaction, risk and ecological detectors, as tables."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.special import fdtri, ncfdtr, stdtr

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.table import Array, Table, objects, stack
from ..text import tr
from .fields import INTERACTIONS, PAIR
from .shuffle import SHUFFLES, shuffled_p
from .strata import Factor, standardised

SIGNIFICANCE = 0.05
MOST_STRATA_FOR_RISK = 500


def q_statistic(codes: Array, target: Array) -> float:
    """1 - SSW / SST over the rows whose code is not negative; 0 if their target does not vary."""
    known = codes >= 0
    return _between(codes[known], standardised(target[known]))


def _between(codes: Array, standard: Array) -> float:
    if codes.max(initial=0) > 4 * len(codes):  # two factors with many strata cross into a sparse table
        codes = np.unique(codes, return_inverse=True)[1]
    return min(round(float(np.sum(np.bincount(codes, standard) ** 2 / np.maximum(np.bincount(codes), 1))), 14), 1)


def noncentral_p(codes: Array, target: Array) -> float:
    """The R package geodetector's test of q. It depends on where the target's zero lies."""
    q, target, codes = q_statistic(codes, target), target[codes >= 0], codes[codes >= 0]
    sizes = np.bincount(codes)
    rows, strata = len(codes), len(sizes)
    if not q or not 1 < strata < rows:
        return 1
    if q == 1:
        return 0
    means = np.bincount(codes, target) / sizes
    centrality = max(means @ means - (np.sqrt(sizes) @ means) ** 2 / rows, 0) / target.var(ddof=1)
    f = (rows - strata) * q / ((strata - 1) * (1 - q))
    below = ncfdtr(strata - 1, rows - strata, centrality, f)
    # scipy gives up only on a vast centrality, where the distribution is all but a step.
    return float(centrality > f * (strata - 1) if np.isnan(below) else 1 - below)


def factor_detector(
    factors: Sequence[Factor],
    target: Array,
    seed: int = 0,
    monitor: Monitor = SILENT,
    *,
    searched: bool = True,
    shuffles: int = SHUFFLES,
) -> Table:
    """A row per factor. `p` is that of the shuffles if the strata were `searched`, else the R package's."""
    by_shuffling = shuffled_p(factors, target, seed, monitor, shuffles)
    return Table(
        {
            "factor": objects([factor.name for factor in factors]),
            "q": np.array([q_statistic(factor.codes, target) for factor in factors], float),
            "p": by_shuffling if searched else np.array([noncentral_p(one.codes, target) for one in factors], float),
            "p_shuffled": by_shuffling,
            "method": objects([factor.method for factor in factors]),
            "strata": np.array([len(factor.labels) for factor in factors], int),
            "n": np.array([np.count_nonzero(factor.codes >= 0) for factor in factors], int),
        }
    )


def interaction_kind(q: float, q_a: float, q_b: float) -> str:
    rounding = 1e-9
    if q < min(q_a, q_b) - rounding:
        return "weaken_nonlinear"
    if q <= max(q_a, q_b) + rounding:
        return "weaken_univariate"
    if abs(q - q_a - q_b) <= rounding:
        return "independent"
    return "enhance_bivariate" if q < q_a + q_b else "enhance_nonlinear"


def interaction_detector(factors: Sequence[Factor], target: Array, monitor: Monitor = SILENT) -> Table:
    """A row per pair: q of the crossed strata beside each one's own, all on the rows where both are known."""
    rows, counted = list[Any](), np.isfinite(target)
    codes, everywhere = [factor.codes[counted] for factor in factors], standardised(target[counted])
    # Most factors are known on all rows, and a pair of those needs only its crossing.
    own_q = [_between(own, everywhere) if own.min(initial=0) >= 0 else None for own in codes]
    for a, b in monitor.steps(list(combinations(range(len(factors)), 2))):
        width = len(factors[b].labels)
        if own_q[a] is not None and own_q[b] is not None:
            rows.append([_between(codes[a] * width + codes[b], everywhere), own_q[a], own_q[b]])
            continue
        known = (codes[a] >= 0) & (codes[b] >= 0)
        first, second, standard = codes[a][known], codes[b][known], standardised(target[counted][known])
        rows.append([_between(strata, standard) for strata in (first * width + second, first, second)])
    q, q_a, q_b = np.reshape(rows, (-1, 3)).T
    kinds = objects([interaction_kind(*row) for row in rows])
    return Table(dict(zip(INTERACTIONS, (*_pair_names(factors).values(), q, kinds, q_a, q_b), strict=True)))


def ecological_detector(factors: Sequence[Factor], target: Array) -> Table:
    """A row per pair: the larger q over the smaller, against the 0.9 quantile of F(N - 1, N - 1)."""
    q = np.array([q_statistic(factor.codes, target) for factor in factors])
    freedom = np.array([max(np.count_nonzero(factor.codes >= 0) - 1, 1) for factor in factors])
    a, b = np.triu_indices(len(factors), 1)
    larger, smaller = np.where(q[a] >= q[b], (a, b), (b, a))
    critical = fdtri(freedom[larger], freedom[smaller], 0.9)
    ratio = np.divide(q[larger], q[smaller], out=np.full(len(a), np.nan), where=q[smaller] > 0)
    tests = {"significant": q[larger] > critical * q[smaller], "ratio": ratio, "critical": critical}
    return Table(_pair_names(factors) | tests)


def _pair_names(factors: Sequence[Factor]) -> dict[str, Array]:
    names, (a, b) = objects([factor.name for factor in factors]), np.triu_indices(len(factors), 1)
    return dict(zip(PAIR, (names[a], names[b]), strict=True))


def risk_detector(factors: Sequence[Factor], target: Array, monitor: Monitor = SILENT) -> tuple[Table, Table]:
    """A row per stratum, with its mean and the strata that differ from it; and a row per pair, with Welch's t."""
    strata, pairs = zip(*(_risks(factor, target) for factor in monitor.steps(factors)), strict=True)
    return stack(strata), stack(pairs)


def _risks(factor: Factor, target: Array) -> tuple[Table, Table]:
    count, labels = len(factor.labels), objects(factor.labels)
    if count > MOST_STRATA_FOR_RISK:
        message = tr(
            "Factor {factor} has {count} strata, and the risk detector compares at most {most}; "
            "leave it out, or have its numbers cut into classes."
        )
        raise InputError(message.format(factor=factor.name, count=count, most=MOST_STRATA_FOR_RISK))
    codes, target = factor.codes[factor.codes >= 0], target[factor.codes >= 0]
    sizes = np.bincount(codes)
    means = np.bincount(codes, target) / sizes
    a, b = np.triu_indices(count, 1)
    gaps = np.where(np.isclose(means[a], means[b], rtol=1e-12, atol=0), 0, means[a] - means[b])
    # A stratum of one row has no variance, and so no test.
    with np.errstate(divide="ignore", invalid="ignore"):
        noise = np.bincount(codes, (target - means[codes]) ** 2) / (sizes - 1) / sizes
        t = gaps / np.sqrt(noise[a] + noise[b])
        freedom = (noise[a] + noise[b]) ** 2 / (noise[a] ** 2 / (sizes[a] - 1) + noise[b] ** 2 / (sizes[b] - 1))
    p = np.where(noise[a] + noise[b] == 0, gaps == 0, 2 * stdtr(freedom, -abs(t)))
    differ = np.zeros((count, count), bool)
    differ[a, b] = differ[b, a] = p < SIGNIFICANCE
    others = objects(["; ".join(labels[row]) or None for row in differ])
    names = objects([factor.name])
    strata = {"factor": names.repeat(count), "stratum": labels, "mean": means, "n": sizes, "differs": others}
    pairs = {"factor": names.repeat(len(a)), "stratum_a": labels[a], "stratum_b": labels[b]}
    tests = {"t": np.where(np.isfinite(t), t, np.nan), "df": freedom, "p": p, "significant": p < SIGNIFICANCE}
    return Table(strata), Table(pairs | tests)
