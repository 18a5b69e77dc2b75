"""How often the dynamic regression's intervals hold the truth, and how often it says that predictors help.

python benchmarks/regression_coverage.py [DATA]

With a data folder, it also forecasts real series, with no predictors, from each of several years.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from checkout import load_package

load_package()
from popdecomp.core.dynamic_regression.pipeline import fit_regions  # noqa: E402
from popdecomp.core.dynamic_regression.settings import Settings  # noqa: E402
from popdecomp.core.dynamic_regression.summary_text import predictors_help  # noqa: E402
from popdecomp.core.series.panel import Panel  # noqa: E402

YEARS, HORIZON, REGIONS = 37, 10, 400
# Name: the AR terms of the error's changes, the predictors, the first one's effect, and whether their future is given.
CASES = {
    "One true predictor among 3, scenario": ([0.5], 3, 2, True),
    "One true predictor among 3, forecast": ([0.5], 3, 2, False),
    "The same, errors like the US series'": ([1.53, -0.7], 3, 2, False),
    "8 useless predictors, scenario": ([0.5], 8, 0, True),
    "8 useless predictors, forecast": ([0.5], 8, 0, False),
}
# The last year that each forecast sees.
ORIGINS = {"us_states": (1990, 2000, 2010), "us_counties": (2010,), "australia_sa2": (2001, 2004, 2006)}


def synthetic(ar: list[float], predictors: int, effect: float) -> np.ndarray:
    shocks = np.random.default_rng(0).normal(size=(REGIONS, 100 + YEARS + HORIZON, 1 + predictors))
    values = 50 + (0.2 + lfilter([1], [1, -0.3], shocks, axis=1))[:, 100:].cumsum(1)
    error = (5 + lfilter([1], [1, *np.negative(ar)], shocks[..., 0]))[:, 100:].cumsum(1)
    values[..., 0] = 10_000 + effect * values[..., 1] + error
    return values


def shares(values: np.ndarray, scenario: bool = False) -> list[float]:
    """Inside the 80% interval in the first year and the last, the same for 95%, and said to be helped."""
    regions, years, variables = values.shape
    known = values.copy()
    known[:, -HORIZON:, : 1 if scenario else None] = np.nan
    predictors = {f"x{number}": known[..., number] for number in range(1, variables)}
    panel = Panel(list(map(str, range(regions))), np.arange(years), known[..., 0], predictors)
    fits = fit_regions(panel, Settings(range(variables - 1), horizon=HORIZON)).fits
    errors = np.abs(values[:, -HORIZON:, 0] - [fit.path.values for fit in fits])
    held = (errors[:, None] <= [fit.path.widths for fit in fits]).mean(0)[:, [0, -1]]
    return [*held.ravel(), np.mean([predictors_help(fit) for fit in fits]) if variables > 1 else np.nan]


def show(name: str, row: list[float]) -> None:
    print("|", " | ".join([name, *("" if np.isnan(share) else f"{share:.0%}" for share in row)]), "|", flush=True)


if __name__ == "__main__":
    print("| Series | 80%, year 1 | 80%, year 10 | 95%, year 1 | 95%, year 10 | Said to help |\n" + "|---" * 6 + "|")
    for name, (*process, scenario) in CASES.items():
        show(name, shares(synthetic(*process), scenario))
    for name, origins in ORIGINS.items() if len(sys.argv) > 1 else ():
        table = pd.read_csv(Path(sys.argv[1]) / "series" / name / "series.csv")
        levels = table.pivot(index="region_id", columns="year", values="population").dropna()
        levels = levels[:: max(len(levels) // REGIONS, 1)]
        for origin in origins:
            show(f"{name}, from {origin}", shares(levels.loc[:, : origin + HORIZON].to_numpy(float)[..., None]))
