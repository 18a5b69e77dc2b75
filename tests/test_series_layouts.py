"""Tables that look very different and hold the same people."""

import pytest
from series_files import BY_CODE, BY_NAME, CLEAN, WIDE, across, by_year, down, people, save, save_workbook, tidy

from popdecomp.core.errors import InputError

LONG = {
    "clean": CLEAN,
    "titles and footnotes": "Table 3. Population, 2018 to 2020\nExported,2024-03-01\nRows,9\n\n"
    + CLEAN
    + '\nSource: the census of 2011\n"1) Revised, see notes",,\n1,A numbered note\n',
    "units below the headings": "region,year,population\n,yyyy,persons\n" + down("{name},{year},{n}"),
    "groups above the headings": "Where,When,What\nregion,year,population\n" + down("{name},{year},{n}"),
    "no headings": down("{name},{year},{n}"),
    "a row of totals": CLEAN + "Total,,3920540\n",
    "headings repeated": CLEAN.replace("South,2018", "region,year,population\nSouth,2018"),
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a data frame's index": ",region,year,population\n" + down("{men},{name},{year},{n}"),
    "unknown words": "Vùng,Năm,Dân số\n" + down("{name},{year},{n}"),
    "unknown words and groups": "Vùng,Giới,Năm,Dân số\n"
    + down("{name},Nam,{year},{men}", "{name},Nữ,{year},{women}", "{name},Chung,{year},{n}"),
    "series ids and scalars": "REF_DATE,GEO,DGUID,Sex,Age group,UOM,UOM_ID,SCALAR_FACTOR,SCALAR_ID,VECTOR,COORDINATE,"
    "VALUE,STATUS,SYMBOL,TERMINATED,DECIMALS\n"
    + down(
        "{year},{name},2016A0002{code},Both sexes,All ages,Persons,249,units,0,v4{code}1,1{code}.1.1,{n},,,,0",
        "{year},{name},2016A0002{code},Males,All ages,Persons,249,units,0,v4{code}2,1{code}.2.1,{men},,,,0",
        "{year},{name},2016A0002{code},Both sexes,0 to 4 years,Persons,249,units,0,v4{code}3,1{code}.1.2,700,,,,0",
        "{year},{name},2016A0002{code},Both sexes,Median age,Years,308,units,0,v4{code}4,1{code}.1.3,41.5,,,,1",
    ),
    "quarters": "REF_DATE,GEO,VALUE\n"
    + down("{year}-01,{name},{n}", "{year}-04,{name},{men}", "{year}-07,{name},{women}"),
    "SDMX": "DATAFLOW,LAST UPDATE,freq,unit,age,sex,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
    + down(
        "X:POP(1.0),14/02/2024 23:00:00,A,NR,TOTAL,T,{name},{year},{n},p",
        "X:POP(1.0),14/02/2024 23:00:00,A,NR,TOTAL,M,{name},{year},{men},",
        "X:POP(1.0),14/02/2024 23:00:00,A,NR,Y_LT5,T,{name},{year},{women},",
    ),
    "SDMX with labels and a power of ten": "STRUCTURE,REF_AREA,Reference area,MEASURE,Measure,SEX,Sex,AGE,Age,"
    "TIME_PERIOD,Time period,OBS_VALUE,Observation value,UNIT_MULT,Unit multiplier\n"
    + down(
        "DATAFLOW,{name},{name} Land,POP,Population,_T,Total,_T,Total,{year},,{k},,3,Thousands",
        "DATAFLOW,{name},{name} Land,POP,Population,F,Female,_T,Total,{year},,1.5,,3,Thousands",
    ),
    "variants in thousands": "Index,Variant,Location,Notes,Type,Year,"
    '"Total Population, as of 1 July (thousands)","Male Population, as of 1 July (thousands)",Population Density\n'
    + down("{n},Medium,{name},,Country,{year},{k},3.5,20.1", "{men},High,{name},,Country,{year},9999.5,3.5,20.1"),
    "two days of the year": "Location,Time,TPopulation1Jan,TPopulation1July,TPopulationMale1July\n"
    + down("{name},{year},{n},1{n},{men}"),
    "an age group beside the total": "area,year,pop_65,pop_total\n" + down("{name},{year},{men},{n}"),
    "two sexes and no total": "region,kön,år,Folkmängd\n"
    + down("{name},män,{year},{men}", "{name},kvinnor,{year},{women}"),
    "ages and no total": "area,age,year,population\n" + down("{name},0-39,{year},{men}", "{name},40+,{year},{women}"),
    "sexes in columns": "area,year,Males,Females,Persons\n" + down("{name},{year},{men},{women},{n}"),
    "only sexes in columns": "area,year,Males,Females\n" + down("{name},{year},{men},{women}"),
    "an indicator column": "country,indicator,year,value\n"
    + down("{name},Births,{year},{men}", '{name},"Population, total",{year},{n}', "{name},GDP,{year},9{n}"),
    "era years": '"表章項目","男女別","地域","時間軸（調査年）","unit","value"\n'
    + down("人口,総数,{name},{year}年,人,{n}", "人口,男,{name},{year}年,人,{men}")
    .replace("2018年", "平成30年")
    .replace("2019年", "令和元年"),
    "regions written once": "region,year,population\n"
    + "".join(f"{name if year == 2018 else ''},{year},{count}\n" for (name, year), count in BY_NAME.items()),
    "years written once": "year,region,population\n"
    + "".join(
        f"{year if name == 'North' else ''},{name},{BY_NAME[name, year]}\n"
        for name, year in sorted(BY_NAME, key=lambda key: key[1])
    ),
    "regions as headings of sections": "year,population\n"
    + "".join(f"{name},\n" * (year == 2018) + f"{year},{count}\n" for (name, year), count in BY_NAME.items()),
    "years as headings of sections": "region,population\n"
    + "".join(
        f"31.12.{year},\n" * (name == "North") + f"{name},{BY_NAME[name, year]}\n"
        for name, year in sorted(BY_NAME, key=lambda key: key[1])
    ),
}
YEARS_ACROSS = {
    "clean": WIDE,
    "prefixed": "fid,name,area_km2,pop_2018,pop_2019,pop_2020\n" + across("1{code},{name},12.5", ",{n}"),
    "dates, flags and notes": "Tabelle: 12411-0010\nBevölkerung: Länder, Stichtag;;;;;;\n"
    "Bevölkerungsstand (Anzahl);;;;;;\n"
    ";Stichtag;;;;;\n;31.12.2018;;31.12.2019;;31.12.2020;\n"
    + across("{name}", ";{n};e")
    + "______\n© Amt, 2024\nStand: 01.02.2024\n",
    "sexes under merged years": "Population by sex\n,2018,,,2019,,,2020,,\n"
    "Area,Total,Men,Women,Total,Men,Women,Total,Men,Women\n" + across("{name}", ",{n},{men},{women}"),
    "years under merged measures": ",Population,,,Density,,\nArea,2018,2019,2020,2018,2019,2020\n"
    + across("{name}", ",{n}").replace("\n", ",1.5,2.5,3.5\n"),
    "sections by sex": "Area,2018,2019,2020\nMales\n"
    + across("{name}", ",{men}")
    + "Persons\n"
    + across("{name}", ",{n}")
    + "Females\n"
    + across("{name}", ",{women}"),
    "a measure in each heading": '"Folkmängd efter region och år"\n\n'
    '"region","kön","Folkmängd 2018","Folkmängd 2019","Folkmängd 2020"\n'
    + across('"{name}","män"', ",{men}")
    + across('"{name}","kvinnor"', ",{women}"),
    "headings that change": "Area,Census 2018,Estimate 2019,Mid-2020 (p),Area 2020\n"
    + across("{name}", ",{n}").replace("\n", ",55\n"),
    "series in rows": "Series Name,Series Code,Country Name,2018 [YR2018],2019 [YR2019],2020 [YR2020]\n"
    + across('"Population, total",SP.POP.TOTL,{name}', ",{n}")
    + across('"Population, female",SP.POP.TOTL.FE,{name}', ",{women}")
    + across('"Fertility rate, total",SP.DYN.TFRT,{name}', ",1.7")
    + ",,,,,\nLast Updated: 12/16/2024,,,,,\n",
    "packed labels": "freq,unit,sex,age,geo\\TIME_PERIOD\t2018 \t2019 \t2020 \n"
    + across("A,NR,T,TOTAL,{name}", "\t{n} ep")
    + across("A,NR,F,TOTAL,{name}", "\t{women} "),
    "thousands points": "Provincia;2018;2019;2020\n" + across("{name}", ";{dots}"),
    "thousands spaces": "Libellé;2018;2019;2020\n" + across("{name}", ";{spaces}"),
    "thousands commas": "Area,2018,2019,2020\n" + across(".{name}", ',"{n:,}"'),
    "in thousands": "Resident population (in thousands)\n\nArea,2018,2019,2020\n" + across("{name}", ",{k}"),
    "units below the years": ",2018,2019,2020\nArea,no.,no.,no.\n" + across("{name}", ",{n}"),
    "headings repeated": WIDE.replace("South", "region,2018,2019,2020\nSouth"),
    "footnoted years": "Area,2018¹,2019 (r),2020*\n" + across("{name}", ",{n}"),
}
REGIONS_ACROSS = {
    "plain": "Year,North,South,West\n" + by_year("{year}", ",{n}"),
    "titled": "Population of the regions\n\n,North,South,West\n" + by_year("31.12.{year}", ",{n}") + "Source: census\n",
    "sexes under merged regions": ",North,,,South,,,West,,\nYear,Men,Women,Total,Men,Women,Total,Men,Women,Total\n"
    + by_year("{year}", ",{men},{women},{n}"),
    "more notes than years": " ,North,South,West\n"
    + by_year("{year}", ",{n}")
    + "Units:\nNumber\nUpdated:\n2.1.2020\n",
    "sexes in rows": "Year,Sex,North,South,West\n" + by_year("{year},Total", ",{n}") + by_year("{year},Male", ",{men}"),
    "described series": "".join(
        f",Estimated Resident Population ;  {sex} ;  {name} ;"
        for name in ("North", "South", "West")
        for sex in ("Male", "Persons")
    )
    + f"\nUnit{',Persons' * 6}\nSeries Start{',Jun-2018' * 6}\nNo. Obs{',3' * 6}\nSeries ID,A1X,A2X,A3X,A4X,A5X,A6X\n"
    + by_year("Jun-{year}", ",{men},{n}"),
    "keyed metadata": '"Title","North population estimate","South population estimate","West population estimate"\n'
    '"CDID","NOPOP","SOPOP","WEPOP"\n"Unit","","",""\n"Release date","21-12-2022","21-12-2022","21-12-2022"\n'
    '"Important notes",,,\n' + by_year('"{year}"', ',"{n}"'),
}


