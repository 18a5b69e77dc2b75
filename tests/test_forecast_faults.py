"""Errors, steps and undeclared boundary changes, which once gave plausible wrong numbers."""

import numpy as np
import pandas as pd
import pytest
from forecast_support import panel_of, series, state, wandering
from hypothesis import given
from hypothesis import strategies as st
from support import read, refusal, run, write_csv

from popdecomp.core.forecasting.past import prepare

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
FORECASTERS = ["auto", "linear", "arima", "trend", "dynamicregression"]


def forecast(table, model="trend", **options):
    """The observed and forecast population by region and year, and the log."""
    algorithm, chosen = (model, {}) if model == "dynamicregression" else ("forecast", {"MODEL": model, "WINDOW": 3})
    result = run(algorithm, INPUT=write_csv(table), **chosen, **options)
    rows = read(result["OUTPUT"]).query("variable == 'population' and kind != 'fitted'")
    return rows.set_index(["region", "year"]).sort_index(), result.log


def changed(table, region, years, change, field="population"):
    rows = (table.region == region) & table.year.isin(years)
    return table.assign(**{field: table[field].mask(rows, change(table[field]))})


def merged(table, old, new, year):
    rows = table.region.isin(old) & (table.year >= year)
    table = table.assign(region=table.region.mask(rows, new))
    return table.groupby(["region", "state", "year"], as_index=False).population.sum()


def swapped(people):
    return people.astype(int).astype(str).str.replace(r"^(.)(.)", r"\2\1", regex=True).astype(float)


