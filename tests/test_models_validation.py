from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from model_towns import land_and_people, training_of

from popdecomp.core.models.pairs import pairings
from popdecomp.core.models.validation import fit_and_test, rival, split_pairs
from popdecomp.core.monitor import SILENT
from popdecomp.core.scores import Scores

FACTORS, PEOPLE = land_and_people()
TRAINING = training_of(FACTORS, PEOPLE)


def result_of(key, training):
    return fit_and_test(key, training, 0, SILENT)[1]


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
def test_an_untestable_run_has_no_score(training):
    test = result_of("auto", training)
    assert np.isnan(misplaced(test, training)).all()


def test_a_model_is_best_only_if_it_clearly_beats_every_other():
    random = np.random.default_rng(0)
    census = np.full(80, 1000.0)
    good, bad = (census + np.kron(random.normal(0, sd, 40), [1, -1]) for sd in (30, 200))
    as_good = census + 1.1 * (good - census)[::-1]
    assert rival(good, [bad], census) is None
    assert rival(good, [bad, as_good], census) == 1
    assert rival(bad, [good], census) == 0
    assert rival(good, [good + 1e-9 * (good - census)], census) == 0
    assert rival(census[:8], [census[:8] + [500, -500] * 4], census[:8]) == 0  # four pairs can fall so by chance


def test_the_most_compact_pair_is_merged_first():
    training = training_of({}, np.ones((3, 3)), 1)
    pair = next(pairings(replace(training, neighbours=np.array([[0, 8], [0, 1]])))).pair
    assert pair[0] == pair[1] != pair[8]
