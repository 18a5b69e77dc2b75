"""Fit resources/priors/maps.json to areas with a fine truth, and score each area with itself left out.

python tools/fit_map_priors.py DATA [--check]

DATA/areas has a folder for each area and peers.csv; docs/speed.md describes them. With --check nothing is written.
"""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from checkout import load_package

load_package()
from map_priors import starts  # noqa: E402
from map_priors.errors import Counted, counted, fit_errors  # noqa: E402
from map_priors.rates import Buildings, Case, best_spreads, fit_living_space, fit_means, try_spreads  # noqa: E402
from map_priors.truths import Area, with_fewer_sources  # noqa: E402

from popdecomp.core.priors import FOLDER, VERSION, load_priors  # noqa: E402

ALL_AREAS = ""  # the fit that leaves none out
ZONINGS = {"all": None, "10": 10, "1": 1}
COARSER = 3  # a city is also mapped on cells this many times wider


def variants(folder: Path, cell_size: float, living_space: Mapping[str, float]) -> Iterator[tuple[str, Area]]:
    """The area with all its sources, which has no label, and in other conditions."""
    with patch.dict(load_priors("maps"), living_space=living_space):
        area = Area.measure(folder, cell_size)
        yield "", area
        if area.cover or ("lines" in area.roles and len(area.rows) < 50_000):
            yield "coarse", Area.measure(folder, COARSER * cell_size)
    yield from with_fewer_sources(area)


def cases_of(areas: list[tuple[str, Area]], means: Mapping[str, float]) -> list[Case]:
    """The maps with all sources have most of an area's say."""
    (_, whole), *others = [(label, area.thinned()) for label, area in areas]
    cases = [Case(whole.in_districts(count), name, 1 / 3, means) for name, count in ZONINGS.items()]
    return cases + [Case(area.in_districts(10), label, 0.5 / max(len(others), 2), means) for label, area in others]


def fit_maps(areas: Mapping[str, list[tuple[str, Area]]], spaces: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The priors with each area left out, and with none."""
    means = {name: value for name, (value, _) in starts.MEANS.items()}
    start = {"version": VERSION, "means": means, "sds": starts.SDS, "residuals": starts.RESIDUALS}
    cases = [case for each in areas.values() for case in cases_of(each, means)]
    for case in cases:
        case.misplaced(start)
    priors = {
        left_out: start
        | {"living_space": spaces[left_out], "means": fit_means([case for case in cases if case.area.name != left_out])}
        for left_out in [*areas, ALL_AREAS]
    }
    zoned = [case for case in cases if case.label != "1"]
    trials = try_spreads(zoned, priors)
    for left_out, each in priors.items():
        each |= best_spreads(trials, np.array([case.weight * (case.area.name != left_out) for case in zoned]))
    return priors


def count_maps(areas: Mapping[str, list[tuple[str, Area]]], priors: Mapping[str, Any]) -> Iterator[Counted]:
    """Each made with the priors that left its area out, so that its errors are those of a new place."""
    for name, ((_, whole), *others) in areas.items():
        with patch.dict(load_priors("maps"), priors[name]):
            yield from counted(whole, "all", 1, ["areal", "ridge"])
            yield from counted(whole.in_districts(10), "10", 1, ["areal", "ridge"])
            yield from counted(whole.in_districts(1), "1", 0.3)
            for label, area in [*others, ("no source", whole.with_roles([]))]:
                kind, weight = "coarser cells" if label == "coarse" else "fewer sources", 0.7 / max(len(others) + 1, 2)
                yield from counted(area, f"all, {kind}", weight)
                yield from counted(area.in_districts(10), f"10, {kind}", weight)


def coverage(maps: list[Counted], priors: Mapping[str, Any]) -> pd.DataFrame:
    """With each area left out."""
    rows = [
        (each.area, each.label, each.model, each.weight > 0, *each.judged(priors[each.area]["errors"])) for each in maps
    ]
    return pd.DataFrame(rows, columns=["area", "zones", "model", "fair", "inside", "expected", "tilt"])


def scores(areas: Mapping[str, list[tuple[str, Area]]], priors: Mapping[str, Any], peers: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for name, ((_, area), *_) in areas.items():
        for zones, count in ZONINGS.items():
            merged, row = area.in_districts(count), {"area": name, "zones": zones}
            for column, each in (("left_out", priors[name]), ("fitted", priors[ALL_AREAS])):
                row[column] = Case(merged, zones, 1, each["means"]).misplaced(each)
            rows.append(row | {"by_area": area.misplaced(merged.placed(area.pieces.km2.to_numpy()))})
    best = peers.assign(best_peer=peers[["areal", "best_rule", "pypoprf"]].min(axis=1))
    return pd.DataFrame(rows).merge(best[["area", "zones", "best_peer"]], how="left")


def rounded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: rounded(each) for key, each in value.items()}
    return float(f"{value:.4g}") if isinstance(value, float) else value


def read_peers(data: Path) -> pd.DataFrame:
    return pd.read_csv(data / "areas" / "peers.csv", dtype={"zones": str})


def fit_all(data: Path) -> tuple[dict[str, list[tuple[str, Area]]], dict[str, dict[str, Any]], list[Counted]]:
    """The areas' variants, the whole priors by the area left out, and the maps that the errors were fitted to."""
    sizes = read_peers(data).groupby("area").cell_size.first().to_dict()
    folders = {name: data / "areas" / name for name in sizes}
    buildings = {name: Buildings(folder) for name, folder in folders.items() if (folder / "buildings.gpkg").exists()}
    spaces = {
        left_out: fit_living_space([each for name, each in buildings.items() if name != left_out])
        for left_out in [*buildings, ALL_AREAS]
    }
    spaces = dict.fromkeys(sizes, spaces[ALL_AREAS]) | spaces
    areas = {name: list(variants(folder, sizes[name], spaces[name])) for name, folder in folders.items()}
    priors = fit_maps(areas, spaces)
    maps = list(count_maps(areas, priors))
    return areas, {name: priors[name] | {"errors": errors} for name, errors in fit_errors(maps).items()}, maps


def main(data: Path, check: bool) -> None:
    areas, priors, maps = fit_all(data)
    table = scores(areas, priors, read_peers(data))
    print(table.round(1).to_string(index=False))
    ratios = np.log(table[["left_out", "fitted"]].div(table.best_peer, axis=0))
    print("Of the best peer's error:", np.exp(ratios.mean()).round(3).to_dict())
    print("Truths inside the 80% bounds, and the expected error over the real one:")
    groups = coverage(maps, priors).groupby(["fair", "model", "zones"])
    print(groups[["inside", "expected"]].agg(["mean", "min", "max"]).round(2).to_string())
    if not check:
        (FOLDER / "maps.json").write_text(json.dumps(rounded(priors[ALL_AREAS]), indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--check", action="store_true")
    main(**vars(parser.parse_args()))
