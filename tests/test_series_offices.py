"""Habits of statistics offices that once gave a wrong number or an unclear refusal."""

import datetime

import openpyxl
import pandas as pd
import pytest
from qgis.core import QgsVectorLayer
from series_files import BY_NAME, CLEAN, PEOPLE, WIDE, YEARS, across, down, people, save, save_workbook, tidy
from support import read, refusal, run
from test_series_input import counts, panel_of

from popdecomp.core import libraries
from popdecomp.core.errors import InputError
from popdecomp.core.series.choices import Choices
from popdecomp.core.series.reading import read_panel, read_series


def by_age(**ages):
    rows = (f"A,{year},{age},{count}\n" for year in (2015, 2016) for age, count in ages.items())
    return "region,year,age,population\n" + "".join(rows)


THREE_AGES = by_age(**{"0-4": 10, "5-9": 20, "10-14": 30})


def test_several_values_of_a_filter_are_added_up():
    file = str(save(THREE_AGES))
    assert set(read(run("readseries", FILE=file, FILTER="age=5-9; AGE=10-14")["OUTPUT"]).population) == {50}
    assert people(THREE_AGES, keep={"age": ["0-4", "5-9", "10-14"]})["A", 2015] == 60
    assert {region for region, _ in people(CLEAN, keep={"region": ["North", "West"]})} == {"North", "West"}
    assert people(by_age(Total=60, **{"0-4": 10, "5-9": 50}), keep={"age": ["Total", "0-4"]})["A", 2015] == 60


def test_variants_and_overlapping_ages_are_not_added_up():
    variants = "region,variant,year,population\n" + down("{name},low,{year},{men}", "{name},high,{year},{n}")
    with pytest.raises(InputError, match="by variant"):
        people(variants, keep={"variant": ["low", "high"]})
    with pytest.raises(InputError, match="overlap"):
        people(by_age(**{"0-14": 10, "10-19": 20}), add_up=["age"])


@pytest.mark.parametrize("options", [{}, {"add_up": ["age"]}])
def test_ages_that_overlap_count_everyone_once(options):
    ages = {"0 - 64 Years": 100, "65 - 69 Years": 20, "65 Years & Over": 27, "70 Years & Over": 7}
    assert people(by_age(**ages, **{"Not stated": 2, "Median age": 40.5}), **options)["A", 2016] == 129


def test_forecast_says_that_a_table_by_age_has_an_algorithm_of_its_own():
    assert "forecastages" in run("forecast", INPUT=str(save(THREE_AGES)), MODEL="trend").log
    assert "forecastages" not in run("forecast", INPUT=str(save(CLEAN)), MODEL="trend").log


def test_counts_that_look_like_years_below_the_sexes():
    assert people(",Males,,Females,\nArea,2018,2019,2018,2019\na,1990,1995,2001,2003\n") == {
        ("a", 2018): 3991,
        ("a", 2019): 3998,
    }
    assert people("Area,When,Males,Females\na,2018,1990,1995\na,2019,2001,2003\n") == {
        ("a", 2018): 3985,
        ("a", 2019): 4004,
    }


def test_ages_across_without_a_total_are_added_up():
    assert people("year,0-14,15-64,65+\n2018,5,20,6\n2019,5,21,7\n") == {("all", 2018): 31, ("all", 2019): 33}


UNITS = {
    1: [
        "Population",
        "Population of Thousand Oaks",
        "Population in Thousand Oaks",
        "Population (to the nearest thousand)",
    ],
    1e3: [
        *("Population x1000", "Bevolking (x 1 000)", "Population in thousands at mid-year", "Población (miles)"),
        *(
            "Population ('000)",
            "Population 000s",
            "Population thousands",
            "Bevölkerung in 1 000",
            "pop_k",
            "人口（千人）",
        ),
        *(
            "População (mil habitantes)",
            "Население (тыс. человек)",
            "Ludność w tys.",
            "인구(천명)",
            "population_in_thousands",
        ),
    ],
    1e4: ["人口（万）", "年末常住人口(万人)", "Population (10 000 persons)", "Population (ten thousand)"],
    1e5: ["Population (in lakhs)"],
    1e6: ["Population in millions of residents", "Einwohner (Mio.)", "Population (mln)", "人口（百万人）"],
}


@pytest.mark.parametrize(("heading", "unit"), [(name, unit) for unit, names in UNITS.items() for name in names])
def test_a_stated_unit_is_read(heading, unit):
    assert people(f"region,year,{heading}\nA,2015,12\nA,2016,13\n")["A", 2015] == 12 * unit


@pytest.mark.parametrize(
    "years", ["1998/99,1999/2000,2000/01", "1998-1999,1999-2000,2000-2001", "FY1998,FY1999/00,FY2000"]
)
def test_fiscal_years_cross_the_century(years):
    expected = {("A", 1998): 1000, ("A", 1999): 1010, ("A", 2000): 1020}
    assert people(f"region,{years}\nA,1000,1010,1020\n") == expected
    rows = "".join(f"A,{year},{count}\n" for year, count in zip(years.split(","), expected.values(), strict=True))
    assert people(f"region,year,population\n{rows}") == expected


def test_a_change_between_two_years_is_no_fiscal_year():
    assert people("region,2018,2019,2020,2019-2020\n" + across("{name}", ",{n}").replace("\n", ",55\n")) == BY_NAME