ERRORS = {
    "a zero": ([2018], lambda people: 0),
    "a last zero": ([2019], lambda people: 0),
    "five zeros": (range(2010, 2015), lambda people: 0),
    "a digit more": ([2015], lambda people: people * 10),
    "a digit more at the end": ([2019], lambda people: people * 10 + 7),
    "a digit less at the start": ([2000], lambda people: people // 10),
    "two years in thousands": ([2016, 2017], lambda people: people // 1000),
    "two slips close together": ([2016, 2018], lambda people: people * 10),
    "a mark for no count at the end": ([2019], lambda people: 9_999_999),
    "two digits swapped at the end": ([2019], swapped),
}


@pytest.mark.parametrize("error", ERRORS)
def test_an_error_is_set_aside_and_nothing_else(error):
    years, change = ERRORS[error]
    table = changed(state(), "r0", years, change)
    past = prepare(panel_of(table.population.to_numpy().reshape(6, -1)))
    expected = changed(state(), "r0", years, lambda people: np.nan).population
    np.testing.assert_array_equal(past.modelled.population.ravel(), expected)
    np.testing.assert_array_equal(past.observed.population.ravel(), expected)


@pytest.mark.parametrize("model", FORECASTERS)
def test_errors_and_steps_spoil_no_forecast_and_no_bounds(model):
    table = changed(state(), "r0", [2015], lambda people: people * 10)
    table = changed(table, "r1", [2018], lambda people: 0)
    table = changed(table, "r2", [2017], lambda year: 2107, "year")
    table = changed(table, "r3", [2017], lambda people: people * 1.2)
    table = changed(table, "r4", range(2016, 2020), lambda people: people * 2)
    (clean, _), (spoilt, log) = forecast(state(), model), forecast(table, model)
    assert spoilt.index.unique("year").max() == 2029
    clean, spoilt = (rows.xs(2029, level="year")[["value", "lower_95", "upper_95"]] for rows in (clean, spoilt))
    clean.loc["r4"] *= 2
    assert np.allclose(spoilt.value, clean.value, rtol=0.01) and np.allclose(spoilt, clean, rtol=0.04)
    assert all(cell in log for cell in ("r0 2015", "r1 2018", "r2 2107", "r3 2017", "r4 2016"))


@pytest.mark.parametrize(("year", "typed"), [(2017, 2027), (2019, 2091), (2017, 1917)])
@pytest.mark.parametrize("regions", [1, 6])
def test_a_mistyped_year_is_named_and_left_out(year, typed, regions):
    rows, log = forecast(changed(state(regions), "r0", [year], lambda _: typed, "year"))
    years = rows.index.unique("year")
    assert years.min() == 2000 and years.max() in (2028, 2029) and f"r0 {typed}" in log


def test_years_that_are_not_counted_yet_or_in_another_unit():
    table = state()
    rows, _ = forecast(table.assign(population=table.population * (table.year < 2016)))
    assert rows.value["r0", 2019] == pytest.approx(table.population[19], rel=0.01)
    mixed = table.assign(population=table.population / np.where(table.year < 2014, 1, 1000))
    assert "thousandfold in 2014" in refusal("forecast", INPUT=write_csv(mixed))


def test_a_region_that_merges_and_is_then_written_as_zero():
    table = merged(state(), ["r1"], "r0", 2012)
    zeros = series("r1", np.zeros(8), range(2012, 2020), state="S")
    (plain, _), (padded, log) = (forecast(each, PARENT_FIELD="state") for each in (table, pd.concat([table, zeros])))
    assert padded.upper_80["S", 2029] == pytest.approx(plain.upper_80["S", 2029], rel=0.01) and "r1,r0,2012,1" in log


@pytest.mark.parametrize("model", ["auto", "linear", "xgboost"])
def test_a_boom_does_not_run_on(model):
    table = pd.concat([state(), series("boom", 100 * 1.3 ** np.arange(20))])
    value = forecast(table, model, HORIZON=25)[0].value["boom"]
    assert value[2019] < value[2044] < 4 * value[2019]


def test_a_later_census_and_a_region_that_is_gone_are_believed():
    table = pd.concat([series("a", [1000, 1010, 1020, 1030, 1130], [2000, 2001, 2002, 2003, 2013])])
    assert forecast(table)[0].kind["a", 2013] == "observed"
    rows, _ = forecast(changed(state(), "r0", range(2014, 2020), lambda people: 0), "auto")
    assert rows.value["r0", 2029] == 0


@pytest.mark.parametrize("model", FORECASTERS)
@pytest.mark.parametrize("people", [[0, 500], [0, 0, 0, 0, 0, 500], [0, 0, 0, 500, 520]])
def test_growth_from_zero_is_not_compounded(people, model):
    rows, _ = forecast(series("a", people, range(2020 - len(people), 2020)), model)
    assert 450 < rows.value["a", 2029] < 1000


@given(st.integers(0, 10_000))
def test_ordinary_series_are_left_as_they_are(seed):
    people = wandering(20, 25, seed)
    np.testing.assert_array_equal(prepare(panel_of(people)).modelled.population, people)


CHANGES = {
    "a merger": (["r1"], "r0", ["r1,r0,2012,1"]),
    "a new code": (["r1"], "x", ["r1,x,2012,1"]),
    "a merger under a new code": (["r0", "r1", "r2"], "x", ["r0,x,2012,1", "r1,x,2012,1", "r2,x,2012,1"]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_undeclared_change_counts_nobody_twice(change):
    old, new, declaration = CHANGES[change]
    table = merged(state(), old, new, 2012).query("not (region == 'r5' and year > 2017)")
    rows, log = forecast(table, PARENT_FIELD="state")
    totals = state().groupby("year").population.sum()
    assert rows.value["S"][:18].tolist() == totals[:18].tolist() and (rows.kind["S"][:18] == "observed").all()
    assert rows.value["S", 2020] == pytest.approx(1.01 * totals[2019], rel=0.005)
    assert ("r1", 2020) not in rows.index and ("r5", 2020) in rows.index
    assert all(row in log for row in declaration)


def test_a_merger_shows_between_two_censuses():
    table = merged(state(9), ["r1"], "r0", 2012).query("year in (2000, 2009, 2019)")
    assert "r1,r0,2019,1" in forecast(table, PARENT_FIELD="state")[1]


def test_a_split_leaves_the_parents_past_whole():
    table = state()
    part = table.query("region == 'r3' and year >= 2012").assign(region="x", population=lambda t: t.population // 4)
    table.loc[part.index, "population"] -= part.population
    rows, log = forecast(pd.concat([table, part]), PARENT_FIELD="state")
    assert rows.value["S"][:20].tolist() == state().groupby("year").population.sum().tolist()
    assert "r3,x,2012,0.25" in log


def test_a_parents_own_row_stands_where_a_region_has_a_gap():
    own = state().groupby("year", as_index=False).population.sum().assign(region="S")
    rows, _ = forecast(pd.concat([state().drop(index=7), own]), PARENT_FIELD="state")
    assert rows.value["S", 2007] == own.population[7]


def test_scenario_rows_are_not_passed_over():
    future = pd.DataFrame({"region": "r0", "year": range(2020, 2025), "net_migration": 500})
    table = pd.concat([state().assign(net_migration=lambda t: t.year % 7), future])
    assert "SCENARIOS" in refusal("forecast", INPUT=write_csv(table), VARIABLES=["net_migration"])
    assert "2020, 2021, 2022, 2023, 2024" in forecast(table)[1]
