"""How many people each model misplaces where a finer truth is known, and whether its map knows that.

python benchmarks/accuracy_models.py DATA [--models auto boosted | --models all] [--areas paris porto]

docs/speed.md describes DATA. The priors were fitted to these areas, so tools/fit_map_priors.py scores `auto` fairly.
"""

import argparse
import sys
from pathlib import Path

import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from checkout import load_package

load_package()
from map_priors.errors import PEOPLED  # noqa: E402
from map_priors.truths import sources_in  # noqa: E402

import popdecomp  # noqa: E402
from popdecomp.core.models.catalogue import MODELS  # noqa: E402


def scores(area: Path, cell_size: float, model: str) -> dict[str, float]:
    people = popdecomp.map_population(area / "zones.gpkg", sources=sources_in(area), cell_size=cell_size, model=model)
    units = people.count(area / "truth.gpkg")
    errors = units.estimate.fillna(0) - units.population
    peopled = units[units.estimate >= PEOPLED * units.estimate.mean()]
    return {
        "misplaced": 50 * (errors.abs().sum() + abs(errors.sum())) / units.population.sum(),
        "inside": 100 * peopled.population.between(peopled.lower_80 - 0.5, peopled.upper_80 + 0.5).mean(),
        "expected": people.decomposition.expected_misplaced[0],
        "merged": people.decomposition.merged_scores[0].misplaced,
    }


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n| {title} | {' | '.join(table.columns)} |\n|---|{'---:|' * len(table.columns)}")
    for label, row in table.iterrows():
        print(f"| `{label}` | {' | '.join(f'{value:.1f}' for value in row)} |")


def main(data: Path, models: list[str], areas: list[str] | None) -> None:
    sizes = pd.read_csv(data / "areas" / "peers.csv").groupby("area").cell_size.first()
    rows = {
        (model, area): scores(data / "areas" / area, sizes[area], model)
        for model in (MODELS if models == ["all"] else models)
        for area in areas or sizes.index
    }
    results = pd.DataFrame(rows).T
    order = results.misplaced.unstack().mean(axis=1).sort_values().index
    for name, title in (("misplaced", "Misplaced, %"), ("inside", "Truths inside the 80% bounds, %")):
        table = results[name].unstack().loc[order]
        show(title, table.assign(mean=table.mean(axis=1)))
    for name in ("expected", "merged"):
        agreement = results.misplaced.unstack().corrwith(results[name].unstack(), method="spearman")
        print(f"\nSpearman's correlation of the {name} error with the real one:", agreement.round(2).to_dict())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["auto", "boosted", "areal"])
    parser.add_argument("--areas", nargs="+")
    main(**vars(parser.parse_args()))
