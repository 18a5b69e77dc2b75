"""The Guangzhou paper's measures of error, and the share of people misplaced."""

from dataclasses import dataclass

import numpy as np

from .tables.table import Array
from .text import tr

METRICS = ("r2", "rmse", "mabe", "mape")
ERROR_CLASS_EDGE = 30  # percent


@dataclass(frozen=True)
class Scores:
    """Over the units where both values are known; NaN where undefined. MAPE leaves out the `zeros` true zeros."""

    r2: float
    rmse: float
    mabe: float
    mape: float
    misplaced: float
    count: int
    zeros: int

    @staticmethod
    def of(estimate: Array, truth: Array) -> "Scores":
        known = ~np.isnan(estimate - truth)
        error, truth = (estimate - truth)[known], truth[known]
        squares, size, nonzero = (error**2).sum(), np.abs(error), truth != 0
        spread = ((truth - _ratio(truth.sum(), len(truth))) ** 2).sum()
        return Scores(
            r2=1 - _ratio(squares, spread),
            rmse=_ratio(squares, len(truth)) ** 0.5,
            mabe=_ratio(size.sum(), len(truth)),
            mape=100 * _ratio((size[nonzero] / np.abs(truth[nonzero])).sum(), nonzero.sum()),
            misplaced=50 * _ratio(size.sum(), truth.sum()),
            count=len(truth),
            zeros=int((~nonzero).sum()),
        )


def zeros_note(zeros: float) -> str:
    """A sentence to put after a MAPE, with its space; nothing if there were no zeros."""
    return " " + tr("Relative errors leave out {zeros:.0f} with nobody in them.").format(zeros=zeros) if zeros else ""


def relative_error(estimate: Array, truth: Array) -> Array:
    """Percent; NaN where the truth is zero."""
    return np.asarray(100 * (estimate - truth) / np.where(truth == 0, np.nan, truth))


def error_class_shares(relative: Array) -> Array:
    """Percent of the known errors that are below -30%, within ±30% and above."""
    counts = [
        (relative < -ERROR_CLASS_EDGE).sum(),
        (np.abs(relative) <= ERROR_CLASS_EDGE).sum(),
        (relative > ERROR_CLASS_EDGE).sum(),
    ]
    return np.array([100 * _ratio(count, sum(counts)) for count in counts])


def _ratio(numerator: float, denominator: float) -> float:
    return float(numerator / denominator) if denominator else np.nan
