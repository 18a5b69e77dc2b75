"""Growth carried on as far as it is clear and steady. It learns nothing from the table, so it suits one short series.

The constants are rounded from fits to several countries' regions; docs/forecasting.md says which.
"""

import numpy as np

from ..tables.table import Array
from .growth import Growth, Pace

# The log-odds of keeping each of `Pace.parts`: the base, then the effects of roughness and clarity.
_KEEP = np.array([[0.3, -0.1, 0.9], [-1.7, -0.7, -0.8], [2.3, 2.3, 2.3]])
_FADING = np.array([0.89, 0.89, 0.99])  # per year
_CROWDING = 0.6  # a lead compounds at 0, and adds the same number each year at 1
_AGEING, _AGEING_FADES = 0.0002, 0.9  # growth has tended to slow by so much a year


def own_change(growth: Growth, region: Array, year: Array, ahead: Array) -> Array:
    """The log change, beyond the common one, from `year` to so many years `ahead`. The arguments broadcast."""
    change = _carried(growth.own, region, year, ahead)
    return np.where(change > 0, np.log1p(_CROWDING * np.abs(change)) / _CROWDING, change)


def common_change(growth: Growth, year: Array, ahead: Array) -> Array:
    slowing = _AGEING * (ahead - _faded_years(_AGEING_FADES, ahead)) / (1 - _AGEING_FADES)
    return np.asarray(_carried(growth.common, np.zeros_like(year), year, ahead) - slowing)


def _carried(pace: Pace, series: Array, year: Array, ahead: Array) -> Array:
    odds = _KEEP[0] + pace.roughness[series, year, None] * _KEEP[1] + pace.clarity[series, year, None] * _KEEP[2]
    kept = pace.parts[series, year] / (1 + np.exp(-odds))
    return np.asarray((kept * _faded_years(_FADING, ahead[..., None])).sum(-1))


def _faded_years(rate: Array | float, years: Array) -> Array:
    """rate + rate² + … over so many years."""
    return np.asarray(rate * (1 - rate**years) / (1 - rate))
