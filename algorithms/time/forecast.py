"""`forecast`: every region's population, years ahead, with bounds."""

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...core.forecasting.catalogue import LONGEST_WINDOW, MODELS, WINDOWS
from ...core.text import tr
from ..base import Algorithm
from ..parameters import choice, number
from .forecast_run import forecast_extras, forecast_inputs, forecasts_sink, model_help, run_forecasts, scores_sink

if TYPE_CHECKING:
    from ..run import Run


class Forecast(Algorithm):
    key = "forecast"
    title = tr("Forecast population")
    group_key = "time"
    keywords = tr("forecast, projection, population, time series, trend, arima, lstm, xgboost, interval")
    manual = tr(
        "Forecasts each region's population from its past, with 80% and 95% bounds.\n\n"
        "The model is tested on the table itself: it is fitted up to earlier years and scored on what followed. "
        "Those errors set the bounds. Gaps are filled, and a region too short for the model gets a simpler one.\n\n"
        "Give all your regions in one run: the models learn from them together."
    )

    def parameters(self) -> list[Parameter]:
        window = tr("How many years linear, lstm and xgboost look back. Unset: the best of 3, 4 and 5 by backtest.")
        return [
            *forecast_inputs(
                choice("MODEL", tr("Model"), model_help(), MODELS, "auto"),
                number("WINDOW", tr("Window"), window, whole=True, least=2, most=LONGEST_WINDOW),
            ),
            forecasts_sink("OUTPUT", tr("Forecast"), required=True),
            scores_sink("SCORES"),
            *forecast_extras(),
        ]

    def compute(self, run: "Run") -> None:
        window = run.integer("WINDOW")
        run_forecasts(run, [run.choice("MODEL")], [window] if window else WINDOWS, "OUTPUT", "SCORES")
