"""What users read: lists, numbers, and translation, for which the plugin supplies the translator."""

import math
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


class Fixed(float):
    """A number that is shown with so many decimals, so that a column of them lines up."""

    decimals: int

    def __new__(cls, value: float, decimals: int) -> "Fixed":
        number = super().__new__(cls, round(value, decimals) + 0.0)  # adding 0 turns -0 into 0
        number.decimals = decimals
        return number


def format_value(value: object) -> str:
    """A table cell: about four significant digits, and nothing for missing."""
    if isinstance(value, Fixed) and not math.isnan(value):
        return f"{value:,.{value.decimals}f}"
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "" if value is None else str(value)
