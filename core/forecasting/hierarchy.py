"""Which regions add up to which parents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..monitor import Monitor
from ..series import words
from ..series.panel import Panel
from ..tables.table import Array
from ..text import listing, tr
from .gaps import mean_of_known

_SAME_TOTAL = 0.02
_EXACT_TOTAL = 0.001  # room for rounding


@dataclass(frozen=True)
class Hierarchy:
    """`members` is a sparse matrix (parents, regions), with 1 where the region lies under the parent at any level."""

    regions: list[str]
    parents: list[str]
    members: sparse.csr_matrix

    @staticmethod
    def of(regions: Sequence[str], above: Mapping[str, str]) -> "Hierarchy":
        """`above` gives the parent of each region or parent that has one."""
        parents = sorted(set(above.values()))
        place = {name: index for index, name in enumerate(parents)}
        pairs = [(place[name], row) for row, region in enumerate(regions) for name in _ancestors(region, above)]
        cells = tuple(np.array(pairs, int).reshape(-1, 2).T)
        members = sparse.csr_matrix((np.ones(len(pairs)), cells), (len(parents), len(regions)))
        if not members.getnnz(1).all():
            raise _circular(parents[members.getnnz(1).argmin()])
        return Hierarchy(list(regions), parents, members)

    @property
    def ids(self) -> list[str]:
        return self.regions + self.parents

    @cached_property
    def regions_of(self) -> sparse.csr_matrix:
        """As `members`, for all ids: a region holds itself."""
        return sparse.vstack([sparse.identity(len(self.regions)), self.members], "csr")

    def without(self, is_gone: Array) -> "Hierarchy":
        """With the same ids, and these regions under no parent."""
        members = self.members @ sparse.diags(1.0 - is_gone)
        members.eliminate_zeros()
        return replace(self, members=members)

    def sum(self, values: Array) -> Array:
        """(regions, ...) to (parents, ...). A sum is NaN where any of its parts is."""
        return np.asarray(self.members @ values.reshape(len(values), -1)).reshape(len(self.parents), *values.shape[1:])

    def with_sums(self, values: Array) -> Array:
        """(regions, ...) to (ids, ...)."""
        return np.concatenate([values, self.sum(values)])


def split_parents(panel: Panel, field: str | None, monitor: Monitor) -> tuple[Panel, Panel, Hierarchy]:
    """The regions to forecast, the rows that parents have of their own, and which lie under which."""
    if field is None:
        return panel, panel.of_regions(np.zeros(len(panel.regions), bool)), Hierarchy.of(panel.regions, {})
    # A city may be its own state.
    pairs = zip(panel.regions, panel.labels[field], strict=True)
    above = {region: parent for region, parent in pairs if parent and parent != region}
    above |= _under_totals(panel, above)
    parents = set(above.values())
    is_listed = np.array([region in parents for region in panel.regions])
    if is_listed.all():
        raise _circular(panel.regions[0])
    regions, listed = panel.of_regions(~is_listed), panel.of_regions(is_listed)
    hierarchy = Hierarchy.of(regions.regions, above)
    sums = dict(zip(hierarchy.parents, hierarchy.sum(regions.totals), strict=True))
    for parent, own in zip(listed.regions, listed.totals, strict=True):
        if mean_of_known(np.abs(sums[parent] - own)) > _SAME_TOTAL * mean_of_known(own):
            message = tr(
                "{region} is both a region and a parent in field {field}, but its population is not the sum of that "
                "parent's regions; give the parent another id, or leave out the region's rows."
            )
            raise InputError(message.format(region=parent, field=field))
    if listed.regions:
        message = tr("These have rows of their own, and are given as the sums of their regions: {regions}.")
        monitor.info(message.format(regions=listing(listed.regions)))
    if orphans := [region for region, parent in zip(regions.regions, regions.labels[field], strict=True) if not parent]:
        monitor.info(tr("These regions have no parent: {regions}.").format(regions=listing(orphans)))
    return regions, listed, hierarchy


def _under_totals(panel: Panel, above: dict[str, str]) -> dict[str, str]:
    """The regions that have their total listed beside them, under the same parent, each with that total as parent.

    Offices print such rows, which would count everyone twice.
    """
    families = defaultdict(list)
    for row, region in enumerate(panel.regions):
        if region in above:
            families[above[region]].append(row)
    found: dict[str, str] = {}
    totals, is_habit = panel.totals, False
    for rows in families.values():
        people = totals[rows]
        largest = int(np.nan_to_num(mean_of_known(people, 1)).argmax())
        own, rest = people[largest], np.delete(people, largest, 0)
        complete = np.isfinite(people).all(0)
        # Where regions come and go, no year need have them all.
        years = (complete if complete.any() else np.isfinite(rest).any(0)) & (own > 0)
        if years.any() and np.allclose(np.nansum(rest, 0)[years], own[years], rtol=_EXACT_TOTAL):
            total = panel.regions[rows.pop(largest)]
            found |= {panel.regions[row]: total for row in rows}
            # One region may equal another, or two others, by chance.
            is_habit |= len(rows) > 2 or words.TOTAL.within(total)
    return found if is_habit else {}


def _ancestors(region: str, above: Mapping[str, str]) -> list[str]:
    found: list[str] = []
    while region in above:
        region = above[region]
        if region in found:
            raise _circular(region)
        found.append(region)
    return found


def _circular(region: str) -> InputError:
    message = tr("The parents go round in a circle near {region}; give parents ids that no region of theirs has.")
    return InputError(message.format(region=region))
