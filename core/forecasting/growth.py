"""How each region has been growing, in every year, split into the panel's common growth and its own lead on that."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..tables.table import Array
from .history import History

_MEMORY = 12  # years
_USUAL_NOISE = 0.005


@dataclass(frozen=True)
class Pace:
    """Yearly log growth as seen in each year, from that year and earlier ones: all (series, years)."""

    latest: Array
    recent: Array  # over about two years
    lasting: Array  # over about eight
    noise: Array  # the mean jump in growth from one year to the next

    @staticmethod
    def of(growth: Array, surveyed: Array) -> "Pace":
        """`growth` is NaN where unknown. Years that were not `surveyed` are interpolated, so look too steady."""
        lags = _lagged(growth)
        # A boom or a disaster says less about the next years than its size suggests.
        tamed = np.sign(lags) * 0.15 * np.log1p(np.abs(lags) / 0.15)
        jumps = np.abs(np.diff(lags[..., :8]))
        count = (np.isfinite(jumps) & (_lagged(surveyed.astype(float))[..., 1:8] > 0)).sum(-1)
        noise = (np.nansum(jumps, -1) + _USUAL_NOISE * (count == 0)) / np.maximum(count, 1)
        return Pace(np.nan_to_num(tamed[..., 0]), _smoothed(tamed, 0.5), _smoothed(tamed, 0.88), noise)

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


@dataclass(frozen=True)
class Growth:
    logs: Array  # (regions, years)
    surveyed: Array  # (regions, years): has a value of its own, and an earlier one
    common: Pace  # of the median region
    own: Pace  # each region's growth less the median's

    @staticmethod
    def of(history: History) -> "Growth":
        logs = history.series[:, :, 0]
        growth = np.diff(logs, prepend=np.nan)
        surveyed = np.isfinite(history.observed[:, :, 0]) & np.isfinite(growth)
        common = median_by_year(growth)
        return Growth(logs, surveyed, Pace.of(common, surveyed.any(0)[None]), Pace.of(growth - common, surveyed))


def median_by_year(values: Array) -> Array:
    """The median over the regions that have a value: (1, years, ...), with NaN where none has."""
    known = np.isfinite(values).sum(0, keepdims=True)
    ordered = np.sort(values, 0)  # NaN goes last
    return np.asarray(sum(np.take_along_axis(ordered, place, 0) for place in ((known - 1) // 2, known // 2)) / 2)


def _lagged(values: Array) -> Array:
    """(series, years, _MEMORY): each year's value, then those before it."""
    padded = np.pad(values, ((0, 0), (_MEMORY - 1, 0)), constant_values=np.nan)
    return np.lib.stride_tricks.sliding_window_view(padded, _MEMORY, 1)[..., ::-1]


def _smoothed(lags: Array, decay: float) -> Array:
    weights = decay ** np.arange(_MEMORY)
    return np.asarray(np.nan_to_num(lags) @ weights / np.maximum(np.isfinite(lags) @ weights, 1e-9))
