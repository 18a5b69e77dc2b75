"""Regression with ARIMA(p, 1, q) errors and drift, p and q up to 2, by exact likelihood, many fits at a time."""
