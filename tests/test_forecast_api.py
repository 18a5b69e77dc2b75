"""`popdecomp.forecast`, and the typed tables through Processing."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from forecast_support import state
from series_files import save
from support import read, run, scratch, write_csv, write_layer

from popdecomp.core.api.forecasts import forecast
from popdecomp.core.errors import InputError

NAMED = state().assign(name=lambda table: "Town of " + table.region.str.upper())
CONTROLS = "Official projection\n\nRegion;2024;2029\nS;390.000;400.000\n\nSource: the office\n"
SCENARIOS = 'Scenario,Region,Year,People\nhigh,Town of R0,2021,"1,500"\nlow,r0,2021,-500\n'
CHANGES = "old,new,year,share\nr5,r4,2025,40%\n"


def squares():
    shapes = [f"POLYGON (({x} 0, {x + 1} 0, {x + 1} 1, {x} 1, {x} 0))" for x in range(6)]
    return write_layer("regions", shapes, code=[f"r{x}" for x in range(6)])


def test_a_data_frame_gives_the_algorithms_numbers():
    result = forecast(NAMED, end_year=2025, model="trend", parent="state")
    theirs = read(run("forecast", INPUT=write_csv(NAMED), END_YEAR=2025, MODEL="trend", PARENT_FIELD="state")["OUTPUT"])
    pd.testing.assert_frame_equal(result.table, theirs, check_dtype=False)
    errors = result.errors_by_horizon.set_index("ahead").error
    assert errors.index.tolist() == [1, 2, 3, 4, 5, 6] and f"6 years ahead by {errors[6]:.2f}%" in repr(result)
    assert errors[1] == result.scores.one_year[0] < errors[6]


def test_a_horizon_beyond_the_backtests_is_said_to_be():
    assert "from 2034 on" in repr(forecast(NAMED, horizon=25, model="trend"))


@pytest.mark.parametrize(
    ("options", "words"), [({"model": "best"}, "best"), ({"window": 1}, "2 to"), ({"horizon": 0}, "2020 to")]
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        forecast(NAMED, **options)


def test_typed_tables_and_names_reach_every_output():
    plans = {
        "CONTROLS": save(CONTROLS, "controls.csv"),
        "SCENARIOS": save(SCENARIOS, "scenarios.csv"),
        "CHANGES": save(CHANGES, "changes.csv"),
    }
    outputs = {"MAP": scratch("map.gpkg"), "REPORT": scratch("report.html"), "TITLE": "Our <plan>"}
    inputs = {"INPUT": write_csv(NAMED), "MODEL": "trend", "PARENT_FIELD": "state", "BOUNDARIES": squares()}
    result = run("forecast", **inputs, **{name: str(path) for name, path in plans.items()}, **outputs)
    rows = read(result["OUTPUT"]).query("kind != 'fitted'").set_index(["scenario", "name", "year"]).value
    assert rows[:, "S", 2029].to_dict() == pytest.approx({"baseline": 400_000, "high": 401_500, "low": 399_500})
    assert rows["baseline", "Town of R5", 2000] == pytest.approx(0.6 * NAMED.population[100])
    mapped = read(result["MAP"]).query("name == 'Town of R0'").set_index("scenario").pop_2029
    assert mapped.to_dict() == pytest.approx(rows[:, "Town of R0", 2029].to_dict()) and mapped.index[-1] == "baseline"
    page = Path(result["REPORT"]).read_text(encoding="utf-8")
    assert all(words in page for words in ("Our &lt;plan&gt;", "<td>Town of R0</td>", "Scenarios in 2029"))
    assert "official totals of S for 2024, 2029" in page and "S has 401,500 people in 2029 (+1,500)" in page


def test_the_regression_takes_changes_and_scenarios():
    plans = {"SCENARIOS": str(save(SCENARIOS, "scenarios.csv")), "CHANGES": str(save(CHANGES, "changes.csv"))}
    rows = read(run("dynamicregression", INPUT=write_csv(NAMED), **plans)["OUTPUT"]).query("kind != 'fitted'")
    value = rows.set_index(["scenario", "region", "year"]).value
    assert (value["high"] - value["baseline"])["r0"][[2020, 2021, 2029]].tolist() == pytest.approx([0, 1500, 1500])
    assert value["baseline", "r5", 2000] == pytest.approx(0.6 * NAMED.population[100])


def test_the_report_names_what_was_set_aside(tmp_path):
    result = forecast(NAMED.assign(population=np.where(NAMED.index == 7, 0, NAMED.population)), model="trend")
    result.to_report(tmp_path / "report.html")
    assert "r0 2007" in result.warnings[0] and "r0 2007" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "share", "is_whole"), [("Land", 1.02, True), ("Total", 1.3, True), ("Land", 1.3, False)]
)
def test_a_plan_may_name_the_whole_with_no_parent_field(name, share, is_whole):
    series = state()[["region", "year", "population"]]
    last = series.year.max()
    total = round(share * series.population[series.year == last].sum())
    plans = {
        "controls": pd.DataFrame({"region": [name], "year": last + 2, "population": total}),
        "scenarios": pd.DataFrame({"scenario": ["high"], "region": name, "year": last + 1, "people": 500}),
    }
    if not is_whole:
        with pytest.raises(InputError, match="CONTROLS names Land"):
            forecast(series, model="trend", **plans)
        return
    result = forecast(series, model="trend", horizon=2, **plans)
    regions = result.table[(result.table.year == last + 2) & (result.table.region != name)]
    assert regions.groupby("scenario").value.sum().to_dict() == pytest.approx({"baseline": total, "high": total + 500})
    assert any("all its 6 regions" in warning for warning in result.warnings)


def test_of_an_official_projections_variants_the_principal_one_is_followed():
    rows = {"variant": ["high migration", "principal"], "region": "S", "year": 2024, "population": [400_000, 390_000]}
    options = {"model": "trend", "parent": "state"}
    table = forecast(state(), controls=pd.DataFrame(rows), **options).table
    assert table.query("region == 'S' and year == 2024").value.item() == pytest.approx(390_000)
    with pytest.raises(InputError, match="variants high, low"):
        forecast(state(), controls=pd.DataFrame(rows | {"variant": ["high", "low"]}), **options)