@pytest.mark.parametrize("name", LONG)
def test_long_tables(name):
    assert people(LONG[name]) == BY_NAME


@pytest.mark.parametrize("name", YEARS_ACROSS)
def test_years_across(name):
    assert people(YEARS_ACROSS[name]) == BY_NAME


@pytest.mark.parametrize("name", REGIONS_ACROSS)
def test_regions_across(name):
    assert people(REGIONS_ACROSS[name]) == BY_NAME


@pytest.mark.parametrize(
    "text",
    [
        "Name,Area code,Mid-2018,Mid-2019,Mid-2020\n" + across("{name},{code}", ",{n}"),
        ";;2018;2019;2020\n" + across("{code};{name}", ";{n}"),
        "Code géographique,Région,Libellé géographique,Population en 2018,Population en 2019,Population en 2020\n"
        "CODGEO,REG,LIBGEO,PSDC2018,PMUN2019,PMUN2020\n" + across("{code},84,{name}", ",{n}"),
        "region_id,region_name,parent_id,year,population\n" + down("{code},{name} {year},1,{year},{n}"),
        "Statistik_Code;Zeit_Code;Zeit;1_Merkmal_Code;1_Auspraegung_Code;1_Auspraegung_Label;2_Auspraegung_Code;"
        "2_Auspraegung_Label;BEVSTD__Bevoelkerungsstand__Anzahl;BEVSTD__Bevoelkerungsstand__q\n"
        + down(
            "12411;STAG;31.12.{year};DLAND;{code};{name};GESM;männlich;{men};e",
            "12411;STAG;31.12.{year};DLAND;{code};{name};GESW;weiblich;{women};e",
            "12411;STAG;31.12.{year};DLAND;{code};{name};;Insgesamt;{n};e",
        ),
    ],
)
def test_a_code_is_preferred_to_a_name(text):
    assert people(text) == BY_CODE


