import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from forecast_support import YEARS, growing, series, wandering
from qgis.core import QgsProcessingFeedback
from support import read, refusal, run, scratch, write_csv

AGE = YEARS - 2000


def rows_of(path, variable="population"):
    table = read(path)
    return table[(table.kind == "forecast") & (table.variable == variable)].set_index(["region", "year"]).sort_index()


def forecast(table, **options):
    return rows_of(run("forecast", INPUT=write_csv(table), **{"HORIZON": 5, **options})["OUTPUT"])


@pytest.mark.parametrize("model", ["linear", "lstm", "xgboost"])
def test_dying_regions_do_not_drag_the_others_down(model):
    steady = [series(str(number), values) for number, values in enumerate(wandering(3, 20))]
    dying = [series("gone", np.maximum(500 - 30 * AGE, 0)), series("going", 2000 - 100 * AGE)]
    alone, together = (
        rows_of(run("forecast", INPUT=write_csv(pd.concat(parts)), MODEL=model, WINDOW=3)["OUTPUT"]).value
        for parts in (steady, steady + dying)
    )
    assert together[alone.index].to_numpy() == pytest.approx(alone.to_numpy(), rel=0.15)


def test_missing_values_are_filled_and_logged_not_taken_for_zero():
    table = series("a", 1000 + 10 * AGE).astype({"population": object})
    table.loc[[9, 12, 15, 19], "population"] = [":", "..", "-", "1190 p"]
    result = run("forecast", INPUT=write_csv(table.drop(index=4)), MODEL="trend")
    assert rows_of(result["OUTPUT"]).value["a", 2029] == pytest.approx(1290, abs=0.5)
    assert "Filled 4 missing values" in result.log
    assert len(read(result["OUTPUT"]).query("kind == 'observed'")) == 16


@pytest.mark.parametrize("model", ["auto", "linear", "arima"])
def test_variables_are_forecast_too(model):
    table = growing().assign(net_migration=lambda t: 2005 - t.year, flat=3, twin=lambda t: 2 * t.population)
    table["late"] = np.where(table.year > 2012, table.year - 1900, np.nan)
    variables = ["net_migration", "flat", "twin", "late"]
    output = run("forecast", INPUT=write_csv(table), VARIABLES=variables, MODEL=model, HORIZON=3)["OUTPUT"]
    assert (rows_of(output, "net_migration").upper_80 < 0).all()
    assert np.allclose(rows_of(output, "flat").value, 3)
    assert np.allclose(rows_of(output, "twin").value, 2 * rows_of(output).value, rtol=0.05)
    assert read(output).query("variable == 'late'").year.min() == 2013
    assert rows_of(output, "late").value.between(119, 123).all()


def test_the_end_year_overrides_the_horizon_and_must_lie_ahead():
    assert forecast(growing(), MODEL="trend", END_YEAR=2021).index.unique("year").tolist() == [2020, 2021]
    for year in (2019, 2500):
        assert "2020 to 2219" in refusal("forecast", INPUT=write_csv(growing()), END_YEAR=year)


def test_one_year_alone_is_refused():
    assert "two years" in refusal("forecast", INPUT=write_csv(growing().query("year == 2019")))


def test_regions_add_up_to_parents_at_every_level():
    table = growing().assign(state=lambda t: np.where(t.region < "04", "north", "south"))
    north = series("north", table.query("state == 'north'").groupby("year").population.sum().to_numpy(), state="land")
    value = forecast(pd.concat([table, north]), PARENT_FIELD="state").value.xs(2024, level="year")
    assert value["north"] == value["land"] == pytest.approx(value[["01", "02", "03"]].sum())
    assert value["south"] == pytest.approx(value[["04", "05", "06"]].sum())


def test_a_parent_with_the_id_of_an_unrelated_region_is_refused():
    assert "02 is both" in refusal("forecast", INPUT=write_csv(growing().assign(state="02")), PARENT_FIELD="state")


def test_models_are_compared_and_each_takes_its_best_window():
    people = wandering(5, 10)
    table = pd.concat(
        series(f"r{i}", row, YEARS[:10], births=row // 70, income=100 + AGE[:10] ** 2) for i, row in enumerate(people)
    )
    outputs = {name: scratch("table.gpkg") for name in ("FORECASTS", "IMPORTANCE")}
    models = ["linear", "xgboost", "trend"]
    result = run("compareforecasts", INPUT=write_csv(table), VARIABLES=["births", "income"], MODELS=models, **outputs)
    scores = read(result["OUTPUT"]).query("variable == 'population'")
    assert len(scores) == scores.backtest.nunique() == 7
    assert scores[scores.chosen].backtest.tolist() == sorted(scores.groupby("model").backtest.min())
    assert scores.query("model == 'xgboost'").eval("in_sample < one_year").all()
    assert set(read(result["FORECASTS"]).model) == set(models)
    gains = read(result["IMPORTANCE"]).groupby(["region", "model", "period"]).gain.sum()
    assert gains.tolist() == pytest.approx([1] * 30)
    assert result.progress == sorted(result.progress) and len(result.progress) > 10


@pytest.mark.parametrize("windows", ["4; 2", [2, 4]])
def test_windows_can_be_chosen(windows):
    result = run("compareforecasts", INPUT=write_csv(growing()), MODELS=["linear"], WINDOWS=windows)
    assert read(result["OUTPUT"]).window.tolist() == [2, 4]


def test_a_bad_window_is_refused():
    assert "3,4,5" in refusal("compareforecasts", INPUT=write_csv(growing()), WINDOWS="three")


def test_the_report_has_errors_and_importance_and_adds_up_no_totals():
    table = pd.concat([growing(), growing().groupby("year", as_index=False).sum().assign(region="Total")])
    inputs = {"INPUT": write_csv(table.eval("jobs = population / 2")), "VARIABLES": ["jobs"]}
    page = Path(run("forecast", **inputs, REPORT=scratch("report.html"))["REPORT"]).read_text(encoding="utf-8")
    assert "With the forecast of auto" in page and "Backtest, all years ahead" in page
    assert f"{table.query('year == 2019').population.sum():,.0f}" not in page


def test_the_report_of_many_regions_charts_only_a_few():
    table = pd.concat(series(f"r{i}", row) for i, row in enumerate(wandering(400, 20)))
    result = run("forecast", INPUT=write_csv(table), MODEL="trend", REPORT=scratch("report.html"))
    page = Path(result["REPORT"]).read_text(encoding="utf-8")
    assert page.count("<figure>") == 4 and "<td>r399</td>" in page


def test_a_missing_library_is_refused_with_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install" in refusal("forecast", INPUT=write_csv(growing()), MODEL="lstm")
    assert len(forecast(growing(), MODEL="linear")) == 30


def test_cancel_writes_nothing():
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 20 and feedback.cancel())
    assert "Cancelled" in refusal("forecast", feedback=feedback, INPUT=write_csv(growing()))
