"""The values of MODEL. Menus, help and tests read this table, so it imports nothing numerical."""

from dataclasses import dataclass

from ..text import tr

WINDOWS = (3, 4, 5)
LONGEST_WINDOW = 20
HORIZON = 10
LONGEST_HORIZON = 200


@dataclass(frozen=True)
class ForecastModel:
    """`function` of `module` is a `forecaster.Forecaster`, or for a blend gives its members."""

    label: str
    module: str
    function: str
    needs: tuple[str, ...] = ()
    windowed: bool = False
    is_blend: bool = False


MODELS = {
    "auto": ForecastModel(
        tr("a blend of pooled growth models, weighted by backtest"), "auto", "members", ("xgboost",), is_blend=True
    ),
    "linear": ForecastModel(tr("linear regression on a window of years"), "windows", "linear", windowed=True),
    "lstm": ForecastModel(
        tr("a recurrent neural network on a window of years"), "lstm", "lstm", ("torch",), windowed=True
    ),
    "xgboost": ForecastModel(tr("boosted trees on a window of years"), "windows", "trees", ("xgboost",), windowed=True),
    "arima": ForecastModel(tr("ARIMA with drift, for each series by itself"), "univariate", "arima"),
    "trend": ForecastModel(tr("the last ten years' change, carried on"), "univariate", "trend"),
}
