"""Fit the constants of the forecasting model `auto`, and write resources/priors/forecasts.json.

    python tools/fit_forecast_priors.py DATA [--left-out]

DATA holds the files in PANELS, and series/peers.csv. No panel is read past the first year from which the benchmarks
forecast it. With --left-out nothing is written: each country is forecast with constants fitted to the others alone.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from checkout import load_package
from scipy.optimize import minimize

load_package()
from popdecomp.core.forecasting import auto, expected  # noqa: E402
from popdecomp.core.forecasting.backtest import backtest  # noqa: E402
from popdecomp.core.forecasting.clues import Clues  # noqa: E402
from popdecomp.core.forecasting.forecaster import Request  # noqa: E402
from popdecomp.core.forecasting.gaps import following, mean_of_known, median_of_known  # noqa: E402
from popdecomp.core.forecasting.growth import Growth  # noqa: E402
from popdecomp.core.forecasting.history import History  # noqa: E402
from popdecomp.core.forecasting.past import prepare  # noqa: E402
from popdecomp.core.monitor import SILENT  # noqa: E402
from popdecomp.core.priors import FOLDER, VERSION  # noqa: E402
from popdecomp.core.series.panel import Panel  # noqa: E402
from popdecomp.core.series.reading import read_panel  # noqa: E402

# Each panel's country, file, and last year to fit to.
PANELS = {
    "taiwan": ("Taiwan", "series/taiwan/series.csv", 2018),
    "us_states": ("United States", "series/us_states/series.csv", 2015),
    "us_counties": ("United States", "series/us_counties/series.csv", 2015),
    "australia_sa2": ("Australia", "series/australia_sa2/series.csv", 2006),
    "norway": ("Norway", "cohorts/norway/series.csv.gz", 2016),
    "scotland": ("Scotland", "cohorts/scotland/series.csv.gz", 2011),
    "spain": ("Spain", "office_files/ine_2852.csv", 2021),
    "sweden": ("Sweden", "office_files/more/scb_BE0101N1.csv", 2017),
    "turkey": ("Turkey", "office_files/more/turkstat_pivot.xls", 2024),
    "japan": ("Japan", "office_files/more/estat_c01.csv", 2015),
    "countries": ("World", "office_files/worldbank_SP.POP.TOTL.csv", 2024),
}
# The years ahead that are fitted, and how much each counts.
HORIZONS = {1: 1, 2: 1, 3: 1, 5: 1.5, 7: 1.5, 10: 1.5, 15: 0.5, 20: 0.5, 30: 0.3}
MEMBERS = ("expected", "next year", "regression", "trees", "trend", "arima")
STEPS, BATCH, RATE, DECAY, HIDDEN = 2500, 512, 0.01, 0.3, 24
JITTER = 0.15  # added to the network's traits, so that it cannot tell the panels apart
MADE_UP_WEIGHT = 0.4  # of a panel that is run backwards or upside down
PANEL_WEIGHT = 0.4  # a panel counts as its number of samples to this power
EVEN_PULL = 0.002  # on the members' log weights

Samples = dict[str, np.ndarray]
Tensors = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Trial:
    """Each member's forecast (MEMBERS, regions) of one year, NaN where it does not serve."""

    panel: str
    forecasts: np.ndarray
    actual: np.ndarray


def read(path: Path) -> Panel:
    if path.suffix != ".gz":
        return read_panel(path)
    return read_panel(pd.read_csv(path).groupby(["region_id", "year"], as_index=False).population.sum())


def known_in(panel: Panel, year: int) -> Panel:
    past = panel.of_years(0, year)
    return prepare(past.of_regions(past.population[:, -1] > 0)).modelled


