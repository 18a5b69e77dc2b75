"""Synthetic towns as arrays, with each cell's true people, for the models that learn through zone sums."""

import numpy as np
from scipy.ndimage import gaussian_filter

from popdecomp.core.models.context import add_context
from popdecomp.core.models.training import Cells, Training
from popdecomp.core.tables.covariates import Covariate, from_prefix

SIZE, CELL_KM2 = 100.0, 0.01


def patches(random, side, spread=1.5):
    field = gaussian_filter(random.normal(size=(side, side)), spread)
    return field / field.std()


def land_and_people(side=40, seed=0):
    """Four land classes with codes for names, of which two house people; and useless points."""
    random = np.random.default_rng(seed)
    use = np.argmax([patches(random, side) for _ in range(4)], axis=0)
    factors = {f"land_{code}": use == code for code in range(4)} | {"poi_x": random.poisson(0.2, use.shape) * 100}
    return factors, random.poisson(np.array([0, 20, 100, 0])[use] * np.exp(0.2 * patches(random, side, 5)))


def training_of(factors, people, zone_side=5):
    side = len(people)
    rows, cols = np.divmod(np.arange(side**2), side)
    cube = np.array(list(factors.values()), np.float32).reshape(-1, side, side)
    covariates = tuple(name if isinstance(name, Covariate) else from_prefix(name) for name in factors)
    values = add_context(cube, covariates, SIZE, rows, cols)
    across = side // zone_side
    zone, ids = rows // zone_side * across + cols // zone_side, np.arange(across**2).reshape(across, across)
    neighbours = np.r_[np.c_[ids[:, :-1].ravel(), ids[:, 1:].ravel()], np.c_[ids[:-1].ravel(), ids[1:].ravel()]]
    cells = Cells(covariates, values, np.c_[cols, rows] * SIZE, SIZE)
    population = np.bincount(zone, people.ravel())
    return Training(cells, np.arange(side**2), zone, np.full(side**2, CELL_KM2), population, neighbours)


def placed(training, density):
    return density * (training.population / training.zone_sums(density))[training.zone]


def misplaced(training, people, fitted=None):
    """By area, if there is no model."""
    density = fitted.density(training.cells) if fitted else np.ones(people.size)
    return 50 * np.abs(placed(training, density) - people.ravel()).sum() / people.sum()
