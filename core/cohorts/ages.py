"""Arithmetic along the ages, which are the last axis and end in an open one. Before them are the sexes, women first."""

from functools import cache

import numpy as np

from ..tables.table import Array

# Gompertz-Makeham hazards, a + exp(b + c × age), for women and men who live to about 83 and 78.
_HAZARDS = np.array([[2e-4, -11.6, 0.107], [5e-4, -10.4, 0.098]])
_HIGHEST_HAZARD = 0.7
_YEARS_IN_OPEN_GROUP = 60


def grouped(people: Array, starts: Array) -> Array:
    """Single years of age, summed into the groups that begin at `starts`."""
    return np.asarray(np.add.reduceat(people, starts, -1))


def scaled_to(shape: Array, groups: Array, starts: Array) -> Array:
    """Single years of age in proportion to `shape`, which add up to `groups`."""
    shape = shape + 1e-12
    widths = np.diff(starts, append=shape.shape[-1])
    return np.asarray(shape * np.repeat(groups / grouped(shape, starts), widths, -1))


def aged(people: Array, years: int = 1) -> Array:
    """Everybody so many years older, with nobody born, dead or moved."""
    older = np.zeros_like(people)
    older[..., years:] = people[..., :-years]
    older[..., -1] = people[..., -years - 1 :].sum(-1)
    return older


@cache
def standard_survival(sexes: int, ages: int) -> Array:
    """The share who reach each age from the one before, where nothing better is known: (sexes, ages)."""
    constant, level, slope = _HAZARDS.T[:, :, None]
    hazard = constant + np.exp(level + slope * (np.arange(ages + _YEARS_IN_OPEN_GROUP) - 0.5))
    hazard = np.minimum(hazard if sexes == 2 else hazard.mean(0, keepdims=True), _HIGHEST_HAZARD)
    alive, survival = np.exp(-hazard.cumsum(1)), np.exp(-hazard[:, :ages])
    survival[:, 0] = 1
    survival[:, -1] = alive[:, ages - 1 :].sum(1) / alive[:, ages - 2 :].sum(1)
    return np.asarray(survival)


def ratio(top: Array, bottom: Array, otherwise: float) -> Array:
    result = np.full(np.broadcast(top, bottom).shape, otherwise, float)
    return np.asarray(np.divide(top, bottom, out=result, where=bottom > 0))
