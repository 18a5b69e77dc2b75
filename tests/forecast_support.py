"""Synthetic series for the forecasting tests."""

import numpy as np
import pandas as pd

from popdecomp.core.series.panel import Panel

YEARS = np.arange(2000, 2020)


def series(region, population, years=YEARS, **fields):
    return pd.DataFrame({"region": region, "year": years, "population": np.round(population), **fields})


def growing():
    """Six regions, `01` to `06`, that grow by 1% to 6% a year."""
    parts = [series(f"0{i}", 1000 * i * (1 + i / 100) ** (YEARS - 2000)) for i in range(1, 7)]
    return pd.concat(parts, ignore_index=True)


def wandering(regions, years, seed=0):
    """(regions, years) populations whose growth has a lasting part, a swing and noise."""
    random = np.random.default_rng(seed)
    size = np.exp(random.normal(9, 1, (regions, 1)))
    swing = random.normal(0, 0.004, (regions, years))
    for year in range(1, years):
        swing[:, year] += 0.7 * swing[:, year - 1]
    growth = random.normal(0.004, 0.008, (regions, 1)) + swing + random.normal(0, 0.2, swing.shape) / size**0.5
    return np.round(size * np.exp(growth.cumsum(1)))


def state(regions=6):
    """Regions `r0`, `r1`... of state `S`, of 20,000 people and up, that grow by about 1% a year."""
    growth = np.random.default_rng(0).normal(0.01, 0.002, (regions, len(YEARS))).cumsum(1)
    parts = [series(f"r{i}", (20_000 + 13_000 * i) * np.exp(growth[i]), state="S") for i in range(regions)]
    return pd.concat(parts, ignore_index=True)


def panel_of(population, parents=None, **variables):
    regions = [f"r{index:05}" for index in range(len(population))]
    labels = {"parent": list(parents)} if parents is not None else {}
    variables = {name: np.asarray(values, float) for name, values in variables.items()}
    return Panel(regions, 2000 + np.arange(population.shape[1]), population.astype(float), variables, labels=labels)
