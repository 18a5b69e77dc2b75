import pickle
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pytest
from model_towns import CELL_KM2, land_and_people, misplaced, patches, placed, training_of

from popdecomp.core.errors import Cancelled
from popdecomp.core.models.catalogue import MODELS
from popdecomp.core.models.level import fit_level
from popdecomp.core.monitor import Monitor

FACTORS, PEOPLE = land_and_people()
TRAINING = training_of(FACTORS, PEOPLE)
each_learner = pytest.mark.parametrize("key", ["auto", "boosted", "neural"])
auto = MODELS["auto"].fit


@cache
def fitted(key):
    return MODELS[key].fit(TRAINING)


@each_learner
def test_zone_sums_reveal_which_land_is_lived_on(key):
    assert misplaced(TRAINING, PEOPLE, fitted(key)) < 0.4 * misplaced(TRAINING, PEOPLE)
    assert fitted(key).density(TRAINING.cells).sum() * CELL_KM2 == pytest.approx(PEOPLE.sum(), rel=0.05)


@pytest.mark.parametrize("key", ["auto", "boosted"])
def test_importance_finds_the_dense_class(key):
    importance = fitted(key).importance
    assert sum(importance.values()) == pytest.approx(1)
    assert importance["land_2"] > 3 * importance["poi_x"]


@each_learner
def test_a_worker_gives_any_cells_the_same_density(key):
    whole, copy = fitted(key).density(TRAINING.cells), pickle.loads(pickle.dumps(fitted(key)))
    for rows in (np.arange(3, 1600, 7), np.array([11]), np.arange(0)):
        np.testing.assert_allclose(copy.density(TRAINING.cells.rows(rows)), whole[rows], rtol=1e-12)


@each_learner
def test_zone_order_and_rounding_change_nothing(key):
    random = np.random.default_rng(0)
    noisy = training_of({name: plane + 1e-12 * random.random(plane.shape) for name, plane in FACTORS.items()}, PEOPLE)
    order = random.permutation(len(noisy.population))
    shuffled = replace(
        noisy,
        zone=order[noisy.zone],
        area=noisy.area * (1 + 1e-12 * random.random(len(noisy.area))),
        population=noisy.population[np.argsort(order)],
        neighbours=order[noisy.neighbours][::-1],
    )
    again = MODELS[key].fit(shuffled).density(shuffled.cells)
    np.testing.assert_allclose(again, fitted(key).density(TRAINING.cells), rtol=1e-4)


def test_units_and_class_names_change_nothing():
    roads = FACTORS["poi_x"]
    first = training_of(FACTORS | {"line": roads}, PEOPLE)
    second = training_of({f"{name}_类": plane for name, plane in FACTORS.items()} | {"line": roads * 1024}, PEOPLE)
    np.testing.assert_allclose(auto(first).density(first.cells), auto(second).density(second.cells), 1e-4)


@each_learner
def test_awkward_factors_give_finite_densities(key):
    random = np.random.default_rng(0)
    awkward = {
        "mean_gaps": np.where(random.random(PEOPLE.shape) < 0.5, np.nan, patches(random, 40)),
        "mean_absent": np.full(PEOPLE.shape, np.nan),
        "constant": np.full(PEOPLE.shape, 7),
        "twin": FACTORS["land_2"],
        "woodland": -1e20 * random.random(PEOPLE.shape),
        "endless": np.where(random.random(PEOPLE.shape) < 0.01, np.inf, 1),
    }
    training = training_of(FACTORS | awkward, PEOPLE)
    model = MODELS[key].fit(training)
    assert misplaced(training, PEOPLE, model) < 0.5 * misplaced(training, PEOPLE)
    unseen = model.density(replace(training.cells, values=training.cells.values * 1e6))
    assert np.isfinite(unseen).all() and unseen.min() >= 0


@each_learner
@pytest.mark.parametrize(("factors", "people"), [({}, PEOPLE), ({"built": PEOPLE * 0}, PEOPLE), (FACTORS, PEOPLE * 0)])
def test_with_nothing_to_learn_the_log_says_area(key, factors, people):
    training, log = training_of(factors, people), []
    density = MODELS[key].fit(training, monitor=Monitor(info=log.append)).density(training.cells)
    assert density == pytest.approx(people.mean() / CELL_KM2) and "by area" in log[0]


@pytest.mark.parametrize("kind", ["poi_", "land_", "built_", "mean_", "field"])
def test_noise_leads_auto_back_to_area(kind):
    losses, trusts = [], []
    for seed in range(4):
        random = np.random.default_rng(100 + seed)
        training = training_of({f"{kind}{n}": np.maximum(patches(random, 40, 0.5), 0) / 4 for n in range(6)}, PEOPLE)
        model = auto(training)
        losses.append(misplaced(training, PEOPLE, model) - misplaced(training, PEOPLE))
        trusts.append(model.settings["trust"])
    assert max(losses) < 0.1 and max(trusts) < 0.1


