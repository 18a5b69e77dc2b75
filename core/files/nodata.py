"""Codes for "no data" that a raster does not declare, as when a tool has dropped the tag."""

from collections.abc import Iterable

import numpy as np

from ..tables.table import Array

# No measure on the ground has these values: the ends of the integer types, and rows of nines or eights.
SURE_CODES = (
    *(-(2**31), 1 - 2**31, 2**31 - 1, 2**32 - 1, -(2**15), 1 - 2**15),
    *(1 - 10**digits for digits in range(4, 11)),
    *(-9999.9, -999.9, -999.99, -88888),
)
# These can be real, as -200 m is by the Dead Sea. They are codes only where all other values are far from them.
_LOW_CODES = (-99, -99.9, -99.99, -100, -127, -128, -200, -255, -500, -888, -999, -1000, -3000, -8888, -9998, -10000)
_HIGH_CODES = (999, 9999, 99999, 999999, 2**15 - 1, 2**16 - 1)
_BYTE_CODE = 255


def is_code(stored: Array, codes: Iterable[float]) -> Array:
    """Which pixels hold one of the codes, as the raster's own type rounds them."""
    listed, found = np.array(list(codes), float), np.zeros(stored.shape, bool)
    if len(listed):
        beyond = stored <= listed[listed < 0].max(initial=-np.inf) * 0.999
        beyond |= stored >= listed[listed > 0].min(initial=np.inf) * 0.999
        found[beyond] = np.isin(stored[beyond], listed.astype(stored.dtype) if stored.dtype.kind == "f" else listed)
    return found


def undeclared_codes(sample: Array, declares_one: bool) -> list[float]:
    """The codes that a raster may hold, judged from a sample of its valid pixels as they are stored."""
    high = [] if declares_one else [_BYTE_CODE] if sample.dtype == np.uint8 else list(_HIGH_CODES)
    doubtful = is_code(sample, [*SURE_CODES, *_LOW_CODES, *high])
    ordinary, odd = sample[~doubtful], np.unique(sample[doubtful])
    least, most = float(ordinary.min(initial=0)), float(ordinary.max(initial=0))
    low = [code for code in _LOW_CODES if code < 2 * least]
    # One crowded pixel can hold 999 people, and a mask's 255 means yes: a high code must be seen, and stand out.
    high = [code for code in high if code in odd and 0 < most * (2 if code == _BYTE_CODE else 10) < code]
    return [*SURE_CODES, *low, *high]
