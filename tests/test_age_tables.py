"""Tables by age and sex that look very different and hold the same people."""

from itertools import pairwise, product
from math import inf

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from series_files import save, save_workbook

from popdecomp.core.errors import InputError
from popdecomp.core.series.age_tables import read_ages
from popdecomp.core.series.ages import age_band, parse_bands
from popdecomp.core.series.choices import Choices
from popdecomp.core.series.reading import read_panel

REGIONS, YEARS, SEXES, AGES = ["North", "South"], [2018, 2019], ["female", "male"], list(range(0, 90, 5))
PEOPLE = np.random.default_rng(0).integers(100, 900, (2, 2, 2, len(AGES)))
TIDY = pd.DataFrame(product(REGIONS, YEARS, SEXES, AGES), columns=["region", "year", "sex", "age"]).assign(
    population=PEOPLE.ravel()
)


def labelled(middle="{0}-{1}", first=None, last="85+", table=TIDY):
    names = {age: middle.format(age, age + 4, age + 5) for age in AGES} | {85: last} | ({0: first} if first else {})
    return table.assign(age=table.age.map(names))


def with_sum(table, field, label, chosen=None):
    rows = table if chosen is None else table[table[field].isin(chosen)]
    sums = rows.groupby([name for name in table if name not in (field, "population")], as_index=False).population.sum()
    return pd.concat([table, sums.assign(**{field: label})])


def text(table):
    return table.to_csv(index=False)


def across(table, *fields, heading=None):
    """With a row of headings for each field, as merged cells are saved, or with one row."""
    wide = table.pivot_table(
        "population",
        [name for name in table if name not in (*fields, "population")],
        list(fields),
        sort=False,
        aggfunc="sum",
    )
    names = [name if isinstance(name, tuple) else (name,) for name in wide]
    if heading:
        return wide.set_axis([heading.format(*name) for name in names], axis=1).to_csv()
    lines = []
    for level in range(len(fields)):
        cells = [
            str(name[level]) * (before[: level + 1] != name[: level + 1]) for before, name in pairwise([(), *names])
        ]
        side = wide.index.names if level == len(fields) - 1 else [""] * wide.index.nlevels
        lines.append(",".join([*side, *cells]) + "\n")
    return "".join(lines) + wide.to_csv(header=False)


def sheets(field, layout, name="{}", table=None):
    parts = (labelled() if table is None else table).groupby(field)
    return save_workbook("book.xlsx", **{name.format(key): layout(rows.drop(columns=field)) for key, rows in parts})


def figures(region, age):
    return ",".join(map(str, PEOPLE[region, :, ::-1, age].ravel()))


def ages_of(file, **options):
    return read_ages(save(file) if isinstance(file, str) else file, Choices(**options))


