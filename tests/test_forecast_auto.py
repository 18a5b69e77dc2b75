"""The parts of `auto`, each on a table in which its answer is known."""

import numpy as np
import pytest
from forecast_support import panel_of

from popdecomp.core.forecasting import auto, expected
from popdecomp.core.forecasting.clues import Clues
from popdecomp.core.forecasting.corrections import Correction, Samples, by_next_year, past_misses
from popdecomp.core.forecasting.forecaster import Request
from popdecomp.core.forecasting.growth import Growth
from popdecomp.core.forecasting.history import History
from popdecomp.core.forecasting.pipeline import forecast_panel
from popdecomp.core.monitor import SILENT
from popdecomp.core.priors import load_priors

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def history_of(growth, size=1e6):
    return History.of(panel_of(size * np.exp(growth.cumsum(1))))


def expected_of(history):
    priors = load_priors("forecasts")
    constants = {part: {name: np.array(each) for name, each in priors[part].items()} for part in ("damped", "network")}
    return expected.Expected(Growth.of(history), constants)


def changes(history, steps):
    """Each member's log change from the last year."""
    request = Request(steps, False, None, 0, SILENT)
    made = {member.name: member.predict(history, request) for member in auto.members()}
    return {name: each["population"].future - history.population.latest for name, each in made.items() if each}


def test_clues_are_of_their_own_year_and_earlier_ones():
    growth = np.random.default_rng(0).normal(0, 0.002, (1, 30))
    clues = Clues.of(Growth.of(history_of(growth)), np.array([0]), np.array([20]))
    assert clues.own_rates[0, :3] == pytest.approx(growth[0, [20, 19, 18]], rel=0.03)
    last_five = growth[0, 16:21]
    means = growth[0, 6:21].reshape(3, 5).mean(1)[::-1]
    assert clues.summaries[0, :5] == pytest.approx([*means, last_five.min(), last_five.max()], abs=1e-4)


def test_the_pull_of_large_regions_is_measured():
    size = np.linspace(-1.5, 1.5, 600)[:, None]
    growth = Growth.of(history_of(0.004 * size * np.ones(8), 1e5 * np.exp(size)))
    assert growth.size_slopes[:, -1] == pytest.approx(0.004, rel=0.08)


def test_a_boom_is_crowded_and_a_decline_is_not():
    given = {"parts": np.array([[0, 0, 0.1], [0, 0, -0.1]]), "steadiness": np.ones((2, 3))}
    constants = {"keep": np.full((3, 3), 9), "fading": np.full(3, 15.0), "crowding": 0}
    assert expected.damped(given, np.array([10]), constants).ravel() == pytest.approx([0.5, -1], rel=1e-4)


def test_every_member_slows_growth_by_up_to_a_fifth_of_a_point():
    yearly = np.diff(expected.slowing(np.arange(101)))
    assert yearly[[0, -1]] == pytest.approx([0.0002, 0.002], rel=1e-3)
    people = np.linspace(1e5, 1.2e5, 21)[None]
    trend = changes(History.of(panel_of(people)), 10)["trend"][0, -1]
    assert trend == pytest.approx(np.log(1.3 / 1.2) - yearly[:10].sum(), abs=1e-5)


def test_a_correction_is_interpolated_between_its_horizons_and_fades_past_them():
    correction = Correction(np.array([1, 5]), lambda _, ahead: np.array([{1: 1.0, 5: 3.0}[ahead]]), 0.01)
    change = correction.change(None, np.array([1, 3, 5, 6, 200]))[0]
    assert change == pytest.approx([0.01, 0.06, 0.15, 0.03 * 5.85, 0.03 * (5 + 0.85 / 0.15)])


def test_too_high_a_forecast_pulls_harder_than_too_low_a_one():
    ones = np.ones(2)
    gradient, _ = Samples(None, None, None, 5 * ones, 0 * ones, ones, 0.01).pull(np.array([8, -8]))
    assert gradient == pytest.approx([np.exp(0.4), -np.exp(-0.4)], rel=1e-3)


@pytest.fixture(scope="module")
def swinging():
    """Leads that turn about every three years, as no prior expects. Half of the regions swing five times as far."""
    random = np.random.default_rng(0)
    reach = np.repeat([0.002, 0.01], 300)[:, None]
    growth = reach * (np.sin(np.arange(27) * np.pi / 3 + random.uniform(0, 6.3, (600, 1))) + random.normal(0, 0.1, 27))
    return history_of(growth[:, :25]), growth[:, 25:].cumsum(1)


@pytest.mark.parametrize("member, ahead", [("next year", 1), ("regression", 2), ("trees", 2)])
def test_each_learner_finds_what_is_special_to_a_table(swinging, member, ahead):
    history, actual = swinging
    lead = {name: each - np.median(each, 0) for name, each in changes(history, 2).items()}
    missed = {name: np.abs(each - actual + np.median(actual, 0))[:, ahead - 1] for name, each in lead.items()}
    for half in (slice(300), slice(300, None)):
        assert missed[member][half].mean() < 0.4 * missed["expected"][half].mean()


def test_the_next_year_is_learnt_from_the_shortest_gap_between_counts(swinging):
    assert by_next_year(past_misses(expected_of(swinging[0]), 10, 0), 0, SILENT).horizons.tolist() == [1]


def test_backtests_turn_to_a_common_growth_that_has_never_faded():
    growth = 0.025 + np.random.default_rng(0).normal(0, 0.0005, (600, 30))
    history = history_of(growth)
    made = changes(history, 10)
    assert np.median(made["steady"][:, -1]) == pytest.approx(0.25 - expected.slowing(np.array(10)), abs=0.003)
    assert np.median(made["trees"][:, -1]) < 0.23
    forecast = forecast_panel(panel_of(history.population.observed), horizon=10)[0].forecast.population.forecast
    assert np.median(np.log(forecast[:, -1] / history.population.observed[:, -1])) > 0.235
