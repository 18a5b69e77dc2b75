"""The US paper's search, 182 sets of predictors at nine orders each, beside statsmodels and R's `auto.arima`."""

import subprocess
import sys
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import pandas as pd
from harness import Job
from us_paper import INTERACTION, LAST_TRAINING_YEAR, search, us_series

HERE = Path(__file__).resolve().parent
ENVIRONMENT, R_PREFIX = HERE.parent / "tools" / "environment.py", HERE.parent / ".env-r"
SETS = 182
SAMPLE = (["cpi"], ["cpi", "gdp"], ["households", "gdp"])


def jobs(data: Path | None) -> Iterator[Job]:
    if data is None:
        return
    from statsmodels.tsa.arima.model import ARIMA

    table = us_series(data)
    training = table[table.year <= LAST_TRAINING_YEAR].bfill().reset_index(drop=True)
    job = partial(Job, "Dynamic regression search", f"{SETS} sets, {len(training)} years", partial(search, table))

    def statsmodels_search() -> None:
        with warnings.catch_warnings(action="ignore"):
            for names, p, q in product(SAMPLE, range(3), range(3)):
                ARIMA(training.population, training[names], (p, 1, q), trend="t").fit()

    yield job("statsmodels ARIMA", statsmodels_search, SETS / len(SAMPLE))
    yield job("R auto.arima", partial(subprocess.run, r_command(training), check=True, capture_output=True))


def r_command(training: pd.DataFrame) -> list[object]:
    if not (R_PREFIX / "bin" / "Rscript").exists():
        subprocess.run([sys.executable, ENVIRONMENT, "create", R_PREFIX, HERE / "environment-r.yml"], check=True)
    path = Path("us-training.csv").absolute()
    training.to_csv(path, index=False)
    return [sys.executable, ENVIRONMENT, "run", R_PREFIX, "Rscript", HERE / "auto_arima.R", path, *INTERACTION]
