"""The values of MODEL. Menus, help and tests read this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr

WINDOWS = (3, 4, 5)
LONGEST_WINDOW = 20
HORIZON = 10
LONGEST_HORIZON = 100


@dataclass(frozen=True)
class Model:
    """`module` has a `member.Predictor` called `predict`, or if `windowed` a `windows.Learner` called `learn`.

    A blend has `members` instead, as `auto` does.
    """

    label: str
    module: str
    needs: tuple[str, ...] = ()
    windowed: bool = False


MODELS = {
    "auto": Model(tr("a blend of pooled growth models, weighted by backtest"), "auto", ("xgboost",)),
    "linear": Model(tr("linear regression on a window of years"), "linear", windowed=True),
    "lstm": Model(tr("a recurrent neural network on a window of years"), "lstm", ("torch",), windowed=True),
    "xgboost": Model(tr("boosted trees on a window of years"), "trees", ("xgboost",), windowed=True),
    "arima": Model(tr("ARIMA with drift, for each series by itself"), "arima"),
    "trend": Model(tr("the last ten years' change, carried on"), "trend"),
}
