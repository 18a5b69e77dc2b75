import numpy as np
import pytest
from forecast_support import panel_of, wandering
from hypothesis import example, given
from hypothesis import strategies as st

from popdecomp.core.errors import InputError
from popdecomp.core.forecasting import auto
from popdecomp.core.forecasting.backtest import backtest, choose_origins
from popdecomp.core.forecasting.catalogue import MODELS
from popdecomp.core.forecasting.fields import BOUNDS
from popdecomp.core.forecasting.forecaster import Request
from popdecomp.core.forecasting.gaps import fill_gaps
from popdecomp.core.forecasting.history import History
from popdecomp.core.forecasting.importance import rank_variables
from popdecomp.core.forecasting.lstm import Network
from popdecomp.core.forecasting.pipeline import forecast_panel, members_of
from popdecomp.core.monitor import SILENT

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
nan = np.nan


def outcome(panel, model="auto", horizon=5, **options):
    return forecast_panel(panel, [model], [3], horizon=horizon, **options)[0]


def bounds(forecast):
    return np.stack([forecast.population.bounds[name] for name in BOUNDS])


def test_gaps_are_bridged_and_ends_held():
    assert fill_gaps(np.array([[nan, 1, nan, nan, 4, nan]])).tolist() == [[1, 1, 2, 3, 4, 4]]


def test_trend_is_linear_upward_and_exponential_downward():
    years = np.arange(11)
    people = np.column_stack([[9, 9], np.stack([100 + years**2, 400 - 20 * years])])
    assert outcome(panel_of(people), "trend", 10).forecast.population.forecast[:, -1] == pytest.approx([300, 100])


def test_scores_are_those_worked_by_hand():
    people = np.array([[100, 110, 120, 130, 140, 150, 200]])
    score = outcome(panel_of(people), "trend").score
    assert (score.metric, score.backtest, score.in_sample) == ("mape", pytest.approx(20), pytest.approx(20 / 5))


def test_a_variable_that_is_ever_zero_is_scored_by_mae():
    moves = np.array([[0, 0, 0, 0, 0, 0, 7]])
    score = outcome(panel_of(100 + np.arange(7)[None], net_moves=moves), "trend").scores[None]["net_moves"]
    assert (score.metric, score.backtest) == ("mae", pytest.approx(7))


def test_origins_reach_back_past_the_horizon_and_follow_censuses():
    origins = choose_origins(np.ones((3, 40)), 10)
    assert origins[-1] == 38 and origins[0] <= 29
    assert choose_origins(np.where(np.arange(41) % 10, nan, 1)[None], 5) == [10, 20, 30]


@pytest.mark.parametrize("model", MODELS)
def test_no_backtest_sees_later_years(model):
    regions = 100 if model == "auto" else 8  # enough for all its members
    people = wandering(regions, 10)
    values = np.stack([people, np.round(people / 80), np.round(np.abs(np.gradient(people, axis=1)))], -1)
    values[0, 6:8], values[1, 7, 1] = nan, nan  # gaps that only later years would close
    changed = values.copy()
    changed[:, 8:] *= np.linspace(0.2, 30, regions)[:, None, None] * [1, 5, -1]

    def folds(table):
        panel = panel_of(table[..., 0], births=table[..., 1], moves=table[..., 2])
        tests = backtest(members_of(model), panel, 3, Request(3, False, 3, 0, SILENT))
        return [fold for test in tests.values() for fold in test.folds]

    before, after = folds(values), folds(changed)
    assert [trial.origin for trial in before] == [5, 6, 7, 8] * 3
    for one, other in zip(before, after, strict=True):
        assert np.array_equal(one.predicted, other.predicted, equal_nan=True) == (one.origin < 8)


def test_the_lstm_cell_follows_the_papers_equations():
    import torch

    network, window = Network(2, 1, np.random.default_rng(0)), np.random.default_rng(1).normal(0, 3, (4, 2))
    w, u, b, slope, head, head_bias = (weights.detach().numpy() for weights in network.parameters)
    hidden = cell = np.zeros(len(u))
    for year in window:
        forget, admit, emit, candidate = np.split(year @ w + hidden @ u + b, 4)
        cell = cell / (1 + np.exp(-forget)) + np.tanh(candidate) / (1 + np.exp(-admit))
        hidden = np.where(cell > 0, cell, slope * cell) / (1 + np.exp(-emit))
    assert (cell < 0).any()
    assert network(torch.tensor(window[None]).float()).item() == pytest.approx((hidden @ head + head_bias)[0], 1e-4)


@pytest.mark.parametrize("model", ["linear", "xgboost", "lstm"])
def test_window_models_learn_from_a_leading_variable(model):
    signal = np.random.default_rng(0).normal(0, 1, (150, 9))
    people = 10_000 * np.exp(np.cumsum(0.02 * np.roll(signal, 1, 1), 1))
    told, untold = (outcome(panel_of(people, **known), model, 1).score for known in ({"signal": signal}, {}))
    assert told.backtest < untold.backtest / 3


