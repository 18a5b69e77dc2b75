"""Reading a table of series, beside pandas, which is told the layout that we infer."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Job

from popdecomp.core.series.choices import Choices
from popdecomp.core.series.reading import read_panel


def jobs(data: Path | None) -> Iterator[Job]:
    yield from map(_job, (3142, 60_000))


def _job(region_count: int) -> Job:
    regions, years = [f"{code:05}" for code in range(region_count)], range(2000, 2021)
    table = pd.MultiIndex.from_product([regions, years], names=["region", "year"]).to_frame(index=False)
    table["population"] = np.random.default_rng(0).integers(100, 1_000_000, len(table))
    file = Path(f"series_{region_count}.csv").absolute()
    table.to_csv(file, index=False)
    return Job(
        "Read a series file",
        f"{len(table):,} rows, synthetic",
        lambda: read_panel(file, Choices(region="region")),
        "pandas read_csv and pivot",
        lambda: pd.read_csv(file, dtype={"region": str}).pivot(index="region", columns="year", values="population"),
    )
