"""The default model and `proportional`, on synthetic towns whose true people are known."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from model_towns import land_and_people, misplaced, patches, placed, training_of
from scipy import optimize, sparse

from popdecomp.core.factors.living_space import living_space
from popdecomp.core.factors.source import ClassedPolygons
from popdecomp.core.models import posterior, shapes
from popdecomp.core.models.catalogue import MODELS
from popdecomp.core.models.formula import Formula, Parameter, Term
from popdecomp.core.models.placement import Placement
from popdecomp.core.models.residuals import fit_residuals
from popdecomp.core.models.survey import Survey
from popdecomp.core.models.terms import Terms
from popdecomp.core.monitor import SILENT
from popdecomp.core.priors import load_priors
from popdecomp.core.tables.covariates import UNDERSTOOD, Covariate

FACTORS, PEOPLE = land_and_people()
TRAINING = training_of(FACTORS, PEOPLE)
WEST = np.indices((40, 40))[1] < 20
auto, proportional = MODELS["auto"].fit, MODELS["proportional"].fit
MEASURES = {"land": "share", "buildings": "living_space", "lines": "length", "points": "count"}


def of(role, understood=None, label=None, weight=None, measure=None):
    label = label or understood
    measure = measure or MEASURES.get(role, "mean")
    return Covariate(f"{role}_{label}_{measure}", "", role, role, measure, label, understood, weight)


def mapped(factors, people, zone_side=40, fit=auto):
    training = training_of(factors, people, zone_side)
    return placed(training, fit(training).density(training.cells)).reshape(people.shape)


@pytest.mark.parametrize("empty", ["water", "park", "forest", "industrial"])
def test_one_zone_keeps_people_on_housing_land(empty):
    people = mapped({of("land", "residential"): WEST, of("land", empty): ~WEST}, 10 * WEST)
    assert people[~WEST].sum() < 0.05 * people.sum()


def test_one_zone_follows_homes_and_not_warehouses():
    built = np.exp(0.5 * patches(np.random.default_rng(0), 40)) / 10
    people = 100 * built * WEST
    estimate = mapped({of("buildings", "house"): built * WEST, of("buildings", "industrial"): built * ~WEST}, people)
    assert np.abs(estimate - people).sum() / 2 < 0.08 * people.sum()


def test_a_few_tagged_towers_do_not_draw_the_people_of_untagged_ones():
    """All are alike, but a tagged one has five times the living space."""
    tagged, factors = np.arange(1600).reshape(40, 40) % 12 == 0, {}
    for understood, where, space in (("apartments", tagged, 3), (None, ~tagged, 0.6)):
        amounts = {"share": 0.3, "floor_area": 3, "living_space": space}
        factors |= {of("buildings", understood, measure=measure): each * where for measure, each in amounts.items()}
    people = mapped(factors, np.full((40, 40), 100))
    assert people[tagged].mean() < 2.5 * people[~tagged].mean()


def test_every_understood_class_has_a_prior_with_any_other_source():
    random = np.random.default_rng(0)
    every = {of(role, name): random.random((10, 10)) / 16 for role, names in UNDERSTOOD.items() for name in names}
    every[of("lights")] = random.random((10, 10))
    for left_out in ([], ["buildings"], ["buildings", "land"]):
        factors = {covariate: plane for covariate, plane in every.items() if covariate.role not in left_out}
        assert np.isfinite(mapped(factors, np.full((10, 10), 50), 5)).all()


def test_many_zones_overrule_a_prior_that_is_wrong_here():
    """This place's homes stand on what its map calls farmland."""
    farms = FACTORS["land_2"]
    factors = {of("land", "farmland"): farms, of("land", "public"): ~farms}
    one, many = (mapped(factors, 100 * farms, side)[farms].sum() / (100 * farms.sum()) for side in (40, 5))
    assert one < 0.3 and many > 0.9


