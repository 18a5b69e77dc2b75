"""Official totals that a forecast must meet: for regions or parents, in some years, by sex and age where given."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from ..errors import InputError
from ..tables.table import Array
from ..text import listing, tr
from .hierarchy import Hierarchy

_ROUNDING = 1.0  # by so many people, each of several controls on the same people may be missed
_MOST_ROUNDS = 80
# Of a region's error variance. A lone parent has few backtests, so its bounds overstate what its regions share.
_MOST_COMMON = 0.3


@dataclass(frozen=True)
class Controls:
    """An item for each control."""

    places: Array  # among `Hierarchy.ids`
    years: Array
    people: Array
    groups: Array  # (controls, *groups): true for the sexes and ages that it counts
    labels: Array  # for messages

    def __len__(self) -> int:
        return len(self.years)

    def where(self, kept: Array) -> "Controls":
        return replace(self, **{name: values[kept] for name, values in vars(self).items()})

    def series(self) -> list[Array]:
        """The items that control the same people, each in the order of their years."""
        keys = np.column_stack([self.places, self.groups.reshape(len(self), -1)])
        codes = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
        order = np.lexsort([self.years, codes])
        return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)

    def reaching(self, end_year: int) -> "Controls":
        """Those that bear on the years up to `end_year`: of each series, up to its first from that year on."""
        if not len(self):
            return self
        kept = [each[: np.searchsorted(self.years[each], end_year) + 1] for each in self.series()]
        return self.where(np.sort(np.concatenate(kept)))


def meet(values: Array, spread: Array, years: Array, controls: Controls, hierarchy: Hierarchy) -> Array:
    """`values` (regions, years, *groups), raked to the controls. `years` follow the last count, or are a single one.

    Each cell takes a part of the difference in proportion to its `spread` (regions, *groups), a standard deviation
    in the last year. It is multiplied, so never becomes negative. A control's pull builds up evenly from the series'
    earlier control, or the last count, and stays after its last.
    """
    if not len(controls):
        return values
    sums, pulls = _matrices(values.shape, years, controls, hierarchy)
    relative = np.clip(spread / np.maximum(values[:, -1], 1e-9), 1e-4, 10)
    pulls = sparse.diags(np.broadcast_to(relative[:, None], values.shape).ravel()) @ pulls.T
    # Nobody can be multiplied into somebody, so a control on cells that are all empty seeds them.
    is_empty = (sums @ values.ravel() == 0) & (controls.people > 0)
    people = np.where(sums.T @ is_empty > 0, 1.0, values.ravel())
    for _ in range(_MOST_ROUNDS):  # Newton's method; the ridge lets controls repeat each other
        slopes = sums @ sparse.diags(people) @ pulls
        ridge = 1e-10 * (slopes.diagonal().max() + 1) * sparse.identity(len(controls))
        step = pulls @ np.atleast_1d(spsolve((slopes + ridge).tocsc(), controls.people - sums @ people))
        before, people = people, people * np.exp(step / max(1, np.abs(step).max() / 2))
        if np.abs(sums @ (people - before)).max() < 1e-7:
            break
    is_missed = np.abs(controls.people - sums @ people) > _ROUNDING
    if is_missed.any():
        is_first = is_missed & (controls.years == controls.years[is_missed].min())
        named = controls.labels[sums @ (sums.T @ is_first) > 0]  # with those on the same people
        message = tr(
            "These controls contradict each other, so they cannot all be met: {controls}; correct or drop one."
        )
        raise InputError(message.format(controls=listing(named, 12)))
    return np.asarray(people.reshape(values.shape))


def _matrices(
    shape: tuple[int, ...], years: Array, controls: Controls, hierarchy: Hierarchy
) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
    """Both (controls, cells): the cells that each control adds up, and how hard it pulls on each cell."""
    cells, regions = np.arange(np.prod(shape)).reshape(*shape[:2], -1), hierarchy.regions_of
    rows, columns, weights, is_summed = [], [], [], []
    for items in controls.series():
        block = cells[regions[controls.places[items[0]]].indices][:, :, controls.groups[items[0]].ravel()]
        for item, peak in zip(items, np.eye(len(items)), strict=True):
            pull = np.interp(years, [years[0] - 1, *controls.years[items]], [0, *peak])
            for year in np.flatnonzero(pull):
                columns.append(block[:, year].ravel())
                rows.append(item)
                weights.append(pull[year])
                is_summed.append(years[year] == controls.years[item])
    counts = list(map(len, columns))
    places, size = (np.repeat(rows, counts), np.concatenate(columns)), (len(controls), cells.size)
    sums, pulls = (
        sparse.csr_matrix((np.repeat(each, counts).astype(float), places), size) for each in (is_summed, weights)
    )
    return sums, pulls


def variance_left(spread: Array, is_controlled: Array, hierarchy: Hierarchy) -> Array:
    """The share of each id's error variance that is left once the controlled ones are known. All are (ids,).

    A region's error has a common part, as large as the largest parent's `spread` implies, and a part of its own.
    Under a control the common part cancels, and each region takes on its share of the others' errors.
    """
    regions, own = hierarchy.regions_of, np.nan_to_num(spread[: len(hierarchy.regions)]) + 1e-9
    sizes, together, apart = regions.getnnz(1), (regions @ own) ** 2, regions @ own**2
    top = sizes.argmax()
    common = (
        np.clip((spread[top] ** 2 - apart[top]) / (together[top] - apart[top]), 0, _MOST_COMMON)
        if sizes[top] > 1
        else 0
    )
    nearest = np.full(len(own), -1)  # the smallest controlled id that each region lies in
    for place in sorted(np.flatnonzero(is_controlled), key=lambda place: -sizes[place]):
        nearest[regions[place].indices] = place
    free, tied = own * (nearest < 0), np.flatnonzero(nearest >= 0)
    left = common * (regions @ free) ** 2 + (1 - common) * (regions @ free**2)
    pools = sparse.csr_matrix((own[tied], (tied, nearest[tied])), (len(own), len(sizes)))
    inside, squares = (regions @ pools).tocoo(), (regions @ pools.power(2)).tocsr()
    if inside.nnz:
        share = inside.data / np.asarray(pools.sum(0)).ravel()[inside.col]
        ours = np.asarray(squares[inside.row, inside.col]).ravel()
        theirs = np.asarray(pools.power(2).sum(0)).ravel()[inside.col] - ours
        left += (1 - common) * np.bincount(inside.row, ours * (1 - share) ** 2 + theirs * share**2, len(sizes))
    return np.asarray(np.clip(left / np.maximum(common * together + (1 - common) * apart, 1e-30), 0, 1))


def width_left(spread: Array, years: Array, controls: Controls, hierarchy: Hierarchy) -> Array:
    """What the controls leave of each id's bounds, from their `spread`; both (ids, years).

    Away from a control's year, the doubt returns as it does after a count.
    """
    left, ahead = np.ones(spread.shape), years - years[0] + 1
    for year in np.unique(controls.years):
        is_controlled = np.isin(np.arange(len(spread)), controls.places[controls.years == year])
        share = variance_left(spread[:, year - years[0]], is_controlled, hierarchy)[:, None]
        left = np.minimum(left, share + (1 - share) * np.minimum(np.abs(years - year) / ahead, 1) ** 2)
    return np.sqrt(left)
