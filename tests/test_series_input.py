"""`readseries`, and the panel that the forecasting algorithms get from a layer."""

import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import processing
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsProcessingException, QgsProcessingFeatureSourceDefinition, QgsProject, QgsVectorLayer
from series_files import BY_CODE, BY_NAME, CLEAN, PEOPLE, WIDE, YEARS, across, down, people, save, save_workbook
from support import read, refusal, run, scratch, write_csv, write_layer

from popdecomp.algorithms.base import Algorithm
from popdecomp.algorithms.time.series_input import read_series, series_parameters
from popdecomp.core.errors import Cancelled, InputError
from popdecomp.core.files import sheets
from popdecomp.core.monitor import Monitor
from popdecomp.core.series.reading import read_panel
from popdecomp.core.tables.table import Table, objects

UNTIDY = (
    "Población por provincias\n\nProvincias;Sexo;Periodo;Total\n"
    + down("{code};Total;{year};{dots}", "{code};Hombres;{year};5.000")
    + "\nFuente: el padrón\n"
)


def panel_of(layer, fields=None, **options):
    found = []

    class Probe(Algorithm):
        key = title = keywords = manual = "probe"
        group_key = "time"

        def parameters(self):
            return series_parameters()

        def compute(self, run):
            found.append(read_series(run, **options))

    processing.run(Probe().create(), {"INPUT": str(layer) if isinstance(layer, Path) else layer, **(fields or {})})
    return found[0]


def counts(panel):
    return {
        (region, year): count
        for region, series in zip(panel.regions, panel.population, strict=True)
        for year, count in zip(panel.years, series, strict=True)
        if np.isfinite(count)
    }


def test_readseries_writes_a_tidy_table_and_logs_what_it_inferred():
    result = run("readseries", FILE=str(save(UNTIDY, encoding="latin-1")))
    table = read(result["OUTPUT"])
    assert list(table.columns) == ["region", "year", "population", "Sexo"]
    assert table.set_index(["region", "year"]).population.to_dict() == BY_CODE
    for option in (
        "ENCODING",
        "SEPARATOR",
        "HEADER_ROW",
        "YEAR_FIELD",
        "POPULATION_FIELD",
        "DECIMAL",
        "REGION_FIELD",
        "FILTER",
    ):
        assert option in result.log
    assert counts(panel_of(result["OUTPUT"])) == BY_CODE


def test_options_reach_the_reader():
    file = str(save(UNTIDY))
    men = read(run("readseries", FILE=file, FILTER="sexo = hombres", DECIMAL="comma", MULTIPLIER=2)["OUTPUT"])
    assert set(men.population) == {10_000}
    assert "one of: Hombres, Total" in refusal("readseries", FILE=file, FILTER="Sexo=Mujeres")
    assert "equals sign" in refusal("readseries", FILE=file, FILTER="Hombres")
    assert "choose one of" in refusal("readseries", FILE=file, REGION_FIELD="nowhere")
    assert "ENCODING" in refusal("readseries", FILE=file, ENCODING="klingon")
    assert "no rows of figures" in refusal("readseries", FILE=file, HEADER_ROW=500)


def test_names_stay_as_typed_through_a_spreadsheet():
    names = ["007", "<script>", "=1+1", "NA", "Total"]
    file = save("region,year,population\n" + "".join(f"{name},{year},5\n" for name in names for year in YEARS))
    written = run("readseries", FILE=str(file), OUTPUT=str(file.with_name("tidy.csv")))["OUTPUT"]
    assert "'=1+1" in set(read(written).region)
    assert panel_of(written).regions == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\r\n"), (";", "\n"), ("\t", "\r"), ("|", "\n")])
def test_encodings_separators_and_line_ends(encoding, separator, line_end):
    text = (
        ("Población según el padrón, a 1 de enero de cada año\n" + CLEAN)
        .replace("West", "Almería")
        .replace(",", separator)
        .replace("\n", line_end)
    )
    assert people(save(text, encoding=encoding)) == {
        (name.replace("West", "Almería"), year): n for (name, year), n in BY_NAME.items()
    }


@given(
    st.permutations(range(len(BY_NAME) + 2)),
    st.sampled_from(
        ["{}", "{}.0", "{}-01-01", "31/12/{}", "1 July {}", "{}-07-01T00:00:00", "{}0101", "mid-{}", " {} "]
    ),
)
def test_order_empty_rows_and_spelling_of_years_change_nothing(order, spelling):
    rows = [(name, spelling.format(year), str(count)) for (name, year), count in BY_NAME.items()] + [("", "", "")] * 2
    columns = zip(*(rows[place] for place in order), strict=True)
    table = Table(dict(zip(("Region", "YEAR", "population"), map(objects, columns), strict=True)))
    assert counts(read_panel(table)) == BY_NAME


def test_years_as_dates_and_as_a_spreadsheets_days():
    for years in (np.array(["2018-07-01", "2019-07-01"], "datetime64[ms]"), np.array([43282, 43647])):
        assert counts(read_panel(Table({"date": years, "population": np.array([5, 6])}))) == {
            ("all", 2018): 5,
            ("all", 2019): 6,
        }


def test_gaps_stay_missing_and_equal_duplicates_merge():
    panel = panel_of(save("region,year,population\na,2000,10 p\na,2001,:\na,2003,-\na,2004,14\na,2004,14\nb,2004,..\n"))
    assert panel.regions == ["a"] and panel.years.tolist() == [2000, 2001, 2002, 2003, 2004]
    np.testing.assert_array_equal(panel.population[0], [10, np.nan, np.nan, np.nan, 14])


