"""80% and 95% bounds for any band and every group: the expected error, corrected by the backtests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..forecasting.fields import LEVELS
from ..forecasting.intervals import calibrated
from ..tables.table import Array
from .bands import in_band
from .doubt import Doubt

# The regions share each period's surprises, so a table's own backtests never settle its bounds alone.
_BACKTESTS_WEIGHT = 0.5
_MOST_REGIONS = 60  # whose groups' errors are taken from one backtest
_LIFE_STAGES = (15, 40, 65)
_WIDEST = np.log(20)


@dataclass(frozen=True)
class Errors:
    """In log(people + 1), as (series, steps). `traits` has a further axis, and `missed` is NaN until it is known."""

    expected: Array
    missed: Array
    traits: Array

    @staticmethod
    def of_band(doubt: Doubt, actual: Array, band: Array) -> "Errors":
        missed = np.log1p(in_band(doubt.future, band)) - np.log1p(in_band(actual, band))
        return Errors(doubt.of_band(band).expected_error(doubt.doubts), np.abs(missed), _traits(doubt.future))

    @staticmethod
    def of_groups(doubt: Doubt, actual: Array) -> "Errors":
        """A series for each region, sex and group."""
        regions, steps, sexes, _ = actual.shape
        stages = np.tile(doubt.widths.cumsum()[:, None] > _LIFE_STAGES, (sexes, 1))
        traits = [np.repeat(_traits(doubt.future), len(stages), 0), np.tile(stages[:, None], (regions, steps, 1))]
        both = doubt.of_groups().expected_error(doubt.doubts), np.abs(np.log1p(doubt.future) - np.log1p(actual))
        expected, missed = (np.moveaxis(each, 1, -1).reshape(-1, steps) for each in both)
        return Errors(expected, missed, np.concatenate(traits, -1))

    def half_widths(self, backtests: Sequence["Errors"] = ()) -> Array:
        """(LEVELS, series, steps)."""
        sizes, traits = [np.empty(0)], [np.empty((0, self.traits.shape[-1]))]
        usual = calibrated(sizes[0], traits[0], self.expected, self.traits)
        for each in backtests:
            is_known = np.isfinite(each.missed)
            sizes.append((each.missed / each.expected)[is_known])
            traits.append(each.traits[is_known])
        found = calibrated(np.concatenate(sizes), np.concatenate(traits), self.expected, self.traits)
        return np.asarray(np.minimum(usual + _BACKTESTS_WEIGHT * (found - usual), _WIDEST))


def band_widths(doubt: Doubt, backtests: Sequence[tuple[Doubt, Array]], band: Array) -> Array:
    """(LEVELS, regions, steps). Each backtest is what was expected and what then happened."""
    past = [Errors.of_band(then, actual, band) for then, actual in backtests]
    return Errors.of_band(doubt, _unknown(doubt), band).half_widths(past)


def group_widths(doubt: Doubt, backtests: Sequence[tuple[Doubt, Array]]) -> Array:
    """(LEVELS, regions, steps, sexes, groups)."""
    regions, steps, sexes, groups = doubt.future.shape
    some = slice(None, None, -(-regions // _MOST_REGIONS))
    past = [Errors.of_groups(then.of_regions(some), actual[some]) for then, actual in backtests]
    widths = Errors.of_groups(doubt, _unknown(doubt)).half_widths(past)
    return np.moveaxis(widths.reshape(len(LEVELS), regions, sexes, groups, steps), -1, 2)


def bounds_around(people: Array, widths: Array) -> dict[str, Array]:
    """By the names in `fields.BOUNDS`."""
    bounds = {}
    for level, width in zip(LEVELS, widths, strict=True):
        bounds[f"lower_{level}"] = np.maximum(people + (people + 1) * np.expm1(-width), 0)
        bounds[f"upper_{level}"] = people + (people + 1) * np.expm1(width)
    return bounds


def _unknown(doubt: Doubt) -> Array:
    return np.broadcast_to(np.nan, doubt.future.shape)


def _traits(future: Array) -> Array:
    """The years ahead and the region's size, in logarithms: (regions, steps, 2)."""
    ahead, size = np.arange(1, future.shape[1] + 1), future[:, :1].sum((2, 3))
    return np.stack(np.broadcast_arrays(np.log(ahead), np.log1p(size)), -1)