def test_the_slopes_are_the_derivatives_of_the_density():
    random, means = np.random.default_rng(0), load_priors("maps")["means"]
    roles = [of("lines", "street"), of("lines", "path"), of("points", "shop"), of("buildings"), of("lights")]
    training = training_of(FACTORS | {role: np.exp(patches(random, 40)) for role in roles}, PEOPLE)
    formula = Terms(Survey(training), means).formula
    design, parameters = formula.design(training.cells.values), formula.prior_mean(means)
    weights, nudge = sparse.csr_array(random.random((3, 1600))), random.normal(0, 0.003, len(parameters))
    change = weights @ np.log(design.density(parameters + nudge) / design.density(parameters - nudge)) / 2
    np.testing.assert_allclose(design.slopes(parameters, weights) @ nudge, change, rtol=2e-3)


@pytest.mark.parametrize("kind", ["poi_", "land_", "mean_", "field"])
def test_factors_of_noise_cost_little(kind):
    losses = []
    for random in map(np.random.default_rng, range(100, 104)):
        training = training_of({f"{kind}{n}": np.maximum(patches(random, 40, 0.5), 0) / 4 for n in range(6)}, PEOPLE)
        losses.append(misplaced(training, PEOPLE, auto(training)) - misplaced(training, PEOPLE))
    assert np.mean(losses) < 2


@pytest.mark.parametrize("name", ["poi_address", "dwellings", "volume", "mean_built_up", of("settlement")])
def test_a_factor_that_counts_homes_is_followed_closely(name):
    training = training_of({name: PEOPLE * 100 / 2.2, "poi_x": FACTORS["poi_x"]}, PEOPLE)
    assert misplaced(training, PEOPLE, auto(training)) < 5


def test_streets_stand_in_for_buildings_that_are_missing():
    town = patches(np.random.default_rng(1), 40, 4) > 0
    factors = {of("buildings"): 0.2 * town * WEST, of("lines", "street"): 15.0 * town}
    with_land = mapped(factors | {of("land", "residential"): town}, 50 * town)
    assert with_land[town & ~WEST].mean() > 0.3 * with_land[town & WEST].mean()
    from_streets = mapped(factors, 50 * town, 20)
    assert from_streets[town & ~WEST].mean() > 5 * from_streets[~town & ~WEST].mean()


def test_only_the_order_of_lights_counts():
    glow = np.maximum(patches(np.random.default_rng(0), 40, 3), 0)
    towns = [training_of({of("lights"): each}, PEOPLE, 40) for each in (900 * glow**2, glow)]
    regions = [replace(town, area=town.area * 400) for town in towns]
    radiance, picture = (placed(each, auto(each).density(each.cells)).reshape(40, 40) for each in regions)
    assert np.abs(radiance - picture).sum() / 2 < 0.03 * PEOPLE.sum()
    assert picture[glow > 1].mean() > 2 * picture[glow == 0].mean()


def test_the_counts_unit_changes_nothing():
    factors = FACTORS | {of("lines", "street"): 10 * FACTORS["land_2"]}
    np.testing.assert_allclose(1000 * mapped(factors, PEOPLE / 1000, 5), mapped(factors, PEOPLE, 5), rtol=1e-3)


def test_a_model_for_another_place_ignores_location():
    moved = replace(TRAINING.cells, xy=TRAINING.cells.xy + 700)
    there, here = auto(replace(TRAINING, elsewhere=True)), auto(TRAINING)
    np.testing.assert_array_equal(there.density(moved), there.density(TRAINING.cells))
    assert not np.allclose(here.density(moved), here.density(TRAINING.cells))


def test_the_residuals_follow_a_slope_within_zones():
    training = training_of({}, np.tile(np.arange(10, 50), (40, 1)))
    surface = fit_residuals(training, np.full(1600, 2950.0), load_priors("maps")["residuals"], SILENT)
    assert (np.diff(surface.at(training.cells.xy).reshape(40, 40)[20, 3:-3]) > 0).all()
    assert surface.at(np.array([[1e6, 1e6]])) == 1


@pytest.mark.parametrize(("rate", "spread"), [(0.005, 6), (0.05, 6), (0.5, 3)])
def test_points_that_only_mark_a_neighbourhood_do_not_draw_its_people(rate, spread):
    losses = []
    for random in map(np.random.default_rng, range(3)):
        crowding = np.exp(0.6 * patches(random, 60, spread))
        people, stops = random.poisson(40 * crowding), random.poisson(rate * crowding) * 100
        training = training_of({"poi": stops}, people, zone_side=10)
        losses.append(misplaced(training, people, auto(training)) - misplaced(training, people))
    assert np.mean(losses) < 0