def test_codes_that_are_unique_only_within_a_parent_are_joined():
    text = "STATE,COUNTY,STNAME,CTYNAME,POP2018,POP2019\n01,001,A,Lake,50,60\n01,003,A,Hill,7,8\n02,001,B,Lake,90,91\n"
    assert tidy(text)["region"].tolist() == ["01001", "01001", "01003", "01003", "02001", "02001"]
    assert people(text, region="ctyname;stname")["Lake, B", 2019] == 91


def test_villages_whose_populations_look_like_years():
    expected = {("a", 2018): 1990, ("a", 2019): 2001, ("b", 2018): 2018, ("b", 2019): 2030}
    assert people("name,2018,2019\na,1990,2001\nb,2018,2030\n") == expected
    assert people("name,when,count\na,2018,1990\na,2019,2001\nb,2018,2018\nb,2019,2030\n") == expected
    assert people("name,2018,2019\nb,2018,2019\nc,5,6\n")["b", 2019] == 2019


def test_ten_thousands_with_the_newest_year_first():
    text = "数据库：分省年度数据\n指标：年末常住人口(万人)\n时间：最近10年\n"
    text += "地区,2020年,2019年\n北京市,2189,2190\n天津市,1387,1385\n注：2020年为普查数\n"
    assert people(save(text, encoding="gbk"))["北京市", 2019] == 21_900_000
    assert people(text, multiplier=1)["天津市", 2020] == 1387


