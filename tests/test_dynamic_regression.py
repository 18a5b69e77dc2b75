from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from forecast_support import panel_of, wandering
from qgis.core import QgsProcessingFeedback
from scipy.signal import lfilter
from statsmodels.stats.diagnostic import acorr_ljungbox
from statsmodels.tsa.stattools import acf
from support import read, refusal, run, scratch, write_csv

from popdecomp.core.arima.intervals import NORMAL_WIDTHS
from popdecomp.core.dynamic_regression.census_cycle import shock_variances
from popdecomp.core.dynamic_regression.design import make_design
from popdecomp.core.dynamic_regression.model import Regression
from popdecomp.core.dynamic_regression.pipeline import fit_regions
from popdecomp.core.dynamic_regression.predictors import PredictorForecast, carried_variance, training_past
from popdecomp.core.dynamic_regression.settings import Settings
from popdecomp.core.dynamic_regression.summary_text import predictors_help
from popdecomp.core.dynamic_regression.tables import TABLES

BOUNDS = ["lower_95", "lower_80", "value", "upper_80", "upper_95"]
PREDICTORS = ["jobs", "rent", "noise"]


def town(seed=0, years=36, region="a"):
    """Synthetic: a job brings 30 people, and a unit of rent drives 20 away."""
    shocks = np.random.default_rng(seed).normal(size=(4, years))
    jobs, rent, noise = 50 + shocks[:3].cumsum(1)
    error = (100 + 8 * lfilter([1], [1, -0.5], shocks[3])).cumsum()
    columns = {"population": 20_000 + 30 * jobs - 20 * rent + error, "jobs": jobs, "rent": rent, "noise": noise}
    return pd.DataFrame({"region": region, "year": np.arange(2021 - years, 2021), **columns}).round(4)


def regress(table, **options):
    options = {"PREDICTORS": PREDICTORS, **{name: scratch("table.gpkg") for name in TABLES}, **options}
    result = run("dynamicregression", INPUT=write_csv(table), **options)
    result.update({name: read(result[name]) for name in TABLES})
    return result


def given(table, **options):
    return regress(table, **{"PREDICTORS": ["jobs", "rent"], "SEARCH": False, "TEST_YEARS": 0, **options})


def future(result, variable="population"):
    rows = result["OUTPUT"]
    return rows[(rows.kind == "forecast") & (rows.variable == variable)].set_index("year")


def width(result):
    return future(result).upper_95 - future(result).lower_95


def with_scenario(table, years, **predictors):
    return pd.concat([table, pd.DataFrame({"region": "a", "year": years, **predictors})])


def test_the_search_finds_the_planted_model():
    result = regress(town(), INTERACTION=["rent", "noise"])
    candidates, summary = result["CANDIDATES"], result["SUMMARY"].iloc[0]
    assert candidates.framework.value_counts().to_dict() == {"A": 3, "B": 3, "C": 3, "D": 3, "arima": 1}
    winners = candidates[candidates.winner].set_index("framework")
    assert winners.aic.to_dict() == candidates.groupby("framework").aic.min().to_dict()
    assert winners.predictors["B"] == "jobs;rent" and winners.predictors["D"] == "jobs;rent;rent*noise"
    assert list(winners.index[winners.chosen]) == [winners.test_rmse.drop("arima").idxmin()]
    terms = result["COEFFICIENTS"].set_index("term")
    assert abs(terms.estimate["jobs"] - 30) < 3 * terms.std_error["jobs"] < 6
    assert summary.helps and summary.test_from == 2012 and f"{terms.estimate['jobs']:.6g} × jobs" in summary.equation
    assert list(future(result).index) == list(range(2021, 2031))

    holdouts = result["TEST_FORECASTS"].query("kind == 'forecast'").merge(town(), on="year")
    rmse = ((holdouts.value - holdouts.population) ** 2).groupby(holdouts.framework).mean() ** 0.5
    assert rmse.to_dict() == pytest.approx(winners.test_rmse.to_dict())


def test_the_equations_constant_is_not_the_drift():
    result = given(town(), ORDER="ARIMA(1, 1, 0)")
    estimate = result["COEFFICIENTS"].set_index("term").estimate
    constant = estimate["drift"] * (1 - estimate["ar1"])
    assert result["SUMMARY"].equation[0].endswith(f"(1 − {estimate['ar1']:.6g} B) (1 − B) η(t) = {constant:.6g} + ε(t)")


