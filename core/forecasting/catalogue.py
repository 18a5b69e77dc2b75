"""The values of MODEL. Menus, help and tests read this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr

WINDOWS = (3, 4, 5)
LONGEST_WINDOW = 20
HORIZON = 10
LONGEST_HORIZON = 200


@dataclass(frozen=True)
class Model:
    """`function` of `module` is a `forecaster.Forecaster`, or for a blend gives its members."""

    label: str
    module: str
    function: str
    needs: tuple[str, ...] = ()
    windowed: bool = False
    is_blend: bool = False


MODELS = {
    "auto": Model(
        tr("a blend of pooled growth models, weighted by backtest"), "auto", "members", ("xgboost",), is_blend=True
    ),
    "linear": Model(tr("linear regression on a window of years"), "windows", "linear", windowed=True),
    "lstm": Model(tr("a recurrent neural network on a window of years"), "lstm", "lstm", ("torch",), windowed=True),
    "xgboost": Model(tr("boosted trees on a window of years"), "windows", "trees", ("xgboost",), windowed=True),
    "arima": Model(tr("ARIMA with drift, for each series by itself"), "univariate", "arima"),
    "trend": Model(tr("the last ten years' change, carried on"), "univariate", "trend"),
}
