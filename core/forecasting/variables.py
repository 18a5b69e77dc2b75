"""What kind of quantity each variable is, going by its name and its values (regions, years, variables)."""

import re
from collections.abc import Sequence

import numpy as np

from ..tables.table import Array
from .gaps import mean_of_known

_BALANCE = re.compile(r"(?<![a-z])net|migra|natur|change|balance|growth|saldo|solde", re.IGNORECASE)
_EVENTS = re.compile(r"birth|death|migra|natur", re.IGNORECASE)
_RATE = re.compile(
    r"%|(?<![a-z])(rate|ratio|per|pct|percent|share|mean|median|average|density)(?![a-z])", re.IGNORECASE
)


def are_signed(values: Array, names: Sequence[str]) -> Array:
    """Which may be negative. A balance may, although it never has been yet; the population, which is first, may not."""
    signed = (_named(_BALANCE, names) | (values < 0).any((0, 1))) & (np.arange(len(names)) > 0)
    return np.asarray(signed)


def are_extensive(values: Array, names: Sequence[str]) -> Array:
    """Which grow with the region, as births do and incomes do not.

    By name where that is plain; else by whether regions are more alike per head than in the variable itself.
    """
    size = mean_of_known(np.abs(values), 1)
    logs = np.log(np.where(size > 0, size, np.nan))
    spread, per_head = (mean_of_known((x - mean_of_known(x, 0)) ** 2, 0) for x in (logs, logs - logs[:, :1]))
    events = _named(_EVENTS, names) & ~(values % 1 > 0).any((0, 1))
    return np.asarray((~_named(_RATE, names) & (events | (per_head < spread))) | (np.arange(len(names)) == 0))


def _named(words: re.Pattern[str], names: Sequence[str]) -> Array:
    return np.array([bool(words.search(name)) for name in names])