def ring_over_its_neighbours(*classes):
    """The density mapped on an empty ring road through crowded zones, over that of the cells beside it."""
    random = np.random.default_rng(0)
    rim = np.maximum(*np.abs(np.indices((60, 60)) - 29.5))
    ring, streets = rim == 25.5, 10 * np.exp(0.3 * patches(random, 60))
    people = random.poisson(4 * streets * np.where(rim > 20, 1.8, 1) * ~ring)
    estimate = mapped(dict(zip(classes, (streets, 20.0 * ring), strict=True)), people, 10)
    return estimate[ring].mean() / estimate[(rim > 20) & ~ring].mean()


def test_a_ring_motorway_is_emptier_than_the_crowded_zones_that_it_runs_through():
    assert ring_over_its_neighbours(of("lines", "street"), of("lines", "motorway")) < 1


def test_a_ring_road_of_an_unknown_class_draws_nobody_to_itself():
    """Zones cannot show that it is empty, so it is peopled as its neighbours are."""
    assert ring_over_its_neighbours("line_7", "line_9") == pytest.approx(1, abs=0.05)


def test_people_may_live_along_the_only_roads_there_are():
    road = np.zeros((60, 60))
    road[[3, 17, 34, 48]], road[:30, [7, 24]] = 10, 10
    people = np.random.default_rng(0).poisson(1 + 10 * road)
    training = training_of({"line": road}, people, zone_side=10)
    assert misplaced(training, people, auto(training)) < 0.4 * misplaced(training, people)


def test_zones_that_do_not_touch_are_still_learnt_from():
    islands = replace(TRAINING, neighbours=TRAINING.neighbours[:0])
    assert misplaced(islands, PEOPLE, auto(islands)) < 0.4 * misplaced(islands, PEOPLE)


@pytest.mark.parametrize("fit", [auto, proportional])
def test_the_users_weights_override_what_is_understood(fit):
    factors = {of("land", "water", weight=3): WEST, of("land", "residential", weight=1): ~WEST}
    people = mapped(factors, np.ones((40, 40)), fit=fit)
    assert people[WEST].sum() == pytest.approx(0.75 * people.sum(), rel=1e-4)


@pytest.mark.parametrize("fit", [auto, proportional])
def test_nobody_lives_in_a_class_weighted_0_even_in_buildings(fit):
    factors = {of("land", label="base", weight=0): WEST, of("buildings", measure="share"): 0.1 + FACTORS["land_2"] / 9}
    assert mapped(factors, PEOPLE, fit=fit)[WEST].sum() < 1


def test_proportional_follows_floor_area_exactly_and_settlement_before_it():
    floors, settled = np.random.default_rng(0).random((2, 40, 40))
    factors = {of("buildings", measure="share"): floors**2, of("buildings", measure="floor_area"): floors}
    for more, followed in (({}, floors), ({of("settlement"): settled}, settled)):
        people = mapped(factors | more, PEOPLE, fit=proportional)
        np.testing.assert_allclose(people, PEOPLE.sum() * followed / followed.sum(), rtol=1e-5)


def test_within_a_cell_people_are_in_homes_before_sheds_and_on_housing_before_water():
    classes = [of("buildings", "house"), of("buildings", "outbuilding"), of("land", "residential"), of("land", "water")]
    training = training_of(dict(zip(classes, [0.2 * WEST, 0.02 * WEST, WEST, ~WEST], strict=True)), 10 * WEST, 40)
    polygons = replace(ClassedPolygons(), covariate=np.array([0, 1]), living_space=np.ones(2))
    placement = auto(training).placement
    house, shed = placement.building_weights(classes, polygons)
    garden, lake = placement.land_weights(classes, replace(polygons, covariate=np.array([2, 3])))
    assert house > 10 * shed and house > 100 * garden and garden > 100 * lake
    assert MODELS["areal"].fit(training).placement == Placement()


