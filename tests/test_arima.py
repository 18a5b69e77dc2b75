import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.signal import lfilter
from statsmodels.tsa.statespace.sarimax import SARIMAX

from popdecomp.core.arima.fitting import ORDERS, maximise
from popdecomp.core.arima.forecast import forecast_many
from popdecomp.core.arima.prediction import ArimaPrediction
from popdecomp.core.arima.starts import free_terms
from popdecomp.core.arima.std_errors import standard_errors
from popdecomp.core.errors import Cancelled
from popdecomp.core.monitor import Monitor


def arma(seed, shape, ar=(0.6,), ma=(0.3,)):
    shocks = np.random.default_rng(seed).normal(size=(*shape[:-1], shape[-1] + 50))
    return lfilter([1, *ma], [1, *np.negative(ar)], shocks)[..., 50:]


def regression_changes(seed, steps=30):
    predictors = np.random.default_rng(seed + 1).normal(1, 1, (steps, 2))
    return np.column_stack([predictors, 4 + predictors @ [2, -1] + arma(seed, (steps,))])


def statsmodels_twin(changes, order, terms):
    """Its model, and our estimates in its layout."""
    ours = ArimaPrediction(terms[:, None], changes[..., None], 0)
    design = np.column_stack([np.ones(len(changes)), changes[:, :-1]])
    model = SARIMAX(changes[:, -1], design, order=(order[0], 0, order[1]), tolerance=0)
    estimates = [ours.drift(), ours.slopes()[:, 0], terms[free_terms(order)], ours.shock_variance(len(changes))]
    return model, np.concatenate(estimates)


@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_is_statsmodels_own_and_no_lower_than_its_fit(seed):
    changes = regression_changes(seed)
    maxima = maximise(changes[..., None], ORDERS)
    for number, order in enumerate(ORDERS):
        model, estimates = statsmodels_twin(changes, order, maxima.terms[:, number, 0])
        assert maxima.loglik[number, 0] == pytest.approx(model.loglike(estimates), abs=1e-6)
        assert maxima.aic[number, 0] == pytest.approx(2 * len(estimates) - 2 * maxima.loglik[number, 0])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            assert maxima.loglik[number, 0] >= model.fit(disp=False, cov_type="none").llf - 1e-3


def test_scipy_finds_nothing_higher_nearby():
    changes = regression_changes(5)
    maxima = maximise(changes[..., None], [(2, 1)])
    model, estimates = statsmodels_twin(changes, (2, 1), maxima.terms[:, 0, 0])
    best = minimize(lambda free: -model.loglike(free, transformed=False), model.untransform_params(estimates))
    assert -best.fun < maxima.loglik[0, 0] + 1e-4


def test_forecasts_and_standard_errors_are_statsmodels():
    changes, future = regression_changes(7, 60), regression_changes(8, 5)[:, :-1]
    terms = maximise(changes[..., None], [(1, 1)]).terms[:, 0, 0]
    model, estimates = statsmodels_twin(changes, (1, 1), terms)
    theirs = model.smooth(estimates, cov_type="approx")
    ours = ArimaPrediction(terms[:, None], changes[..., None], 5)
    expected = theirs.forecast(5, exog=np.column_stack([np.ones(5), future])).cumsum()
    assert ours.change(future[..., None])[:, 0] == pytest.approx(expected)
    assert ours.errors()[:, 0] == pytest.approx(theirs.resid)
    assert standard_errors(terms, (1, 1), changes) == pytest.approx(theirs.bse[[3, 4, 0, 1, 2]], rel=1e-3)


def test_forecast_variance_is_that_of_a_kalman_filter_with_an_unknown_drift():
    changes, terms = arma(3, (25,)) + 2, np.array([0.5, -0.2, 0.4, 0.3])
    levels = np.append(0, changes.cumsum())
    model = SARIMAX(levels, np.arange(26.0), order=(2, 1, 2), mle_regression=False, use_exact_diffuse=True)
    theirs = model.smooth([*terms, 1]).get_forecast(6, exog=np.arange(26.0, 32))
    ours = ArimaPrediction(terms[:, None], changes[:, None, None], 6)
    assert ours.spread(np.zeros((6, 0, 1)))[:, 0] == pytest.approx(theirs.var_pred_mean, rel=1e-4)


@given(st.integers(0, 1000), st.integers(-12, 12), st.integers(-12, 12))
def test_units_change_no_fit(seed, first, second):
    changes = regression_changes(seed)
    both = np.stack([changes, changes * [10.0**first, 10.0**second, 1]], 2)
    loglik = maximise(both, [(1, 0), (0, 1)]).loglik
    assert loglik[:, 0] == pytest.approx(loglik[:, 1], abs=1e-4)


def test_a_series_gets_the_same_forecast_alone_as_in_a_batch():
    levels = arma(0, (40, 30), ar=(0.8,), ma=()).cumsum(1)
    (future, fitted), (alone, _) = forecast_many(levels, 4), forecast_many(levels[7:8], 4)
    assert future[7] == pytest.approx(alone[0], rel=1e-5)
    assert np.mean((fitted - levels)[:, 1:] ** 2) < 1.2


@pytest.mark.parametrize("years", [1, 2, 3, 5, 8, 20])
def test_flat_and_straight_series_of_any_length_go_on_as_they_were(years):
    future, _ = forecast_many(np.array([np.zeros(years), np.full(years, 7.0), 0.1 * np.arange(years)]), 2)
    line = 0.1 * np.arange(years, years + 2) if years > 1 else [0, 0]
    assert future == pytest.approx(np.array([[0, 0], [7, 7], line]))


def test_fitting_can_be_cancelled():
    with pytest.raises(Cancelled):
        forecast_many(arma(0, (5, 30)), 3, Monitor(is_cancelled=lambda: True))