def test_variables_labels_and_scenario_rows():
    file = save("id,state,year,People,jobs\na,x,2000,10,1.125\na,y,2001,11,-2.375\na,,2002,,3.125\n")
    options = {"variables": ["JOBS"], "labels": ["State"]}
    panel = panel_of(file, {"REGION_FIELD": "id", "POPULATION_FIELD": "people"}, **options)
    assert list(panel.series) == ["People", "jobs"] and panel.labels == {"state": ["y"]}
    assert panel.population.tolist() == [[10, 11]] and panel.variables["jobs"].tolist() == [[1.125, -2.375]]
    assert panel_of(file, keep_future_rows=True, **options).variables["jobs"][0].tolist() == [1.125, -2.375, 3.125]


def test_an_untidy_file_as_a_layer_gives_what_readseries_gives():
    file = save(UNTIDY, encoding="latin-1")
    assert counts(panel_of(file)) == BY_CODE
    typed = QgsVectorLayer(
        f"{file.as_uri()}?type=csv&delimiter=;&skipLines=2&detectTypes=yes&geomType=none", "t", "delimitedtext"
    )
    assert counts(panel_of(typed)) == BY_CODE
    men = "region,2018,2019,2020\n" + across("{name}", ",{men}")
    book = save_workbook("book.xlsx", Males=men, Persons=f"A title\n\n{WIDE}")
    assert counts(panel_of(f"{book}|layername=Persons")) == BY_NAME
    assert counts(panel_of(f"{book}|layername=Males"))["West", 2018] == 3760


def test_polygons_with_a_field_for_each_year():
    fields = {f"pop_{year}": [series[place] for series in PEOPLE.values()] for place, year in enumerate(YEARS)}
    fields |= {f"births{year}": [3, None, 1] for year in YEARS}
    layer = write_layer("zones", [shapely.box(0, 0, 1, 1)] * 3, name_=list(PEOPLE), state=["x", "x", "y"], **fields)
    panel = panel_of(layer, {"POPULATION_FIELD": "pop_2020"}, variables=["births2018", "births2019"], labels=["state"])
    assert counts(panel) == counts(panel_of(layer)) == BY_NAME
    assert list(panel.series) == ["population", "births"] and panel.labels == {"state": ["x", "x", "y"]}
    np.testing.assert_array_equal(panel.variables["births"][:, 0], [3, np.nan, 1])


def test_filters_selections_and_edits_count():
    layer = QgsVectorLayer(str(save(CLEAN)), "t")
    QgsProject.instance().addMapLayer(layer)
    layer.selectByExpression("region = 'West'")
    assert panel_of(layer).regions == list(PEOPLE)
    assert panel_of(QgsProcessingFeatureSourceDefinition(layer.id(), True)).regions == ["West"]
    layer.setSubsetString("region = 'South'")
    assert panel_of(layer).regions == ["South"]
    layer.setSubsetString("")
    layer.startEditing()
    layer.changeAttributeValue(1, 2, "77")
    assert panel_of(layer).population[0, 0] == 77
    layer.rollBack()
    QgsProject.instance().removeMapLayer(layer)


def test_letters_that_qgis_lost_are_not_passed_on():
    layer = QgsVectorLayer(str(save(CLEAN.replace("West", "Almería"), encoding="latin-1")), "t")
    layer.setSubsetString("year <> '2018'")
    with pytest.raises(QgsProcessingException, match="readseries"):
        panel_of(layer)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="from 1620 to 2300"):
        read_panel(Table({"year": np.array([1620, 2300]), "population": np.array([1, 2])}))
    with pytest.raises(InputError, match="cells"):
        people(CLEAN + "," * 20_000 + "\n" * 6000 + "x")
    monkeypatch.setattr(sheets, "MOST_MEGABYTES", 1)
    with zipfile.ZipFile("packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", " " * 2_000_000)
    assert "more than 1 MB" in refusal("readseries", FILE="packed.xlsx")


def test_memory_grows_with_the_table_when_regions_run_across():
    lines = [f"{year}," + ",".join(str(3000 + year + place) for place in range(400)) for year in range(2000, 2030)]
    file = save("\n".join(["year," + ",".join(f"town {place}" for place in range(400)), *lines]))
    read_panel(save(CLEAN, "small.csv"))  # so that imports are not measured
    tracemalloc.start()
    panel = read_panel(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert panel.population.shape == (400, 30) and peak < 1000 * panel.population.size


def test_files_that_are_no_tables():
    assert "no file" in refusal("readseries", FILE="absent.csv")
    assert "book.xlsx" in refusal("readseries", FILE=str(save("<html>", "book.xlsx")))


def test_reading_can_be_cancelled():
    with pytest.raises(Cancelled):
        read_panel(save(CLEAN), monitor=Monitor(is_cancelled=lambda: True))


def test_variables_and_parents_are_found_below_a_title():
    years = np.arange(2000, 2020)
    jobs = np.random.default_rng(0).normal(0, 30, (2, 20)).cumsum(axis=1).round() + 900
    table = pd.DataFrame(
        {"region": np.repeat(["a", "b"], 20), "year": np.tile(years, 2), "state": "s", "jobs": jobs.ravel()}
    )
    table["population"] = 3 * table.jobs + 20 * table.year + np.random.default_rng(1).integers(0, 9, 40)
    titled = Path(scratch("titled.csv"))
    titled.write_text("Residents and work\n\n" + table.to_csv(index=False, sep=";"))
    forecast = {"MODEL": "linear", "VARIABLES": ["jobs"], "PARENT_FIELD": "state"}
    for algorithm, options in (("forecast", forecast), ("dynamicregression", {})):
        clean, untidy = (
            read(run(algorithm, INPUT=path, **options)["OUTPUT"]) for path in (write_csv(table), str(titled))
        )
        pd.testing.assert_frame_equal(untidy, clean)
        assert "jobs" in set(clean.variable)
