"""CONTROLS, CHANGES and SCENARIOS."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from forecast_support import panel_of, wandering
from hypothesis import given
from hypothesis import strategies as st

from popdecomp.core.errors import InputError
from popdecomp.core.forecasting.controls import meet, variance_left
from popdecomp.core.forecasting.hierarchy import Hierarchy
from popdecomp.core.forecasting.past import prepare
from popdecomp.core.forecasting.pipeline import forecast_panel
from popdecomp.core.forecasting.plans import Plans, controls_of
from popdecomp.core.monitor import SILENT

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
nan = np.nan
PEOPLE = wandering(6, 20)
NOW = PEOPLE[:, -1]


def land(people=PEOPLE):
    """Regions a to c in the north and d to f in the south, to 2019. The north's own row puts it in the land."""
    rows = np.vstack([people, people[:3].sum(0), people[3:].sum(0)])
    panel = panel_of(rows, ["north"] * 3 + ["south"] * 3 + ["land"] * 2)
    return replace(panel, regions=[*"abcdef", "north", "south"])


def forecast(panel=None, horizon=10, **plans):
    tables = Plans(**{name: pd.DataFrame(columns) for name, columns in plans.items()})
    return forecast_panel(panel or land(), ["trend"], horizon=horizon, parent_field="parent", plans=tables)[0].forecast


def frame(result, values=None):
    return pd.DataFrame(result.population.values if values is None else values, result.regions, result.years)


def width(result):
    return frame(result, result.population.bounds["upper_80"] - result.population.bounds["lower_80"])


@given(st.integers(0, 10_000))
def test_any_consistent_controls_are_met_exactly(seed):
    random = np.random.default_rng(seed)
    truth = pd.DataFrame(NOW[:, None] * random.uniform(0.5, 1.6, (6, 10)), [*"abcdef"], range(2020, 2030))
    truth.loc["north"], truth.loc["south"], truth.loc["land"] = truth[:3].sum(), truth[3:].sum(), truth.sum()
    chosen = truth.stack().sample(random.integers(1, 90), random_state=seed)
    result = forecast(controls=chosen.rename_axis(["region", "year"]).reset_index(name="population"))
    people = frame(result)
    assert people.stack()[chosen.index].to_numpy() == pytest.approx(chosen.to_numpy(), rel=1e-8)
    assert np.allclose(people.loc["land"], people[:6].sum()) and (people.to_numpy() > 0).all()


def test_the_unsure_regions_take_the_difference_and_the_path_is_smooth():
    free = forecast()
    target = frame(free).loc["north", 2029] * 1.01
    tied = forecast(controls={"region": ["north"], "year": 2029, "population": target})
    moved = frame(tied) - frame(free)
    shares = moved[2029][:3] / width(free)[2029][:3]
    assert shares.tolist() == pytest.approx([shares.mean()] * 3, rel=0.02) and np.allclose(moved.loc["south"], 0)
    assert moved.loc["north", 2020:].diff().dropna().to_numpy() == pytest.approx(moved.loc["north", 2020], rel=0.3)
    assert width(tied).loc["north", 2029] == pytest.approx(0, abs=1e-3) and width(tied).loc["north", 2024] > 1
    assert width(tied)[2029][:3].sum() < width(free)[2029][:3].sum()
    assert width(tied).loc["land", 2029] < width(free).loc["land", 2029]


def test_a_control_beyond_the_horizon_still_steers():
    control = {"region": ["a"], "year": 2029, "population": 2 * NOW[0]}
    short, whole = (frame(forecast(horizon=horizon, controls=control)) for horizon in (3, 10))
    assert short.columns[-1] == 2022 and short.loc["a", 2022] == pytest.approx(whole.loc["a", 2022])


def test_the_variance_left_is_that_of_simulated_errors():
    hierarchy, spread = Hierarchy.of([*"abcd"], dict.fromkeys("abcd", "all")), np.array([1.0, 2, 2, 3])
    random = np.random.default_rng(0)
    errors = spread * (0.3**0.5 * random.normal(size=(200_000, 1)) + 0.7**0.5 * random.normal(size=(200_000, 4)))
    left = errors - errors.sum(1, keepdims=True) * spread / spread.sum()
    found = variance_left(np.append(spread, errors.sum(1).std()), np.arange(5) == 4, hierarchy)
    assert found == pytest.approx([*(left.var(0) / errors.var(0)), 0], abs=0.01)


def test_a_parents_later_rows_are_controls():
    panel = land(np.pad(PEOPLE, ((0, 0), (0, 8)), constant_values=nan))
    panel.population[6, -1] = 12_345
    people = frame(forecast(panel))
    assert people.columns[-1] == 2029 and people[2027][:3].sum() == pytest.approx(12_345)


@pytest.mark.parametrize(
    ("regions", "people", "words"),
    [
        (["north", "south", "land"], [9000, 9000, 19_000], "north 2025.*south 2025.*land 2025"),
        (["a", "north"], [9000, 8000], "a 2025.*north 2025"),
        (["a", "a"], [9000, 8000], "9,000.*8,000"),
        (["a", "west"], [9000, 8000], "west"),
    ],
)
def test_impossible_controls_are_refused_by_name(regions, people, words):
    with pytest.raises(InputError, match=words):
        forecast(controls={"region": regions, "year": 2025, "population": people})


