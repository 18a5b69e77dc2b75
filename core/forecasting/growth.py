"""How each region has been growing, in every year, split into the panel's common growth and its own lead on that."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..tables.table import Array
from .gaps import median_of_known
from .history import History

FEWEST_REGIONS = 5  # for their median to say what they have in common
_MEMORY, _NOISE_MEMORY = 12, 7  # years
_USUAL_NOISE, _WILD = 0.005, 0.15  # a year


@dataclass(frozen=True)
class Pace:
    """Yearly log growth as seen in each year, from that year and earlier ones: all (series, years)."""

    tamed: Array  # each year's own, NaN where unknown
    recent: Array  # over about two years
    lasting: Array  # over about eight
    noise: Array  # the mean jump in growth from one year to the next
    step: Array  # what the others leave out of the latest year, as a break

    @staticmethod
    def of(growth: Array, surveyed: Array) -> "Pace":
        """`growth` is NaN where unknown. Years that were not `surveyed` are interpolated, so look too steady."""
        raw, growth = growth, without_breaks(growth)
        # A boom or a disaster says less about the next years than its size suggests.
        tamed = np.sign(growth) * _WILD * np.log1p(np.abs(growth) / _WILD)
        jumps = np.abs(np.diff(growth, prepend=np.nan))
        jumps[:, 1:][~surveyed[:, :-1]] = np.nan
        noise = _smoothed(jumps, 1, _NOISE_MEMORY, _USUAL_NOISE)
        return Pace(tamed, _smoothed(tamed, 0.5), _smoothed(tamed, 0.88), noise, np.nan_to_num(raw - growth))

    @cached_property
    def latest(self) -> Array:
        return np.nan_to_num(self.tamed)

    @cached_property
    def recent_untamed(self) -> Array:
        return np.asarray(np.sign(self.recent) * _WILD * np.expm1(np.abs(self.recent) / _WILD))

    @cached_property
    def long_run(self) -> Array:
        return _smoothed(self.tamed, 0.97, 25)

    @cached_property
    def usual(self) -> Array:
        """The size of the series' rates, whatever their sign."""
        return _smoothed(np.abs(self.tamed), 0.8) + 0.002

    @cached_property
    def bounce(self) -> Array:
        """The autocorrelation of the turns in growth: 0 where they last, and -0.5 where each is undone."""
        turns = np.diff(self.tamed, prepend=np.nan)
        return np.asarray(_smoothed(turns * _lagged(turns, 1), 0.9) / (_smoothed(turns**2, 0.9) + 1e-7))

    @cached_property
    def parts(self) -> Array:
        """(series, years, 3), which add up to `latest`: the newest turn, the recent swing and the lasting rate."""
        return np.stack([self.latest - self.recent, self.recent - self.lasting, self.lasting], -1)

    @cached_property
    def roughness(self) -> Array:
        """From -1 for a smooth series to 1 for a jumpy one."""
        return np.asarray(np.tanh(np.log((self.noise + 1e-4) / _USUAL_NOISE)))

    @cached_property
    def clarity(self) -> Array:
        """From 0 where the lasting rate is lost in the noise to 1 where it stands out."""
        return np.asarray(np.abs(self.lasting) / (np.abs(self.lasting) + 3 * self.noise + 1e-4))

    def steadiness(self, series: Array, year: Array) -> Array:
        """(rows, 3): a constant, roughness and clarity."""
        return np.column_stack([np.ones(len(year)), self.roughness[series, year], self.clarity[series, year]])


