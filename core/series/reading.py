"""From a table to a panel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..monitor import SILENT, Monitor
from ..tables.labels import label_codes, read_labels
from ..tables.numbers import read_numbers
from ..tables.table import Table
from ..text import tr
from .panel import Panel


@dataclass(frozen=True)
class Choices:
    """What the user has settled. Anything unset is inferred."""

    region: str | None = None
    year: str | None = None
    population: str | None = None


def read_panel(
    table: Table,
    choices: Choices = Choices(),
    variables: Sequence[str] = (),
    labels: Sequence[str] = (),
    *,
    keep_future_rows: bool = False,
    monitor: Monitor = SILENT,
) -> Panel:
    spelt = {name.casefold(): name for name in table.columns}
    region, year = choices.region or spelt.get("region"), choices.year or spelt.get("year")
    population = choices.population or spelt.get("population")
    if year is None or population is None:
        raise InputError(tr("Set YEAR_FIELD and POPULATION_FIELD."))
    names = list(dict.fromkeys([population, *variables]))
    codes, found = label_codes(table.columns[region]) if region else (np.zeros(len(table), int), [table.name])
    when = read_numbers(table.columns[year], str).astype(int)
    numbers = np.column_stack([read_numbers(table.columns[name], str) for name in names])
    values = np.full((len(found), np.ptp(when) + 1, len(names)), np.nan)
    values[codes, when - when.min()] = numbers
    known = np.isfinite(values if keep_future_rows else values[..., :1]).any(axis=(0, 2))
    values = values[:, : np.flatnonzero(known)[-1] + 1]
    first = np.unique(codes, return_index=True)[1]
    texts = {name: read_labels(table.columns[name])[first].tolist() for name in labels}
    return Panel([str(name) for name in found], when.min() + np.arange(values.shape[1]), names, values, texts)
