import pickle
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import pytest
from model_towns import CELL_KM2, land_and_people, misplaced, patches, training_of
from scipy import sparse

from popdecomp.core.errors import Cancelled
from popdecomp.core.models import neural
from popdecomp.core.models.catalogue import MODELS
from popdecomp.core.models.scaling import fit_scaling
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
@pytest.mark.parametrize(("factors", "people"), [({}, PEOPLE), ({"built": PEOPLE * 0}, PEOPLE)])
def test_with_nothing_to_learn_the_log_says_area(key, factors, people):
    training, log = training_of(factors, people), []
    density = MODELS[key].fit(training, monitor=Monitor(info=log.append)).density(training.cells)
    assert density == pytest.approx(people.mean() / CELL_KM2) and "by area" in log[0]


@each_learner
def test_cancel_is_seen_in_the_middle_of_a_fit(key):
    checks = count()
    with pytest.raises(Cancelled):
        MODELS[key].fit(TRAINING, monitor=Monitor(is_cancelled=lambda: next(checks) > 4))


def test_the_networks_gradients_are_those_of_their_loss():
    random = np.random.default_rng(0)
    inputs, ground, people = (
        random.normal(size=(30, 3)),
        sparse.csr_array(random.random((5, 30)) / 15),
        random.random(5),
    )
    weights = neural._first_weights(3, random)

    def loss(weights):
        sums = ground @ np.exp(neural._forward(inputs, weights)[1]).T
        errors = (
            (sums + neural.FLOOR) ** neural.POWER - (people[:, None] + neural.FLOOR) ** neural.POWER
        ) / neural.POWER
        return (errors**2).sum() + neural.DECAY * sum((array**2).sum() for array in weights[:-1])

    for place, slope in enumerate(neural.gradients(weights, inputs, ground, people)):
        nudge = 1e-7 * random.normal(size=slope.shape)
        nudged = [array + nudge if number == place else array for number, array in enumerate(weights)]
        assert loss(nudged) - loss(weights) == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_the_networks_learn_as_much_from_a_sample_of_large_zones(monkeypatch):
    factors, people = land_and_people(120)
    training = training_of(factors, people, 15)
    monkeypatch.setattr(neural, "MOST_PIECES", people.size)
    from_all = misplaced(training, people, MODELS["neural"].fit(training))
    monkeypatch.setattr(neural, "MOST_PIECES", 4000)
    sampled = MODELS["neural"].fit(training)
    assert misplaced(training, people, sampled) == pytest.approx(from_all, rel=0.15)
    assert training.weights(sampled).sum() == pytest.approx(people.sum(), rel=0.03)


def test_a_column_is_scaled_by_its_usual_value_where_there_is_any():
    training = training_of({"poi": 700.0 * (np.arange(1600).reshape(40, 40) % 50 == 0)}, PEOPLE)
    assert fit_scaling(training, Monitor()).amounts(training.cells.values)[:, 0].max() == pytest.approx(1)


def test_a_sample_keeps_each_zones_people(monkeypatch):
    monkeypatch.setattr(neural, "MOST_PIECES", 100)
    random = np.random.default_rng(0)
    inputs, weights = random.normal(0, 3, (2000, 3)), neural._first_weights(3, random)
    ground = sparse.csr_array((random.random(2000), (np.arange(2000) % 2, np.arange(2000))))

    def people(inputs, ground):
        return ground @ np.exp(neural._forward(inputs, weights)[1]).mean(0)

    sample = neural._sample(weights, inputs, ground, random)
    assert len(sample[0]) == 100 and people(*sample) == pytest.approx(people(inputs, ground))