GROUPS = labelled()
WITH_TOTALS = with_sum(with_sum(GROUPS, "age", "Total"), "sex", "Both sexes")
LAYOUTS = {
    "bare lower bounds": lambda: text(TIDY),
    "a data frame": lambda: TIDY.sample(frac=1, random_state=0),
    "words": lambda: text(labelled("{0} to {1} years", "Under 5 years", "85 years and over")),
    "signs": lambda: text(labelled("{0}–{1}", "<5", "≥85")),
    "over the last closed age": lambda: text(labelled(last="over 84")),
    "German": lambda: text(
        labelled("{0} bis unter {2} Jahre", "unter 5 Jahre", "85 Jahre und älter")
        .replace({"male": "männlich", "female": "weiblich"})
        .set_axis(["Kreis", "Jahr", "Geschlecht", "Altersgruppen", "Anzahl"], axis=1)
    ),
    "Spanish letters": lambda: text(
        labelled("De {0} a {1} años", last="85 y más años")
        .replace({"male": "H", "female": "M"})
        .rename(columns={"sex": "Sexo"})
    ),
    "Japanese": lambda: text(labelled("{0}～{1}歳", last="85歳以上").replace({"male": "男", "female": "女"})),
    "SDMX": lambda: text(
        with_sum(with_sum(labelled("Y{0}-{1}", "Y_LT5", "Y_GE85"), "age", "TOTAL"), "sex", "T").replace(
            {"male": "M", "female": "F"}
        )
    ),
    "sexes typed in several ways": lambda: text(GROUPS).replace(",female,", ",Female.,", 3).replace(",male,", ",M,", 2),
    "shared edges": lambda: text(labelled("{0}-{2}")),
    "dates made by a spreadsheet": lambda: text(GROUPS.replace({"5-9": "05-Sep", "10-14": "Oct-14"})),
    "unknown headings": lambda: text(GROUPS.set_axis(["region", "year", "a", "b", "population"], axis=1)),
    "sexes as codes": lambda: text(with_sum(TIDY, "sex", 0).replace({"sex": {"male": "1", "female": "2"}})),
    "totals": lambda: text(WITH_TOTALS),
    "overlapping bands": lambda: text(
        with_sum(with_sum(WITH_TOTALS, "age", "80+", ["80-84", "85+"]), "age", "0-14", ["0-4", "5-9", "10-14"])
    ),
    "medians": lambda: text(pd.concat([GROUPS, GROUPS[GROUPS.age == "85+"].assign(age="Median age", population=41.5)])),
    "another group with a total": lambda: text(
        pd.concat([GROUPS.assign(origin="Total"), GROUPS.assign(origin="Abroad", population=7)])
    ),
    "sexes across": lambda: across(WITH_TOTALS, "sex"),
    "years across": lambda: across(WITH_TOTALS, "year"),
    "years over sexes": lambda: "Population by age\n\n" + across(WITH_TOTALS, "year", "sex") + "Source: census\n",
    "years and sexes in one heading": lambda: across(GROUPS, "year", "sex", heading="{} {}s"),
    "years and letters": lambda: across(GROUPS.replace({"male": "M", "female": "F"}), "sex", "year", heading="{}{}"),
    "ages across": lambda: across(WITH_TOTALS, "age"),
    "bare ages across": lambda: across(TIDY, "age"),
    "sexes over ages": lambda: across(WITH_TOTALS, "sex", "age"),
    "ages over sexes": lambda: across(WITH_TOTALS, "age", "sex"),
    "sexes over bare ages": lambda: across(TIDY, "sex", "age"),
    "field names": lambda: across(
        labelled("{0}_{1}", last="85plus").replace({"male": "m", "female": "f"}), "sex", "age", heading="pop_{}_{}"
    ),
    "everything across": lambda: across(WITH_TOTALS, "year", "sex", "age"),
    "everything in one heading": lambda: across(GROUPS, "year", "sex", "age", heading="{}_{}_{}"),
    "regions over sexes": lambda: across(WITH_TOTALS, "region", "sex"),
    "regions across": lambda: across(GROUPS, "region"),
    "sexes as sections": lambda: (
        "region,age,2018,2019\n"
        + "".join(
            f"{sex}s\n" + across(rows.drop(columns="sex"), "year").partition("\n")[2]
            for sex, rows in GROUPS.groupby("sex")
        )
    ),
    "regions among the ages": lambda: (
        "Area and age,2018 Male,2018 Female,2019 Male,2019 Female\n"
        + "".join(
            f"{region},9,9,9,9\n"
            + "".join(f"{row.age},{figures(place, age)}\n" for age, row in enumerate(GROUPS[:18].itertuples()))
            for place, region in enumerate(REGIONS)
        )
    ),
    "a column for each level of sections": lambda: (
        ",,,2018,2019\n"
        + "".join(
            f"{sex}\n"
            + "".join(
                f",{age}\n"
                + across(own[["region", "year", "population"]], "year")
                .partition("\n")[2]
                .replace("North", ",,North")
                .replace("South", ",,South")
                for age, own in rows.groupby("age")
            )
            for sex, rows in GROUPS.groupby("sex")
        )
    ),
    "sex and age in a series' name": lambda: across(
        GROUPS.assign(sex="Population ages " + GROUPS.age + ", " + GROUPS.sex)
        .drop(columns="age")
        .rename(columns={"sex": "Series"}),
        "year",
    ),
    "a sheet for each year": lambda: sheets("year", lambda rows: across(rows, "sex", "age"), "Mid-{}"),
    "a sheet for each year, with bare ages": lambda: sheets("year", lambda rows: across(rows, "age"), "Pop {}", TIDY),
    "a sheet for each region": lambda: sheets("region", lambda rows: across(rows, "year", "sex")),
    "a sheet for each region, with ages across": lambda: sheets("region", lambda rows: across(rows, "age")),
    "a sheet for each sex": lambda: sheets("sex", lambda rows: across(rows, "year"), table=WITH_TOTALS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    panel = ages_of(LAYOUTS[layout]())
    assert (panel.regions, panel.years.tolist(), panel.groups) == (REGIONS, YEARS, {"sex": SEXES, "age": AGES})
    np.testing.assert_array_equal(panel.population, PEOPLE)


def test_a_table_without_sex_and_two_censuses():
    panel = ages_of(text(WITH_TOTALS.query("sex == 'Both sexes'").drop(columns="sex").replace({2018: 2009})))
    assert panel.groups == {"age": AGES} and np.isnan(panel.population[:, 1:-1]).all()
    np.testing.assert_array_equal(panel.population[:, [0, -1]], PEOPLE.sum(axis=2))


def test_years_with_other_groups_share_the_finest_that_all_have():
    early = with_sum(GROUPS.query("year == 2018"), "age", "80+", ["80-84", "85+"]).query("age not in ('80-84', '85+')")
    panel = ages_of(text(pd.concat([early, GROUPS.query("year == 2019")])))
    assert panel.groups["age"] == AGES[:-1]
    np.testing.assert_array_equal(panel.population[..., -1], PEOPLE[..., -2:].sum(axis=-1))


def test_a_missing_figure_is_zero_only_where_the_total_says_so():
    table = TIDY.assign(population=TIDY.population.mask(TIDY.index == 17, 0))
    assert np.isnan(ages_of(text(table).replace(",0\n", ",-\n")).population).sum() == 1
    assert ages_of(text(with_sum(table, "age", "Total")).replace(",0\n", ",-\n")).population[0, 0, 0, -1] == 0


def test_rows_left_out_of_a_village_are_empty_and_of_a_town_missing():
    assert ages_of(text(TIDY.assign(population=3).drop(index=9))).population[0, 0, 0, 9] == 0
    assert np.isnan(ages_of(text(TIDY.drop(index=9))).population[0, 0, 0, 9])


def test_counts_that_look_like_years():
    table = GROUPS.assign(population=GROUPS.population // 3 + 1800)
    file = sheets("year", lambda rows: across(rows, "sex", "age"), table=table)
    np.testing.assert_array_equal(ages_of(file).population, PEOPLE // 3 + 1800)


def test_a_sheets_sex_may_be_only_in_its_title():
    tables = {
        f"Table {number}": f"Residents by age: {sex}s\n" + across(rows.drop(columns="sex"), "age")
        for number, (sex, rows) in enumerate(GROUPS.groupby("sex"))
    }
    file = save_workbook("book.xlsx", **tables)
    np.testing.assert_array_equal(ages_of(file).population, PEOPLE)
    np.testing.assert_array_equal(read_panel(file).population, PEOPLE.sum(axis=(2, 3)))


def test_an_offices_table_goes_by_its_names_and_a_compressed_one_is_read():
    table = GROUPS.assign(code=GROUPS.region.map({"North": "02", "South": "01"}))
    assert ages_of(across(table, "year")).regions == REGIONS
    assert ages_of(across(table, "year"), region="code").regions == ["01", "02"]
    TIDY.to_csv("ages.csv.gz", index=False)
    np.testing.assert_array_equal(read_ages("ages.csv.gz").population, PEOPLE)


def test_parents_and_names():
    table = TIDY.assign(name=TIDY.region, region=TIDY.region.map({"North": "01", "South": "02"}), state="S")
    panel = read_ages(table, labels=["State"])
    assert panel.region_names == {"01": "North", "02": "South"} and panel.labels == {"state": ["S", "S"]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TIDY.groupby(["region", "year"], as_index=False).population.sum(), "no ages"),
        (GROUPS.query("age != '20-24'"), "no age group that starts at 20"),
        (GROUPS.query("age != '0-4'"), "no age group that starts at 0"),
        (TIDY.assign(age=TIDY.age // 5), "end at 17.*codes"),
        (pd.concat([GROUPS, GROUPS[:1].assign(population=1)]), "North, female, 0-4 two values"),
        (pd.concat([GROUPS, GROUPS[:1].assign(population=1, age="Under 5")]), "mean the same"),
        (pd.concat([GROUPS.assign(tenure="own"), GROUPS.assign(tenure="rent", population=5)]), "SUM_FIELDS"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(table, cause):
    with pytest.raises(InputError, match=cause):
        ages_of(text(table))


def test_other_groups_are_added_up_or_chosen():
    table = text(pd.concat([GROUPS.assign(tenure="own"), GROUPS.assign(tenure="rent", population=5)]))
    np.testing.assert_array_equal(ages_of(table, add_up=["tenure"]).population, PEOPLE + 5)
    np.testing.assert_array_equal(ages_of(table, keep={"tenure": "own", "sex": "male"}).population, PEOPLE[:, :, 1])


@given(st.lists(st.tuples(st.sampled_from(AGES), st.sampled_from([*AGES, 90])), max_size=5))
def test_no_overlapping_band_changes_the_people(extra):
    table = GROUPS
    for start, stop in {(start, stop) for start, stop in extra if stop > start + 5}:
        rows = TIDY[TIDY.age.between(start, stop - 1)].assign(
            age=f"{start}+" if stop == 90 else f"{start} to {stop - 1}"
        )
        table = pd.concat([table, rows.groupby(list(TIDY)[:4], as_index=False).sum()])
    np.testing.assert_array_equal(ages_of(table).population, PEOPLE)


@pytest.mark.parametrize(
    ("label", "band"),
    [
        *((label, (0, 1)) for label in ("In 1st year", "Under 1", "under one year", "Y_LT1", "Menos de 1 año", "0 år")),
        *(
            (label, (85, inf))
            for label in ("85-", "85 ans ou plus", "85세 이상", "85+ (1)", "85 år eller eldre", "85-999")
        ),
        ("4 and under", (0, 5)),
        ("bis 4 Jahre", (0, 5)),
        ("3 meses", None),
        ("Alter 7", (7, 8)),
        ("7.0", (7, 8)),
        ("Y5T9", (5, 10)),
        ("Under 15 (%)", None),
        ("2019", None),
    ],
)
def test_labels_of_ages(label, band):
    assert age_band(label) == band


def test_age_bands_as_typed():
    bands = parse_bands(" 5-14; 15 to 64,65+ ; under 5;")
    assert bands == {"5-14": (5, 15), "15 to 64": (15, 65), "65+": (65, inf), "under 5": (0, 5)}
    assert np.array(AGES)[bands["5-14"].groups(AGES)].tolist() == [5, 10]
    with pytest.raises(InputError, match="6-11 cuts through"):
        parse_bands("6-11")["6-11"].groups(AGES)
    for typed in ("14-5", "children", "5-14 15-64", "5 cats"):
        with pytest.raises(InputError, match="no band"):
            parse_bands(typed)
