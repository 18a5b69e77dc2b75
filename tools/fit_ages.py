"""Fit the constants of forecasts by age into resources/priors/ages.json, and score each table with itself left out.

Each table is one country's people by region, year, sex and age. It is forecast from several past years, as it is and as
other users have theirs: in large regions, in five-year groups, without sex, as one region, and as two censuses.
Forecasts from the --held-out years are scored but never fitted to.
"""

import argparse
import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

import checkout
import numpy as np
import pandas as pd
from scipy.optimize import minimize

checkout.load_package()

from popdecomp.core.cohorts.ages import grouped  # noqa: E402
from popdecomp.core.cohorts.backtest import pyramid_error  # noqa: E402
from popdecomp.core.cohorts.bands import bands_of, in_band  # noqa: E402
from popdecomp.core.cohorts.bounds import Errors  # noqa: E402
from popdecomp.core.cohorts.catalogue import AUTO, HAMILTON_PERRY  # noqa: E402
from popdecomp.core.cohorts.constants import Constants, Doubts  # noqa: E402
from popdecomp.core.cohorts.doubt import Doubt, Risks  # noqa: E402
from popdecomp.core.cohorts.models import Cohorts  # noqa: E402
from popdecomp.core.cohorts.pipeline import forecast_by_age  # noqa: E402
from popdecomp.core.forecasting.pipeline import forecast_panel  # noqa: E402
from popdecomp.core.priors import FOLDER, VERSION  # noqa: E402
from popdecomp.core.series.age_tables import read_ages  # noqa: E402
from popdecomp.core.series.panel import Panel  # noqa: E402

ORIGINS, AHEAD = 3, (2, 5, 10)
MOST_REGIONS, LARGE_REGIONS = 90, 12
WEIGHTS = {"as it is": 2, "one region": 0.25, "whole": 0.4}
# Four countries share too many surprises to be followed far, so the first guesses count for much.
PENALTY, STEP = 1.5e-3, 0.05
SHARES = ("fading", "totals", "weight", "trend_kept", "alone", "recent_kept", "turnover_births")  # stay within 0 and 1
# In logarithms, where it is not 0.6. Mothers' ages are known, and must not be bent to mimic a fall in births.
LEEWAY = {
    "mothers_age": 0.03,
    "mothers_age_spread": 0.1,
    "odd_year": 0.3,
    "births_fall": 0.3,
    "lead_level_kept": 0.4,
    "pooled_level_kept": 0.3,
}
LEEWAY |= dict.fromkeys(["lead_kept", "lead_births_kept", "pooled_kept"], 0.1)
REPORTED_BANDS, FITTED_BANDS = "5-14; 15-64; 65+", "0-4; 5-14; 15-24; 15-64; 65+; 80+"
FIVES = np.arange(0, 86, 5)


@dataclass
class Case:
    table: str
    form: str
    is_held_out: bool
    past: Panel
    actual: dict[int, np.ndarray]  # by years ahead

    def __post_init__(self):
        self.starts, steps = np.array(self.past.groups["age"]), max(self.actual)
        self.cohorts = Cohorts.of(self.past.population, self.starts, Constants())
        totals = replace(self.past, population=self.past.totals, groups={})
        self.totals = forecast_panel(totals, horizon=steps)[0].forecast.population.forecast[:, -steps:]
        self.textbook = self.cohorts.forecast(HAMILTON_PERRY, self.totals)
        self.weight = WEIGHTS.get(self.form, 1)

    def forecast(self, constants):
        return replace(self.cohorts, constants=constants).forecast(AUTO, self.totals)

    def error(self, future, ahead):
        return np.nanmean(pyramid_error(future[:, ahead - 1], self.actual[ahead], self.starts))

    def misses(self, constants):
        """Their mean absolute value, for each of `actual`, is the error over Hamilton-Perry's."""
        future, fives = self.forecast(constants), np.searchsorted(self.starts, FIVES)
        for ahead, actual in self.actual.items():
            missed = grouped(future[:, ahead - 1] - actual, fives) / actual.sum((1, 2), keepdims=True)
            yield (100 * missed[0].size * missed / self.error(self.textbook, ahead)).ravel()


