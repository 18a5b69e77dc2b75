"""What the reports of maps and counts tell their readers."""

import re

import numpy as np
import pandas as pd
import pytest
import shapely
from report_pages import Report
from support import read, refusal, run, scratch, write_csv, write_layer
from town import IDS, PEOPLE, SHOPS, ZONES, box, chain_inputs, town, write_raster, zones_file

import popdecomp
from popdecomp.core.report.districts import Names
from popdecomp.core.tables.table import Table, objects

HOSTILE = "<script>alert('$x$')</script>"


def report_of(algorithm, **inputs):
    return Report(run(algorithm, **inputs, REPORT=scratch("report.html"))["REPORT"])


def number(text):
    return float(text.replace(",", ""))


def test_a_maps_report_opens_with_its_total_places_table_and_gaps():
    names = [HOSTILE, "天河区", *(f"Quarter {number}" for number in range(34))]
    people = [*PEOPLE[:-1], None]
    zones = zones_file(people=people, label=names, old=[count and count / 4 for count in people])
    report = report_of("mappopulation", **town(ZONES=zones), GROUP_FIELDS=["old"], TITLE=f"Plan {HOSTILE}")

    assert "<script" not in report.html and report.opening.startswith(f"Plan {HOSTILE} {sum(PEOPLE[:-1]):,.0f} people")
    assert "Left out, as they have no count: Quarter 33." in report.opening
    assert {"天河区", "Quarter 12", "no count"} <= set(report.drawn[0])
    rows = report.table("People by zone")
    assert number(rows[HOSTILE]["People"]) == PEOPLE[0] and rows["Quarter 33"]["People"] == "no count"
    assert number(rows["天河区"]["People per km²"]) == 4 * PEOPLE[1]
    assert number(rows["All"]["old"]) == pytest.approx(sum(PEOPLE[:-1]) / 4, abs=0.5)
    ranges = report.table("How sure its counts are").values()
    widths = [
        np.ptp(list(map(number, row["80% range"].split(" to ")))) / number(row["People on the map"]) for row in ranges
    ]
    assert widths == sorted(widths, reverse=True) and widths[0] > widths[-1]
    assert not re.search("R²|MAPE|in-sample|Guangzhou", report.opening) and "MAPE" in report.html


def test_it_gives_the_expected_error_and_names_the_zones_that_were_estimated():
    result = run("mappopulation", **town(people=[None, *PEOPLE[1:]]), ESTIMATE_UNKNOWN=True, REPORT=scratch("a.html"))
    opening = Report(result["REPORT"]).opening
    assert f"{result['EXPECTED_MISPLACED']:.0f}% expected in the wrong cell" in opening
    assert "Estimated from the other zones, as they have no count: z00." in opening and "Left out" not in opening


def test_it_says_what_drew_people_and_what_kept_them_away():
    strips = [box(left, 0, left + 100, 3000) for left in range(0, 3000, 100)]
    land = write_layer("land", strips, use=["park", "residential", "residential"] * 10)
    opening = report_of("mappopulation", **town(POINTS=None, LANDUSE=land, MODEL="auto")).opening
    assert "More people where there are: homes. Fewer where there are: parks." in opening
    assert "spread almost evenly" in report_of("mappopulation", **town(LANDUSE=land, MODEL="areal")).opening


def test_thousands_of_zones_are_grouped_by_their_districts_on_a_small_page():
    x, y = np.indices((60, 60)).reshape(2, -1) * 50
    shapes = [box(left, bottom, left + 50, bottom + 50) for left, bottom in zip(x, y, strict=True)]
    boroughs = np.array(["West", "Middle", "East"])[x // 1000]
    tenure = np.random.default_rng(0).choice(["owned", "rented", "social", "other"], len(x))
    zones = write_layer("blocks", shapes, population=1.0 + x // 1000, tenure=tenure.tolist(), borough=boroughs.tolist())
    report = report_of("mappopulation", ZONES=zones, CELL_SIZE=100, MODEL="areal")
    people = {name: number(row["People"]) for name, row in report.table("People by district").items()}
    assert people == {"East": 3600, "Middle": 2400, "West": 1200, "All": 7200}
    assert {"West", "Middle", "East"} <= set(report.drawn[0]) and len(report.html) < 600_000


def test_a_wrong_field_for_the_report_is_refused():
    assert "nome" in refusal("mappopulation", **town(), NAME_FIELD="nome", REPORT=scratch("report.html"))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"GID": ["RW.1", "RW.2"], "NAME_0": ["Rwanda"] * 2, "NAME_1": ["East", "Kigali"]}, ["East", "Kigali"]),
        ({"remark": ["near the river", "hilly"], "name": ["Aston", "Bow"]}, ["Aston", "Bow"]),
        ({"code": ["01", "02"], "kind": ["urban"] * 2}, ["01", "02"]),
        ({}, ["No. 1", "No. 2"]),
    ],
)
def test_names_are_found(columns, expected):
    table = Table({name: objects(values) for name, values in columns.items()}, objects([None, None]))
    assert Names.of(table).texts.tolist() == expected