def test_a_handful_of_zones_earn_less_trust():
    trusts = [auto(training_of(FACTORS, PEOPLE, side)).settings["trust"] for side in (40, 20, 5)]
    assert trusts[0] == 0 and trusts[1] < 0.6 and trusts[2] == 1


def test_one_zone_still_follows_buildings():
    training = training_of({"built": (PEOPLE > 0) * 0.3}, PEOPLE, zone_side=40)
    assert misplaced(training, PEOPLE, auto(training)) < 0.7 * misplaced(training, PEOPLE)


@pytest.mark.parametrize("name", ["poi_address", "dwellings", "volume", "mean_built_up"])
def test_a_factor_that_counts_homes_is_followed_closely(name):
    training = training_of({name: PEOPLE / 2.2, "poi_x": FACTORS["poi_x"]}, PEOPLE)
    assert misplaced(training, PEOPLE, auto(training)) < 5


def test_a_model_for_another_place_ignores_location():
    moved = replace(TRAINING.cells, xy=TRAINING.cells.xy + 700)
    model = auto(replace(TRAINING, elsewhere=True))
    np.testing.assert_array_equal(model.density(moved), model.density(TRAINING.cells))
    assert not np.allclose(fitted("auto").density(moved), fitted("auto").density(TRAINING.cells))


def test_the_level_follows_a_slope_within_zones():
    training = training_of({}, np.tile(np.arange(10, 50), (40, 1)))
    level = fit_level(training, np.full(1600, 3000.0))
    assert (np.diff(level.at(training.cells.xy).reshape(40, 40)[20, 3:-3]) > 0).all()
    assert level.at(np.array([[1e6, 1e6]])) == 1


@each_learner
def test_cancel_is_seen_in_the_middle_of_a_fit(key):
    checks = count()
    with pytest.raises(Cancelled):
        MODELS[key].fit(TRAINING, monitor=Monitor(is_cancelled=lambda: next(checks) > 100))


def test_people_live_around_scattered_points_not_on_them():
    random = np.random.default_rng(0)
    crowding = np.exp(patches(random, 60, 6))
    people, stops = random.poisson(40 * crowding), random.poisson(0.05 * crowding) * 100
    training = training_of({"poi": stops}, people, zone_side=10)
    model = auto(training)
    estimate, at_stops = placed(training, model.density(training.cells)), stops.ravel() > 0
    assert model.settings["trust"] > 0.5
    assert estimate[at_stops].sum() < 2 * people.ravel()[at_stops].sum()


@pytest.mark.parametrize(("rate", "spread"), [(0.05, 6), (0.5, 3)])
def test_points_that_only_mark_a_neighbourhood_do_not_draw_its_people(rate, spread):
    losses = []
    for random in map(np.random.default_rng, range(3)):
        crowding = np.exp(0.6 * patches(random, 60, spread))
        people, stops = random.poisson(40 * crowding), random.poisson(rate * crowding) * 100
        training = training_of({"poi": stops}, people, zone_side=10)
        losses.append(misplaced(training, people, auto(training)) - misplaced(training, people))
    assert np.mean(losses) < 0


def test_land_and_addresses_are_followed_more_sharply_than_roads_and_roads_than_a_few_points():
    random = np.random.default_rng(0)
    rough = PEOPLE * np.exp(0.4 * patches(random, 40))
    sources = [FACTORS, {"poi": rough * 40}, {"line": rough}, {"poi": random.poisson(rough / 500) * 100}]
    land, addresses, roads, points = (auto(training_of(each, PEOPLE)).settings["sharpness"] for each in sources)
    assert land == addresses == 1 and roads == 0.65 and 0 < points < 0.6


def test_a_ring_road_through_crowded_zones_is_not_taken_for_their_homes():
    random = np.random.default_rng(0)
    rim = np.maximum(*np.abs(np.indices((60, 60)) - 29.5))
    ring, streets = rim == 25.5, 10 * np.exp(0.3 * patches(random, 60))
    people = random.poisson(4 * streets * np.where(rim > 20, 1.8, 1) * ~ring)
    training = training_of({"line_street": streets, "line_ring": 20.0 * ring}, people, zone_side=10)
    estimate = placed(training, auto(training).density(training.cells)).reshape(60, 60)
    assert estimate[ring].mean() < 3 * estimate[(rim > 20) & ~ring].mean()  # as a carrier it gets six times as many


def test_people_may_live_along_the_only_roads_there_are():
    road = np.zeros((60, 60))
    road[[3, 17, 34, 48]], road[:30, [7, 24]] = 10, 10
    people = np.random.default_rng(0).poisson(1 + 10 * road)
    training = training_of({"line": road}, people, zone_side=10)
    assert misplaced(training, people, auto(training)) < 10


def test_zones_that_do_not_touch_are_still_learnt_from():
    islands = replace(TRAINING, neighbours=TRAINING.neighbours[:0])
    assert misplaced(islands, PEOPLE, auto(islands)) < 0.4 * misplaced(islands, PEOPLE)