def cases_of(path, held_out):
    panel = read_ages(path)
    is_total = np.isclose(2 * panel.totals[:, -1], panel.totals[:, -1].sum(), rtol=1e-3)
    people, ages, years = panel.population[~is_total], np.array(panel.groups["age"]), panel.years
    name, rng = path.stem, np.random.default_rng(0)
    free = [year for year in years[5:-5] if year not in held_out]
    fitted = sorted({free[round(place)] for place in np.linspace(0, len(free) - 1, ORIGINS)})
    large = np.stack([part.sum(0) for part in np.array_split(people, min(len(people), LARGE_REGIONS))])

    def in_fives(values):
        return grouped(values, np.searchsorted(ages, FIVES)), FIVES

    for turn, origin in enumerate([*fitted, *(year for year in years[5:-5] if year in held_out)]):
        stride = 1 if origin in held_out else -(-len(people) // MOST_REGIONS)
        some, place = people[turn % stride :: stride], origin - years[0]
        forms = [("as it is", some, ages, 1)]
        if origin not in held_out:
            forms += [("large", large, ages, 1), ("large, five-year groups", *in_fives(large), 1)]
            forms += [("whole", people.sum(0, keepdims=True), ages, 1)]
            forms += [("one region", people[[row]], ages, 1) for row in rng.choice(len(people), 2)]
            forms += [
                ("no sex", some.sum(2, keepdims=True), ages, 1)
                if turn % 2
                else ("five-year groups", *in_fives(some), 1)
            ]
            forms += [("two censuses, 5 years apart", *in_fives(large if turn % 2 else some), 5)]
            forms += [("two censuses, 10 years apart", *in_fives(some if turn % 2 else large), 10)] * int(place >= 10)
        for form, values, starts, gap in forms:
            first = 0 if gap == 1 else place - gap
            counts = values[:, first : place + 1].copy()
            counts[:, np.arange(counts.shape[1]) % gap > 0] = np.nan
            groups = {"sex": ["female", "male"] if values.shape[2] == 2 else ["total"], "age": starts.tolist()}
            past = Panel([f"{row:04}" for row in range(len(values))], years[first : place + 1], counts, groups=groups)
            actual = {ahead: values[:, place + ahead] for ahead in AHEAD if place + ahead < len(years)}
            yield Case(name, form, origin in held_out, past, actual)


def moved(start, steps):
    """The constants of `start`, each so many of its own leeways away."""
    steps, changed = iter(steps), {}

    def move(name, value):
        factor = np.exp(next(steps) * LEEWAY.get(name, 0.6))
        is_share = any(word in name for word in SHARES)
        return float(f"{value * factor / (1 + is_share * value * (factor - 1)):.4g}")

    for name, value in asdict(start).items():
        changed[name] = tuple(move(name, each) for each in value) if isinstance(value, tuple) else move(name, value)
    return type(start)(**changed)


def fit_constants(cases, tables):
    """By the table left out, or None: one Gauss-Newton step on the absolute errors, from the first guesses."""

    def misses(steps):
        return [part for case in cases for part in case.misses(moved(Constants(), steps))]

    count = len(np.hstack(list(asdict(Constants()).values())))
    parts = misses(np.zeros(count))
    owners, sizes, start = (
        [case for case in cases for _ in case.actual],
        [len(part) for part in parts],
        np.hstack(parts),
    )
    weights = np.repeat([case.weight / size for case, size in zip(owners, sizes, strict=True)], sizes)
    slopes = np.column_stack([(np.hstack(misses(STEP * each)) - start) / STEP for each in np.eye(count)])
    for left_out in [*tables, None]:
        kept, steps = weights * np.repeat([case.table != left_out for case in owners], sizes), np.zeros(count)
        for _ in range(6):
            weighted = slopes.T * (kept / kept.sum() / np.hypot(start + slopes @ steps, 0.1))
            steps = -np.linalg.solve(weighted @ slopes + PENALTY * np.eye(count), weighted @ start)
        yield left_out, moved(Constants(), steps)


def past_errors(case):
    """A sample of the bands' and groups' `Risks`, with the errors of the first guesses and of Hamilton-Perry."""
    future, steps, parts = case.forecast(Constants()), np.array(list(case.actual)) - 1, []
    doubt = Doubt.of(future, case.past.totals, case.starts, Constants(), Doubts())
    actual = np.stack(list(case.actual.values()), 1)
    for band in [*bands_of(FITTED_BANDS, case.starts).values(), None]:
        risks = doubt.of_groups() if band is None else doubt.of_band(band)
        columns = {name: np.broadcast_to(each, risks.people.shape)[:, steps] for name, each in vars(risks).items()}
        for name, predicted in (("missed", future[:, steps]), ("textbook", case.textbook[:, steps])):
            pair = (predicted, actual) if band is None else (in_band(predicted, band), in_band(actual, band))
            columns[name] = np.abs(np.log1p(pair[0]) - np.log1p(pair[1]))
        part = pd.DataFrame({name: each.ravel() for name, each in columns.items()})
        part = part.sample(min(len(part), 300 if band is None else 100), random_state=0)
        parts.append(part.assign(is_band=band is not None, weight=case.weight * (3 if band is None else 1) / len(part)))
    return pd.concat(parts).assign(table=case.table)


def fit_doubts(errors):
    """By the errors' likelihood, and then scaled so that the bands' 80% bounds hold."""
    risks = Risks(**{field.name: errors[field.name].to_numpy() for field in fields(Risks)})
    missed, weights, is_band = (errors[name].to_numpy() for name in ("missed", "weight", "is_band"))

    def cost(steps):
        expected = risks.expected_error(moved(Doubts(), steps))
        return np.average(np.log(expected) + missed / expected, weights=weights) + PENALTY * steps @ steps

    steps = minimize(cost, np.zeros(len(fields(Doubts))), method="L-BFGS-B", options={"maxiter": 25, "eps": 0.01}).x
    doubts = moved(Doubts(), steps)
    expected = risks.expected_error(doubts)[:, None]
    width = Errors(expected, expected, np.zeros((*expected.shape, 1))).half_widths()[0].ravel()

    def needed(missed):
        order = np.argsort((missed / width)[is_band])
        shares = weights[is_band][order].cumsum() / weights[is_band].sum()
        return np.interp(0.8, shares, (missed / width)[is_band][order])

    ours, theirs = needed(missed), needed(errors.textbook.to_numpy())
    return replace(doubts, scale=float(f"{doubts.scale * ours:.4g}"), hamilton_perry=float(f"{theirs / ours:.4g}"))


def scores(case, priors):
    """Of the whole product, from the table to the bounds."""
    outcome = forecast_by_age(case.past, age_bands=REPORTED_BANDS, horizon=max(case.actual), priors=priors)
    groups, counted = outcome.scenarios["baseline"].groups, len(case.past.years)
    bands = list(bands_of(REPORTED_BANDS, case.starts).items())[1:]
    for ahead, actual in list(case.actual.items())[1:]:
        row = {"table": case.table, "form": case.form, "from": case.past.years[-1], "ahead": ahead}
        row |= {"error": case.error(groups.forecast[:, counted:], ahead), "textbook": case.error(case.textbook, ahead)}
        of_bands = [(outcome.baseline.series[name], in_band(actual, band)) for name, band in bands]
        for name, pairs in (("bands", of_bands), ("groups", [(groups, actual)])):
            for level in (80, 95):
                held = [
                    (paths.bounds[f"lower_{level}"][:, counted + ahead - 1] <= people)
                    & (people <= paths.bounds[f"upper_{level}"][:, counted + ahead - 1])
                    for paths, people in pairs
                ]
                row[f"{name} {level}%"] = 100 * np.mean(held)
        yield row | {"is_held_out": case.is_held_out}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--held-out", type=int, nargs="*", default=[])
    options = parser.parse_args()
    cases = [case for path in options.tables for case in cases_of(path, options.held_out)]
    fitted, tables = [case for case in cases if not case.is_held_out], sorted({case.table for case in cases})
    errors = pd.concat(map(past_errors, fitted))
    priors = {
        left_out: (constants, fit_doubts(errors[errors.table != left_out]))
        for left_out, constants in fit_constants(fitted, tables if len(tables) > 1 else [])
    }
    constants, doubts = map(asdict, priors[None])
    saved = {"version": VERSION, "fitted_to": tables, "constants": constants, "doubts": doubts}
    (FOLDER / "ages.json").write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
    rows = [row for case in cases if case.table in priors for row in scores(case, priors[case.table])]
    if rows:
        results = pd.DataFrame(rows).assign(ratio=lambda each: each.error / each.textbook)
        print("Each table is scored with itself left out of the fit. ratio is the error over Hamilton-Perry's.")
        print(results[results.is_held_out].drop(columns=["form", "is_held_out"]).round(2).to_string(index=False))
        summary = {"ratio": lambda ratios: np.exp(np.log(ratios).mean())} | dict.fromkeys(
            results.filter(like="%"), "mean"
        )
        for keys in ("table", "form", "ahead"):
            print(results[~results.is_held_out].groupby(keys).agg(summary).round(2).to_string())


if __name__ == "__main__":
    main()
