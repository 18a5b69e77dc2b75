"""The years between two counts, filled along the cohorts."""

import numpy as np

from ..tables.table import Array
from .ages import standard_survival

_HALF_A_PERSON = 0.5  # keeps the logarithm of an empty age finite


def with_years_between(people: Array, mobility: Array) -> Array:
    """(regions, years, sexes, ages). The years before a region's first count and after its last stay NaN."""
    counted = np.isfinite(people[:, :, 0, 0])
    region, year = np.nonzero(counted)
    is_gap = (np.diff(region) == 0) & (np.diff(year) > 1)
    if not is_gap.any():
        return people
    filled, region, gaps = people.copy(), region[1:][is_gap], np.column_stack([year[:-1], year[1:]])[is_gap]
    for start, end in np.unique(gaps, axis=0):
        rows = region[(gaps == (start, end)).all(1)]
        filled[rows, start + 1 : end] = _between(people[rows, start], people[rows, end], end - start, mobility)
    return filled


def _between(first: Array, last: Array, span: int, mobility: Array) -> Array:
    """(regions, span - 1, sexes, ages). The open group goes in a straight line."""
    passed = np.arange(1, span)[:, None, None] / span
    result = first[:, None] + passed * (last - first)[:, None]
    closed = first.shape[-1] - 1
    if 2 * span > closed:
        return np.asarray(result)
    before, after = (np.log(count[..., :closed] + _HALF_A_PERSON) for count in (first, last))
    course = _life_course(after[..., span:] - before[..., :-span], span, mobility)
    before, after, age = before - course, after - course, np.arange(closed)
    for year in range(1, span):
        age_before, age_after = age - year, age + span - year
        # A cohort that was born since the first count, or is in the open group by the last, is seen only once.
        weight = np.where(age_before < 0, 1, np.where(age_after >= closed, 0, year / span))
        cohort = (1 - weight) * before.take(age_before, -1, mode="clip") + weight * after.take(
            age_after, -1, mode="clip"
        )
        result[:, year - 1, :, :closed] = np.maximum(np.exp(cohort + course) - _HALF_A_PERSON, 0)
    return np.asarray(result)


def _life_course(changes: Array, span: int, mobility: Array) -> Array:
    """A cohort's log size at each closed age, from 0 at birth, given the cohorts' log `changes` over `span` years.

    Spreading each change evenly would blur a student town's peak. So yearly changes are found that add up to every
    cohort's, and that fall on the ages at which people move or die.
    """
    steps = changes.shape[-1] + span - 1
    dying = -np.log(standard_survival(changes.shape[1], steps + 2))[:, 1:-1]
    step, start = np.arange(steps), np.arange(changes.shape[-1])[:, None]
    passes = ((start <= step) & (step < start + span)).astype(float)
    spread = mobility[1:-1] + 0.3 * dying.mean(0)
    covariance = np.outer(spread, spread) * (0.3 + 0.7 * np.exp(-np.abs(step[:, None] - step) / 3))
    gain = np.linalg.solve(passes @ covariance @ passes.T + 1e-4 * np.eye(len(passes)), passes @ covariance)
    yearly = (changes + dying @ passes.T) @ gain - dying
    return np.concatenate([np.zeros_like(yearly[..., :1]), yearly.cumsum(-1)], -1)
