"""How much room for residents a building's size suggests, before its type's own rate."""

from collections.abc import Mapping

import numpy as np

from ..priors import load_priors
from ..tables.table import Array

HOMES = ("house", "residential", "apartments")


def living_space(
    footprint_m2: Array, floors: Array, understood: Array, priors: Mapping[str, float] | None = None
) -> Array:
    """By building, in m² per m² of its footprint. `floors` is 1 where unknown, and `understood` holds classes.

    A house holds one household whatever its size, and flats go by floor area. Of any other building only the size
    is known: the smallest are sheds, and the widest and tallest are less and less likely to be homes.
    """
    known = priors or load_priors("maps")["living_space"]
    footprint_m2, floors = np.maximum(footprint_m2, 1e-6), np.maximum(floors, 1)
    tall = 1 / (1 + (known["flats_from_floors"] / floors) ** 4)
    in_flats = np.where(understood == "apartments", 1, known["low_flats"] + (1 - known["low_flats"]) * tall)
    as_home = ((known["household_m2"] / footprint_m2) ** 3 + (in_flats * floors) ** 3) ** (1 / 3)
    as_other = floors ** known["floors_power"] / (1 + footprint_m2 / known["hall_m2"])
    is_home = np.logical_or.reduce([understood == name for name in HOMES])
    return np.where(is_home, as_home, as_other) / (1 + (known["shed_m2"] / footprint_m2) ** 3)
