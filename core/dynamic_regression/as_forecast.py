"""A study's paths as the `Forecast` that tables and charts take."""

from collections.abc import Sequence

import numpy as np

from ..forecasting.table import Forecast
from ..tables.table import Array
from .outlook import fields_of
from .projection import Path, predict
from .results import Results, Study, Trial
from .wording import model_name


def final_forecast(results: Results, study: Study) -> Forecast:
    """The population and the chosen model's predictors. A scenario's values have intervals of no width."""
    history, used = study.history, fields_of(study.final.terms)
    last, outlook = len(history.years) - 1, study.outlook
    paths = [study.path, *(Path(outlook.values[:, number], outlook.widths[..., number]) for number in used)]
    result = _forecast(results, study, used, last, history.horizon, paths, model_name(study.final, results.fields))
    result.observed[0, result.years > history.years[-1]] = np.nan
    if last > 1:
        fitted = history.population[1:] - predict(study.final, study.request).errors()[:, 0]
        result.fitted[0, history.years[1:] - result.years[0], 0] = np.maximum(fitted, 0)
    return result


def trial_forecast(results: Results, study: Study, trial: Trial) -> Forecast:
    """A winner's forecast of the test years, beside all that was observed."""
    years, last = study.history.years, study.history.training - 1
    name = model_name(trial.model, results.fields)
    return _forecast(results, study, [], last, int(years[-1] - years[last]), [trial.path], name)


def _forecast(
    results: Results, study: Study, used: Sequence[int], last: int, horizon: int, paths: Sequence[Path], name: str
) -> Forecast:
    """`paths`, the population's and then the `used` fields', set out from the history's year number `last`."""
    history, columns = study.history, [0, *(number + 1 for number in used)]
    origin = history.years[last]
    years = np.arange(results.years[0], origin + horizon + 1)
    observed, fitted, forecast = np.full((3, 1, len(years), len(columns)), np.nan)
    bounds = np.full((4, *observed.shape), np.nan)
    observed[0, : len(results.years)] = study.observed[: len(years), columns]
    starts = [history.population[last], *history.predictors[last, used]]
    for column, (start, floor, path) in enumerate(zip(starts, [0, *history.floors[used]], paths, strict=True)):
        values = _yearly(start, path.values, history.step, horizon)
        narrow, wide = (np.sqrt(_yearly(0, widths**2, history.step, horizon)) for widths in path.widths)
        lines = np.maximum([values, values - narrow, values + narrow, values - wide, values + wide], floor)
        forecast[0, -horizon:, column], bounds[:, 0, -horizon:, column] = lines[0], lines[1:]
    names = [results.names[column] for column in columns]
    return Forecast([study.region], years, names, observed, fitted, forecast, bounds, [name])


def _yearly(start: float, values: Array, step: int, horizon: int) -> Array:
    return np.asarray(np.interp(np.arange(1, horizon + 1), step * np.arange(len(values) + 1), np.append(start, values)))
