"""The page for forecasts, and a module for each of its tabs."""
