"""Parents as the sums of their regions."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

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
class Parents:
    """`region` and `parent` pair each region with every parent above it, as places among the regions and `names`."""

    names: list[str]
    region: Array
    parent: Array

    def total(self, values: Array, extensive: Array) -> Array:
        """(regions, years, variables) to (parents, ...): counts summed, others averaged by population."""
        weights = np.where(extensive, 1, values[:, :, :1] + 1e-9)
        return np.asarray(self.sum(values * weights) / np.where(extensive, 1, self.sum(weights)))

    def sum(self, values: Array) -> Array:
        sums = np.zeros((len(self.names), *values.shape[1:]))
        np.add.at(sums, self.parent, values[self.region])
        return sums


def split_parents(panel: Panel, field: str, monitor: Monitor) -> tuple[Panel, Parents]:
    """The regions to forecast, and their parents. A parent's own rows in the table give way to its regions' sum."""
    above = {region: parent for region, parent in zip(panel.regions, panel.labels[field], strict=True) if parent}
    above = {region: parent for region, parent in above.items() if region != parent}  # a city that is its own state
    above |= _under_totals(panel, above)
    names = sorted(set(above.values()))
    place = {name: index for index, name in enumerate(names)}
    kept = [index for index, region in enumerate(panel.regions) if region not in place]
    pairs = [(row, place[name]) for row, index in enumerate(kept) for name in _ancestors(panel.regions[index], above)]
    parents = Parents(names, *np.array(pairs, int).reshape(-1, 2).T)
    sums = parents.sum(panel.values[kept, :, 0])
    listed = [(index, region) for index, region in enumerate(panel.regions) if region in place]
    for index, region in listed:
        own = panel.values[index, :, 0]
        if mean_of_known(np.abs(sums[place[region]] - own)) > _SAME_TOTAL * mean_of_known(own):
            message = tr(
                "{region} is both a region and a parent in field {field}, but its population is not the sum of that "
                "parent's regions; give the parent another id, or leave out the region's rows."
            )
            raise InputError(message.format(region=region, field=field))
    if listed:
        message = tr("These have rows of their own, and are given as the sums of their regions: {regions}.")
        monitor.info(message.format(regions=listing(region for _, region in listed)))
    regions = [panel.regions[index] for index in kept]
    if orphans := [region for region, index in zip(regions, kept, strict=True) if not panel.labels[field][index]]:
        monitor.info(tr("These regions have no parent: {regions}.").format(regions=listing(orphans)))
    if not regions or set(names) - {names[index] for index in parents.parent}:
        raise _circular(names[0])
    return replace(panel, regions=regions, values=panel.values[kept], labels={}, origin=None), parents


def _under_totals(panel: Panel, above: dict[str, str]) -> dict[str, str]:
    """The regions that have their total listed beside them, under the same parent, each with that total as parent.

    Offices print such rows, which would count everyone twice.
    """
    families = defaultdict(list)
    for row, region in enumerate(panel.regions):
        if region in above:
            families[above[region]].append(row)
    found: dict[str, str] = {}
    is_habit = False
    for rows in families.values():
        people = panel.values[rows, :, 0]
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


def _ancestors(region: str, above: dict[str, str]) -> list[str]:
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
