"""Age groups split into single years of age, so that cohorts can move on a year at a time."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from ..tables.table import Array
from .ages import grouped, scaled_to, standard_survival

_FEWEST_YEARS = 4  # in a row, to follow cohorts through the groups
# Against steady cohort ratios over time: how much their smoothness over age counts, and staying near the first guess.
_SMOOTH, _NEAR = 0.3, 0.005
_NOISY_BELOW = 2e5  # people


def graduated(people: Array, starts: Array) -> Array:
    """(regions, years, sexes, groups) to (regions, years, sexes, ages). Each group keeps its sum."""
    if len(starts) == starts[-1] + 1:
        return people
    stationary = standard_survival(people.shape[2], starts[-1] + 1).cumprod(1)
    pooled = _smoothly(np.nansum(people, 0), starts, stationary) + 1e-9
    counted = np.isfinite(people[:, :, 0, 0])
    is_alike = (counted == counted[:, -1:]).all(0)
    first = len(is_alike) - int(np.logical_and.accumulate(is_alike[::-1]).sum())
    if len(is_alike) - first >= _FEWEST_YEARS:
        pooled[first:] = _along_cohorts(pooled[first:], starts)
    return _smoothly(people, starts, pooled)


def _smoothly(people: Array, starts: Array, guide: Array) -> Array:
    """`guide` times the smoothest curve that makes it add up to the groups."""
    expected = grouped(guide, starts)
    floor = 0.05 * people.sum(-1, keepdims=True) / expected.sum(-1, keepdims=True) + 1e-9
    curve = np.log(people / expected + floor)[..., :-1] @ _spline(starts).T
    return scaled_to(guide * np.exp(_with_open_age(curve)), people, starts)


def _spline(starts: Array) -> Array:
    """The matrix from the closed groups' means to the least curved line through them: (ages, groups)."""
    members, single = _members(starts).toarray(), np.eye(starts[-1])
    bends, slopes = np.diff(single, 2, 0), np.diff(single, 1, 0)
    roughness = bends.T @ bends + 1e-3 * slopes.T @ slopes
    system = np.block([[roughness, members.T], [members, np.zeros((len(members), len(members)))]])
    return np.asarray(np.linalg.inv(system)[: starts[-1], starts[-1] :] * np.diff(starts))


def _along_cohorts(people: Array, starts: Array) -> Array:
    """Move people within their groups until each age's cohort ratio is steady over the years: (years, sexes, ages).

    A large cohort shows each time that it enters a group, so yearly groups tell single years apart.
    """
    years, sexes, ages = people[..., :-1].shape

    def later(count: int) -> sparse.spmatrix:
        return sparse.eye(count - 1, count, 1)

    def earlier(count: int) -> sparse.spmatrix:
        return sparse.eye(count - 1, count)

    def change(count: int) -> sparse.spmatrix:
        return later(count) - earlier(count)

    def squared(matrix: sparse.spmatrix) -> sparse.spmatrix:
        return matrix.T @ matrix

    ratios = sparse.kron(later(years), later(ages)) - sparse.kron(earlier(years), earlier(ages))
    unsteady = squared(sparse.kron(change(years - 1), sparse.eye(ages - 1)) @ ratios)
    unsteady += _SMOOTH * squared(sparse.kron(sparse.eye(years - 1), change(ages - 1)) @ ratios)
    near = _NEAR * (1 + _NOISY_BELOW / (people[-1].sum() + 1)) * squared(sparse.kron(sparse.eye(years), change(ages)))
    same_sums = 1e3 * squared(sparse.kron(sparse.eye(years), _members(starts)))
    logs = np.log(people[..., :-1]).transpose(0, 2, 1).reshape(-1, sexes)
    moves = splu((unsteady + near + same_sums).tocsc()).solve(-unsteady @ logs)
    moves = moves.reshape(years, ages, sexes).transpose(0, 2, 1)
    return scaled_to(people * np.exp(_with_open_age(moves.clip(-1, 1))), grouped(people, starts), starts)


def _members(starts: Array) -> sparse.csr_matrix:
    """1 where an age is in a closed group: (groups, ages)."""
    ages = np.arange(starts[-1])
    return sparse.csr_matrix((np.ones(len(ages)), (np.searchsorted(starts, ages, "right") - 1, ages)))


def _with_open_age(logs: Array) -> Array:
    return np.concatenate([logs, np.zeros_like(logs[..., :1])], -1)
