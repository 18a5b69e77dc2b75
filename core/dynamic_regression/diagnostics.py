"""Whether a model's residuals look like normal white noise."""

from dataclasses import dataclass

import numpy as np

from ..libraries import require
from ..tables.table import Array

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Diagnostics:
    """`acf` starts at lag 1, and white noise keeps within ±`acf_limit` at 95% of lags.

    `counts` are between `edges`, and `normal_counts` is what a normal distribution would put there. Statistics that
    the residuals are too few or too flat for are NaN.
    """

    residuals: Array
    acf: Array
    acf_limit: float
    edges: Array
    counts: Array
    normal_counts: Array
    ljung_box_q: float
    ljung_box_lags: int
    ljung_box_df: int
    ljung_box_p: float
    shapiro_w: float
    shapiro_p: float


def diagnose(residuals: Array, arma_terms: int) -> Diagnostics:
    """Ljung-Box takes the lags of R's `checkresiduals`: a fifth of the length up to 10, and 3 more than the terms."""
    from scipy import stats  # slow to import, and only some outputs need it

    length, centred = len(residuals), residuals - residuals.mean()
    varies = bool(np.ptp(residuals) > 0)
    lags = min(max(min(10, round(length / 5)), arma_terms + 3), length - 1)
    shown = min(int(10 * np.log10(length)), length - 1)
    acf, q, p = np.full(shown, np.nan), np.nan, np.nan
    if varies:
        acf = require("statsmodels.tsa.stattools").acf(residuals, nlags=shown, fft=False)[1:]
        test = require("statsmodels.stats.diagnostic").acorr_ljungbox(residuals, [lags], model_df=arma_terms)
        q, p = test.lb_stat.item(), test.lb_pvalue.item()
    counts, edges = np.histogram(residuals, "sturges")
    spread = residuals.std() if varies else np.nan
    shapiro = stats.shapiro(centred / spread) if varies and length > 2 else (np.nan, np.nan)
    return Diagnostics(
        residuals,
        acf,
        1.96 / length**0.5,
        edges,
        counts,
        length * np.diff(stats.norm.cdf((edges - residuals.mean()) / spread)),
        q,
        lags,
        lags - arma_terms,
        p,
        float(shapiro[0]),
        float(shapiro[1]),
    )
