"""Give `core.text.tr` the translation for QGIS's language."""

from pathlib import Path

from qgis.core import QgsApplication, QgsSettings
from qgis.PyQt.QtCore import QLocale, QTranslator

from ..core.text import set_translator

I18N = Path(__file__).resolve().parent.parent / "i18n"
CONTEXT = "PopDecomp"


def install_translator() -> None:
    """Call this before importing any other of our modules: they translate their labels as they load."""
    translator, file = QTranslator(), translation_file(_language())
    if file and translator.load(str(file)):
        # PyQt would encode a str as ASCII, and fail on km².
        set_translator(lambda text: translator.translate(CONTEXT, text.encode()) or text)


def translation_file(language: str) -> Path | None:
    """Matched by language and script, since QGIS says zh-Hans where a system says zh_CN or zh_SG."""
    wanted = QLocale(language)
    for file in I18N.glob("popdecomp_*.qm"):
        offered = QLocale(file.stem.removeprefix("popdecomp_"))
        if (offered.language(), offered.script()) == (wanted.language(), wanted.script()):
            return file
    return None


def _language() -> str:
    """The desktop's, which `--lang` can set. Outside it, the one chosen in the options, or else the system's."""
    if QgsApplication.platform() == "desktop":
        return str(QgsApplication.instance().translation())
    settings = QgsSettings()
    if settings.value("locale/overrideFlag", False, bool):
        return str(settings.value("locale/userLocale", ""))
    return str(QLocale.system().name())
