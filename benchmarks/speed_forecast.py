"""`forecast` with its defaults, backtests and intervals included, beside statsforecast's AutoARIMA and AutoETS."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import processing
from harness import Job
from statsforecast.models import AutoARIMA, AutoETS

REGIONS, YEARS, PEER_SAMPLE = 3142, 21, 100


def synthetic(regions: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    growth = random.normal(0.003, 0.008, (regions, 1)) + random.normal(0, 0.002, (regions, YEARS)).cumsum(1)
    people = np.exp(random.normal(10, 1.4, (regions, 1)) + (growth + random.normal(0, 0.004, growth.shape)).cumsum(1))
    region, year = np.indices(people.shape).reshape(2, -1)
    return pd.DataFrame({"region_id": region, "year": 2000 + year, "population": people.ravel().round().astype(int)})


def peer(model: type, sample: np.ndarray) -> None:
    for series in sample:
        model().forecast(series, 10, level=[80, 95])


def jobs(data: Path | None) -> Iterator[Job]:
    tables = [("synthetic regions", synthetic(REGIONS)), ("synthetic regions", synthetic(10 * REGIONS))]
    if data:
        tables[0] = "US counties", pd.read_csv(data / "series" / "us_counties" / "series.csv", dtype={"region_id": str})
    for kind, table in tables:
        people = table.pivot(index="region_id", columns="year", values="population").to_numpy(float)
        path, sample = Path(f"series_{len(people)}.csv").absolute(), people[:: len(people) // PEER_SAMPLE]
        table.to_csv(path, index=False)
        inputs = {"INPUT": str(path), "REGION_FIELD": "region_id", "OUTPUT": str(path.with_suffix(".gpkg"))}
        for model in (AutoARIMA, AutoETS):
            peer(model, sample[:1])  # its first call may compile
            yield Job(
                "Forecast ten years",
                f"{len(people):,} {kind}, {people.shape[1]} years",
                partial(processing.run, "popdecomp:forecast", inputs),
                f"statsforecast {model.__name__}",
                partial(peer, model, sample),
                len(people) / len(sample),
            )
