"""`forecast` of ten years, backtests and intervals included, beside statsforecast's AutoARIMA and AutoETS."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import processing
from checkout import process_environment, qgis_process
from harness import Job
from statsforecast.models import AutoARIMA, AutoETS

import popdecomp

REGIONS, YEARS, PEER_SAMPLE = 3142, 21, 100


def synthetic(regions: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    growth = random.normal(0.003, 0.008, (regions, 1)) + random.normal(0, 0.002, (regions, YEARS)).cumsum(1)
    people = np.exp(random.normal(10, 1.4, (regions, 1)) + (growth + random.normal(0, 0.004, growth.shape)).cumsum(1))
    region, year = np.indices(people.shape).reshape(2, -1)
    return pd.DataFrame({"region_id": region, "year": 2000 + year, "population": people.ravel().round().astype(int)})


def beside(model: type, people: np.ndarray) -> tuple[str, Callable[[], object], float]:
    """A peer's name, its work on a sample of the regions, and what scales that to all."""

    def work(sample: np.ndarray) -> None:
        for series in sample:
            model().forecast(series, 10, level=[80, 95])

    sample = people[:: len(people) // PEER_SAMPLE]
    work(sample[:1])  # its first call may compile
    return f"statsforecast {model.__name__}", partial(work, sample), len(people) / len(sample)


def from_python(path: Path) -> pd.DataFrame:
    return popdecomp.forecast(path, region="region_id").table


def jobs(data: Path | None) -> Iterator[Job]:
    usual = "synthetic regions", synthetic(REGIONS)
    if data:
        usual = "US counties", pd.read_csv(data / "series" / "us_counties" / "series.csv", dtype={"region_id": str})
    for kind, table in (usual, ("synthetic regions", synthetic(10 * REGIONS))):
        people = table.pivot(index="region_id", columns="year", values="population").to_numpy(float)
        path, size = Path(f"series_{len(people)}.csv").absolute(), f"{len(people):,} {kind}, {people.shape[1]} years"
        table.to_csv(path, index=False)
        inputs = {"INPUT": str(path), "REGION_FIELD": "region_id", "OUTPUT": str(path.with_suffix(".gpkg"))}
        ours = partial(processing.run, "popdecomp:forecast", inputs)
        yield Job("forecast, processing.run", size, ours, *beside(AutoETS, people))
        if table is usual[1]:
            yield Job("forecast, processing.run", size, ours, *beside(AutoARIMA, people))
            yield Job("forecast, Python", size, partial(from_python, path), *beside(AutoETS, people))
            fresh = partial(qgis_process, process_environment(Path("profile").absolute()))
            yield Job("forecast, qgis_process", size, partial(fresh, "popdecomp:forecast", **inputs), shows_memory=True)
