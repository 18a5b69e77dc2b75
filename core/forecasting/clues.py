"""What a region's past, and its table's, says of its growth to come. The learners of `auto` see nothing else."""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Array
from .gaps import median_of_known
from .growth import Growth


@dataclass(frozen=True)
class Clues:
    """A row for each of some regions, as seen in some year.

    Rates are yearly log growth that may be carried on. Traits, which are about ±1, say how far. Those of the table
    are apart: within one table they only tell the years from each other.
    """

    region: Array
    year: Array
    parts: Array  # `Pace.parts` of the region's lead
    steadiness: Array
    usual: Array  # the size of its rates, (rows,)
    summaries: Array  # of its last fifteen years' rates
    own_rates: Array
    own_traits: Array
    table_rates: Array
    table_traits: Array

    @staticmethod
    def of(growth: Growth, region: Array, year: Array) -> "Clues":
        own, at = growth.own, (region, year)
        recent, lasting, noise, usual = own.recent[at], own.lasting[at], own.noise[at] + 2e-4, own.usual[at]
        before = year - np.arange(15)[:, None]
        lags = np.where(before >= 0, own.tamed[region, before.clip(0)], np.nan)
        filled = np.where(np.isnan(lags), lasting, lags)
        rates = [
            *filled[:3],
            recent,
            lasting,
            own.long_run[at],
            np.nan_to_num(median_of_known(lags[:9])[0]),
            own.step[at].clip(-0.05, 0.05),
            # For what does not depend on the direction of growth.
            0.3 * usual,
            0.5 * noise.clip(max=0.05),
            np.full(len(year), 0.003),
        ]
        steadiness = own.steadiness(*at)
        traits = [
            *steadiness.T,
            np.log(noise / 0.005),
            np.log(noise / usual),
            np.log(usual / 0.01),
            np.tanh(lasting / usual),
            np.tanh((recent - lasting) / usual),
            np.tanh(lasting * recent / usual**2),
            *0.7 * np.arcsinh(filled[:8] / usual),
            np.tanh(growth.size[at] / 2),
            5 * growth.below_peak[at].clip(min=-0.3),
            np.tanh(np.nan_to_num(growth.logs[at] - growth.logs[region, (year - 10).clip(0)])),
            own.bounce[at],
        ]
        table_rates = [*(growth.size_slopes[:, year] * growth.bounded_size[at]), *growth.common.parts[0, year].T]
        table_traits = [*growth.persistence[:, year], *growth.unrest[:, year]]
        spans = filled.reshape(3, 5, -1)
        median_of_three = np.clip(filled[0], filled[1:3].min(0), filled[1:3].max(0))
        summaries = [*spans.mean(1), spans[0].min(0), spans[0].max(0), median_of_three]
        columns = (np.array(each).T for each in (summaries, rates, traits, table_rates, table_traits))
        return Clues(region, year, own.parts[at], steadiness, usual, *columns)

    @property
    def inputs(self) -> dict[str, Array]:
        """For `expected.damped` and `expected.network`."""
        return {
            "parts": self.parts,
            "steadiness": self.steadiness,
            "rates": np.hstack([self.own_rates, self.table_rates]),
            "traits": np.hstack([self.own_traits, self.table_traits]),
        }
