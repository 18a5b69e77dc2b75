from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from model_towns import land_and_people, placed, training_of

from popdecomp.core.models.bounds import Bounds, fit_bounds
from popdecomp.core.models.catalogue import MODELS
from popdecomp.core.models.pairs import pairings
from popdecomp.core.models.validation import merged_zone_test, split_pairs
from popdecomp.core.monitor import SILENT
from popdecomp.core.scores import Scores

FACTORS, PEOPLE = land_and_people()
TRAINING = training_of(FACTORS, PEOPLE)


def result_of(key, training):
    return merged_zone_test(MODELS[key], training, 0, SILENT)


def misplaced(test, training):
    return [Scores.of(split, training.population).misplaced for split in (test.estimate, test.areal)]


def test_pairings_join_neighbours_and_never_repeat_a_pair():
    unused = set(map(tuple, TRAINING.neighbours.tolist()))
    for pairing in islice(pairings(TRAINING), 3):
        assert pairing.partnered.mean() > 0.7
        assert pairing.merged().population.sum() == PEOPLE.sum()
        for pair in np.unique(pairing.pair[pairing.partnered]):
            unused.remove(tuple(np.flatnonzero(pairing.pair == pair)))


def test_the_score_of_a_known_split():
    people = np.kron([[30, 10], [5, 5]], np.ones((2, 2))) / 4
    training = replace(training_of({}, people, 2), neighbours=np.array([[0, 1]]))
    test = split_pairs(training, np.where(training.zone == 0, 4.0, 1.0))
    np.testing.assert_allclose([test.estimate, test.areal], [[32, 8, np.nan, np.nan], [20, 20, np.nan, np.nan]])
    assert misplaced(test, training) == pytest.approx((5, 25))
    assert misplaced(split_pairs(training, np.zeros(16)), training) == pytest.approx((25, 25))


def test_the_estimate_owes_nothing_to_the_true_split():
    pair = next(pairings(TRAINING)).pair
    evened = replace(TRAINING, population=(np.bincount(pair, TRAINING.population) / np.bincount(pair))[pair])
    test = result_of("auto", TRAINING)
    np.testing.assert_allclose(result_of("auto", evened).estimate, test.estimate)
    ours, by_area = misplaced(test, TRAINING)
    assert ours < 0.5 * by_area


@pytest.mark.parametrize("training", [training_of(FACTORS, PEOPLE, 40), training_of(FACTORS, PEOPLE * 0)])
def test_an_untestable_run_has_no_score_but_has_bounds(training):
    test = result_of("auto", training)
    assert np.isnan(misplaced(test, training)).all()
    lower, upper = fit_bounds(training, test)(*np.array([[100.0], [2500], [0.01], [0.25]]))
    assert 0 < lower < 100 < upper < 2500


@given(st.floats(0, 1), st.floats(1e-9, 1), st.floats(0, 1e7), st.floats(0, 0.5))
def test_bounds_hold_the_estimate_and_stay_within_the_zone(part, share, zone_people, error):
    people = np.array([part * zone_people])
    lower, upper = Bounds(error)(people, np.array([zone_people]), np.array([share]), np.ones(1))
    assert 0 <= lower <= people <= upper <= zone_people


def test_bounds_rest_on_the_tested_error_as_far_as_there_are_zones():
    people = np.kron([[30, 10], [5, 5]], np.ones((2, 2))) / 4
    training = replace(training_of({}, people, 2), neighbours=np.array([[0, 1]]))
    assert fit_bounds(training, split_pairs(training, np.ones(16))).misplaced == pytest.approx((2 * 0.25 + 1.2) / 12)


def test_a_zone_within_one_cell_is_certain():
    assert np.ravel(Bounds(0.2)(*np.array([[400.0], [400], [0.001], [0.001]]))) == pytest.approx(400)


def test_a_better_model_gets_narrower_bounds_that_still_hold():
    widths, zone = {}, TRAINING.zone
    for key in ("auto", "areal"):
        people = placed(TRAINING, MODELS[key].fit(TRAINING).density(TRAINING.cells))
        bounds = fit_bounds(TRAINING, result_of(key, TRAINING))
        lower, upper = bounds(people, TRAINING.population[zone], TRAINING.area, TRAINING.zone_sums(TRAINING.area)[zone])
        widths[key] = np.mean(upper - lower)
        if key == "auto":
            assert np.mean((lower.round() <= PEOPLE.ravel()) & (PEOPLE.ravel() <= upper)) > 0.8
    assert widths["auto"] < 0.8 * widths["areal"]