def test_controls_that_differ_by_rounding_pass():
    controls = {"region": ["north", "south", "land"], "year": 2025, "population": [30_000, 30_000, 60_001]}
    assert frame(forecast(controls=controls)).loc["land", 2025] == pytest.approx(60_001, abs=1)


def test_controls_by_sex_and_age_cross_and_finer_rows_are_added_up():
    groups = {"sex": ["female", "male"], "age": [0, 20]}
    panel = replace(panel_of(np.ones((2, 3)), "ss"), population=np.full((2, 3, 2, 2), 100.0), groups=groups)
    past, values = prepare(panel, "parent"), np.full((2, 1, 2, 2), 100.0)
    rows = {"sex": ["male", None, None, None], "age_from": [nan, 0, 10, nan], "age_to": [nan, 9, 19, nan]}
    table = pd.DataFrame(
        {"region": ["s", "s", "s", "r00001"], "year": 2003, "population": [500, 150, 200, 450], **rows}
    )
    met = meet(values, values[:, 0], np.array([2003]), controls_of(table, past, SILENT), past.today)[:, 0]
    assert [met[:, 1].sum(), met[:, :, 0].sum(), met[1].sum()] == pytest.approx([500, 350, 450])
    with pytest.raises(InputError, match="whole groups"):
        controls_of(table.drop(index=2), past, SILENT)


def test_controls_by_single_years_make_a_total():
    rows = {"region": "a", "year": 2025, "age_from": range(91), "age_to": range(91), "population": 100}
    assert frame(forecast(controls=rows)).loc["a", 2025] == pytest.approx(9100)


def carried_back(people, regions, **changes):
    past = prepare(replace(panel_of(np.array(people, float)), regions=list(regions)), changes=pd.DataFrame(changes))
    return dict(zip(past.observed.regions, past.observed.population.tolist(), strict=True))


def test_chains_of_mergers_splits_and_transfers_lose_nobody():
    people = [[100, nan, nan], [200, nan, nan], [400, 400, 300], [nan, nan, 160], [nan, nan, 240]]
    changes = {
        "old": [*"abmmc"],
        "new": [*"mmxyx"],
        "year": [2001, 2001, 2002, 2002, 2002],
        "share": [1, nan, 0.2, 0.8, 0.25],
    }
    people.insert(3, [nan, 300, nan])
    assert carried_back(people, "abcmxy", **changes) == {"c": [300] * 3, "x": [160] * 3, "y": [240] * 3}


def test_a_code_may_come_and_go_between_counts_or_after_them():
    people = [[100, nan, nan, nan], [nan, nan, nan, 110]]
    found = carried_back(people, "ax", old=[*"amx"], new=[*"mxz"], year=[2001, 2002, 2010])
    np.testing.assert_array_equal(found.pop("z"), [100, nan, nan, 110])
    assert not found


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"old": ["a"], "new": "z"}, "z in 2002"),
        ({"old": ["q"], "new": "b"}, "not in the table: q"),
        ({"old": ["a"], "new": "b", "share": 0.5}, "add up to 0.5"),
        ({"old": ["a"], "new": "b", "share": 40}, "40%"),
        ({"old": ["a"], "new": "c"}, "c does not change in 2002"),
    ],
)
def test_wrong_changes_are_refused_by_name(changes, words):
    with pytest.raises(InputError, match=words):
        carried_back([[100, 100, nan], [200, 200, 300], [70, 70, 70]], "abc", year=2002, **changes)


def test_a_merger_sums_counts_and_averages_rates():
    people = np.array([[100, 100, nan], [300, 300, 400]])
    panel = panel_of(people, births=people / 100, mean_income=np.array([[10], [20]]) + 0 * people)
    changes = pd.DataFrame({"old": ["r00000"], "new": "r00001", "year": 2002})
    variables = prepare(panel, changes=changes).observed.variables
    assert [variables["births"][0, 0], variables["mean_income"][0, 0]] == [4, 17.5]


def test_added_people_stay_and_a_parents_are_shared_out():
    rows = {"scenario": ["estate", "estate", "exodus"], "region": ["a", "south", "a"], "year": 2022}
    result = forecast(scenarios=rows | {"people": [500, 900, -1e9]})
    estate, exodus = (frame(result, result.scenarios[name].values) - frame(result) for name in ("estate", "exodus"))
    assert not estate[2021].any() and estate[2022].tolist() == pytest.approx(estate[2029].tolist())
    assert estate[2029][["a", "b", "south", "land"]].tolist() == pytest.approx([500, 0, 900, 1400])
    assert estate[2029][3:6].tolist() == pytest.approx(900 * NOW[3:] / NOW[3:].sum())
    assert exodus[2029][["a", "land"]].tolist() == pytest.approx([-frame(result).loc["a", 2029]] * 2)


@pytest.mark.parametrize(
    ("row", "words"),
    [({"region": "q"}, "names q"), ({"year": 2019}, "2020 on"), ({"scenario": "Baseline"}, "baseline")],
)
def test_wrong_scenarios_are_refused_by_name(row, words):
    with pytest.raises(InputError, match=words):
        forecast(scenarios={"scenario": "high", "region": "a", "year": 2022, "people": [5]} | row)