def samples_of(panel: Panel, importance: float = 1) -> Samples:
    """Each region and year's inputs, and the log changes that followed, beyond the median region's."""
    growth = Growth.of(History.of(panel))
    logs, steps = np.where(growth.surveyed, growth.logs, np.nan), np.array(list(HORIZONS)) - 1
    later = [following(logs, np.full(len(logs), year), max(HORIZONS))[:, steps] for year in range(logs.shape[1])]
    change = np.stack(later, 1) - logs[:, :, None]
    at = np.nonzero(np.isfinite(change).any(2) & (np.isfinite(growth.logs).cumsum(1) >= 3) & (logs > np.log(50)))
    lead = (change - median_of_known(change))[at]
    # Errors count against the panel's own, so that a calm country matters as much as a wild one.
    lasting = growth.own.lasting[at][:, None] * 0.6 * (steps + 1)
    weight = (
        np.isfinite(lead) * list(HORIZONS.values()) / np.nan_to_num(mean_of_known(np.abs(lead - lasting), 0), nan=1)
    )
    chance = np.full(len(lead), importance * len(lead) ** (PANEL_WEIGHT - 1))
    return Clues.of(growth, *at).inputs | {"lead": np.nan_to_num(lead), "weight": weight, "chance": chance}


def made_up(panel: Panel) -> list[Panel]:
    """The same yearly rates in reverse order, and with the opposite sign. They last as long as the real ones do."""
    logs = np.log1p(panel.population)
    mirrored = 2 * mean_of_known(logs, 1)[:, None] - logs
    return [replace(panel, population=np.exp(each)) for each in (mirrored[:, ::-1], mirrored)]


def all_samples_of(panel: Panel) -> dict[str, list[Samples]]:
    return {"real": [samples_of(panel)], "made up": [samples_of(each, MADE_UP_WEIGHT) for each in made_up(panel)]}


