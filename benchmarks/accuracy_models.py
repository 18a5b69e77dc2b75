"""How many people each model misplaces where a finer truth is known, and whether `comparemodels` ranks them so.

python benchmarks/accuracy_models.py DATA [--models boosted areal] [--areas paris porto]

docs/speed.md describes DATA. The priors are fitted first, so that each area is mapped with itself left out of them.
"""

import argparse
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from checkout import load_package

load_package()
from fit_map_priors import fit_all  # noqa: E402
from map_priors.errors import counted  # noqa: E402
from map_priors.truths import Area  # noqa: E402

from popdecomp.core.models.area_bounds import expected_misplaced  # noqa: E402
from popdecomp.core.models.catalogue import MODELS  # noqa: E402
from popdecomp.core.models.validation import rival  # noqa: E402
from popdecomp.core.priors import load_priors  # noqa: E402

ZONINGS = {"all zones": None, "ten districts": 10}


def scores(area: Area, models: list[str], priors: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    with patch.dict(load_priors("maps"), priors):
        for each in counted(area, "", 1, models):
            yield {
                "model": each.model,
                "misplaced": each.misplaced,
                "inside": 100 * each.judged(priors["errors"])[0],
                "expected": expected_misplaced(each.evidence.errors(), area.training, each.by_piece),
                "split": each.evidence.own_split,
                "merged": each.merged,
            }


def agreement(table: pd.DataFrame, area: Area) -> dict[str, Any]:
    """Of the ranking with the truth: Spearman's correlations, and the points that its first model loses to the best."""
    ranked, others = table.sort_values("expected"), table.drop("auto")
    first, *rest = ranked.merged
    return {
        "correlation": table.expected.corr(table.misplaced, "spearman"),
        "without auto": others.expected.corr(others.misplaced, "spearman"),
        "merged zones alone": table.split.corr(table.misplaced, "spearman"),
        "points lost": ranked.misplaced.iloc[0] - table.misplaced.min(),
        "first": ranked.index[0],
        "named": rival(first, rest, area.training.population) is None,
    }


def main(data: Path, models: list[str], areas: list[str] | None) -> None:
    variants, priors, _ = fit_all(data)
    for zoning, count in ZONINGS.items():
        places = {name: variants[name][0][1].in_districts(count) for name in areas or variants}
        tables = {name: pd.DataFrame(scores(places[name], models, priors[name])).set_index("model") for name in places}
        for column, title in (("misplaced", "Misplaced"), ("inside", "Truths inside the 80% bounds")):
            table = pd.DataFrame({name: each[column] for name, each in tables.items()})
            print(f"\n{title}, % ({zoning})\n{table.assign(mean=table.mean(axis=1)).round(1).to_string()}")
        table = pd.DataFrame([agreement(tables[name], places[name]) for name in places], list(places))
        print(f"\nThe ranking ({zoning})\n{table.round(2).to_string()}")
        print("Means:", table.mean(numeric_only=True).round(2).to_dict(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    others = [key for key in MODELS if key not in ("auto", "proportional")]
    parser.add_argument("--models", nargs="+", choices=[*others, "proportional"], default=others, help="beside auto")
    parser.add_argument("--areas", nargs="+")
    main(**vars(parser.parse_args()))
