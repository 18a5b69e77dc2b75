"""Tables that users type: named columns, and the zones' counts in a table of their own."""

import numpy as np
import pandas as pd
import pytest
import shapely
from qgis.core import QgsVectorLayer
from series_files import save, save_workbook
from support import read, refusal, run, write_layer

from popdecomp.core.errors import InputError
from popdecomp.core.monitor import Monitor
from popdecomp.core.series.typed import read_columns
from popdecomp.core.series.zone_counts import join_counts
from popdecomp.core.tables.table import Table

CHANGES = {"old": "text", "new": "text", "year": "year", "share": "share"}
CONTROLS = {"region": "text", "year": "year", "population": "count", "sex": "sex", "age": "age"}


def rows(given, kinds, optional=()):
    return read_columns(save(given) if isinstance(given, str) else given, kinds, optional).to_numpy(object).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "old,new,year,share\n1804,007,2018,0.4\n1805,007,2018,1\n",
        "Mergers of 2018\n\nYear;Old code;New code;Share;Note\n"
        "1.1.2018;1804;007;0,4;part\n\n2018;1805;007;1;\nSource: me\n",
        "old\tnew\tyear\tshare\n1804\t007\t2018\t40%\n1805\t\t\t100 %\n",
        "old,new,year,Share (%)\n1804,007,2018.0,40\nold,new,year,Share (%)\n1805,007,2018,100\nTotal,,,140\n",
    ],
)
def test_named_columns_however_they_are_typed(text):
    assert rows(text, CHANGES) == [["1804", "007", 2018, 0.4], ["1805", "007", 2018, 1]]


def test_a_workbook_a_data_frame_and_an_empty_table():
    kinds = {"class": "text", "weight": "number"}
    book = save_workbook("book.xlsx", Notes="About,this\n", Weights="My weights\nClass,Weight\nNA,2.5\n")
    assert rows(book, kinds) == rows(pd.DataFrame({"CLASS": ["NA"], "weight": [2.5]}), kinds) == [["NA", 2.5]]
    assert rows("class;weight\n", kinds) == []
    assert rows("class,weight\n,-\na,1\nb,2\nTotal,3\n", kinds) == [["a", 1], ["b", 2]]


def test_years_across_with_sex_and_age():
    table = read_columns(
        save("Region;Sex;Age;2025;2030\nS;M;85+;1.234;\nS;Total;Total;7;8\n"), CONTROLS, ["sex", "age"]
    )
    assert table.index.tolist() == [2, 3, 3] and table.population.tolist() == [1234, 7, 8]
    assert table.year.tolist() == [2025, 2025, 2030] and table.sex.tolist() == ["male", None, None]
    np.testing.assert_array_equal(table[["age_from", "age_to"]], [[85, np.inf], [np.nan] * 2, [np.nan] * 2])


