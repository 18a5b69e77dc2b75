"""Each kind of awkward table, through Processing, on every algorithm and model that it can reach."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from forecast_support import YEARS, growing, series, wandering
from series_files import save
from support import read, refusal, run, scratch, write_csv, write_layer

from popdecomp.core.dynamic_regression.tables import TABLES
from popdecomp.core.forecasting.catalogue import MODELS

AGE = YEARS - 2000
BOUNDED = ["lower_95", "lower_80", "value", "upper_80", "upper_95"]
FAMILY = {"VARIABLES": ["net_migration"], "PARENT_FIELD": "state", "HORIZON": 5}
# Each algorithm's options and its other outputs.
ALGORITHMS = {
    "readseries": ({}, []),
    "forecast": (FAMILY | {"MODEL": "linear", "WINDOW": 3}, ["SCORES", "IMPORTANCE"]),
    "compareforecasts": (FAMILY | {"MODELS": ["arima", "trend"]}, ["FORECASTS", "IMPORTANCE"]),
    "dynamicregression": ({"PREDICTORS": ["net_migration"], "HORIZON": 5}, list(TABLES)[1:]),
}
FORECASTERS = [*MODELS, "compareforecasts", "dynamicregression"]


def inputs(algorithm, path):
    return {"FILE" if algorithm == "readseries" else "INPUT": str(path), **ALGORITHMS[algorithm][0]}


def tables(algorithm, path):
    outputs = {name: scratch("table.gpkg") for name in ("OUTPUT", *ALGORITHMS[algorithm][1])}
    run(algorithm, **inputs(algorithm, path), **outputs)
    return {name: read(path) for name, path in outputs.items()}


def clean():
    """Every region but the last lacks its population of 2007."""
    people, moves = 100 * wandering(3, 20), np.random.default_rng(0).integers(-90, 90, (3, 20))
    rows = zip(["007", "Almería", "NA"], people, moves, strict=True)
    table = pd.concat((series(name, row, state="01", net_migration=net) for name, row, net in rows), ignore_index=True)
    table.loc[[7, 27], "population"] = np.nan
    return table.astype({"population": "Int64"})


def written(table, people="{}", missing="", **options):
    texts = [missing if pd.isna(count) else people.format(count) for count in table.population]
    return table.assign(population=texts).to_csv(index=False, **options)


def across(table, heading="{}_{}"):
    wide = table.pivot(index=["region", "state"], columns="year")
    return wide.set_axis([heading.format(*names) for names in wide.columns], axis=1).reset_index()


def as_layer(table):
    columns = {name: values.astype(object).where(values.notna(), None) for name, values in table.items()}
    return write_layer("regions", ["POLYGON ((0 0, 1 0, 1 1, 0 0))"] * len(table), **columns)


SAME_AS_CLEAN = {
    "rows in any order": lambda t: save(written(t.sample(frac=1, random_state=0))),
    "empty rows": lambda t: save(written(t).replace("\nNA,2003", "\n\n,,,,\nNA,2003") + "\n\n"),
    "equal rows twice": lambda t: save(written(pd.concat([t, t[10:30]]))),
    "years as 2015.0": lambda t: save(written(t.astype({"year": float}))),
    "years as dates": lambda t: save(written(t.assign(year=t.year.astype(str) + "-07-01"))),
    "a colon, and flags": lambda t: save(written(t, "{} p", ":")),
    "two dots, and spaces": lambda t: save(written(t, "{:,}", "..", sep="\t").replace(",", " ")),
    "a dash, and commas": lambda t: save(written(t, "{:,}", "-")),
    "titles, semicolons, points, Latin-1": lambda t: save(
        f"Población\n\n{written(t, '{:,}', sep=';').replace(',', '.')}\nFuente: el padrón\n", encoding="latin-1"
    ),
    "a BOM": lambda t: save(written(t), encoding="utf-8-sig"),
    "a column per year": lambda t: save(across(t).to_csv(index=False)),
    "a layer with a field per year": lambda t: as_layer(across(t, "{}{}")[::-1]),
    "a long layer with text years": lambda t: as_layer(t.astype({"year": str})[::-1]),
}
REFUSED = {
    "a year twice": (lambda t: pd.concat([t, t[53:54].assign(population=1)]), "NA two values of population for 2013"),
    "a region twice, across": (lambda t: pd.concat([across(t), across(t)[2:].assign(population_2013=1)]), "NA two"),
    "a negative population": (lambda t: t.assign(population=t.population.mask(t.index == 53, -5)), "NA a negative"),
    "text": (lambda t: t.assign(population=t.population.astype(object).mask(t.index == 53, "many")), "NA, 01, 2013"),
}


@pytest.fixture(scope="module", params=ALGORITHMS)
def from_clean(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("clean"))
        return request.param, tables(request.param, write_csv(clean()))


def test_codes_stay_as_typed_and_missing_is_not_zero(from_clean):
    algorithm, found = from_clean
    table = found.get("FORECASTS", found["OUTPUT"])
    assert set(table.region) - {"01"} == {"007", "Almería", "NA"}
    if algorithm != "readseries":
        table = table.query("kind == 'observed' and variable == 'population'").rename(columns={"value": "population"})
    assert set(table.query("year == 2007").dropna(subset="population").region) == {"NA"}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_the_form_of_a_table_changes_no_output(from_clean, form):
    algorithm, expected = from_clean
    if algorithm == "readseries" and "layer" in form:
        pytest.skip("it takes files")
    for name, table in tables(algorithm, SAME_AS_CLEAN[form](clean())).items():
        pd.testing.assert_frame_equal(table, expected[name], obj=name)


@pytest.mark.parametrize("fault", REFUSED)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_faults_are_refused_by_name(algorithm, fault):
    spoil, words = REFUSED[fault]
    assert words in refusal(algorithm, **inputs(algorithm, write_csv(spoil(clean()))))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_names_stay_text_in_reports_and_spreadsheets(algorithm):
    table = clean().replace({"007": "=1+1", "NA": "<script>$x$", "01": "<i>"})
    options = inputs(algorithm, write_csv(table.rename(columns={"net_migration": "=<b>"})))
    options |= {name: ["=<b>"] for name in ("VARIABLES", "PREDICTORS") if name in options}
    files = {name: scratch("table.csv") for name in ("OUTPUT", *ALGORITHMS[algorithm][1])}
    report = {} if algorithm == "readseries" else {"REPORT": scratch("report.html")}
    run(algorithm, **options, **files, **report)
    cells = {str(cell) for path in files.values() for cell in pd.read_csv(path, header=None).to_numpy().ravel()}
    assert "'=1+1" in cells and not any(cell.startswith("=") for cell in cells)
    for page in (Path(path).read_text(encoding="utf-8") for path in report.values()):
        assert "&lt;script&gt;$x$" in page and not any(tag in page for tag in ("<script", "<b>", "<i>"))


def forecast_by(forecaster, table):
    """The forecasts of five years, by variable, region and year, and the log. Every other output is written too."""
    algorithm = "forecast" if forecaster in MODELS else forecaster
    options = inputs(algorithm, write_csv(table)) | {name: scratch("t.gpkg") for name in ALGORITHMS[algorithm][1]}
    options |= {"MODEL": forecaster} if forecaster in MODELS else {}
    result = run(algorithm, **options)
    rows = read(result.get("FORECASTS", result["OUTPUT"])).query("kind == 'forecast'")
    rows = rows[rows.model.str.startswith("arima")] if forecaster == "compareforecasts" else rows
    return rows.set_index(["variable", "region", "year"]).sort_index(), result.log


@pytest.fixture(scope="module", params=FORECASTERS)
def awkward(request, tmp_path_factory):
    """One run on a table with every kind of awkward series."""
    odd = [
        series("slowing", 10_000 + 600 * AGE - 15.5 * AGE**2),
        series("dying", np.maximum(300 - 21.0 * AGE, 0)),
        series("fading", 390 - 20.0 * AGE),
        series("still", 50 + 0 * AGE),
        series("gap", np.where(AGE % 7 == 4, np.nan, 900 + 5 * AGE)),
        series("new", [500, 510], [2018, 2019]),
        series("lone", [70], [2019]),
        series("early", 2000 + 30 * AGE[:16], YEARS[:16]),
    ]
    table = pd.concat([growing(), *odd]).assign(state="all")
    table["net_migration"] = np.random.default_rng(0).integers(-30, -10, len(table))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("awkward"))
        rows, log = forecast_by(request.param, table)
    return request.param, rows.loc["population"], rows.loc["net_migration"], log


def test_growth_goes_on(awkward):
    _, rows, _, _ = awkward
    assert 1.05 < rows.value["03", 2024] / (3000 * 1.03**19) < 1.3
    assert (rows.value["slowing"] > 15_804).all()


def test_falling_and_constant_series_stay_sound(awkward):
    _, rows, migration, _ = awkward
    bounds = rows[BOUNDED].to_numpy(float)
    assert (bounds >= 0).all() and (np.diff(bounds) >= 0).all()
    assert rows.value["still"].tolist() == pytest.approx([50] * 5)
    assert rows.value["dying", 2024] < 1 and rows.value["fading", 2024] < 10.001
    assert migration.value.median() < -10


def test_gaps_are_filled_and_logged(awkward):
    _, rows, _, log = awkward
    assert rows.value["gap", 2020] == pytest.approx(1000, rel=0.01)
    assert "Filled 3 missing values of population" in log or "interpolated for 2004, 2011, 2018" in log


def test_short_series_get_a_simpler_model_by_name(awkward):
    forecaster, rows, _, _ = awkward
    simpler = {
        "auto": ["auto", "constant"],
        "compareforecasts": ["arima (trend)", "arima (constant)"],
        "dynamicregression": ["arima(0,1,0)"] * 2,
    }
    assert rows.model.xs(2024, level="year")[["new", "lone"]].tolist() == simpler.get(forecaster, ["trend", "constant"])
    assert 510 < rows.value["new", 2024] < 600 and rows.value["lone", 2024] == pytest.approx(70)


def test_each_region_is_forecast_from_its_own_last_year_and_into_its_parent(awkward):
    forecaster, rows, _, _ = awkward
    assert rows.value["early"].index[0] == 2016 and rows.value["early", 2016] == pytest.approx(2480, abs=15)
    if forecaster != "dynamicregression":
        last = rows.value.xs(2024, level="year")
        assert len(last) == 15 and last["all"] == pytest.approx(last.drop("all").sum())


@pytest.mark.parametrize("forecaster", FORECASTERS)
def test_census_years_give_a_yearly_rate(forecaster):
    years = np.arange(1980, 2021, 10)
    table = series("a", 1000 * 1.01 ** (years - 1980), years, state="all", net_migration=years % 7 - 3)
    value = forecast_by(forecaster, table)[0].value["population"]
    assert value["a"].index.tolist() == list(range(2021, 2026))
    assert 1.03 < value["a", 2025] / (1000 * 1.01**40) < 1.06
