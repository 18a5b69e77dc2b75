"""Forecasts of every region's series, with backtests and intervals."""
