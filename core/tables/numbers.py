"""Numbers judged by their content, since a CSV's fields all arrive as text."""

from collections.abc import Callable

import numpy as np

from ..errors import InputError
from ..text import tr
from .labels import label_codes
from .table import Array


def read_numbers(values: Array, where: Callable[[int], str]) -> Array:
    """Floats, with NaN for missing. `where(row)` names a row for the refusal: "field pop of zone 12"."""
    if values.dtype.kind in "fiub":
        return np.ma.filled(values.astype(float), np.nan)
    codes, labels = label_codes(values)
    numbers = np.full(len(labels), np.nan)
    for code, text in enumerate(labels):
        try:
            numbers[code] = np.nan if text is None else float(text)
        except ValueError:
            message = tr('"{text}" in {place} is not a number; correct it or leave it empty.')
            raise InputError(message.format(text=text, place=where(int(np.argmax(codes == code))))) from None
    return numbers[codes]


def is_numeric(values: Array) -> bool:
    """Whether a field is of a number type, or is text that holds numbers."""
    if values.dtype.kind != "O":
        return values.dtype.kind in "fiu"
    try:
        return bool(np.isfinite(read_numbers(values, str)).any())
    except InputError:
        return False
