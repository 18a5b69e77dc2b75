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
from .clues import Clues
from .growth import Growth

Constants = Mapping[str, Any]
Inputs = Mapping[str, Any]

_NETWORK_SHARE = 0.75
# As populations age, their yearly growth is taken to slow by up to this. It is assumed: too few countries' years
# would decide a fit, whose sign turns with the country that is left out.
_SLOWING, _SLOWING_FADES = 0.002, 0.9


@dataclass(frozen=True)
class Expected:
    """Log changes over the years `ahead`: (rows, ahead)."""

    growth: Growth
    priors: Mapping[str, Constants]

    def lead(self, clues: Clues, ahead: Array) -> Array:
        """Beyond the change that all regions have in common."""
        given = clues.inputs
        by_rule, by_network = damped(given, ahead, self.priors["damped"]), network(given, ahead, self.priors["network"])
        return np.asarray(by_rule + _NETWORK_SHARE * (by_network - by_rule))

    def common(self, year: Array, ahead: Array) -> Array:
        """The median region's growth is damped as a lead is."""
        pace, only = self.growth.common, np.zeros_like(year)
        carried = _carried(pace.parts[only, year], pace.steadiness(only, year), ahead, self.priors["damped"])
        return np.asarray(carried - slowing(ahead))

    def steady_common(self, year: Array, ahead: Array) -> Array:
        return np.asarray(self.growth.common.recent_untamed[0, year, None] * ahead - slowing(ahead))


def slowing(ahead: Array) -> Array:
    """What the slowing of growth takes from the log population."""
    return np.asarray(_SLOWING * (ahead - faded_years(_SLOWING_FADES, ahead)))


def damped(given: Inputs, ahead: Any, constants: Constants) -> Any:
    return _crowded(_carried(given["parts"], given["steadiness"], ahead, constants), constants)


def network(given: Inputs, ahead: Any, constants: Constants) -> Any:
    """The traits set how much of each rate is carried on, in each of three speeds of fading."""
    hidden = given["traits"] @ constants["hidden"]
    weights = given["traits"] @ constants["direct"] + (hidden / (1 + abs(hidden))) @ constants["output"]
    carried = (weights.reshape(len(weights), 3, -1) @ given["rates"][..., None])[..., 0]
    return _crowded(0.15 * carried @ faded_years(_share(constants["fading"])[:, None], ahead), constants)


def _carried(parts: Any, steadiness: Any, ahead: Any, constants: Constants) -> Any:
    return (parts * _share(steadiness @ constants["keep"])) @ faded_years(_share(constants["fading"])[:, None], ahead)


def _crowded(change: Any, constants: Constants) -> Any:
    """A boom fills its region up, so a lead grows ever more slowly."""
    return change / (1 + _share(constants["crowding"]) * (change + abs(change)))


def _share(log_odds: Any) -> Any:
    return 1 / (1 + np.e**-log_odds)


def faded_years(rate: Any, years: Any) -> Any:
    """rate + rate² + … over so many years."""
    return rate * (1 - rate**years) / (1 - rate)
