"""Synthetic tables by age and sex."""

from itertools import pairwise

import numpy as np
import pandas as pd

from popdecomp.core.synthetic import synthetic_ages

LAST = 2020


def towns(sizes=(300, 3000, 8000, 20_000, 60_000, 200_000), years=16, youth=None, seed=0):
    """People (regions, years, sexes, ages). The last is a student town."""
    rng = np.random.default_rng(seed)
    growth = rng.normal(0.003, 0.004, (len(sizes), 1)) + rng.normal(0, 0.002, (len(sizes), years))
    totals = (np.array(sizes)[:, None] * np.exp(growth.cumsum(1))).round().astype(int)
    return synthetic_ages(totals, np.linspace(0, 1, len(sizes)) if youth is None else np.array(youth), rng)


def table_of(people, starts=None, last=LAST):
    """Regions are r0, r1 and so on, all in the state S."""
    starts = np.arange(people.shape[-1]) if starts is None else np.array(starts)
    regions, years = [f"r{row}" for row in range(len(people))], range(last + 1 - people.shape[1], last + 1)
    ends = [f"-{stop - 1}" if stop > start + 1 else "" for start, stop in pairwise(starts)]
    ages = [f"{start}{end}" for start, end in zip(starts, [*ends, "+"], strict=True)]
    index = pd.MultiIndex.from_product(
        [regions, years, ["female", "male"], ages], names=["region", "year", "sex", "age"]
    )
    return (
        pd.DataFrame({"population": np.add.reduceat(people, starts, -1).ravel()}, index).reset_index().assign(state="S")
    )


def in_fives(people, **options):
    return table_of(people, range(0, 86, 5), **options)
