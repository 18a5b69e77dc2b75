"""`compareforecasts`: the forecasting models side by side, out of sample."""

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.forecasting.catalogue import MODELS, WINDOWS
from ...core.libraries import is_installed
from ...core.text import listing, tr
from ..base import Algorithm
from ..parameters import choice, text
from .forecast_run import forecast_extras, forecast_inputs, forecasts_sink, model_help, run_forecasts, scores_sink

if TYPE_CHECKING:
    from ..run import Run


class CompareForecasts(Algorithm):
    key = "compareforecasts"
    title = tr("Compare forecasting models")
    group_key = "time"
    keywords = tr("forecast, compare, backtest, error, mape, window, lstm, xgboost, importance")
    manual = tr(
        "Ranks the forecasting models by how well they would have forecast your table's later years.\n\n"
        "Each model and window is fitted up to the same earlier years and scored on what followed. The error of "
        "the fit is shown beside that, and flatters: choose by the backtest.\n\n"
        "Each model then forecasts with its best window. The map is that of the best model."
    )

    def parameters(self) -> list[Parameter]:
        models = tr("Unset: all that are installed. {models}").format(models=model_help())
        windows = tr("How many years linear, lstm and xgboost look back, separated by commas. Unset: 3, 4 and 5.")
        return [
            *forecast_inputs(choice("MODELS", tr("Models"), models, MODELS), text("WINDOWS", tr("Windows"), windows)),
            scores_sink("OUTPUT", required=True),
            forecasts_sink("FORECASTS", tr("Forecasts")),
            *forecast_extras(),
        ]

    def compute(self, run: "Run") -> None:
        models = run.choices("MODELS")
        if not models:
            models = [key for key, model in MODELS.items() if all(map(is_installed, model.needs))]
            if missing := [key for key in MODELS if key not in models]:
                run.monitor.info(tr("Left out for want of their libraries: {models}.").format(models=listing(missing)))
        windows = [int(word) if word.isdecimal() else word for word in run.words("WINDOWS")]
        run_forecasts(run, models, windows or WINDOWS, "FORECASTS", "OUTPUT")