@pytest.mark.parametrize("title", ["Towns of 10 000 people", "Population and births per 1000", "Area in square miles"])
def test_numbers_in_a_title_are_not_always_its_unit(title):
    assert people(f"{title}\n{WIDE}") == BY_NAME


def test_other_measures_become_variables():
    wide = tidy("name,pop2018,pop2019,births2019,births2020\na,100,110,5,6\n")
    assert wide["population"].tolist() == [100, 110, None] and wide["births"].tolist() == [None, 5, 6]
    assert tidy(LONG["an indicator column"])["Births"][0] == 481724


def test_a_total_beside_regions_is_a_region_and_beside_sexes_is_the_population():
    assert len(people("Year,Total,North,South\n2018,30,10,20\n2019,32,11,21\n")) == 6
    assert people("Year,Total,Men,Women\n2018,30,10,20\n2019,32,11,21\n") == {("all", 2018): 30, ("all", 2019): 32}


def test_regions_across_whose_names_are_other_words():
    names = ["England", "Key West", "Lower Saxony", "ID", "Isle of Man", "Mexico City"]
    found = people(f"Year,{','.join(names)}\n2018,1,2,3,4,5,6\n2019,2,3,4,5,6,7\n")
    assert {region for region, _ in found} == set(names)


def test_a_census_day_beside_the_yearly_estimates():
    lines = "".join(f"a,{year}-07-01,{year + 3000}\n" for year in range(2010, 2020))
    assert people(f"region,date,population\na,2010-04-01,4990\n{lines}")["a", 2010] == 5010


def test_stray_spaces_do_not_split_a_region():
    assert set(people("region,year,population\nLa Paz,2018,5\nLa\u00a0Paz,2019,6\n")) == {
        ("La Paz", 2018),
        ("La Paz", 2019),
    }


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Daë Nömé-Roçfâbü", "utf-8"), ("Łódź", "utf-8"), ("Dari ✅", "utf-8"), ("青森県と東京都", "cp932")],
)
def test_letters_survive(name, encoding):
    assert (name, 2018) in people(save(CLEAN.replace("West", name), encoding=encoding))


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_sheet_of_everyone_is_found(suffix):
    men = "region,2018,2019,2020\n" + across("{name}", ",{men}")
    path = save_workbook(
        f"book.{suffix}", Contents="Table,Title\n1,Population 2018\n", Males=men, Persons=f"Title\n\n{WIDE}"
    )
    assert people(path) == BY_NAME
    assert people(path, sheet="males")["West", 2018] == 3760
    with pytest.raises(InputError, match="SHEET to one of: Contents, Males, Persons"):
        people(path, sheet="Other")


