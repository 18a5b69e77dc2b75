"""The growth to expect of a region, going by other countries' regions. It suits one short series too.

A damped rule carries growth on as far as it is clear and steady, and a small network weighs the past years' rates by
the series' traits. tools/fit_forecast_priors.py fits their constants through `damped` and `network`, so
those use only operators that numpy and torch share.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..tables.table import Array
from .gaps import median_of_known
from .growth import Growth, Pace

Constants = Mapping[str, Any]
Inputs = Mapping[str, Any]

_NETWORK_SHARE = 2 / 3
# As populations age, their yearly growth is taken to slow by up to this. It is assumed: too few countries' years
# would decide a fit, whose sign turns with the country that is left out.
_SLOWING, _SLOWING_FADES = 0.002, 0.9
_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Expected:
    """Log changes from each `region` and `year` (places, both (rows,)) to the years `ahead`: (rows, ahead)."""

    growth: Growth
    priors: Mapping[str, Constants]

    def lead(self, region: Array, year: Array, ahead: Array) -> Array:
        """Beyond the change that all regions have in common."""
        change = np.empty((len(region), len(ahead)))
        for start in range(0, len(region), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            given = inputs_of(self.growth, region[rows], year[rows])
            change[rows] = (1 - _NETWORK_SHARE) * damped(given, ahead, self.priors["damped"])
            change[rows] += _NETWORK_SHARE * network(given, ahead, self.priors["network"])
        return change

    def common(self, year: Array, ahead: Array) -> Array:
        """The median region's growth is damped as a lead is."""
        pace, only = self.growth.common, np.zeros_like(year)
        carried = _carried(pace.parts[only, year], _steadiness(pace, only, year), ahead, self.priors["damped"])
        return np.asarray(carried - _SLOWING * (ahead - _faded_years(_SLOWING_FADES, ahead)))


def damped(given: Inputs, ahead: Any, constants: Constants) -> Any:
    return _crowded(_carried(given["parts"], given["steadiness"], ahead, constants), constants)


def network(given: Inputs, ahead: Any, constants: Constants) -> Any:
    """The traits set how much of each rate is carried on, in each of three speeds of fading."""
    hidden = given["traits"] @ constants["hidden"]
    weights = given["traits"] @ constants["direct"] + (hidden / (1 + abs(hidden))) @ constants["output"]
    carried = (weights.reshape(len(weights), 3, -1) * given["rates"][:, None]).sum(-1)
    return _crowded(0.15 * carried @ _faded_years(_share(constants["fading"])[:, None], ahead), constants)


def _carried(parts: Any, steadiness: Any, ahead: Any, constants: Constants) -> Any:
    return (parts * _share(steadiness @ constants["keep"])) @ _faded_years(_share(constants["fading"])[:, None], ahead)


def _crowded(change: Any, constants: Constants) -> Any:
    """A boom fills its region up, so a lead grows ever more slowly."""
    return change / (1 + _share(constants["crowding"]) * (change + abs(change)))


def _share(log_odds: Any) -> Any:
    return 1 / (1 + np.e**-log_odds)


def _faded_years(rate: Any, years: Any) -> Any:
    """rate + rate² + … over so many years."""
    return rate * (1 - rate**years) / (1 - rate)


def inputs_of(growth: Growth, region: Array, year: Array) -> dict[str, Array]:
    own, at = growth.own, (region, year)
    recent, lasting, noise, usual = own.recent[at], own.lasting[at], own.noise[at] + 2e-4, own.usual[at]
    before = year - np.arange(9)[:, None]
    lags = np.where(before >= 0, own.tamed[region, before.clip(0)], np.nan)
    rates = [
        *np.where(np.isnan(lags[:3]), lasting, lags[:3]),
        recent,
        lasting,
        own.long_run[at],
        np.nan_to_num(median_of_known(lags)[0]),
        growth.common.lasting[0, year],
        usual * 0.3,  # a rate of the series' own size, for what does not depend on its direction
    ]
    traits = [
        np.log(noise / 0.005),
        np.log(noise / usual),
        np.log(usual / 0.01),
        np.tanh(lasting / usual),
        np.tanh((recent - lasting) / usual),
        np.tanh(lasting * recent / usual**2),
        np.tanh(growth.size[at] / 2),
        own.bounce[at],
        *growth.persistence[:, year],
    ]
    steadiness = _steadiness(own, region, year)
    return {
        "parts": own.parts[at],
        "steadiness": steadiness,
        "rates": np.column_stack(rates),
        "traits": np.column_stack([steadiness, *traits]),
    }


def _steadiness(pace: Pace, series: Array, year: Array) -> Array:
    return np.column_stack([np.ones(len(year)), pace.roughness[series, year], pace.clarity[series, year]])
