"""Regression with ARIMA(p, 1, q) errors and drift, p and q up to 2, by exact likelihood, many fits at a time."""

from .forecast import Forecasts, forecast_many

__all__ = ["Forecasts", "forecast_many"]
