"""The Chinese catalogue covers the code. `python tools/translations.py missing` lists what it lacks."""

import re

import translations
from qgis.PyQt.QtCore import QTranslator

from popdecomp.popdecomp_plugin.translation import CONTEXT, I18N

CATALOGUE = I18N / "popdecomp_zh_CN.ts"
CHINESE = translations.read(CATALOGUE)
TEXTS = translations.extract()
# What users type or a file dialog reads: upper-case names, snake_case names and patterns.
VERBATIM = re.compile(r"\b[A-Z]{3,}\b|\w*_\w*|\*\.\w+|;;", re.ASCII)


def test_every_text_is_translated():
    assert TEXTS
    assert [text for text in TEXTS if not CHINESE.get(text)] == []


def test_no_translation_is_obsolete():
    assert set(CHINESE) - set(TEXTS) == set()


def test_only_the_names_of_statistics_stay_in_english():
    assert {text for text, chinese in CHINESE.items() if text == chinese} <= {"AIC", "Shapiro-Wilk W"}


def test_translations_keep_their_format_fields():
    assert [text for text in CHINESE if translations.fields(CHINESE[text]) != translations.fields(text)] == []


def test_translations_keep_parameter_names_field_names_and_file_patterns():
    lost = {text: set(VERBATIM.findall(text)) - set(VERBATIM.findall(CHINESE[text])) for text in CHINESE}
    assert {text: names for text, names in lost.items() if names} == {}


def test_the_compiled_file_gives_what_the_catalogue_says():
    translator = QTranslator()
    assert translator.load(str(CATALOGUE.with_suffix(".qm")))
    assert {text: translator.translate(CONTEXT, text.encode()) for text in TEXTS} == CHINESE