def test_the_search_sees_nothing_of_the_test_years():
    table = town()
    moved = table.assign(
        population=table.population + 500 * (table.year > 2010), noise=table.noise * (table.year < 2015)
    )
    first, second = (regress(each, TEST_YEARS=10)["CANDIDATES"] for each in (table, moved))
    assert list(first.predictors) == list(second.predictors) and np.allclose(first.aic, second.aic)


def test_without_test_years_aic_chooses():
    result = regress(town(), TEST_YEARS=0)
    candidates = result["CANDIDATES"].query("framework != 'arima'")
    assert candidates.chosen[candidates.aic.idxmin()] and result["TEST_FORECASTS"].empty


def test_unset_predictors_are_the_other_numbers_and_the_most_alike_interact():
    table = town().assign(name="Town", population_july=town(1).population, males=town(2).population)
    table["noise"] += 3 * table.rent
    candidates = regress(table, PREDICTORS=None)["CANDIDATES"]
    assert {term for terms in candidates.predictors for term in terms.split(";")} == {*PREDICTORS, "rent*noise", ""}


def test_a_wrong_sign_is_eliminated_with_its_reason():
    candidates = regress(town(), INTERACTION=["rent", "noise"], SIGNS=["Jobs", "-", "", ""])["CANDIDATES"]
    with_jobs = candidates.predictors.str.contains("jobs")
    assert (candidates.plausible == ~with_jobs).all() and not candidates.winner[with_jobs].any()
    best = candidates.set_index("predictors").loc["jobs;rent"]
    assert best.eliminated and best.reason.startswith("jobs has the coefficient +")


def test_a_wrong_sign_cannot_hide_in_the_interaction():
    options = {"PREDICTORS": ["rent"], "INTERACTION": ["jobs", "noise"]}
    for signs in (["jobs", "-"], ["noise * jobs", "-"]):
        assert not given(town(), SIGNS=signs, **options)["CANDIDATES"].plausible[0]


def test_with_no_plausible_candidate_the_forecast_is_plain_arima():
    result = regress(town(), PREDICTORS=["jobs"], SIGNS=[["jobs", "-"]])
    assert "No candidate has the expected signs" in result.log
    assert result["CANDIDATES"].query("chosen").framework.tolist() == ["arima"]
    assert np.allclose(future(result).value, future(regress(town().iloc[:, :3], PREDICTORS=None)).value)


def test_signs_go_by_the_headings_under_a_files_title():
    path = Path(scratch("titled.csv"))
    path.write_text("Our town\n\n" + town().to_csv(index=False))
    result = run("dynamicregression", INPUT=str(path), PREDICTORS=["jobs"], SIGNS=["jobs", "-", "rent", "-"])
    assert "No candidate has the expected signs" in result.log


@pytest.mark.parametrize("name", ["jobs", "jobs_2015"])
def test_any_years_column_names_a_wide_tables_predictor(name):
    wide = town().pivot(index="region", columns="year", values=["population", "jobs"])
    wide.columns = [f"{variable}_{year}" for variable, year in wide.columns]
    result = regress(wide.reset_index(), PREDICTORS=[name], SIGNS=[name, "-"])
    assert "No candidate has the expected signs" in result.log


def test_intervals_hold_on_short_series_whose_growth_wanders():
    people = wandering(150, 21) + 100 * np.random.default_rng(1).normal(0, 0.3, (150, 21)).cumsum(1).cumsum(1)
    fits = fit_regions(panel_of(people[:, :11]), Settings([], horizon=10)).fits
    held = np.mean([abs(people[row, -1] - s.path.values[-1]) <= s.path.widths[:, -1] for row, s in enumerate(fits)], 0)
    assert 0.72 < held[0] < 0.9 and held[1] > 0.9


def test_counts_on_a_straight_line_do_not_make_the_future_certain():
    (fit,) = fit_regions(panel_of(np.array([[1000, 1100, 1200]])), Settings([], horizon=2)).fits
    assert fit.path.values == pytest.approx([1300, 1400])
    assert fit.path.widths[1] == pytest.approx(1.96 * 12 * np.array([1, 2]), rel=1e-3)


def test_predictors_errors_add_up_or_cancel_as_they_are_correlated():
    model = Regression(((0,), (1,)), (0, 0), np.zeros(4), 0, np.array([3.0, -2.0]))
    predictor_forecast = PredictorForecast(
        np.ones((1, 2)), NORMAL_WIDTHS[:, None, None] * np.ones((1, 2)), np.array([[1, 0.5], [0.5, 1]])
    )
    design = make_design(panel_of(wandering(1, 9)), 0, Settings([]), np.ones(1))
    assert carried_variance(model, predictor_forecast, design) == pytest.approx([9 + 4 - 2 * 0.5 * 6])