def test_living_space_discounts_sheds_and_halls_and_counts_a_house_as_one_household():
    m2 = np.array([10.0, 120, 5000, 90, 180])
    space = m2 * living_space(m2, np.ones(5), np.array([None, None, None, "house", "house"]))
    shed, cottage, hall, small_house, large_house = space
    assert shed < 0.02 * cottage and hall < 10 * cottage and large_house < 1.2 * small_house


def test_a_curve_is_straight_between_its_knots():
    random = np.random.default_rng(0)
    heights, values = random.random(257), random.uniform(0, 12, 500).astype(np.float32)
    expected = np.interp(np.sqrt(((values - 1) / 10).clip(0, 1)), np.linspace(0, 1, 257), heights)
    np.testing.assert_allclose(shapes.curve(0, 1.0, 10.0, heights, values[None]), expected, atol=1e-4)


def test_classes_of_land_that_overlap_share_their_ground():
    twice_covered, half_blank = shapes.land_mix([0, 1], [2, 4], 1, np.array([[1, 0.5], [1, 0]], np.float32))
    assert (twice_covered, half_blank) == (3, 1.5)


def test_importance_goes_by_the_square_of_an_effect():
    effects = tuple(Term(place, partial(shapes.amount, place, 1), (place,)) for place in range(2))
    design = Formula((Parameter(),) * 2, (), effects, np.zeros(2, np.float32)).design(np.array([[0.0, 0], [2, 2]]))
    np.testing.assert_allclose(design.gains(np.array([1.0, -3]), np.ones(2), 2), [1, 9])


def test_the_corrected_priors_are_at_the_mode():
    """With a prior so wide that only the zones count, that is their least-squares fit."""
    random = np.random.default_rng(0)
    level = np.kron(random.random((4, 4)), np.ones((2, 2)))
    training = training_of({"mean_level": level}, np.exp(3 * level + random.normal(0, 0.5, (8, 8))), 2)
    formula = Formula((Parameter(sd="effect"),), (), (Term(0, partial(shapes.amount, 0, 1)),), np.zeros(2, np.float32))
    sds = {"effect": 100, "own_error": 1, "zone_noise": 0.2}
    mode = posterior.posterior_mode(formula.design(training.cells.values), np.zeros(1), sds, training, SILENT)

    def errors(guess):
        estimate = np.exp(guess[0] * level[::2, ::2].ravel() + guess[1])
        truth = training.population / training.population.mean()
        return (estimate + posterior.FLOOR) ** posterior.POWER - (truth + posterior.FLOOR) ** posterior.POWER

    assert mode[0] == pytest.approx(optimize.least_squares(errors, [0, 0]).x[0], rel=0.003)


def test_lights_are_followed_less_sharply_than_their_priors_say():
    lit = training_of({of("lights"): np.exp(patches(np.random.default_rng(0), 40))}, PEOPLE, 40)
    fitted, priors = auto(lit), load_priors("maps")
    expected = fitted.formula.prior_mean(priors["means"]) * (1 - priors["sds"]["lights_overstated"])
    np.testing.assert_allclose(fitted.parameters, expected)


def test_open_ground_keeps_its_share_of_the_people_within_cells_however_much_is_built():
    built = np.exp(0.5 * patches(np.random.default_rng(0), 40)) / 100
    for scale in (1, 10):
        placement = auto(training_of({of("buildings"): scale * built}, PEOPLE, 40)).placement
        (indoors,) = placement.buildings.values()
        floor = np.exp(load_priors("maps")["means"]["floor.buildings"])
        assert placement.other / (indoors * scale * built.mean()) == pytest.approx(floor, rel=1e-3)


def test_within_a_cell_land_is_weighed_against_blank_ground_as_between_cells():
    housing = of("land", "residential")
    training = training_of({housing: WEST}, PEOPLE, 40)
    fitted = auto(training)
    density, power = fitted.density(training.cells), load_priors("maps")["means"]["power.land"]
    (rate,) = fitted.placement.land.values()
    assert (rate / fitted.placement.other) ** power == pytest.approx(density[0] / density[-1], rel=1e-3)
