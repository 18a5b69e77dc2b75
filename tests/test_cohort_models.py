"""The models of cohorts, on arrays whose right answer is known."""

from dataclasses import replace

import numpy as np
import pytest
from age_support import towns

from popdecomp.core.cohorts.ages import aged, grouped, standard_survival
from popdecomp.core.cohorts.backtest import pyramid_error
from popdecomp.core.cohorts.bounds import Errors
from popdecomp.core.cohorts.constants import fitted
from popdecomp.core.cohorts.doubt import Doubt
from popdecomp.core.cohorts.graduation import graduated
from popdecomp.core.cohorts.intercensal import with_years_between
from popdecomp.core.cohorts.models import Cohorts

SINGLE, FIVES, AGE = np.arange(91), np.arange(0, 86, 5), np.arange(91)
STATIONARY = 1000 * standard_survival(2, 91).cumprod(1)
STATIONARY[:, -1] /= 1 - standard_survival(2, 91)[:, -1]


def forecast(people, steps, starts=SINGLE, model="auto", totals=None):
    """By default, the totals that it leans on stay as they are."""
    totals = np.repeat(people[:, -1].sum((1, 2))[:, None], steps, 1) if totals is None else totals
    return Cohorts.of(people.astype(float), starts, fitted()[0]).forecast(model, totals)


def censuses(people, gap):
    counts = people[:, -gap - 1 :].astype(float)
    counts[:, 1:-1] = np.nan
    return counts


def closed_country(years, seed=0):
    """Births vary from year to year, and nobody moves: (years, sexes, ages)."""
    births, people, past = 50_000 * np.exp(np.random.default_rng(seed).normal(0, 0.04, 100 + years).cumsum()), 0, []
    for babies in births:
        people = aged(people + np.zeros((2, 91))) * standard_survival(2, 91)
        people[:, 0] = babies
        past.append(people)
    return np.array(past[-years:])


def test_hamilton_perry_agrees_with_the_method_worked_by_hand():
    before, now = np.random.default_rng(0).integers(50, 500, (2, 2, 18)).astype(float)
    counts = np.full((1, 6, 2, 18), np.nan)
    counts[0, 0], counts[0, 5] = before, now
    expected = np.empty((2, 18))
    expected[:, 1:17] = now[:, :16] * now[:, 1:17] / before[:, :16]
    expected[:, 17] = now[:, 16:].sum(1) * now[:, 17] / before[:, 16:].sum(1)
    expected[:, 0] = now[:, 0] / now[0, 3:10].sum() * expected[0, 3:10].sum()
    future = forecast(counts, 7, FIVES, "hamilton_perry")[0]
    assert np.allclose(future[4], expected)
    assert np.allclose(future[1], now + 0.4 * (expected - now))


def test_hamilton_perry_takes_strides_of_ten_years_between_such_censuses():
    people = grouped(closed_country(21), FIVES)[None]
    future = forecast(censuses(people[:, :11], 10), 10, FIVES, "hamilton_perry")[0, -1]
    assert np.allclose(future[:, 2:17], people[0, -1, :, 2:17], rtol=0.01)


@pytest.mark.parametrize("starts", [FIVES, [0, 1, *FIVES[1:]], range(0, 81, 10), [0, 15, 65]])
def test_groups_keep_their_sums_when_split_into_single_years(starts):
    starts = np.array(starts)
    groups = grouped(towns((40, 500, 50_000), 6), starts).astype(float)
    single = graduated(groups, starts)
    assert single.min() >= 0 and np.allclose(grouped(single, starts), groups)


def test_yearly_groups_tell_single_cohorts_apart():
    people = closed_country(15)[None]
    groups = grouped(people, FIVES)
    followed, smooth = (graduated(each, FIVES)[0, -1, :, :85] for each in (groups, groups[:, -1:]))
    assert np.abs(followed - people[0, -1, :, :85]).sum() < 0.6 * np.abs(smooth - people[0, -1, :, :85]).sum()


def test_the_years_between_censuses_follow_the_cohorts():
    people = closed_country(11)[None]
    filled = with_years_between(censuses(people, 10), fitted()[0].mobility_by_age(91))
    assert np.allclose(filled[..., :85], people[..., :85], rtol=0.005)


def test_a_closed_country_ages_as_it_did():
    people = closed_country(25)[None]
    future = forecast(people[:, :15], 10, totals=people[:, 15:].sum((2, 3)))[0, -1]
    assert np.allclose(future[:, 15:60], people[0, -1, :, 15:60], rtol=0.03)