def test_a_gap_at_the_end_of_training_takes_no_value_from_the_test_years():
    years = np.arange(12.0)[None]
    design = make_design(
        panel_of(years, jobs=np.where(years == 8, np.nan, years**2)), 0, Settings([0], test_years=3), np.ones(1)
    )
    assert training_past(design, 0)[-2:].tolist() == [49, 49]


def test_useless_predictors_are_called_so():
    summary = regress(town().assign(jobs=town(1).jobs, rent=town(1).rent))["SUMMARY"].iloc[0]
    assert not summary.helps and summary.verdict.startswith("The predictors do not help")


def test_a_scenario_moves_the_forecast_by_the_coefficient_and_narrows_it():
    low, high = (given(with_scenario(town(), range(2021, 2031), jobs=jobs, rent=50)) for jobs in (50, 52))
    slope = low["COEFFICIENTS"].set_index("term").estimate["jobs"]
    assert np.allclose(future(high).value - future(low).value, 2 * slope)
    assert (future(high, "jobs")[BOUNDS] == 52).all().all()
    assert (width(given(town())) > 1.5 * width(low)).all()


def test_a_sparse_scenario_is_joined_by_lines_and_forecast_past_its_end():
    result = given(with_scenario(town(), [2022, 2026], jobs=[60, 68]))
    jobs = future(result, "jobs")
    assert jobs.value[[2022, 2024, 2026]].tolist() == pytest.approx([60, 64, 68]) and abs(jobs.value[2027] - 68) < 2
    assert (jobs.upper_80 > jobs.value).tolist() == [False] * 6 + [True] * 4


def test_a_long_scenario_sets_the_horizon_and_an_unused_one_is_named():
    table = with_scenario(town().assign(noise=1), [2040], jobs=[60], noise=[2])
    assert future(given(table)).index[-1] == 2040 and future(given(table, HORIZON=3)).index[-1] == 2023
    assert "The scenario for noise has no effect" in regress(table, INTERACTION=["jobs", "rent"]).log


def test_the_residual_tables_agree_with_statsmodels():
    result = given(town(), ORDER="1,1,1")
    residuals, summary = result["RESIDUALS"].residual, result["SUMMARY"].iloc[0]
    theirs = acorr_ljungbox(residuals, [summary.ljung_box_lags], model_df=2).iloc[0]
    assert [summary.ljung_box_q, summary.ljung_box_p] == pytest.approx(theirs.tolist())
    assert np.allclose(result["RESIDUAL_ACF"].acf, acf(residuals, nlags=15)[1:])
    assert result["RESIDUAL_HISTOGRAM"]["count"].sum() == len(residuals) == 35


def test_the_residual_tests_notice_a_bad_model():
    table = town()
    table["population"] += 600 * (table.year > 2000)
    assert given(table)["SUMMARY"].shapiro_p[0] < 0.001
    table["population"] += 2000 * np.sin(table.year / 3) + 20 * (table.year - 2000) ** 2
    assert "are autocorrelated" in given(table, ORDER="0,1,0")["SUMMARY"].residual_verdict[0]


@pytest.mark.parametrize("search", [True, False])
def test_constant_collinear_and_empty_predictors_are_dropped_and_logged(search):
    table = town()
    table = table.assign(
        flat=3, line=0.1 * table.year, twin=2 * table.jobs + 1, sparse=table.noise.where(table.year > 2015)
    )
    options = {"SEARCH": search, "PREDICTORS": ["jobs", "rent"]}
    dirty = regress(table, **options | {"PREDICTORS": ["flat", "jobs", "line", "twin", "rent", "sparse"]})
    assert np.allclose(future(dirty)[BOUNDS], future(regress(table, **options))[BOUNDS])
    assert all(f"{name} is dropped" in dirty.log for name in ("flat", "line", "twin", "sparse"))


def test_a_sum_of_given_predictors_is_dropped():
    result = given(town().eval("both = jobs + rent"), PREDICTORS=["jobs", "rent", "both"])
    assert "both is dropped: it is collinear with jobs, rent" in result.log


def test_units_change_nothing():
    table = town()
    scaled = table.assign(jobs=table.jobs * 1e12, rent=table.rent * 1e-9)
    assert np.allclose(future(regress(scaled))[BOUNDS], future(regress(table))[BOUNDS])