def test_an_exposure_report_counts_each_person_once_in_each_class():
    cells = run("mappopulation", **town())["OUTPUT"]
    depth = np.repeat([[0.2] * 12 + [1.0] * 18], 30, axis=0).astype(np.float32)
    shapes = [box(250, 250, 1750, 1750), box(1250, 250, 2750, 1750), box(9000, 0, 9500, 500)]
    inputs = {"INPUT": cells, "HAZARD": write_raster("depth", depth), "BREAKS": "0.5"}
    report = report_of("summarise", **inputs, AREAS=write_layer("floods", shapes, place=["Left", HOSTILE, "Far"]))

    union = write_layer("union", [shapely.union_all(shapes[:2])])
    expected = run("summarise", **inputs, AREAS=union, EXPOSURE=scratch("exposure.gpkg"))
    assert (
        report.opening.startswith(f"People in floods, by depth {expected['TOTAL']:,.0f} people")
        and "<script" not in report.html
    )
    classes = report.table("People by class of depth")
    for row in read(expected["EXPOSURE"]).itertuples():
        assert number(classes[row.label]["People"]) == pytest.approx(row.estimate, abs=0.51)
        shown = list(map(number, classes[row.label]["80% range"].split(" to ")))
        assert shown == pytest.approx([row.lower_80, row.upper_80], abs=0.05 * (row.upper_80 - row.lower_80))
    assert f"{classes['0.5 or more']['People']} people where depth is 0.5 or more" in report.opening
    assert report.table("People by area and class of depth")[HOSTILE]["under 0.5"] == "0"
    assert "The areas overlap" in report.opening and "does not know their people: Far." in report.opening
    assert {"Left", "0.5 or more"} <= set(report.drawn[0])


def test_another_makers_grid_in_degrees_gets_a_report_with_no_ranges():
    grid = write_raster("people", np.full((20, 20), 5.0), size=0.01, left=30, top=1, epsg=4326)
    areas = write_layer("site", [shapely.box(30.05, 0.85, 30.15, 0.95)], epsg=4326)
    opening = report_of("summarise", INPUT_RASTER=grid, AREAS=areas).opening
    assert opening.startswith("People in site 500 people") and "have no range" in opening


def test_a_future_maps_report_is_of_its_last_year():
    inputs = town()
    rows = [
        (zone, year, count * times)
        for zone, count in zip(IDS, PEOPLE, strict=True)
        for year, times in ((2030, 2), (2035, 3))
    ]
    forecast = write_csv(pd.DataFrame(rows, columns=["region", "year", "population"]))
    future = {"ZONES": inputs["ZONES"], "ZONE_ID_FIELD": "zone_id", "FORECAST": forecast, "YEARS": "2030, 2035"}
    report = report_of("projectgrid", INPUT=run("mappopulation", **inputs)["OUTPUT"], **future)
    total = report.table("People by zone")["All"]
    assert "will live in 2035" in report.opening
    assert (number(total["2030"]), number(total["People in 2035"])) == (2 * sum(PEOPLE), 3 * sum(PEOPLE))


def test_a_comparisons_report_has_the_title_and_every_models_map():
    report = report_of("comparemodels", **chain_inputs(), MODELS=["areal", "ols"], TITLE="Which model?")
    assert report.opening.startswith("Which model?")
    assert any({"ols", "areal"} <= set(texts) and any("km²" in text for text in texts) for texts in report.drawn)


def test_python_writes_the_report_of_one_zone_with_nobody_in_it():
    zones = write_layer("desert", ZONES[:1], population=[0.0])
    popdecomp.map_population(zones, sources=[popdecomp.Points(write_layer("shops", SHOPS))]).to_report(
        "a.html", "Empty"
    )
    assert Report("a.html").opening.startswith("Empty 0 people")
