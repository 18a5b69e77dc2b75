from dataclasses import replace

import numpy as np
import pytest
from model_towns import patches, training_of

from popdecomp.core.models.catalogue import MODELS
from popdecomp.core.models.crowding import lived_density, overall_density
from popdecomp.core.tables.covariates import from_prefix


def zones_of(people, km2, everyone=None):
    training = training_of({}, np.ones((2, 2)), 1)
    return replace(training, population=np.array(people, float), area=np.array(km2, float), everyone=everyone)


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize("density", [80, 600, 25_000])
def test_densities_are_the_same_in_thousands(density, unit):
    zones = zones_of(np.array([30_003, 10_001, 0, 0]) / unit, np.array([15_000, 80_000, 2500, 2500]) / density)
    assert lived_density(zones) == pytest.approx(density, rel=1e-3)
    assert overall_density(zones) == pytest.approx(0.4 * density, rel=1e-3)


def test_thin_land_is_not_taken_for_a_town_in_thousands():
    assert lived_density(zones_of([1200] * 4, [100] * 4)) == pytest.approx(12)
    assert lived_density(zones_of([1200.5] * 4, [100] * 4, everyone=2e6)) == pytest.approx(12, rel=0.01)  # a sample
    assert lived_density(zones_of([1200] * 4, [3000] * 4)) == pytest.approx(400)  # whole thousands


def test_towns_stand_out_less_in_crowded_country():
    lights = {replace(from_prefix("mean_lights"), role="lights"): np.exp(patches(np.random.default_rng(0), 40))}

    def contrast(people_per_km2, unit=1):
        training = training_of(lights, np.zeros((40, 40)), 40)
        training = replace(training, area=100 * training.area, population=np.array([1600 * people_per_km2 + 1]) / unit)
        return np.log(MODELS["auto"].fit(training).density(training.cells)).std()

    assert contrast(40) > 1.5 * contrast(800) > 0
    assert contrast(800, unit=1000) == pytest.approx(contrast(800))
