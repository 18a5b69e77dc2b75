"""The error model: bounds for any area, and the error that a map expects."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from model_towns import CELL_KM2, SIZE, land_and_people, placed, training_of

from popdecomp.core.models.area_bounds import area_bounds, expected_misplaced
from popdecomp.core.models.errors import Evidence
from popdecomp.core.models.parts import BLOCK_SIDES, Overlaps, Parts, Pieces
from popdecomp.core.models.validation import fit_and_test
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.covariates import Covariate

ROWS, COLS = np.divmod(np.arange(64 * 64), 64)
ERRORS = Evidence(SIZE).errors()


def parts_of(area, zone_side=32):
    """An even map, whose cells are each wholly in `area`."""
    zone, cell = ROWS // zone_side * (64 // zone_side) + COLS // zone_side, np.arange(len(ROWS))
    pieces = Pieces(zone, ROWS, COLS, np.full(len(cell), zone_side**-2.0), np.full(len(cell), CELL_KM2))
    area = np.asarray(area, int)
    return Parts.of(pieces, Overlaps(area, cell, np.ones(len(cell)), pieces.km2), area.max() + 1, SIZE)


def width(area, zone_side=32, errors=ERRORS, sd=0.0):
    zones = (64 // zone_side) ** 2
    totals = np.full(zones, 10.0 * zone_side**2)
    lower, upper, _ = area_bounds(errors, parts_of(area, zone_side), totals, np.full(zones, sd))
    return (upper - lower)[-1]


def test_whole_zones_are_certain_unless_their_totals_are_not():
    assert width(COLS < 32) == 0
    one, two = width((COLS < 32) & (ROWS < 32), sd=0.05), width(COLS < 32, sd=0.05)
    assert one == pytest.approx(2 * 1.2816 * 0.05 * 10_240, rel=0.01)
    assert 1.5 * one < two < 1.9 * one  # neighbours' errors neither cancel freely nor add up


def test_scattered_cells_cancel_and_fewer_zones_widen():
    block = (COLS < 8) & (ROWS < 8)
    assert width((COLS % 4 == 0) & (ROWS % 4 == 0) & (COLS < 32) & (ROWS < 32)) < 0.5 * width(block)
    assert width(block, 16) < width(block, 32) < width(block, 64)


def test_bounds_hold_four_in_five_where_the_errors_are_as_modelled():
    random, area = np.random.default_rng(0), ROWS // 3 * 22 + COLS // 5
    errors, zone = (
        ERRORS | {"by_block": [0.04] * len(BLOCK_SIDES), "absolute": 1, "empty": 0},
        ROWS // 32 * 2 + COLS // 32,
    )
    lower, upper, absolute = area_bounds(errors, parts_of(area), np.full(4, 10_240.0), np.zeros(4))
    truths = []
    for _ in range(30):
        weight = np.exp(sum(random.normal(0, 0.2, (64, 64))[ROWS // side, COLS // side] for side in BLOCK_SIDES))
        truths.append(np.bincount(area, 10_240 * weight / np.bincount(zone, weight)[zone])[upper > 0])
    inside = (lower[upper > 0] <= truths) & (truths <= upper[upper > 0])
    assert inside.mean() == pytest.approx(0.8, abs=0.04)
    assert np.abs(truths - 10 * np.bincount(area)[upper > 0]).sum() / 30 == pytest.approx(absolute.sum(), rel=0.1)


@given(st.floats(0, 1), st.floats(1e-6, 1), st.floats(0, 1e7), st.floats(1, 1e4))
def test_a_cells_bounds_hold_its_estimate_stay_within_the_zone_and_scale_with_the_count(share, ground, people, size):
    one, km2 = np.zeros(1, int), np.array([size**2 / 1e6])
    parts, errors = Parts.of_cells(one, one, np.array([share]), km2, km2 / ground, 1, size), Evidence(size).errors()
    bounds, in_thousands = (
        np.ravel(area_bounds(errors, parts, np.array([n]), 0.0 * one)) for n in (people, people / 1e3)
    )
    assert 0 <= bounds[0] <= parts.share[0] * people <= bounds[1] <= people
    np.testing.assert_allclose(1e3 * in_thousands, bounds, atol=1e-6)


def test_weaker_sources_and_a_worse_split_widen_the_bounds():
    block, usual = (COLS < 4) & (ROWS < 4), Evidence(SIZE, "buildings", tested=50)
    weaker = [replace(usual, lead=lead) for lead in ("buildings", "markers", "none")]
    worse = [replace(usual, split=split, own_split=split) for split in (3, 8, 20)]
    for rising in (weaker, worse):
        assert (np.diff([width(block, errors=each.errors()) for each in rising]) > 0).all()


def test_expected_errors_rank_models_as_the_truth_does():
    factors, people = land_and_people()
    training, expected, real = training_of(factors, people), [], []
    for key in ("auto", "knn", "areal"):
        fitted, test = fit_and_test(key, training, 0, SILENT)
        weights = training.weights(fitted)
        if key == "auto":
            default, evidence = weights, Evidence.of_default(training, test)
        errors = evidence.of_another(training, default, weights, test.estimate).errors()
        expected.append(expected_misplaced(errors, training, weights))
        real.append(50 * np.abs(placed(training, weights) - people.ravel()).sum() / people.sum())
    assert np.argsort(expected).tolist() == np.argsort(real).tolist()
    assert 0.6 < expected[-1] / real[-1] < 1.6


def test_a_sample_of_the_cells_expects_the_same_error():
    whole = training_of({}, np.ones((40, 40)), 20)
    sample = replace(whole, cell=whole.cell[::4], zone=whole.zone[::4], area=4 * whole.area[::4])
    assert expected_misplaced(ERRORS, sample, sample.area) == pytest.approx(
        expected_misplaced(ERRORS, whole, whole.area)
    )


def test_a_record_that_says_nothing_of_empty_ground_keeps_its_bounds():
    stored = {"by_block": [0.25, 0, 0, 0, 0], "within_cells": 0.1, "thinness": 0.4, "absolute": 1.0}
    bounds = area_bounds(stored, parts_of(ROWS + COLS == 0), np.full(4, 10_240.0), np.zeros(4))
    # One cell of ten people, with a gamma distribution of shape 4.
    np.testing.assert_allclose(np.array(bounds)[:, 1], [4.362, 16.70, 3.907], rtol=0.005)


def test_only_a_small_areas_lower_bound_reaches_further_for_empty_ground():
    def reaches(area, empty, sd=0.0):
        errors = ERRORS | {"by_block": [0.02] * len(BLOCK_SIDES), "empty": empty}
        lower, upper, _ = area_bounds(errors, parts_of(area), np.full(4, 10_240.0), np.full(4, sd))
        return np.array([10 * area.sum() - lower[1], upper[1] - 10 * area.sum()])

    cell, quarter = ROWS + COLS == 0, (ROWS < 16) & (COLS < 16)
    np.testing.assert_allclose(reaches(cell, 0.3) / reaches(cell, 0), [1.3, 1], atol=0.02)
    np.testing.assert_allclose(reaches(quarter, 0.3) / reaches(quarter, 0), 1, atol=0.03)
    assert reaches(cell, 0.3, sd=0.5)[0] < 1.1 * reaches(cell, 0, sd=0.5)[0]  # an unsure total empties no ground
    assert Evidence(SIZE, "buildings").errors()["empty"] == 0 < Evidence(SIZE, "markers").errors()["empty"]


def test_crowding_narrows_the_bounds_only_where_no_source_shows_homes():
    def widths(lead):
        return [width((COLS < 4) & (ROWS < 4), errors=Evidence(SIZE, lead, density=n).errors()) for n in (50, 20_000)]

    (thin, crowded), (thin_with_homes, crowded_with_homes) = widths("markers"), widths("buildings")
    assert thin > 1.3 * crowded and thin_with_homes == crowded_with_homes


def test_larger_blocks_and_thicker_ground_are_surer():
    fine, coarse = (Evidence(size).errors()["by_block"] for size in (SIZE, 4 * SIZE))
    assert (np.diff(fine) < 0).all() and coarse[:-1] == pytest.approx(fine[1:])
    cell, share = np.arange(2), np.array([0.002, 0.0005])
    parts = Parts.of_cells(cell, 0 * cell, share, np.full(2, CELL_KM2), np.full(2, 10.0), 2, SIZE)
    thick, thin = area_bounds(ERRORS, parts, np.ones(1), np.zeros(1))[2] / share
    assert thin > 1.1 * thick


def test_part_of_a_cell_is_less_sure_than_the_cell():
    zone, one = np.zeros(len(ROWS), int), np.zeros(1, int)
    pieces = Pieces(zone, ROWS, COLS, np.full(len(zone), 1 / len(zone)), np.full(len(zone), CELL_KM2))
    errors = ERRORS | {"by_block": [0] * len(BLOCK_SIDES), "within_cells": 0.01, "absolute": 1}
    parts = Parts.of(pieces, Overlaps(one, one, np.array([0.2]), np.array([0.2 * CELL_KM2])), 1, SIZE)
    absolute = area_bounds(errors, parts, np.array([100.0 * len(zone)]), np.zeros(1))[2]
    assert absolute == pytest.approx(100 * (0.01 * 0.2 * 0.8) ** 0.5 * (2 / np.pi) ** 0.5, rel=0.01)


def test_spreading_by_area_expects_to_miss_villages_in_empty_land():
    people = (np.random.default_rng(0).random((40, 40)) < 0.1) * 50.0
    training, sure = training_of({}, people, 20), Evidence(SIZE, "settlement")
    errors = sure.of_another(training, people.ravel(), training.area, training.population).errors()
    assert expected_misplaced(errors, training, training.area) == pytest.approx(90, abs=8)
    assert errors["thinness"] < 0.2 * sure.errors()["thinness"] and errors["empty"] > 0


def test_a_model_that_splits_zones_better_expects_less_error_and_few_zones_say_little():
    def level(tested, own_split):
        return Evidence(SIZE, tested=tested, own_split=own_split).errors()["by_block"][0]

    assert level(100, 3) < level(4, 3) < level(4, 7) == level(100, 7) < level(4, 15) < level(100, 15)


def test_whole_zones_set_a_floor_under_an_area():
    errors, area = ERRORS | {"by_block": [30] * len(BLOCK_SIDES), "absolute": 1}, (ROWS < 32) & (COLS < 48)
    plain, doubled = (
        area_bounds(errors | {"absolute": factor}, parts_of(area), np.full(4, 10_240.0), np.zeros(4))
        for factor in (1, 2)
    )
    assert (plain[0][1], plain[1][1]) == (10_240, 20_480) and doubled[2] == pytest.approx(2 * plain[2])


def test_a_cell_that_holds_half_its_zone_is_tied_by_the_rest():
    one, km2 = np.zeros(1, int), np.full(1, CELL_KM2)
    parts = Parts.of_cells(one, one, np.array([0.5]), km2, 2 * km2, 1, SIZE)
    two = Pieces(np.zeros(2, int), np.zeros(2, int), np.arange(2), np.full(2, 0.5), np.full(2, CELL_KM2))
    np.testing.assert_allclose(parts.between, Parts.of(two, Overlaps(one, one, np.ones(1), km2), 1, SIZE).between)


def test_the_merged_zone_test_moves_errors_between_cells_by_its_zones_and_none_within():
    untested, few, many = (Evidence(SIZE, tested=count, split=20, own_split=20).errors() for count in (0, 4, 100))
    assert untested == Evidence(SIZE).errors() and untested["by_block"] < few["by_block"] < many["by_block"]
    assert many["within_cells"] == pytest.approx(untested["within_cells"])
    coarse = Evidence(4 * SIZE).errors()
    assert coarse["within_cells"] / coarse["by_block"][0] < 0.9 * untested["within_cells"] / untested["by_block"][0]


def test_two_maps_differ_at_the_size_of_block_where_they_do():
    training = training_of({}, np.ones((32, 32)), 32)
    rows, cols = np.divmod(np.arange(32 * 32), 32)
    for place, side in enumerate(BLOCK_SIDES[:3]):
        chequered = 1 + 0.1 * (-1.0) ** (rows // side + cols // side)
        found = Evidence(SIZE).of_another(training, training.area, chequered, training.population).differences
        np.testing.assert_allclose(found, 0.1**2 * np.pi / 2 * (np.arange(len(BLOCK_SIDES)) == place), atol=1e-3)


@pytest.mark.parametrize(("understood", "lead"), [("house", "homes"), (None, "buildings")])
def test_the_evidence_has_the_best_source_and_the_density(understood, lead):
    built = Covariate("built", "", "buildings", "buildings", "share", understood, understood)
    training = training_of({built: np.random.default_rng(0).random((20, 20)) / 4}, np.full((20, 20), 7))
    evidence = Evidence.of_default(training, fit_and_test("auto", training, 0, SILENT)[1])
    assert (evidence.lead, evidence.tested, evidence.density) == (lead, 16, pytest.approx(700))