def test_an_optional_column_may_be_absent_and_a_stated_unit_counts():
    assert rows("Area,Year,Population (thousands)\nTotal,2030,1.5\n", CONTROLS, ["sex", "age"]) == [
        ["Total", 2030, 1500]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("region,population\nS,5\n", "no column year"),
        ("region,year,population\nS,2030,5\nS,203,6\n", '"203".*row 3'),
        ("region,year,population\nS,2030,many\n", '"many".*row 2'),
        ("region,year,population\nS,2030,5\nS,2031,\n", "Row 3.*no population"),
        ("region,year,population\nN,,\nS,2030,5\n", "Row 2.*no year"),
        ("region,year,population\nS,2030,5,600\n", "Row 2.*more cells"),
        ("region,year,sex,population\nS,2030,boy?,5\n", "no sex"),
        ("region,year,age,population\nS,2030,young,5\n", "no age"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        rows(text, CONTROLS, ["sex", "age"])


ZONES = Table.of_frame(
    pd.DataFrame({"fid": [1, 2, 3], "code": ["01007", "01012", "02007"], "label": ["Almería", "Hill Top", "Lake"]})
)


def joined(text, zones=ZONES, **options):
    warnings = []
    counts = join_counts(zones, save(text), monitor=Monitor(warn=warnings.append), **options)
    return counts, " ".join(warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Census of 2020\n\nCode;Name;Population\n2007;L;300\n1007;A;10 000\n1012;H;4 000\n;Total;14 300\nSource: x\n",
        "Ward,Households,Residents\nLAKE,1,300\nalmeria,2,10000\nHill-top,3,4000\nAll wards,6,14300\n",
        "GEO_ID,P1_001N\n0500000US01007,10000\n0500000US01012,4000\n0500000US02007,300\n",
        "Provincia;Total\n04 Almería;10.000\n11 Hill Top;4.000\n12 Lake;300\n",
        "STATE,COUNTY,POP2010,POP2020\n01,007,1,10000\n01,012,2,4000\n02,007,3,300\n",
        "Area,2010,2020\nAlmería,1,10000\nHill Top,2,4000\nLake,3,300\n",
        "code,year,population\n1007,2020,10000\n1007,2010,1\n1012,2020,4000\n2007,2020,300\n",
        "code,sex,count\n1007,male,4000\n1007,female,6000\n1012,male,1000\n1012,female,3000\n2007,male,100\n2007,female,200\n",
        "AGS,Males,Females\n1007,4000,6000\n1012,1000,3000\n2007,100,200\n",
        "Name,0-14,15-64,65+\nAlmería,1000,8000,1000\nHill Top,1000,2000,1000\nLake,100,100,100\n",
    ],
)
def test_counts_find_their_zones(text):
    counts, warnings = joined(text)
    assert counts.population.tolist() == [10_000, 4000, 300] and not warnings


def test_unmatched_rows_and_zones_are_named():
    counts, warnings = joined(
        "code,name,population,old\n1007,A,5,1\n1012,H,6,2\n3001,Far,7,3\n", groups=["Old", "other"]
    )
    np.testing.assert_array_equal([counts.population, counts.groups["Old"]], [[5, 6, np.nan], [1, 2, np.nan]])
    assert "3001 Far" in warnings and "02007" in warnings


def test_serial_numbers_do_not_match_by_accident():
    zones = Table.of_frame(pd.DataFrame({"id": [1, 2, 3], "number": [2, 3, 1], "label": ["b", "c", "a"]}))
    assert joined("ward,name,population\n1,a,10\n2,b,20\n3,c,30\n", zones)[0].population.tolist() == [20, 30, 10]
    text = "ward,population\n1,10\n2,20\n3,30\n"
    with pytest.raises(InputError, match="several ways"):
        joined(text, zones)
    assert joined(text, zones, zone_id="number")[0].population.tolist() == [20, 30, 10]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("code,population\nx,5\ny,6\n", "do not match"),
        ("code,a,b\n1007,5,6\n1012,7,8\n", "TABLE_POPULATION_FIELD to one of: a, b"),
        ("code,population\n1007,5\n1012,6\n2007,7\n1007,8\n", "01007 two values"),
        ("code,population\n1007,-5\n1012,6\n", "01007 a negative"),
    ],
)
def test_a_doubtful_census_table_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        joined(text)


SQUARES = [shapely.box(500_000 + x, 6_000_000, 501_000 + x, 6_001_000) for x in (0, 1000)]


def test_a_map_from_a_table_of_populations():
    table = str(
        save(
            "Census of 2020\n\nCode;Name;Population;Over 65\n"
            "7;Town;10 000;900\n12;Fields;4 000;100\n;Total;14 000;1 000\n"
        )
    )
    options = {"POPULATION_TABLE": table, "MODEL": "areal"}
    zones = write_layer("zones", SQUARES, code=["007", "012"], population=[1, 1])
    grid = read(run("mappopulation", ZONES=zones, CELL_SIZE=500, TABLE_GROUP_FIELDS="Over 65", **options)["OUTPUT"])
    assert sorted(grid.population) == pytest.approx([1000] * 4 + [2500] * 4)
    assert grid.filter(like="65").to_numpy().sum() == pytest.approx(1000)
    cells = run("buildgrid", ZONES=zones, CELL_SIZE=500)["OUTPUT"]
    assert read(run("decompose", INPUT=cells, ZONES=zones, **options)["OUTPUT"]).population.sum() == pytest.approx(
        14_000
    )


@pytest.mark.parametrize("first", ["12.345", "12.000"])
def test_a_text_layers_thousands_are_not_taken_for_decimals(first):
    def zones(*counts):
        file = save(
            "WKT;population\n" + "".join(f"{shape.wkt};{count}\n" for shape, count in zip(SQUARES, counts, strict=True))
        )
        return QgsVectorLayer(
            f"{file.as_uri()}?type=csv&delimiter=;&wktField=WKT&crs=EPSG:32635", "zones", "delimitedtext"
        )

    options = {"CELL_SIZE": 500, "MODEL": "areal"}
    assert read(run("mappopulation", ZONES=zones("12.5", 876), **options)["OUTPUT"]).population.sum() == pytest.approx(
        888.5
    )
    if first.endswith("0"):  # no program writes 12.000 beside 876
        assert read(
            run("mappopulation", ZONES=zones(first, 876), **options)["OUTPUT"]
        ).population.sum() == pytest.approx(12_876)
    else:
        assert "thousands" in refusal("mappopulation", ZONES=zones(first, 876), **options)