def test_auto_leans_on_variables_only_if_they_help():
    random = np.random.default_rng(0)
    signal = random.normal(0, 1, (500, 10))
    people = 10_000 * np.exp(np.cumsum(0.02 * np.roll(signal, 1, 1), 1))
    told, misled, untold = (
        outcome(panel_of(people, **known), horizon=1) for known in ({"x": signal}, {"x": signal[::-1]}, {})
    )
    assert told.weights["trees + variables"] + told.weights["regression + variables"] > 0.9
    assert told.score.backtest < 0.7 * untold.score.backtest
    assert misled.score.backtest < 1.02 * untold.score.backtest


def test_auto_beats_the_trend_and_its_intervals_hold_what_they_claim():
    people = wandering(600, 21)
    result, simple = (outcome(panel_of(people[:, :16]), model).forecast for model in ("auto", "trend"))
    errors = [np.abs(made.population.forecast[:, -1] / people[:, -1] - 1).mean() for made in (result, simple)]
    assert errors[0] < 0.98 * errors[1]
    for year in (16, 20):
        low, high = bounds(result)[::2, :, year], bounds(result)[1::2, :, year]
        assert ((low <= people[:, year]) & (people[:, year] <= high)).mean(1) == pytest.approx([0.8, 0.95], abs=0.05)


def test_auto_serves_one_series_of_ten_points():
    people = wandering(40, 15, seed=1)
    made = [outcome(panel_of(row[None, :10])).forecast for row in people]
    value, low, high = np.array([[r.population.forecast[0, -1], *bounds(r)[:2, 0, -1]] for r in made]).T
    assert np.abs(value / people[:, -1] - 1).mean() < np.abs(people[:, 9] / people[:, -1] - 1).mean()
    assert 0.6 <= ((low <= people[:, -1]) & (people[:, -1] <= high)).mean() <= 0.95


@pytest.mark.parametrize("regions", [1, 40])
def test_a_census_rebasing_is_not_carried_on_as_growth(regions):
    people = wandering(regions, 14)
    step = np.random.default_rng(0).choice([0.88, 1.12], (regions, 1))
    rebased = np.where(np.arange(14) < 13, people / step, people)
    clean, broken = (outcome(panel_of(table)).forecast.population.forecast[:, -1] for table in (people, rebased))
    assert np.abs(broken / clean - 1).mean() < 0.12 / 3


def test_one_collapsing_neighbour_does_not_bend_a_steady_region():
    steady, collapsing = 1000 * 1.01 ** np.arange(12), 5000 * 0.7 ** np.arange(12)
    rule = auto.members()[0]
    alone, paired = (
        rule.predict(History.of(panel_of(np.array(rows))), Request(5, False, None, 0, SILENT))["population"].future[0]
        for rows in ([steady], [steady, collapsing])
    )
    assert paired == pytest.approx(alone, abs=0.003)  # in logarithms


@pytest.mark.parametrize("model", ["auto", "linear", "xgboost"])
def test_slow_steady_growth_goes_on_among_shrinking_regions(model):
    people = np.vstack([wandering(30, 12) * 0.97 ** np.arange(12), 100_000 + 20 * np.arange(12)])
    assert (outcome(panel_of(people), model, 10).forecast.population.forecast[-1, 12:] > people[-1, -1]).all()


@given(st.integers(0, 10_000), st.sampled_from(["auto", "linear", "xgboost", "arima", "trend"]))
@example(2048, "auto")  # a zero that only the backtests see
def test_any_ragged_table_gives_ordered_bounds_and_sums(seed, model):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 9), random.integers(2, 14)
    people = np.round(10 ** random.uniform(-1, 6, (shape[0], 1)) * np.exp(random.normal(0, 0.3, shape).cumsum(1)))
    moves = np.round(random.normal(0, 50, shape))
    for values in (people[1:], moves):
        values[random.random(values.shape) < random.random()] = nan
    kept = np.isfinite(people).any(1)
    panel = panel_of(people[kept], random.choice(["a", "b"], kept.sum()).tolist(), net_migration=moves[kept])
    made = outcome(panel, model, parent_field="parent")
    result, count = made.forecast, made.region_count
    is_gone = np.isnan(result.population.forecast).all(1)  # evidently merged
    assert np.isfinite(result.population.forecast[~is_gone, -5:]).all()
    assert not is_gone[np.isfinite(result.population.observed[:, -6])].any()
    for paths in result.series.values():
        lower, upper = ([paths.bounds[f"{side}_{level}"] for level in (80, 95)] for side in ("lower", "upper"))
        ordered = np.stack([*lower[::-1], paths.forecast, *upper])
        assert (np.diff(ordered[:, np.isfinite(paths.forecast)], axis=0) >= 0).all()
    assert (bounds(result)[:, ~is_gone, -5:] >= 0).all()
    ends = np.nan_to_num(result.population.forecast[:, -1])
    assert ends[:count].sum() == pytest.approx(ends[count:].sum())