@pytest.mark.parametrize(("name", "may_be_negative"), [("jobs", False), ("net_migration", True)])
def test_only_a_balance_is_forecast_below_zero(name, may_be_negative):
    table = town().assign(**{name: 360 - 10 * np.arange(36) + town().noise % 3})
    rows = future(given(table, PREDICTORS=[name]), name)
    assert (rows.value.min() < 0) == (rows.lower_95.min() < 0) == may_be_negative


def test_a_scenario_may_end_unbroken_growth():
    result = given(with_scenario(town().eval("population = population + 100 * year"), [2021], jobs=0, rent=200))
    assert future(result).value[2021] < result["OUTPUT"].query("kind == 'observed' and year == 2020").value.max()


@pytest.mark.parametrize("census", [True, False])
def test_intervals_are_wider_in_the_year_after_a_census_if_growth_turns_then(census):
    turns = np.random.default_rng(0).normal(size=(120, 22)) * np.where(census & (np.arange(22) % 5 == 1), 3, 1)
    people = 10_000 + turns.cumsum(1).cumsum(1)
    assert len(shock_variances(panel_of(people))) == (5 if census else 1)
    for known in (20, 21):
        paths = [fit.path for fit in fit_regions(panel_of(people[:, :known]), Settings([], horizon=1)).fits]
        held = [
            abs(path.values[0] - actual) < path.widths[0, 0]
            for path, actual in zip(paths, people[:, known], strict=True)
        ]
        assert 0.68 < np.mean(held) < 0.92


def test_a_gap_in_a_predictor_takes_the_next_value():
    table = town().astype({"jobs": object})
    gap, filled = table.copy(), table.copy()
    gap.loc[5, "jobs"], filled.loc[5, "jobs"] = "..", table.jobs[6]
    result = given(gap)
    assert np.allclose(future(result).value, future(given(filled)).value) and "jobs is filled in for 1990" in result.log


def test_missing_years_are_filled_and_logged():
    result = given(town().query("year != 2000"))
    assert np.allclose(future(result).value, future(given(town())).value, rtol=0.005)
    assert "interpolated for 2000" in result.log


@pytest.mark.parametrize("years", [range(1980, 2021, 10), range(1930, 2021, 5), [1981, 1991, 2001, 2010, 2020]])
def test_census_years_give_a_yearly_rate(years):
    years = np.array(years)
    table = pd.DataFrame({"year": years, "population": 9000 + 50 * (years - 2020) + years % 3})
    forecast = future(regress(table, PREDICTORS=None, HORIZON=7)).value
    assert np.allclose(forecast, 9000 + 50 * np.arange(1, 8), atol=10)


def test_each_region_is_searched_alone_and_odd_ones_do_not_stop_the_run():
    dying = town(3, region="dying").assign(population=np.maximum(700 - 21.0 * np.arange(36), 0))
    early = town(4, region="007").query("year <= 2015")
    short = [town(5, years, f"short{years}") for years in (1, 2, 3, 6, 9)]
    table = pd.concat([town(region="NA"), town(2, region="still").assign(population=50), dying, early, *short])
    result = regress(table, HORIZON=5, REPORT=scratch("report.html"))
    forecast = future(result)
    assert forecast.region.value_counts().to_dict() == dict.fromkeys(table.region, 5)
    bounds = forecast[BOUNDS].to_numpy(float)
    assert (bounds >= 0).all() and (np.diff(bounds) >= 0).all()
    by_region = dict(list(forecast.groupby("region")))
    assert np.allclose(by_region["NA"][BOUNDS], future(regress(town(), HORIZON=5))[BOUNDS])
    assert by_region["007"].index[0] == 2016 and (by_region["still"].value == 50).all()
    assert by_region["short3"].model.iloc[0] == "arima(0,1,0)"
    assert (by_region["short2"].value > short[1].population.max()).all()
    assert (result["CANDIDATES"].groupby("region").chosen.sum() == 1).all()


def test_a_region_with_no_population_is_a_row_that_says_why():
    values = np.stack([town()[["population", "jobs"]].to_numpy()] * 2)
    values[1, :, 0] = np.nan
    results = fit_regions(panel_of(values[..., 0], jobs=values[..., 1]), Settings([0]))
    rows = TABLES["CANDIDATES"](results).columns
    assert (rows["region"][-1], rows["chosen"][-1]) == ("r00001", False) and "no value" in rows["reason"][-1]


