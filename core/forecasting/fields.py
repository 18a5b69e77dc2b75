"""The fields of the forecasting algorithms' tables, with their types. The panel knows a table by them."""

LEVELS = (80, 95)
Z_80 = 1.2816  # standard deviations from a normal's mean to its 80% bounds
BOUNDS = ("lower_80", "upper_80", "lower_95", "upper_95")
BASELINE = "baseline"
KINDS = ("observed", "fitted", "forecast")

FORECAST = {
    "region": str,
    "year": int,
    "variable": str,
    "kind": str,
    "value": float,
    **dict.fromkeys(BOUNDS, float),
    "model": str,
}
# A forecast and its map have these too, where the regions have names and where there are scenarios.
OPTIONAL = {"name": str, "scenario": str}
SCORES = {
    "model": str,
    "window": int,
    "variable": str,
    "metric": str,
    **dict.fromkeys(["backtest", "in_sample", "one_year"], float),
    "chosen": bool,
}
HORIZON_ERRORS = {"model": str, "variable": str, "metric": str, "ahead": int, "error": float}
IMPORTANCE = {"region": str, "model": str, "variable": str, "period": str, "gain": float}
MAP = {"region": str, **dict.fromkeys(["change", "change_pct", "lower_80", "upper_80"], float)}

# Of the dynamic regression.
TEST_FORECASTS = FORECAST | {"framework": str, "chosen": bool}
RESIDUAL_TESTS = {
    "ljung_box_q": float,
    "ljung_box_lags": int,
    "ljung_box_df": int,
    **dict.fromkeys(["ljung_box_p", "shapiro_w", "shapiro_p"], float),
}
SUMMARY = {
    **dict.fromkeys(["region", "model", "framework", "equation"], str),
    "helps": bool,
    "verdict": str,
    "test_from": int,
    **dict.fromkeys(["test_rmse", "blind_rmse", "arima_rmse", "search_p"], float),
    **RESIDUAL_TESTS,
    "residual_verdict": str,
    "notes": str,
}
CANDIDATES = {
    **dict.fromkeys(["region", "framework", "predictors", "order"], str),
    "loglik": float,
    "aic": float,
    "plausible": bool,
    "train_rmse": float,
    "test_rmse": float,
    **dict.fromkeys(["chosen", "winner", "eliminated"], bool),
    "blind_rmse": float,
    "reason": str,
}
COEFFICIENTS = {"region": str, "term": str, "estimate": float, "std_error": float}
RESIDUALS = {"region": str, "year": int, "residual": float}
RESIDUAL_ACF = {"region": str, "lag": int, "acf": float, "bound": float}
RESIDUAL_HISTOGRAM = {"region": str, "lower": float, "upper": float, "count": int, "normal": float}
