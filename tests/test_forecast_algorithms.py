import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from forecast_support import YEARS, growing, series, wandering
from qgis.core import QgsProcessingFeedback, QgsRenderContext, QgsVectorLayer
from support import read, refusal, run, scratch, write_csv, write_layer

from popdecomp.algorithms import styles
from popdecomp.core.forecasting.catalogue import MODELS

AGE = YEARS - 2000
BOUNDED = ["lower_95", "lower_80", "value", "upper_80", "upper_95"]
SQUARES = [shapely.box(i, 0, i + 1, 1) for i in range(7)]


def rows_of(path, variable="population"):
    table = read(path)
    return table[(table.kind == "forecast") & (table.variable == variable)].set_index(["region", "year"]).sort_index()


def forecast(table, **options):
    return rows_of(run("forecast", INPUT=write_csv(table), **{"HORIZON": 5, **options})["OUTPUT"])


@pytest.fixture(scope="module", params=MODELS)
def awkward(request, tmp_path_factory):
    """One run of each model on a table with every kind of awkward series."""
    table = pd.concat(
        [
            growing(),
            series("dying", np.maximum(300 - 21.0 * AGE, 0)),
            series("fading", 390 - 20.0 * AGE),
            series("still", 50 + 0 * AGE),
            series("NA", 900 + 5 * AGE),
            series("new", [500, 510], [2018, 2019]),
            series("lone", [70], [2019]),
            series("early", 2000 + 30 * AGE[:16], YEARS[:16]),
        ]
    )
    folder = tmp_path_factory.mktemp("awkward")
    table.to_csv(folder / "table.csv", index=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        result = run("forecast", INPUT=str(folder / "table.csv"), HORIZON=5, MODEL=request.param, WINDOW=3)
    return request.param, rows_of(result["OUTPUT"])


def test_growth_goes_on(awkward):
    assert 1.05 < awkward[1].value["03", 2024] / (3000 * 1.03**19) < 1.3


def test_falling_and_constant_series_stay_sound(awkward):
    rows = awkward[1]
    bounds = rows[BOUNDED].to_numpy(float)
    assert (bounds >= 0).all() and (np.diff(bounds) >= 0).all()
    assert rows.value["still"].tolist() == pytest.approx([50] * 5)
    assert rows.value["dying", 2024] < 1 and rows.value["fading", 2024] < 10


@pytest.mark.parametrize("model", ["linear", "lstm", "xgboost"])
def test_dying_regions_do_not_drag_the_others_down(model):
    steady = [series(str(number), values) for number, values in enumerate(wandering(3, 20))]
    dying = [series("gone", np.maximum(500 - 30 * AGE, 0)), series("going", 2000 - 100 * AGE)]
    alone, together = (
        rows_of(run("forecast", INPUT=write_csv(pd.concat(parts)), MODEL=model, WINDOW=3)["OUTPUT"]).value
        for parts in (steady, steady + dying)
    )
    assert together[alone.index].to_numpy() == pytest.approx(alone.to_numpy(), rel=0.15)


def test_short_series_get_a_simpler_model_by_name(awkward):
    model, rows = awkward
    used = rows.model.xs(2024, level="year")
    assert used[["NA", "new", "lone"]].tolist() == [model, "auto" if model == "auto" else "trend", "constant"]
    assert 510 < rows.value["new", 2024] < 600 and rows.value["lone", 2024] == pytest.approx(70)


def test_each_region_is_forecast_from_its_own_last_year(awkward):
    early = awkward[1].value["early"]
    assert early.index.tolist() == list(range(2016, 2025))
    assert early[2016] == pytest.approx(2480, abs=15)


@pytest.mark.parametrize("model", MODELS)
def test_census_years_give_a_yearly_rate(model):
    table = series("a", 1000 * 1.01 ** np.arange(0, 50, 10), np.arange(1980, 2030, 10))
    assert 1.03 < forecast(table, MODEL=model, WINDOW=3).value["a", 2025] / (1000 * 1.01**40) < 1.06


def test_an_untidy_table_gives_the_same_result():
    untidy = growing().assign(year=lambda table: table.year.astype(float)).sample(frac=1, random_state=0)
    untidy = pd.concat([untidy[:9], pd.DataFrame([{}]), untidy[9:]])
    clean = forecast(growing())
    pd.testing.assert_frame_equal(forecast(untidy), clean)
    pd.testing.assert_frame_equal(forecast(growing().assign(year=lambda t: t.year.astype(str) + "-07-01")), clean)
    wide = growing().pivot(index="region", columns="year", values="population").reset_index()
    pd.testing.assert_frame_equal(forecast(wide), clean)


def test_missing_values_are_filled_and_logged_not_taken_for_zero():
    table = series("a", 1000 + 10 * AGE).astype({"population": object})
    table.loc[[9, 12, 15, 19], "population"] = [":", "..", "-", "1190 p"]
    result = run("forecast", INPUT=write_csv(table.drop(index=4)), MODEL="trend")
    assert rows_of(result["OUTPUT"]).value["a", 2029] == pytest.approx(1290, abs=0.5)
    assert "Filled 4 missing values" in result.log
    assert len(read(result["OUTPUT"]).query("kind == 'observed'")) == 16


def test_two_values_for_one_year_are_refused():
    message = refusal("forecast", INPUT=write_csv(pd.concat([growing(), series("04", [1], [2013])])))
    assert "04" in message and "2013" in message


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
        assert "2020 to 2119" in refusal("forecast", INPUT=write_csv(growing()), END_YEAR=year)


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


def test_the_map_joins_by_id_names_strays_and_is_styled():
    boundaries = write_layer("regions", SQUARES, code=[6, 5, 4, 3, 2, 1, 99], change=list("abcdefg"))
    inputs = {"INPUT": write_csv(growing()), "BOUNDARIES": boundaries, "MODEL": "trend", "MAP": scratch("map.gpkg")}
    result = run("forecast", **inputs)
    mapped, rows = read(result["MAP"]).set_index("region"), rows_of(result["OUTPUT"])
    assert mapped.pop_2029["05"] == rows.value["05", 2029] and mapped.geometry["05"].equals(SQUARES[1])
    assert mapped.change["05"] == pytest.approx(mapped.pop_2029["05"] - mapped.pop_2019["05"])
    assert np.isnan(mapped.pop_2029["99"]) and "no forecast: 99" in result.log
    layer = QgsVectorLayer(result["MAP"])
    styles.change(layer)
    renderer, context = layer.renderer(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    assert sum(renderer.willRenderFeature(feature, context) for feature in layer.getFeatures()) == 6
    renderer.stopRender(context)


def test_a_layer_with_a_field_per_year_is_its_own_map():
    fields = {f"pop_{year}": [100 + year - 2010, 500] for year in range(2010, 2020)}
    layer = write_layer("towns", SQUARES[:2], region=["a", "b"], **fields)
    mapped = read(run("forecast", INPUT=layer, MODEL="trend", MAP=scratch("map.gpkg"))["MAP"])
    assert mapped.set_index("region").pop_2029.to_dict() == pytest.approx({"a": 119, "b": 500})


def test_a_map_without_matching_polygons_is_refused():
    inputs = {"INPUT": write_csv(growing()), "MAP": scratch("map.gpkg")}
    assert "BOUNDARIES" in refusal("forecast", **inputs)
    assert "matches a region" in refusal("forecast", BOUNDARIES=write_layer("far", SQUARES[:1], id=["x"]), **inputs)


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


def test_names_stay_text_in_the_report_and_in_spreadsheets():
    names = ["=1+1", "<script>x</script>", "$a$"]
    table = pd.concat(series(name, 100 + AGE, **{"<b>": AGE + 1, "up": "<i>"}) for name in names)
    outputs = {"OUTPUT": scratch("out.csv"), "REPORT": scratch("report.html")}
    run("forecast", INPUT=write_csv(table), VARIABLES=["<b>"], PARENT_FIELD="up", **outputs)
    page = Path(outputs["REPORT"]).read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and not any(tag in page for tag in ("<script", "<b>", "<i>"))
    assert "With the forecast of auto" in page and "Backtest, all years ahead" in page
    assert "'=1+1" in set(pd.read_csv(outputs["OUTPUT"]).region)


def test_the_report_of_many_regions_charts_only_a_few():
    table = pd.concat(series(f"r{i}", row) for i, row in enumerate(wandering(400, 20)))
    result = run("forecast", INPUT=write_csv(table), MODEL="trend", REPORT=scratch("report.html"))
    page = Path(result["REPORT"]).read_text(encoding="utf-8")
    assert page.count("<figure>") == 3 and "<td>r399</td>" in page


def test_a_missing_library_is_refused_with_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install torch" in refusal("forecast", INPUT=write_csv(growing()), MODEL="lstm")
    assert len(forecast(growing(), MODEL="linear")) == 30


def test_cancel_writes_nothing():
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 20 and feedback.cancel())
    assert "Cancelled" in refusal("forecast", feedback=feedback, INPUT=write_csv(growing()))
