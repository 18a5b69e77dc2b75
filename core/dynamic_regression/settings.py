"""What the user asks of the search. Fields are numbered by their place among the panel's variables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from ..text import listing, tr

Term = tuple[int, ...]  # one field, or two to multiply

MOST_PREDICTORS = 100
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


@dataclass(frozen=True)
class Settings:
    """None leaves a choice to the search. `signs` holds 1 or -1; a product's key is sorted."""

    predictors: Sequence[int]
    interaction: Term | None = None
    signs: Mapping[Term, int] = field(default_factory=dict)
    test_years: int | None = None
    horizon: int | None = None
    search: bool = True
    order: tuple[int, int] | None = None
    flows: Mapping[int, int] = field(default_factory=dict)  # the fields that are flows, with their lags


def term_name(term: Term, fields: Sequence[str]) -> str:
    return "*".join(fields[number] for number in term)


def read_order(text: str | None) -> tuple[int, int] | None:
    """p and q, from `2,1,0` or `ARIMA(2, 1, 0)`."""
    if text is None:
        return None
    found = re.fullmatch(r"(?:arima)?\s*\(?\s*([012])[,;\s]+1[,;\s]+([012])\s*\)?", text, re.IGNORECASE)
    if not found:
        message = tr('ORDER "{order}" cannot be fitted; write p,1,q with p and q from 0 to 2, such as 2,1,0.')
        raise InputError(message.format(order=text))
    return int(found[1]), int(found[2])


def read_signs(cells: Sequence[str | None], fields: Sequence[str], known: Mapping[str, int | None]) -> dict[Term, int]:
    """From a flat table of predictor and sign. `known` numbers every name in the input; None is passed over."""
    if len(cells) % 2:
        raise InputError(tr("SIGNS has an odd number of cells; give each row a predictor and its sign, + or -."))
    numbers = {name.strip().casefold(): number for name, number in known.items()}
    signs: dict[Term, int] = {}
    for name, sign in zip(cells[::2], cells[1::2], strict=True):
        if not sign:
            continue
        key = (name or "").casefold()
        parts = [key] if key in numbers else [part.strip() for part in key.split("*", 1)]
        if not all(part in numbers for part in parts):
            message = tr('SIGNS names "{name}", which is no field; choose one of, or a product a*b of: {fields}.')
            raise InputError(message.format(name=name or "", fields=listing(fields, 60)))
        if sign not in _SIGNS:
            raise InputError(tr('SIGNS gives {name} the sign "{sign}"; write + or -.').format(name=name, sign=sign))
        term = tuple(sorted(number for part in parts if (number := numbers[part]) is not None))
        if len(term) == len(parts) and signs.setdefault(term, _SIGNS[sign]) != _SIGNS[sign]:
            raise InputError(tr("SIGNS gives {name} both signs; keep one of its rows.").format(name=name))
    return signs
