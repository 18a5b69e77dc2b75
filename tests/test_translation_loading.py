"""The machinery of translation: extracting, compiling and loading."""

import pytest
import translations
from checkout import qgis_process
from installs import in_desktop, output_of, profile_with_plugin
from qgis.PyQt.QtCore import QTranslator
from town import PEOPLE, town

from popdecomp.popdecomp_plugin.translation import CONTEXT, I18N, translation_file

CATALOGUE = I18N / "popdecomp_zh_CN.ts"
CHINESE = translations.read(CATALOGUE)


def compiled(catalogue, text):
    translator = QTranslator()
    assert translator.load(str(catalogue.with_suffix(".qm")))
    return translator.translate(CONTEXT, text.encode()) or ""


def test_qgis_process_speaks_the_language_of_the_options(tmp_path):
    environment = profile_with_plugin(tmp_path, "[locale]\noverrideFlag=true\nuserLocale=zh-Hans\n")
    help = output_of(["qgis_process", "help", "popdecomp:mappopulation"], environment)
    assert CHINESE["Map population"] in help and "人/km²" in help
    with pytest.raises(RuntimeError) as refusal:
        qgis_process(environment, "popdecomp:mappopulation", **town(people=[-1.0, *PEOPLE[1:]], OUTPUT="out.gpkg"))
    assert "z00" in str(refusal.value) and "更正" in str(refusal.value)


@pytest.mark.parametrize(("system", "title"), [("zh_CN", CHINESE["Build grid"]), ("zh_TW", "Build grid")])
def test_qgis_process_otherwise_speaks_the_systems(tmp_path, system, title):
    environment = profile_with_plugin(tmp_path) | dict.fromkeys(("LC_ALL", "LANGUAGE"), f"{system}.UTF-8")
    assert f'"name": "{title}"' in output_of(["qgis_process", "list", "--json"], environment)


def test_the_desktop_speaks_its_own_language_in_the_models_too(tmp_path):
    script = """
from qgis.core import QgsApplication
model = QgsApplication.processingRegistry().algorithmById("popdecomp:paperchain")
print(model.editable_copy().childAlgorithms()["buildgrid"].description())
print(*(name for step in model.childAlgorithms().values() for name in step.modelOutputs()))
print(*(output.name() for output in model.destinationParameterDefinitions()))
"""
    printed = in_desktop(tmp_path, profile_with_plugin(tmp_path), script, "--lang", "zh-Hans")
    layers = f"{CHINESE['Population']} {CHINESE['Factor scores']}"
    assert printed.splitlines()[-3:] == [CHINESE["Build grid"], layers, "population factor_scores"]


def test_only_simplified_chinese_gets_the_chinese_file():
    languages = ("zh-Hans", "zh_CN", "zh_SG", "zh", "zh-Hant", "zh_TW", "en_US", "de", "C", "")
    assert [language for language in languages if translation_file(language)] == ["zh-Hans", "zh_CN", "zh_SG", "zh"]


def test_the_compiled_file_holds_the_catalogue_which_is_marked():
    assert {text: compiled(CATALOGUE, text) for text in CHINESE} == CHINESE
    assert "Model-translated" in CATALOGUE.read_text(encoding="utf-8")


def test_every_text_in_the_code_can_be_extracted(tmp_path):
    assert {"Map population", "{names} and {count} more", "Install"} <= set(translations.extract())
    (tmp_path / "__init__.py").write_text('tr(f"{x} people")')
    with pytest.raises(ValueError, match="literal"):
        translations.extract(tmp_path)


def test_an_update_keeps_translations_and_drops_old_texts(tmp_path):
    catalogue, odd = tmp_path / "popdecomp_de.ts", 'Over {n:,} km² & <b>\n\n"so" '
    translations.update(catalogue, ["Old", odd], {"Old": "Alt", odd: "Über {n:,}"})
    translations.update(catalogue, ["New", odd], {odd: ""})
    assert translations.read(catalogue) == {"New": "", odd: "Über {n:,}"}
    assert compiled(catalogue, odd) == "Über {n:,}"
    for bad in ({odd: "Über {zahl}"}, {"Unknown": "Unbekannt"}):
        with pytest.raises(ValueError, match=r"fields|Not in the code"):
            translations.update(catalogue, ["New", odd], bad)