def descend(
    start: Mapping[str, Any], miss: Callable[[Tensors, Tensors], torch.Tensor], data: Tensors
) -> dict[str, Any]:
    """Adam on the absolute percentage error. `miss` gives a batch's errors in logarithms."""
    constants = {name: torch.tensor(values, dtype=torch.float32, requires_grad=True) for name, values in start.items()}
    decayed = ("hidden", "output", "direct")
    groups = [{"params": [each], "weight_decay": DECAY * (name in decayed)} for name, each in constants.items()]
    optimiser = torch.optim.AdamW(groups, RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    torch.manual_seed(0)
    for rows in torch.multinomial(data["chance"], STEPS * BATCH, True).view(STEPS, BATCH):
        batch = {name: values[rows] for name, values in data.items()}
        optimiser.zero_grad()
        (batch["weight"] * miss(batch, constants).clamp(max=1).expm1().abs()).mean().backward()
        optimiser.step()
        schedule.step()
    return {name: each.detach().double().round(decimals=3).tolist() for name, each in constants.items()}


def fit_growth(panels: Sequence[Mapping[str, list[Samples]]]) -> dict[str, Any]:
    def data_of(*kinds: str) -> Tensors:
        parts = [part for panel in panels for kind in kinds for part in panel[kind]]
        return {name: torch.tensor(np.concatenate([each[name] for each in parts])).float() for name in parts[0]}

    real, data = data_of("real"), data_of("real", "made up")
    ahead, traits, weights = torch.tensor(list(HORIZONS)), data["traits"].shape[1], 3 * data["rates"].shape[1]
    damped = {"keep": np.zeros((3, 3)), "fading": [2.0, 2.0, 4.0], "crowding": -1.5}
    network = {
        "hidden": np.random.default_rng(0).normal(0, 0.3, (traits, HIDDEN)),
        "output": np.zeros((HIDDEN, weights)),
        "direct": np.zeros((traits, weights)),
        "fading": [0.4, 1.9, 3.9],
        "crowding": -1.5,
    }

    def damped_miss(batch: Tensors, constants: Tensors) -> torch.Tensor:
        return expected.damped(batch, ahead, constants) - batch["lead"]

    def network_miss(batch: Tensors, constants: Tensors) -> torch.Tensor:
        jitter = JITTER * torch.randn(batch["traits"].shape) * (torch.arange(traits) > 0)  # the first is the constant
        return expected.network(batch | {"traits": batch["traits"] + jitter}, ahead, constants) - batch["lead"]

    return {"damped": descend(damped, damped_miss, real), "network": descend(network, network_miss, data)}


def trials_of(name: str, panel: Panel, priors: Mapping[str, Any]) -> Iterator[Trial]:
    """Forecasts of five and ten years, from up to four origins that have eight years behind them."""
    members = {member.name: member for member in auto.members({**priors, "weights": dict.fromkeys(MEMBERS, 1)})}
    counted = panel.years[np.isfinite(panel.population).any(0)]
    origins = [year for year in counted[::-1] if year >= panel.years[0] + 7 and year + 5 in counted]
    for origin in origins[:: max(1, min(len(origins) // 4, 6))][:4]:
        past = known_in(panel, origin)
        history, request = History.of(past), Request(10, False, None, 0, SILENT)
        made = [members[member].predict(history, request).get(past.population_field) for member in MEMBERS]
        paths = np.stack(
            [
                history.population.unscale(each.future) if each else np.full((len(past.regions), 10), np.nan)
                for each in made
            ]
        )
        for ahead in (5, 10):
            if origin + ahead in counted:
                yield Trial(name, paths[:, :, ahead - 1], actual_in(panel, past, origin + ahead))


def actual_in(panel: Panel, past: Panel, year: int) -> np.ndarray:
    people = panel.population[np.isin(panel.regions, past.regions), year - panel.years[0]]
    return np.where(people > 0, people, np.nan)


def mape(forecast: np.ndarray, actual: np.ndarray) -> float:
    return 100 * float(mean_of_known(np.abs(forecast / actual - 1)))


def fit_weights(trials: Sequence[Trial]) -> dict[str, float]:
    def loss(logs: np.ndarray) -> float:
        weights, errors = np.exp(logs), []
        for trial in trials:
            blend = weights @ np.nan_to_num(trial.forecasts) / (weights @ np.isfinite(trial.forecasts))
            errors.append(np.log(mape(blend, trial.actual)))
        return float(
            pd.Series(errors).groupby([trial.panel for trial in trials]).mean().mean() + EVEN_PULL * logs @ logs
        )

    return dict(zip(MEMBERS, np.exp(minimize(loss, np.zeros(len(MEMBERS))).x).round(2).tolist(), strict=True))


def score_splits(data: Path, panels: Mapping[str, Panel], priors_without: Callable[[str], Mapping[str, Any]]) -> None:
    ratios = []
    for _, split in pd.read_csv(data / "series" / "peers.csv").iterrows():
        panel, members = panels[split.panel], auto.members(priors_without(PANELS[split.panel][0]))
        past, request = known_in(panel, split.last_year), Request(split.horizon, False, None, 0, SILENT)
        future = backtest(members, past, split.horizon, request)[past.population_field].future[:, -1]
        error = mape(future, actual_in(panel, past, split.last_year + split.horizon))
        ratios.append(error / split.drop(["panel", "last_year", "horizon"]).dropna().min())
        print(
            f"{split.panel} from {split.last_year}: MAPE {error:.2f}, {ratios[-1]:.3f} of the best peer's", flush=True
        )
    print(f"All: {np.exp(np.log(ratios).mean()):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--left-out", action="store_true")
    options = parser.parse_args()
    torch.set_num_threads(1)
    panels = {name: replace(read(options.data / file), origin=None) for name, (_, file, _) in PANELS.items()}
    pasts = {name: panel.of_years(0, PANELS[name][2]) for name, panel in panels.items()}
    samples = {name: all_samples_of(prepare(past).modelled) for name, past in pasts.items()}
    countries = {name: country for name, (country, _, _) in PANELS.items()}
    # The members' weights are fitted to forecasts that are out of sample, as users' are.
    growth = {
        country: fit_growth([each for name, each in samples.items() if countries[name] != country])
        for country in dict.fromkeys(countries.values())
    }
    # Whole countries grow so smoothly that they would settle the weights alone; their own backtests move those.
    of_regions = {name: past for name, past in pasts.items() if name != "countries"}
    trials = [trial for name, past in of_regions.items() for trial in trials_of(name, past, growth[countries[name]])]

    def priors_without(country: str) -> dict[str, Any]:
        return growth[country] | {"weights": fit_weights([each for each in trials if countries[each.panel] != country])}

    if options.left_out:
        score_splits(options.data, panels, priors_without)
    else:
        priors = {"version": VERSION, "weights": fit_weights(trials), **fit_growth(list(samples.values()))}
        lines = (f"{json.dumps(part)}: {json.dumps(values, separators=(',', ':'))}" for part, values in priors.items())
        (FOLDER / "forecasts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
