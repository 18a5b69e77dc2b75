"""What headings and categories mean, in the languages of the larger statistics offices."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower-case words without accents, split at punctuation and at camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:300])
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFC", bare).lower()).strip()


class Words:
    """Patterns, separated by spaces, for whole words of `plain` text. An underscore in one stands for a space."""

    def __init__(self, patterns: str, unspaced: str = "") -> None:
        """`unspaced` are for scripts that do not separate words."""
        either = "|".join(sorted(patterns.split(), key=lambda pattern: "_" not in pattern)).replace("_", " ")
        self._pattern = re.compile("|".join([rf"(?<![^\W\d])(?:{either})(?![^\W\d])", *unspaced.split()]))

    def within(self, text: str) -> bool:
        return self._pattern.search(plain(text)) is not None

    def are(self, text: str) -> bool:
        """Whether the text has nothing else, bar digits."""
        return self.within(text) and not self.without(text).strip(" 0123456789")

    def without(self, text: str) -> str:
        """The `plain` text, less these words."""
        return " ".join(self._pattern.sub(" ", plain(text)).split())


YEAR = Words(
    r"years? yr time period[eo]? date ref_date jahre? zeit stichtag annees? an anos? anno any ar jaar perioden "
    r"vuosi rok ev aasta metai gads godina leto ετος tid datum fecha tahun yil год",
    "年份 年度 年次 時間軸 时间 調査年 西暦 ^年$ 연도 시점",
)
POPULATION = Words(
    r"pop popul\w* popest\w* t?pop(?:tot\w*|n) totpop tpopulation poblacion? popolazione \w*bevolkerung\w* "
    r"einwohner\w* \w*bevolking inwoners befolkning\w* folkmangd\w* folkemengde folketal vaesto vakiluku ludnosc "
    r"obyvatel\w* nepesseg nufus\w* penduduk erp mannfjoldi rahvaarv gyventoj\w* iedzivotaj\w* stanovni\w* "
    r"prebival\w* dan_so πληθυσμ\w* inhabitants habitant[es]* abitanti residents residenti населени\w*",
    "人口 인구",
)
PEOPLE = Words(r"persons? people personen personas personnes")
VALUE = Words(r"obs_value values? valeur valor[e]? wert waarde anzahl count number observation estimates?", "^値$ 数值")
TOTAL = Words(
    r"totale?s? totaal totalt tot all both persons people insgesamt gesamt zusammen ensemble tous toutes ambos todos "
    r"todas samtliga i_alt yhteensa ogolem celkem osszesen toplam jumlah ^t$ всего итого "
    r"both_sexes all_ages ambos_(?:os_)?sexos (?:les_)?deux_sexes beide_geschlechter оба_пола spolu ukupno skupaj alls",
    "総数 総計 合計 合计 总计 總計 男女計 総人口 总人口 總人口 ^計$ ^계$ 합계 전체",
)
# What is measured, where that is not the number of people.
MEASURE = Words(
    r"births? deaths? \w*migra\w* natural change growth increase rates? ratio percent\w* pct share density median "
    r"mean average income gdp price cpi \w*employ\w* households? dwellings? km sq per rank index expectancy "
    r"error \w*dichte densi\w* geburten \w*geborene gestorbene naissances deces nacimientos defunciones "
    r"tasa taux anteil porcent\w* pourcent\w* prozent mediana durchschnitt\w* superficie surface",
    "平均 密度 率 増減 出生 死亡 世帯 性比",
)
_MALE = (
    r"males? men m boys mannlich manner hommes? masculin[oe]? hombres? varon(?:es)? "
    r"maschi homens mannen man menn maend "
    r"miehet mehed karlar mezczyzni muzi ferfi erkek laki_laki barbati мужчины ανδρες "
)
_FEMALE = (
    r"females? women f w girls weiblich frauen femmes? fem[ei]nin[oe]? mujer(?:es)? femmine mulheres vrouwen kvinnor "
    r"kvinner kvinder naiset naised konur kobiety zeny kad[iı]n perempuan femei женщины γυναικες "
)
MALE, FEMALE = Words(_MALE + "남", "남자 남성 男性?"), Words(_FEMALE + "여", "여자 여성 女性?")
SEX = Words(_MALE + _FEMALE + "남 여", "남자 남성 男性? 여자 여성 女性?")
AGE = Words(
    r"age_(?:gro?u?p|band|class|range|years?)(?:_start)? age_(?:from|start|lower) ages? "
    r"aged agegro?u?p ageband alter\w* "
    r"edad\w* eta idade faixa_etaria leeftijd\w* alder\w* aldur ika vanus wiek vek korcsoport yas umur возраст",
    "年齢 年龄 年齡 연령",
)
UNKNOWN = Words(
    r"unknown unk unspecified not_stated not_specified not_known no_especificad[oa] "
    r"ignorad[oa] desconocid[oa] unbekannt "
    r"inconnue? onbekend okand uoppgitt",
    "不詳 不详 미상",
)
_GENDER = r"sex[eo]? sesso gender geschlecht geslacht kon kjonn kyn sukupuoli sugu plec pohlavi cinsiyet пол"
GENDER = Words(_GENDER, "性別 性别 男女 성별")
VARIANT = Words(r"variante?s? scenarios? projections?")
# Headings of fields that split a region's people, or its figures, into groups.
GROUP = Words(
    _GENDER + r" marital civilstand nationalit\w* "
    r"nacionalidad citizen\w* birth origin race ethnic\w* indicator indic series variable measure ^units?$ "
    r"unit_of_measure unit_mult\w* uom variant scenario projection freq\w* flags? status notes? footnotes? source",
    "性別 性别 男女 表章 指标 単位 성별",
)
UNIT = Words(r"unit_mult\w* units? uom scalar indicator series measure einheit unite unidad", "単位 单位 指标")
CENTRAL = Words(r"medium middle central principal baseline bsl main mittlere", "中位")
PLACE = Words(
    r"\w*region\w* geo\w* areas? countr(?:y|ies) count(?:y|ies) states? stname ctyname provinc\w* districts? "
    r"municip\w* city cities towns? villages? zones? wards? tracts? locations? places? territor\w* prefectures? "
    r"authority communes? comun[ei] comunidad\w* departe?ment\w* (?:bundes)?land (?:bundes)?lander "
    r"kreise? gemeinden? gemeenten? kommun\w* regio alue pais pays fips nuts lau lad iso sa[1-4] регион",
    "地域 地区 地區 都道府県 市区町村 縣市 省 행정구역",
)
CODE = Words(r"id codes? cod\w{0,3} cd fips\w* geoid key iso", "コード 代码")
NAME = Words(r"name nom nombre nome naam namn navn")
# What a workbook's sheets are called when their names say nothing of what they hold.
SHEET = Words(
    r"sheet table tab data copy hoja tabla cuadro datos feuille? tableau tabelle blatt "
    r"tabela planilha tabell blad ark лист",
    "工作表 シート 表",
)
ROW_NUMBER = Words(r"fid ogc_fid objectid oid index")


def counts_people(name: str) -> bool:
    return (POPULATION.within(name) and not MEASURE.within(name)) or (SEX.are(name) and len(name) > 1)


def population_names(names: Iterable[str]) -> list[str]:
    """Those of the names that are likeliest to mean the number of all people. Several, if they are level."""

    def rank(name: str) -> int:
        if plain(name) == "population":
            return 6
        if MEASURE.within(name) or "%" in name or SEX.within(name.replace("男女", "")):
            return 0
        is_numbered = any(map(str.isdigit, name))  # as pop_65 is
        if POPULATION.within(name):
            if POPULATION.are(name) and not is_numbered:
                return 5
            return 4 if TOTAL.within(name) else 0 if AGE.within(name) else 3
        return 2 if not is_numbered and any(role.are(name) for role in (TOTAL, PEOPLE, VALUE)) else 0

    ranks = {name: rank(name) for name in names}
    best = max(ranks.values(), default=0)
    return [name for name in ranks if best and ranks[name] == best]
