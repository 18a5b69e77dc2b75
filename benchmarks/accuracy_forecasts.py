"""The tables of docs/forecasting.md: forecasts from a past year, scored against what then happened.

    python benchmarks/accuracy_forecasts.py DATA [peers] [models] [taiwan]

DATA/series holds peers.csv, and a folder for each panel with a series.csv (region_id, year, population, ...).
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools"))
from checkout import load_package

load_package()
from popdecomp.core.forecasting.catalogue import MODELS  # noqa: E402
from popdecomp.core.forecasting.fields import BOUNDS  # noqa: E402
from popdecomp.core.forecasting.pipeline import forecast_panel  # noqa: E402
from popdecomp.core.series.panel import Panel  # noqa: E402

PEERS = {
    "auto_arima": "AutoARIMA",
    "auto_ets": "AutoETS",
    "lin_exp": "LIN/EXP",
    "published_lstm": "Published LSTM",
    "chronos_2": "Chronos-2",
}
PAPER_VARIABLES = ["population", "natural_increase", "net_migration", "household_income"]


def read(folder: Path) -> pd.DataFrame:
    return pd.read_csv(folder / "series.csv", dtype={"region_id": str})


def panel_of(table: pd.DataFrame, names: Sequence[str] = ("population",), region: str = "region_id") -> Panel:
    wide = table.pivot(index=region, columns="year", values=list(names))
    values = {name: wide[name].to_numpy(float) for name in names}
    return Panel(list(wide.index), wide["population"].columns.to_numpy(int), values.pop("population"), values)


def show(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def splits(series: Path) -> Iterator[tuple[pd.Series, str, Panel, np.ndarray]]:
    """Each row of peers.csv, its name, the years up to its jump-off, and the population in its last year."""
    for _, split in pd.read_csv(series / "peers.csv").iterrows():
        table, end = read(series / split.panel), split.last_year + split.horizon
        past, actual = panel_of(table[table.year <= split.last_year]), panel_of(table[table.year == end])
        yield split, f"{split.panel}, {split.last_year} to {end}", past, actual.population[:, 0]


def mape(forecast: np.ndarray, actual: np.ndarray) -> float:
    return 100 * float(np.abs(forecast / actual - 1).mean())


def peers(series: Path) -> None:
    rows, ratios, held = [], [], []
    for split, name, past, actual in splits(series):
        result = forecast_panel(past, horizon=split.horizon)[0].forecast
        error, bounds = (
            mape(result.population.forecast[:, -1], actual),
            np.stack([result.population.bounds[name][:, -1] for name in BOUNDS]),
        )
        ratios.append(error / split[list(PEERS)].dropna().min())
        held.append(((bounds[::2] <= actual) & (actual <= bounds[1::2])).mean(1))
        theirs = ["" if np.isnan(split[peer]) else f"{split[peer]:.2f}" for peer in PEERS]
        rows.append([name, len(actual), f"{error:.2f}", *theirs, f"{ratios[-1]:.2f}", *map("{:.0%}".format, held[-1])])
    overall = f"{np.exp(np.log(ratios).mean()):.3f}", *map("{:.0%}".format, np.mean(held, 0))
    rows.append(["All", *[""] * (2 + len(PEERS)), *overall])
    show(["Split", "Regions", "`auto`", *PEERS.values(), "Over the best peer", "In 80%", "In 95%"], rows)


def models(series: Path) -> None:
    others, rows = [model for model in MODELS if model not in ("auto", "trend")], []
    for split, name, past, actual in splits(series):
        made = {outcome.model: outcome.forecast for outcome in forecast_panel(past, others, horizon=split.horizon)}
        rows.append([name, *(f"{mape(made[model].population.forecast[:, -1], actual):.2f}" for model in others)])
    show(["Split", *(f"`{model}`" for model in others)], rows)


def taiwan(series: Path) -> None:
    cities = read(series / "taiwan").query("region_id >= '63000'")
    past = panel_of(cities.query("2009 <= year <= 2018"), PAPER_VARIABLES, "region_name")
    made = {outcome.model: outcome for outcome in forecast_panel(past, list(MODELS), end_year=2025)}
    rows = []
    for model in MODELS:
        for window, scores in made[model].scores.items():
            errors = np.array([[score.in_sample, score.backtest] for score in scores.values()])
            cells = [
                " / ".join(f"{x:.3g}" if x < 100 else f"{x:.0f}" for x in pair) for pair in (*errors, errors.mean(0))
            ]
            rows.append(
                [f"`{model}`", f"{window}{' (best)' * (window == made[model].window)}" if window else "", *cells]
            )
    show(["Model", "Window", *PAPER_VARIABLES, "Average"], rows)

    actual = panel_of(cities.query("year == 2025"), region="region_name").population[:, 0]
    columns = [past.population[:, -1], actual, *(made[model].forecast.population.forecast[:, -1] for model in MODELS)]
    rows = [[city, *(f"{column[row] / 1000:,.0f}" for column in columns)] for row, city in enumerate(past.regions)]
    rows.append(["MAPE", "", "", *(f"{mape(column, actual):.2f}" for column in columns[2:])])
    show(["City", "2018", "2025", *(f"`{model}`" for model in MODELS)], rows)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (peers, models, taiwan)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", help="default: all")
    options = parser.parse_args()
    for key in options.tables or tables:
        tables[key](options.data / "series")