@pytest.mark.parametrize("gap", [1, 5, 10])
@pytest.mark.parametrize("others", [0, 8])
def test_a_student_town_keeps_its_peak_for_thirty_years(gap, others):
    town = STATIONARY * (1 + 2 * np.exp(-(((AGE - 21.5) / 2) ** 2)))
    people = np.repeat(np.array([town, *[STATIONARY] * others])[:, None], 11, 1)
    past = people if gap == 1 else censuses(people, gap)
    future = forecast(grouped(past, FIVES), 30, FIVES)[0, -1].sum(0)
    assert future[4] / future[7] == pytest.approx(town[:, 20:25].sum() / town[:, 35:40].sum(), rel=0.2)


@pytest.mark.parametrize("everywhere", [False, True], ids=["refugees", "rebasing"])
def test_one_odd_year_is_no_trend(everywhere):
    people = np.tile(STATIONARY, (8, 12, 1, 1))
    for year in (10, 11):
        people[: 8 if everywhere else 1, year, :, year + 10 : year + 25] *= 1.15
    future = forecast(people, 10)[0, -1]
    # The cohorts that came are past those ages by then, and no others follow them.
    assert (
        future[:, 20:30].sum() / future[:, 50:60].sum() < 1.03 * STATIONARY[:, 20:30].sum() / STATIONARY[:, 50:60].sum()
    )


@pytest.mark.parametrize("seed", range(3))
def test_auto_beats_hamilton_perry_and_stays_plausible(seed):
    people = towns((200, 400, 900, 2000, 5000, 20_000), 22, seed=seed)
    past = people[:, :12]
    errors = [
        pyramid_error(forecast(past, 10, model=m)[:, -1], people[:, -1], SINGLE) for m in ("auto", "hamilton_perry")
    ]
    assert errors[0].mean() < 0.85 * errors[1].mean()
    later = grouped(forecast(past, 30)[:, -1], [0, 15, 65]).sum(1)
    change = later / grouped(past[:, -1], [0, 15, 65]).sum(1)
    assert change.min() > 0.4 and change.max() < 2.5


def test_a_region_leans_toward_the_forecast_of_its_total():
    people = towns()
    totals = np.repeat(people[:, -1].sum((1, 2))[:, None], 5, 1).astype(float)
    faster = totals.copy()
    faster[2] *= 1.03 ** np.arange(1, 6)
    gain = np.log(forecast(people, 5, totals=faster) / forecast(people, 5, totals=totals).clip(1e-9))[2, -1, 0]
    assert gain[25] > 0.02 and gain[25] > 3 * abs(gain[70])


def test_death_rates_go_on_falling():
    people = np.tile(100 * STATIONARY, (1, 10, 1, 1))
    pooled = Cohorts.of(people, SINGLE, fitted()[0]).model.pooled
    soon, later = (1 - pooled.ratios(ahead)[:, 80] for ahead in (1, 20))
    assert (later < 0.95 * soon).all() and (later > 0.5 * soon).all()


def test_a_villages_chance_is_not_taken_for_its_own_ratios():
    random, years = np.random.default_rng(0), [np.full((30, 2, 91), 20)]
    for _ in range(5):
        years.append(random.binomial(np.roll(years[-1], 1, -1), 0.97) + random.poisson(0.6, years[0].shape))
    people = np.stack(years, 1).astype(float)
    leads = Cohorts.of(people, SINGLE, fitted()[0]).model.leads.lasting[..., 35:60]
    seen = people[:, 1:, :, 35:60].sum(1) / people[:, :-1, :, 34:59].sum(1)
    assert leads.std() < 0.4 * seen.std()


def test_what_one_region_gains_the_others_lose():
    """Of two regions, each keeps half of a lead that both have."""
    small = 0.2 * 1.05 ** np.arange(10)
    people = 1000 * STATIONARY * np.stack([small, 1 - small])[..., None, None]
    model = Cohorts.of(people, SINGLE, replace(fitted()[0], totals_common=0, totals_lead=0)).model
    apart = replace(
        model, leads=replace(model.leads, lasting=model.leads.lasting + 0.02, recent=model.leads.recent + 0.02)
    )
    (usual,), (raised,) = (each.years(np.ones((2, 1))) for each in (model, apart))
    assert raised[..., 30].sum() / usual[..., 30].sum() == pytest.approx(1.01, abs=0.002)


def test_a_region_whose_growth_has_swung_is_less_sure():
    totals = 1e5 * np.exp([np.zeros(11), 0.02 * (np.arange(11) % 2)])
    doubt = Doubt.of(np.tile(STATIONARY, (2, 5, 1, 1)), totals, SINGLE, *fitted())
    steady, swinging = doubt.of_band(AGE < 65).expected_error(doubt.doubts)[:, -1]
    assert swinging > 1.5 * steady


def test_bounds_go_halfway_to_what_backtests_show():
    expected, traits = np.full((5000, 1), 0.01), np.zeros((5000, 1, 1))
    errors = Errors(expected, np.linspace(0, 0.1, 5000)[:, None], traits)
    assert errors.half_widths([errors])[0] == pytest.approx((errors.half_widths()[0] + 0.08) / 2, rel=0.01)