def test_parents_sum_counts_and_average_rates():
    people = np.array([[100.0], [300.0]]) * np.ones(8)
    moves, income = np.array([[40], [-10]]) * np.ones(8), np.array([[10], [20]]) * np.ones(8)
    panel = panel_of(people, ["all", "all"], net_migration=moves, mean_income=income)
    series = outcome(panel, "trend", parent_field="parent").forecast.series
    assert [paths.forecast[2, -1] for paths in series.values()] == pytest.approx([400, 30, 17.5])


def test_a_total_listed_beside_its_regions_is_not_counted_twice():
    states, capital = wandering(3, 12), wandering(1, 12, seed=1)
    panel = panel_of(np.vstack([states, states.sum(0), capital, capital]), "aaaabb")
    result = outcome(panel, "trend", parent_field="parent").forecast
    ends = dict(zip(result.regions, result.population.forecast[:, -1], strict=True))
    assert ends["a"] == ends["r00003"] == pytest.approx(ends["r00000"] + ends["r00001"] + ends["r00002"])
    assert ends["b"] == ends["r00004"] == ends["r00005"]


def test_a_region_as_large_as_two_others_is_no_total():
    panel = panel_of(np.array([[100], [200], [300]]) * np.ones(8), "aaa")
    assert outcome(panel, "trend", parent_field="parent").forecast.population.forecast[-1, -1] == pytest.approx(600)


def test_a_parents_bounds_are_narrower_than_its_regions_summed():
    people = wandering(120, 16)
    people[0, 8:] = nan
    result = outcome(panel_of(people, "ab" * 60), "trend", parent_field="parent").forecast
    width = bounds(result)[1, :, -1] - bounds(result)[0, :, -1]
    assert 0 < width[120:].sum() < 0.6 * width[:120].sum()
    # In the table's last year, all of a parent's doubt is that of the region that ended early.
    assert np.ptp(bounds(result)[:2, 120, 15]) == pytest.approx(np.ptp(bounds(result)[:2, 0, 15]))


def test_gain_finds_the_variable_that_moves_with_the_population():
    people = wandering(3, 20)
    panel = panel_of(people, noise=np.random.default_rng(0).random(people.shape), jobs=people / 2, flat=people * 0 + 1)
    importance = rank_variables([outcome(panel, "trend")], every_region=True)
    assert importance.shares.sum(-1) == pytest.approx(1)
    assert (importance.shares[..., 1] > 0.8).all() and not importance.shares[..., 2].any()


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        forecast_panel(panel_of(np.ones((100_000, 2))), horizon=100)


@pytest.mark.parametrize("model", ["linear", "xgboost", "lstm"])
@pytest.mark.parametrize("year", [15, 18])
def test_one_year_at_zero_teaches_a_window_model_nothing(model, year):
    people = np.where(np.arange(20) == year, 0, 1000 + 5 * np.arange(20))
    assert outcome(panel_of(people[None]), model).forecast.population.forecast[0, -1] == pytest.approx(1120, rel=0.02)


def test_a_new_region_does_not_void_its_parents_backtests():
    people = np.vstack([wandering(60, 16), np.where(np.arange(16) < 14, nan, 50)])
    with_new, without = (
        bounds(outcome(panel_of(rows, ("abc" * 21)[: len(rows)]), "trend", parent_field="parent").forecast)[:2, -3, -1]
        for rows in (people, people[:-1])
    )
    assert np.ptp(with_new) == pytest.approx(np.ptp(without), rel=0.05)


def test_the_priors_can_be_refitted_and_learn_how_long_leads_last(monkeypatch):
    import fit_forecast_priors as fitting

    monkeypatch.setattr(fitting, "STEPS", 200)
    random = np.random.default_rng(0)
    growths = {"lasting": random.normal(0, 0.01, (200, 1)) * np.ones(20), "passing": random.normal(0, 0.01, (200, 20))}
    priors = fitting.fit_growth(
        [fitting.all_samples_of(panel_of(1e4 * np.exp(each.cumsum(1)))) for each in growths.values()]
    )
    expected = auto.members(priors | {"weights": dict.fromkeys(fitting.MEMBERS, 1)})[0]
    kept = {}
    for name, growth in growths.items():
        history = History.of(panel_of(1e4 * np.exp(growth.cumsum(1))))
        change = (
            expected.predict(history, Request(3, False, None, 0, SILENT))["population"].future
            - history.population.latest
        )
        kept[name] = np.polyfit(growth[:, -1], change[:, -1] / 3, 1)[0]
    assert kept["lasting"] > 0.85 and abs(kept["passing"]) < 0.15