def test_a_sheet_for_each_year():
    sheets = {
        str(
            year
        ): f"Population on 1 January {year}\n,Ensemble,,Hommes,\nDépartement,0 à 19 ans,Total,0 à 19 ans,Total\n"
        + "".join(f"{name},90,{count},40,{count // 2}\n" for (name, when), count in BY_NAME.items() if when == year)
        for year in (2020, 2019, 2018)
    }
    assert people(save_workbook("book.xlsx", Notes="About,these tables\n", **sheets)) == BY_NAME


@pytest.mark.parametrize(
    ("text", "cause", "options"),
    [
        (
            "region,year,a,b\n" + down("{name},{year},{n},7{men}"),
            "POPULATION_FIELD to one of: a, b",
            {"population": "A"},
        ),
        (
            "region,kind,year,population\n" + down("{name},x,{year},{n}", "{name},y,{year},{men}"),
            r"by kind \(x, y\).*FILTER",
            {"keep": {"Kind": "X"}},
        ),
        (
            "region,tenure,year,population\n" + down("{name},own,{year},{men}", "{name},rent,{year},{women}"),
            "SUM_FIELDS",
            {"add_up": ("tenure",)},
        ),
        (
            "region,age,year,population\n" + down("{name},0-39,{year},{n}", "{name},18-64,{year},{women}"),
            "FILTER",
            {"keep": {"age": "0-39"}},
        ),
        (CLEAN.replace(",", " "), "SEPARATOR", {"separator": " "}),
    ],
)
def test_where_it_cannot_tell_it_names_the_option_that_settles_it(text, cause, options):
    with pytest.raises(InputError, match=cause):
        people(text)
    assert people(text, **options) == BY_NAME


def test_inferences_can_be_overridden():
    assert people("a,1990,1991,1992,1993\nb,5,6,7,8\n\n" + WIDE, header_row=4) == BY_NAME
    assert people("region,year,census,population\n" + down("{name},1999,{year},{n}"), year="census") == BY_NAME
    assert people(LONG["quarters"], keep={"time_of_year": "04"})["West", 2018] == 3760
    assert people("year,Man,Rate\n2018,5,6\n", layout="regions_across") == {("Man", 2018): 5, ("Rate", 2018): 6}
    assert people("year,2018,2019\n1990,5,6\n1991,7,8\n", layout="years_across", region="year")["1991", 2019] == 8
    assert people(save(CLEAN.replace("West", "Łódź"), encoding="cp1250"), encoding="cp1250")["Łódź", 2018] == 9400


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of figures"),
        ("region,year,population\n", "no rows of figures"),
        ("region,population\na,5\nb,6\n", "no years"),
        ("region,year,population\na,1/1/18,5\na,1/1/19,6\n", '"1/1/18".*four digits'),
        (CLEAN + "West,20021,9800\n", 'Row 11.*"20021"'),
        (CLEAN + "West,,9800\n", "Row 11"),
        (CLEAN + ",2021,9800\n", "Row 11.*field region"),
        (CLEAN + "West,2021,9,800\n", "Row 11.*more cells"),
        (CLEAN + '"West,2021,9800\nWest,2022,9900\n', "never closed"),
        (CLEAN + "West,2021,about 9800\n", r'"about 9800".*row 11 \(West, 2021\)'),
        (CLEAN + "West,2021,inf\n", "not a number"),
        (CLEAN + "West,2021,-5\n", "West a negative population in 2021"),
        (CLEAN + "West,2020,9999\n", "West two values of population for 2020, 9710 in row 10 and 9999 in row 11"),
        ("region,year,population\na,2018,1.234\na,2019,1.256\n", "DECIMAL"),
        ("region,2018,2019,2019\na,5,6,7\n", "two columns headed 2019"),
        (WIDE + "\nregion,2021,2022,2023\nEast,5,6,7\n", "Row 6.*second table"),
        ("area,unit,year,value\na,persons,2018,5\nb,thousands,2018,6\n", "mixes units"),
        ("region,scenario,year,population\na,0,2018,5\na,1,2018,6\n", "FILTER"),
        ("region,2018,2019\n", "no figures"),
        ("Year,Births,Deaths\n2018,5,6\n2019,7,8\n", "POPULATION_FIELD"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        people(text)
