"""`forecastages` with its defaults, backtests and bounds included, beside a plain Hamilton-Perry in pandas.

Both read the same CSV and write a GeoPackage, by our writer, with every age of every year, past and future; from
Python both give a data frame. The peer makes one forecast, with no backtests and no bounds.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import processing
from checkout import process_environment, qgis_process
from harness import Job

import popdecomp
from popdecomp.core.files.writing import write_table
from popdecomp.core.synthetic import synthetic_ages
from popdecomp.core.tables.table import Table

REGIONS, YEARS, HORIZON = 356, 21, 10
PEER = "pandas Hamilton-Perry"


def synthetic(regions: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    growth = random.normal(0.003, 0.006, (regions, 1)) + random.normal(0, 0.004, (regions, YEARS))
    totals = np.exp(random.normal(8.6, 1.2, (regions, 1)) + growth.cumsum(1)).round().astype(int)
    people = synthetic_ages(totals, random.random(regions), random)
    axes = {"region_id": range(regions), "year": range(2000, 2000 + YEARS), "sex": ["female", "male"], "age": range(91)}
    index = pd.MultiIndex.from_product(axes.values(), names=list(axes))
    return pd.DataFrame({"population": people.ravel()}, index).reset_index()


def hamilton_perry(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, dtype={"region_id": str})
    last = table.year.max()
    before, now = (
        table[table.year == year].pivot(index=["region_id", "sex"], columns="age", values="population")
        for year in (last - 5, last)
    )

    def aged(people: pd.DataFrame) -> pd.DataFrame:
        older = people.shift(5, axis=1).astype(float)
        older[90] = people.loc[:, 85:].sum(axis=1)
        return older

    def women(people: pd.DataFrame) -> pd.Series:
        return people.xs("female", level="sex").loc[:, 15:49].sum(axis=1)

    ratios = (now / aged(before)).replace(np.inf, 1).fillna(1)
    children, future = now.loc[:, :4].div(women(now), axis=0, level="region_id"), {}
    for start in range(last, last + HORIZON, 5):
        then = aged(now) * ratios
        then.loc[:, :4] = children.mul(women(then), axis=0, level="region_id")
        future |= {start + step: (now + (then - now) * step / 5).stack() for step in range(1, 6)}
        now = then
    return pd.concat([table, pd.concat(future, names=["year"]).rename("population").reset_index()])


def hamilton_perry_to_file(path: Path) -> None:
    path.with_name("peer.gpkg").unlink(missing_ok=True)
    write_table(path.with_name("peer.gpkg"), Table.of_frame(hamilton_perry(path)))


def from_python(path: Path) -> pd.DataFrame:
    return popdecomp.forecast_ages(path, horizon=HORIZON).table


def jobs(data: Path | None) -> Iterator[Job]:
    for regions in (REGIONS, 10 * REGIONS):
        kind, path = "synthetic regions", Path(f"ages_{regions}.csv").absolute()
        if data and regions == REGIONS:
            kind, table = (
                "Norwegian municipalities",
                pd.read_csv(data / "cohorts" / "norway" / "series.csv.gz", dtype=str),
            )
        else:
            table = synthetic(regions)
        table.to_csv(path, index=False)
        size, table = f"{regions:,} {kind}, {len(table):,} rows", None
        outputs = {name: str(path.with_name(f"{name}.gpkg")) for name in ("OUTPUT", "BANDS", "SCORES")}
        inputs = {"INPUT": str(path), "HORIZON": HORIZON, **outputs}
        ours = partial(processing.run, "popdecomp:forecastages", inputs)
        yield Job("forecastages, processing.run", size, ours, PEER, partial(hamilton_perry_to_file, path))
        if regions == REGIONS:
            yield Job("forecastages, Python", size, partial(from_python, path), PEER, partial(hamilton_perry, path))
            fresh = partial(qgis_process, process_environment(Path("profile").absolute()), "popdecomp:forecastages")
            yield Job("forecastages, qgis_process", size, partial(fresh, **inputs), shows_memory=True)
