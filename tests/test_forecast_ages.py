"""`forecast_ages` and `forecastages`, from the table to the outputs."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from age_support import LAST, in_fives, table_of, towns
from checkout import ROOT
from support import read, refusal, run, scratch, write_csv, write_layer
from town import IDS as ZONE_IDS
from town import PEOPLE as ZONE_PEOPLE
from town import town, zones_file

from popdecomp.core.api.ages import forecast_ages
from popdecomp.core.cohorts import checks
from popdecomp.core.errors import InputError

PEOPLE = towns()
ORDER = ["lower_95", "lower_80", "value", "upper_80", "upper_95"]
CENSUSES = in_fives(PEOPLE).query("year in (2010, 2015, 2020)")


def values(rows, *keys):
    return rows.set_index(list(keys)).value.sort_index()


def assert_sound(result, end):
    for rows in (result.table, result.bands):
        future = rows[rows.kind == "forecast"]
        assert future.year.max() == end and np.isfinite(future[ORDER]).all(axis=None)
        assert future.lower_95.min() >= 0 and (np.diff(future[ORDER]) >= 0).all()
    keys = [name for name in ("scenario", "region", "year") if name in result.table]
    totals = values(result.bands.query("band == 'total'"), *keys)
    assert np.allclose(result.table.groupby(keys).value.sum(), totals)


def test_the_algorithm_writes_every_output():
    boxes = [shapely.box(5e5 + 1000 * place, 0, 5e5 + 1000 * place + 900, 900) for place in range(6)]
    table = in_fives(PEOPLE).assign(name=lambda rows: "<b>Town</b> " + rows.region.str[1])
    result = run(
        "forecastages",
        INPUT=write_csv(table),
        PARENT_FIELD="state",
        AGE_BANDS="5-14; 65+",
        END_YEAR=2026,
        BOUNDARIES=write_layer("towns", boxes, code=[f"r{row}" for row in range(6)]),
        TITLE="Schools & care",
        REPORT=scratch("report.html"),
        **{name: scratch("table.gpkg") for name in ("BANDS", "SCORES", "MAP")},
    )
    ages, bands = values(read(result["OUTPUT"]), "region", "year", "sex", "age"), read(result["BANDS"])
    assert ages["r2", 2012, "male", 20] == PEOPLE[2, 7, 1, 20:25].sum()
    assert np.allclose(ages.drop("S").groupby(["year", "sex", "age"]).sum(), ages["S"])
    assert set(bands.band) == {"total", "5-14", "65+"}
    bands = values(bands, "region", "year", "band")
    assert bands["r1", 2026, "5-14"] == pytest.approx(ages["r1", 2026].loc[:, [5, 10]].sum())
    mapped = read(result["MAP"]).set_index("region").loc["r1"]
    assert mapped.pop_2026_65plus == pytest.approx(bands["r1", 2026, "65+"])
    assert mapped.change_5_14 == pytest.approx(bands["r1", 2026, "5-14"] - PEOPLE[1, -1, :, 5:15].sum())
    scores = read(result["SCORES"]).set_index(["variable", "model"])
    assert scores.at_horizon["pyramid", "auto"] < scores.at_horizon["pyramid", "hamilton_perry"]
    report = Path(result["REPORT"]).read_text()
    assert "<h1>Schools &amp; care</h1>" in report and "<b>Town</b>" not in report and report.count("<svg") == 7
    assert "Hamilton-Perry" in result.log and result.progress == sorted(result.progress)


TABLES = {
    "single years": table_of(PEOPLE[:3, -8:]),
    "infants apart": table_of(PEOPLE[:3, -8:], [0, 1, *range(5, 86, 5)]),
    "ten-year groups": table_of(PEOPLE, range(0, 81, 10)).query("year in (2010, 2020)"),
    "three groups": table_of(PEOPLE[:, -7:], [0, 15, 65]),
    "two years": in_fives(PEOPLE[:, -2:]),
    "censuses seven years apart": in_fives(PEOPLE).query("year in (2013, 2020)"),
    "no sex": CENSUSES.groupby(["region", "year", "age"], as_index=False).population.sum(),
    "one village": in_fives(PEOPLE[:1]).drop(columns="region"),
    "a hamlet, and nobody": in_fives(np.concatenate([towns([12], 8), np.zeros((1, 8, 2, 91), int)])),
    "counted once": CENSUSES.query("region != 'r1' or year == 2020"),
}


@pytest.mark.parametrize("model", ["auto", "hamilton_perry"])
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_any_kind_of_table_gets_a_sound_forecast(table, model):
    result = forecast_ages(table, horizon=12, model=model)
    assert_sound(result, LAST + 12)
    totals = values(result.bands.query("band == 'total'"), "year", "region")
    assert totals[LAST + 12].sum() == pytest.approx(totals[LAST].sum(), rel=0.3, abs=20)


def test_the_bounds_hold_what_then_happens():
    people = towns(np.geomspace(300, 30_000, 40), 20, seed=1)
    bands = forecast_ages(in_fives(people[:, :15]), horizon=5, bands="5-14; 15-64; 65+").bands.query("year == 2025")
    ages = {"total": slice(None), "5-14": slice(5, 15), "15-64": slice(15, 65), "65+": slice(65, None)}
    actual = np.array([people[int(row.region[1:]), -1, :, ages[row.band]].sum() for row in bands.itertuples()])
    inside = [((bands[f"lower_{n}"] <= actual) & (actual <= bands[f"upper_{n}"])).mean() for n in (80, 95)]
    assert 0.7 < inside[0] < 0.97 and inside[1] > 0.9


def test_a_backtest_sees_nothing_later():
    later = PEOPLE.copy()
    later[:, -1, :, :5] = later[:, -1, :, :5] * 1.2
    first, second = (forecast_ages(in_fives(each).query("year % 5 == 0")).outcome for each in (PEOPLE, later))
    assert first.scores["auto"]["65+"].by_horizon == second.scores["auto"]["65+"].by_horizon
    assert first.scores["auto"]["0-14"].backtest != second.scores["auto"]["0-14"].backtest


def test_a_region_that_ends_early_catches_up():
    result = forecast_ages(in_fives(PEOPLE).query("region != 'r3' or year <= 2017"), parent="state", horizon=3)
    assert_sound(result, 2023)
    totals = values(result.bands.query("band == 'total'"), "region", "year")
    assert totals["r3", 2020] == pytest.approx(PEOPLE[3, -1].sum(), rel=0.02)
    assert np.allclose(totals.drop("S").groupby("year").sum(), totals["S"])


def test_a_suppressed_group_is_estimated_and_marked():
    table = CENSUSES.astype({"population": object})
    table.loc[(table.region == "r3") & (table.year == 2020) & (table.age == "80-84"), "population"] = ".."
    result = forecast_ages(table)
    rows = result.table.query("region == 'r3' and year == 2020")
    assert set(rows.query("age == 80").kind) == {"fitted"} and set(rows.query("age != 80").kind) == {"observed"}
    assert rows.value.sum() == pytest.approx(PEOPLE[3, -1].sum(), rel=0.02) and "r3" in result.warnings[0]


def test_controls_by_age_and_sex_are_met_and_known():
    free = forecast_ages(CENSUSES, parent="state")
    official = free.table.query("region == 'S' and year == 2026")[["region", "year", "sex", "age", "value"]]
    official = official.assign(population=(official.value * (1 + official.age / 1000)).round()).drop(columns="value")
    result = forecast_ages(CENSUSES, parent="state", controls=official)
    assert_sound(result, 2030)
    regions = result.table.query("region != 'S' and year == 2026").groupby(["sex", "age"]).value.sum()
    assert np.allclose(regions, official.set_index(["sex", "age"]).population.sort_index())
    for rows in (result.table, result.bands):
        known = rows.query("region == 'S' and year == 2026")
        assert np.allclose(known.lower_95, known.upper_95)
    old, before = (each.bands.query("band == '65+'").set_index(["region", "year"]) for each in (result, free))
    assert (np.diff((old.value / before.value)["S"].loc[2020:2026]) > 0).all()
    assert 0 < (old.upper_80 - old.lower_80)["r5", 2026] < (before.upper_80 - before.lower_80)["r5", 2026]


def test_a_control_on_the_total_moves_the_young_more_than_the_old():
    free = values(forecast_ages(CENSUSES).bands.query("region == 'r4' and year == 2030"), "band")
    controls = pd.DataFrame({"region": ["r4"], "year": 2030, "population": round(1.1 * free["total"])})
    met = values(forecast_ages(CENSUSES, controls=controls).bands.query("region == 'r4' and year == 2030"), "band")
    assert met["total"] == pytest.approx(controls.population[0])
    assert met["0-14"] / free["0-14"] > 1.1 > met["65+"] / free["65+"] > 1


def test_added_people_age_and_have_children():
    scenarios = pd.DataFrame(
        {"scenario": ["young", "any", "exodus"], "region": "r3", "year": 2021, "age": ["20-24", None, None]}
    ).assign(people=[1000, 1000, -50_000])
    result = forecast_ages(CENSUSES, parent="state", scenarios=scenarios, horizon=11)
    assert_sound(result, 2031)
    ages = result.table.groupby(["scenario", "region", "year", "age"]).value.sum()
    more = ages["young"] - ages["baseline"]
    assert more["r3", 2021, 20] == pytest.approx(1000) and more["r3", 2031, 20] == pytest.approx(0)
    assert 980 < more["r3", 2031, 30] < 1000 and 150 < more["r3", 2031].loc[:5].sum() < 800
    assert np.allclose(more["S"], more["r3"]) and not more["r2"].any()
    anybody = (ages["any"] - ages["baseline"])["r3", 2021]
    assert anybody.sum() == pytest.approx(1000) and anybody.loc[20:30].sum() > 3 * anybody.loc[65:].sum()


def test_a_merger_is_carried_back_by_age():
    merged = CENSUSES.assign(region=CENSUSES.region.mask(CENSUSES.region.isin(["r2", "r3"]), "new"))
    merged = merged.groupby(["region", "year", "sex", "age"], as_index=False).population.sum()
    table = pd.concat([CENSUSES.query("year < 2020").drop(columns="state"), merged.query("year == 2020")])
    changes = pd.DataFrame({"old": ["r2", "r3"], "new": "new", "year": 2018})
    ours, clean = forecast_ages(table, changes=changes).table, forecast_ages(merged).table
    keys = "region", "year", "sex", "age"
    assert np.allclose(values(ours, *keys), values(clean, *keys))


def test_a_merged_region_is_not_counted_twice_in_its_parent():
    table = in_fives(PEOPLE)
    table.loc[table.region.isin(["r2", "r3"]) & (table.year >= 2017), "region"] = "new"
    table = table.groupby(["state", "region", "year", "sex", "age"], as_index=False).population.sum()
    result = forecast_ages(table, parent="state", horizon=2)
    assert_sound(result, 2022)
    totals = values(result.bands.query("band == 'total'"), "region", "year")
    assert totals["S", 2021] == pytest.approx(PEOPLE[:, -1].sum(), rel=0.02) and ("r2", 2021) not in totals


def test_what_cannot_be_done_is_refused_with_its_cause(monkeypatch):
    assert "cuts through" in refusal("forecastages", INPUT=write_csv(CENSUSES), AGE_BANDS="6-17")
    with pytest.raises(InputError, match="two years or more"):
        forecast_ages(CENSUSES.query("year == 2020"))
    with pytest.raises(InputError, match="too few to follow cohorts"):
        forecast_ages(table_of(PEOPLE, [0, 5, 18]))
    monkeypatch.setattr(checks, "MOST_ROWS", 1000)
    with pytest.raises(InputError, match="past the limit of 1,000"):
        forecast_ages(CENSUSES)


def test_the_demo_citys_ages_add_up_to_its_zones():
    city = run("democity", ZONES=scratch("zones.gpkg"), AGES=scratch("ages.gpkg"))
    ages, zones = read(city["AGES"]), read(city["ZONES"])
    assert ages[ages.year == ages.year.max()].groupby("region").population.sum().tolist() == zones.population.tolist()


def test_the_example_model_counts_the_old_near_clinics():
    table = in_fives(towns(ZONE_PEOPLE, 11)).query("year % 5 == 0")
    table["region"] = table.region.map({f"r{row}": zone for row, zone in enumerate(ZONE_IDS)})
    zones = zones_file()
    reach = shapely.union_all(read(zones).geometry)
    inputs = {"AGES": write_csv(table), "CELLS": run("mappopulation", **town())["OUTPUT"], "ZONES": zones}
    outputs = {name: scratch("out.gpkg") for name in ("forecast", "future_population", "near_clinics", "totals")}
    clinics = write_layer("clinics", [reach, reach.centroid.buffer(1)])
    result = run("oldernearclinics", **inputs, ZONE_ID_FIELD="zone_id", CLINICS=clinics, **outputs)
    everybody, some = read(result["near_clinics"]).estimate
    assert everybody == pytest.approx(read(result["forecast"]).query("band == '65+' and year == 2035").value.sum())
    assert 0 < some < everybody


def test_the_manuals_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "ages.md").read_text(encoding="utf-8"), re.DOTALL)
    CENSUSES.to_csv("ages.csv", index=False)
    exec(code, names := {})
    assert names["schools"].region.tolist() == [f"r{row}" for row in range(len(PEOPLE))]