def test_further_years_in_a_block_below():
    text = "region,2018,2019\na,5,6\nb,7,8\n\nregion,2020\na,9\nb,10\n"
    assert tidy(text)["population"].tolist() == [5, 6, 9, 7, 8, 10] and people(text)["b", 2020] == 10


def test_years_of_two_digits():
    assert people("name,erp18,erp19,erp20,avann1820num\n" + across("{name}", ",{n}").replace("\n", ",55\n")) == BY_NAME
    assert people("name,POP90,POP00,POP10\na,5,6,7\n") == {("a", 1990): 5, ("a", 2000): 6, ("a", 2010): 7}
    with pytest.raises(InputError, match="no years"):
        people("name,pop_18,pop_65\na,5,6\n")


def test_a_slip_in_another_indicator_does_not_stop_the_population():
    text = "area,year,Series,Value\n" + down(
        '{name},{year},Population estimates (thousands),"{k:,}"',
        "{name},{year},Births,{men}",
        '{name},{year},Surface area,"11,56"',
    )
    table = tidy(text)
    assert people(text) == BY_NAME and "Births" in table and "Surface area" not in table


def test_a_year_of_zeros_is_not_yet_counted():
    assert people("region,2018,2019,2020,2021\n" + across("{name}", ",{n}").replace("\n", ",0\n")) == BY_NAME
    assert people("region,2018,2019\nhamlet,3,0\n")["hamlet", 2019] == 0


@pytest.mark.parametrize("headings", ["Año,Ambos sexos,Varones,Mujeres", "Év,Együtt,Urak,Hölgyek"])
def test_a_sheet_for_each_region(headings):
    sheets = {
        name: f"Table of {name}\n\n{headings}\n"
        + "".join(f"{year},{n},{n // 2 - 9},{n - n // 2 + 9}\n" for year, n in zip(YEARS, series, strict=True))
        + "Source: the census\n"
        for name, series in PEOPLE.items()
    }
    file = save_workbook("book.xlsx", Contents="About,these tables\n", **sheets)
    assert people(file) == BY_NAME and "section" not in tidy(file)


def test_a_sheet_for_each_sex_or_each_provinces_districts():
    men, women = ("region,2018,2019,2020\n" + across("{name}", cell) for cell in (",{men}", ",{women}"))
    assert people(save_workbook("sexes.xlsx", Males=men, Females=women)) == BY_NAME
    heading, *rows = WIDE.splitlines(keepends=True)
    provinces = {"Upland": heading + rows[0] + rows[1], "Coast": heading + rows[2]}
    assert people(save_workbook("provinces.xlsx", **provinces)) == BY_NAME
    assert people(save_workbook("others.xlsx", Table1=WIDE, Table2=men)) == BY_NAME


def test_a_workbooks_own_numbers_and_dates_and_its_far_empty_cells():
    book = openpyxl.Workbook()
    book.active.append(["region", "date", "population"])
    for year, count in ((2018, 12.345), (2019, 876)):
        book.active.append(["a", datetime.datetime(year, 7, 1), count])
    book.active["XFD2"].number_format = "0.0"
    book.save("book.xlsx")
    assert read_series("book.xlsx").population.tolist() == [12.345, 876]


def test_a_broken_workbook_is_named_as_that():
    message = refusal("readseries", FILE=str(save("no workbook", "book.xls")))
    assert "as a workbook" in message and "disk" not in message


KOREAN = "행정구역,2018년,2019년\n" + "".join(
    f"강원도 {name},5000,6000\n" for name in ("춘천시", "원주시", "강릉시", "똠방군")
)


def test_the_encoding_is_detected_unless_the_user_or_the_layer_gives_it():
    file = save(KOREAN, encoding="cp949")
    assert ("강원도 똠방군", 2018) in people(file)
    file = save(CLEAN.replace("West", "①髙松"), encoding="cp932")
    layer = QgsVectorLayer(str(file), "t")
    layer.setProviderEncoding("Shift_JIS")
    assert "①髙松" in panel_of(layer).regions
    assert ("Ä", 2018) in people(save(CLEAN.replace("West", "Д"), encoding="cp1251"), encoding="cp1252")


def test_a_letter_far_down_a_long_file_is_read():
    rows = "".join(f"region {number},2018,5\n" for number in range(15_000))
    assert ("Almería", 2018) in people(f"region,year,population\n{rows}Almería,2018,6\n")


def test_a_layer_in_utf8_needs_no_detector(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)
    monkeypatch.setattr(libraries, "import_module", lambda name: __import__("absent_library"))
    assert counts(panel_of(save("A title, with é\n\n" + CLEAN))) == BY_NAME


def test_a_data_frame_reads_as_its_file_does():
    table = read_series(save(WIDE))
    assert table.set_index(["region", "year"]).population.to_dict() == BY_NAME
    for frame in (table, table.pivot(index="region", columns="year", values="population")):
        pd.testing.assert_frame_equal(read_series(frame), table)


def test_regions_names_are_found_beside_their_codes():
    file = save("code,province,label,year,population\n" + down("{code},Upland,{name},{year},{n}"))
    assert read_panel(file).region_names == {"01": "North", "02": "South", "03": "West"}
    assert set(read_panel(file, Choices(name="province")).region_names.values()) == {"Upland"}
    assert read_panel(save(CLEAN)).region_names == {}