def test_more_test_years_or_terms_than_the_series_can_give_are_cut():
    assert "too short to hold out 40 years, so 9" in regress(town(), TEST_YEARS=40).log
    assert "too short for ORDER" in regress(town(years=5), ORDER="2,1,2").log


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ORDER": "3,1,0"}, "p and q from 0 to 2"),
        ({"ORDER": "1,0,1"}, "p,1,q"),
        ({"INTERACTION": ["jobs"]}, "exactly two"),
        ({"PREDICTORS": ["population"]}, "cannot predict itself"),
        ({"PREDICTORS": ["wages"]}, "wages"),
        ({"SIGNS": ["wages", "+"]}, "wages"),
        ({"SIGNS": ["jobs", "up"]}, "write + or -"),
        ({"SIGNS": ["jobs", "+", "rent"]}, "odd number"),
        ({"SIGNS": ["jobs", "+", "jobs", "-"]}, "both signs"),
    ],
)
def test_bad_options_are_refused(options, words):
    assert words in refusal("dynamicregression", INPUT=write_csv(town()), **{"PREDICTORS": PREDICTORS, **options})


def test_the_report_has_every_part():
    result = regress(town(), SIGNS=["rent", "+"], REPORT=scratch("report.html"))
    page = Path(result["REPORT"]).read_text(encoding="utf-8")
    assert all(words in page for words in ("Eliminated for their signs", "Ljung-Box Q", "η(t)", "plain ARIMA"))


def test_progress_moves_and_cancel_stops_the_run():
    progress = regress(town()).progress
    assert progress == sorted(progress) and len(progress) > 4
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 10 and feedback.cancel())
    assert "Cancelled" in refusal("dynamicregression", feedback=feedback, INPUT=write_csv(town()))


@pytest.mark.parametrize("scenario", [True, False])
def test_intervals_cover_what_they_claim(scenario):
    values = np.stack([town(seed, 35)[["population", "jobs", "rent"]].to_numpy() for seed in range(200)])
    known = values.copy()
    known[:, -5:, : 1 if scenario else None] = np.nan
    panel = panel_of(known[..., 0], jobs=known[..., 1], rent=known[..., 2])
    fits = fit_regions(panel, Settings([0, 1], test_years=0, horizon=5, search=False)).fits
    errors = np.abs(values[:, -5:, 0] - [fit.path.values for fit in fits])
    narrow, wide = (errors[:, None] <= [fit.path.widths for fit in fits]).mean((0, 2))
    assert 0.74 < narrow < 0.88 and 0.91 < wide < 0.99
    assert np.mean([predictors_help(fit) for fit in fits]) > 0.95


def moving(name="net_migration", lag=0):
    """Synthetic: growth is 3,000 a year and the migrants."""
    random = np.random.default_rng(0)
    moved = random.normal(2000, 1500, 36).round()
    growth = np.roll(moved, lag) + random.normal(3000, 100, 36)
    return town().assign(population=500_000 + growth.cumsum().round(), **{name: moved})


@pytest.mark.parametrize(("name", "lag"), [("net_migration", 0), ("nettomuutto", 0), ("net_migration", 1)])
def test_a_flow_adds_to_growth_whatever_it_is_called(name, lag):
    high, low = (
        regress(with_scenario(moving(name, lag), range(2021, 2031), **{name: flow}), PREDICTORS=[name, *PREDICTORS])
        for flow in (5000, -5000)
    )
    assert future(high).value[2030] - future(low).value[2030] == pytest.approx(10_000 * (10 - lag), rel=0.03)
    assert f"Σ({name})" in high["SUMMARY"].equation[0]


def test_the_errors_of_a_forecast_flow_add_up():
    result = given(moving(), PREDICTORS=["net_migration"])
    assert 1 < width(result)[2030] / (2 * 1.96 * 1500 * 10**0.5) < 2


def test_a_flow_that_never_changes_leaves_the_bounds_of_its_product_known():
    result = given(town().assign(permits=40), INTERACTION=["permits", "noise"])
    assert "permits*noise" in result["COEFFICIENTS"].term.tolist() and (width(result) > 0).all()


def test_the_search_keeps_the_predictor_that_has_a_scenario():
    result = regress(with_scenario(town(), [2030], noise=[60]))
    assert "noise" in result["COEFFICIENTS"].term.tolist() and "no effect" not in result.log


def test_a_step_that_a_flow_explains_is_not_taken_out():
    table = moving()
    table.loc[20, "net_migration"] += 200_000
    table.loc[20:, "population"] += 200_000
    estimate = given(table, PREDICTORS=["net_migration"])["COEFFICIENTS"].set_index("term").estimate
    assert estimate["net_migration"] == pytest.approx(1, abs=0.01)