@dataclass(frozen=True)
class Growth:
    logs: Array  # (regions, years)
    surveyed: Array  # (regions, years): has a value of its own, and an earlier one
    common: Pace  # of the median region
    own: Pace  # each region's growth less the median's

    @staticmethod
    def of(history: History) -> "Growth":
        logs = history.population.scaled
        growth = np.diff(logs, prepend=np.nan)
        surveyed = np.isfinite(history.population.observed) & np.isfinite(growth)
        known = np.isfinite(growth).sum(0)
        common = np.where(known >= FEWEST_REGIONS, median_of_known(growth), np.where(known, 0, np.nan))
        return Growth(
            logs,
            surveyed,
            Pace.of(common, np.asarray(surveyed.any(0, keepdims=True))),
            Pace.of(growth - common, surveyed),
        )

    @cached_property
    def size(self) -> Array:
        """The log population, less the median region's."""
        return np.asarray(self.logs - median_of_known(self.logs))

    @cached_property
    def bounded_size(self) -> Array:
        """`size` without its extremes, with a mean of 0 in each year."""
        size = np.nan_to_num(self.size).clip(-3, 3)
        return np.asarray(size - size.mean(0))

    @cached_property
    def size_slopes(self) -> Array:
        """How the lasting and the recent lead rise with `bounded_size`, as people move to towns: (2, years)."""
        size, leads = self.bounded_size, np.clip([self.own.lasting, self.own.recent], -0.02, 0.02)
        return np.asarray((leads * size).sum(1) / ((size**2).sum(0) + 10))

    @cached_property
    def below_peak(self) -> Array:
        return np.asarray(self.logs - np.fmax.accumulate(self.logs, 1))

    @cached_property
    def unrest(self) -> Array:
        """The median region's rates and its noise, in logarithms over those of a usual table: (2, years)."""
        sizes = np.stack([self.own.usual / 0.007, (self.own.noise + 2e-4) / 0.004], 1)
        return 0.7 * np.nan_to_num(np.log(median_of_known(np.where(self.surveyed[:, None], sizes, np.nan))[0]))

    @cached_property
    def persistence(self) -> Array:
        """How far this table's regions have kept their leads for one year, for four, and their turns: (3, years).

        Each is a correlation less its usual value, and nearer 0 where there are few regions.
        """
        leads = np.arcsinh(self.own.tamed / median_of_known(np.where(np.isnan(self.own.tamed), np.nan, self.own.usual)))
        turns = np.diff(leads, prepend=np.nan)

        def excess(now: Array, then: Array, usual: float) -> Array:
            known = np.isfinite(now + then) & self.surveyed
            both, *squares = _smoothed(np.where(known, [now * then, now**2, then**2], 0).sum(1), 0.88)
            return np.asarray((both + 2 * usual) / (np.sqrt(np.prod(squares, 0)) + 2) - usual)

        earlier = np.mean([_lagged(leads, years) for years in (3, 4, 5)], 0)
        return 3 * np.stack(
            [excess(leads, _lagged(leads, 1), 0.7), excess(leads, earlier, 0.5), excess(turns, _lagged(turns, 1), -0.3)]
        )


def _lagged(values: Array, years: int) -> Array:
    return np.pad(values, ((0, 0), (years, 0)), constant_values=np.nan)[:, : values.shape[1]]


def without_breaks(growth: Array) -> Array:
    """Discount one-year steps, such as a census's rebasing or a new boundary, which say nothing about growth.

    A step lies far outside the series' own recent range, or in a year in which most series leave theirs. The further
    out, the less of it is kept. A second year in the same direction is a real turn, and stays.
    """
    earlier = np.stack([_lagged(growth, years) for years in range(1, _NOISE_MEMORY + 1)])
    usual = median_of_known(earlier)[0]
    spread, surprise = median_of_known(np.abs(earlier - usual))[0], growth - usual
    rebased = median_of_known(np.abs(surprise)) > 0.002 + 4 * median_of_known(spread)
    limit = np.where(rebased & (len(growth) >= FEWEST_REGIONS), spread + 1e-9, 0.008 + 8 * spread)
    step = (np.abs(surprise) > limit) & (np.isfinite(earlier).sum(0) >= 3)
    step[:, 1:] &= ~(step[:, :-1] & (surprise[:, 1:] * surprise[:, :-1] > 0))
    return np.where(step, usual + limit * (limit / np.where(step, surprise, 1)) ** 3, growth)


def _smoothed(values: Array, decay: float, memory: int = _MEMORY, otherwise: float = 0) -> Array:
    """Each year's mean of the known values so far, which count less by `decay` for each year of age."""
    pair = np.stack([np.nan_to_num(values), np.isfinite(values)])
    sums, count = np.zeros_like(pair), values.shape[1]
    for age in range(min(memory, count)):
        sums[:, :, age:] += decay**age * pair[:, :, : count - age]
    return np.asarray(np.divide(sums[0], sums[1], out=np.full(values.shape, float(otherwise)), where=sums[1] > 0))
