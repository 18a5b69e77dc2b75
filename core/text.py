"""Translation of what users read, without Qt: the plugin supplies the translator."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str) -> str:
    """Translate a string literal. Fill in its named `{fields}` afterwards, so that extraction sees it whole."""
    return _translate(text)


def listing(names: Iterable[object], most: int = 10) -> str:
    """Names for a message, cut short when there are many."""
    texts = [str(name) for name in names]
    shown = ", ".join(texts[:most])
    if len(texts) <= most:
        return shown
    return tr("{names} and {count} more").format(names=shown, count=len(texts) - most)
