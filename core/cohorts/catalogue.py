"""The values of MODEL and the fields of the tables. Menus and the panel read this, so it imports nothing numerical."""

from ..forecasting.fields import BOUNDS, SCORES
from ..text import tr

AUTO, HAMILTON_PERRY = "auto", "hamilton_perry"
MODELS = {
    AUTO: tr("cohorts carried forward, with ratios learnt across regions and years"),
    HAMILTON_PERRY: tr("the textbook method, which repeats each cohort's change over the last five years"),
}
TOTAL = "total"  # the band of all ages
PYRAMID = "pyramid"  # among the scores, the error over all five-year groups and sexes

_VALUES = {"kind": str, "value": float, **dict.fromkeys(BOUNDS, float)}
AGES = {"region": str, "year": int, "sex": str, "age": int, **_VALUES}
BANDS = {"region": str, "year": int, "band": str, **_VALUES}
AGE_SCORES = SCORES | {"ahead": int, "at_horizon": float}


def model_name(model: str) -> str:
    return "Hamilton-Perry" if model == HAMILTON_PERRY else model


def score_name(variable: str) -> str:
    """For readers. A band keeps the name that it was typed with."""
    return {PYRAMID: tr("Whole pyramid"), TOTAL: tr("All ages")}.get(variable, variable)
