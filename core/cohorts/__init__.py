"""Forecasts by age and sex, which carry cohorts forward."""
