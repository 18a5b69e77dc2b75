"""Explain and forecast a population by regression with ARIMA errors, choosing the predictors by MAIC-FBE."""
