"""How many people `mappopulation` misplaces where a finer truth is known, and how often its bounds hold.

python benchmarks/accuracy_models.py DATA [--models auto boosted | --models all] [--sizes 100]
    [--sources pois roads] [--bounds]

DATA/areas has a folder for each area, as areas.py reads it, with truth.gpkg: finer units and their `population`.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from areas import SOURCES, inputs_of
from osgeo import gdal

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from checkout import start_qgis

# Blocks are spread over cells of this size, which hold a few blocks each.
BLOCKS_CELL = 200
PEOPLED = 5


def read(path: str | Path) -> pd.DataFrame:
    with gdal.OpenEx(str(path)) as dataset:
        layer = dataset.GetLayer()
        names = [field.name for field in layer.schema if field.name in ("population", "lower_80", "upper_80")]
        rows = [(bytes(row.GetGeometryRef().ExportToWkb()), *map(row.GetFieldAsDouble, names)) for row in layer]
    frame = pd.DataFrame(rows, columns=["geometry", *names])
    return frame.assign(geometry=shapely.make_valid(shapely.from_wkb(frame.geometry)))


def moved(source: pd.DataFrame, target: pd.DataFrame) -> np.ndarray:
    """The source's people in each of the target's shapes, shared by area."""
    ours, theirs = source.geometry.to_numpy(), target.geometry.to_numpy()
    to, of = shapely.STRtree(ours).query(theirs, predicate="intersects")
    area = shapely.area(shapely.intersection(theirs[to], ours[of])) + 1e-9
    return np.bincount(to, source.population.to_numpy()[of] * area / np.bincount(of, area)[of], len(theirs))


def mapped(inputs: dict[str, object], model: str, scratch: Path) -> tuple[pd.DataFrame, float]:
    import processing

    result = processing.run("popdecomp:mappopulation", inputs | {"MODEL": model, "OUTPUT": str(scratch / "map.gpkg")})
    return read(result["OUTPUT"]), result["MISPLACED"]


def accuracy(area: Path, model: str, size: float, sources: list[str], scratch: Path) -> dict[str, float]:
    (grid, merged), truth = mapped(inputs_of(area, size, sources), model, scratch), read(area / "truth.gpkg")
    errors = moved(grid, truth) - truth.population
    misplaced = 50 * errors.abs().sum() / truth.population.sum()
    return {"misplaced": misplaced, "rmse": np.sqrt(np.mean(errors**2)), "merged": merged}


def coverage(area: Path, model: str, scratch: Path) -> dict[str, float]:
    """On the truth's own cells if it is a grid. Counts are whole people, so the bounds are rounded."""
    truth, inputs = read(area / "truth.gpkg"), inputs_of(area, BLOCKS_CELL)
    left, _, right, top = truth.geometry[0].bounds
    if np.allclose(shapely.area(truth.geometry), (right - left) ** 2):
        inputs |= {"TEMPLATE": str(scratch / "template.tif"), "CELL_SIZE": None}
        with gdal.OpenEx(str(area / "truth.gpkg")) as units:
            crs = units.GetLayer().GetSpatialRef().ExportToWkt()
        with gdal.GetDriverByName("GTiff").Create(inputs["TEMPLATE"], 1, 1) as template:
            template.SetGeoTransform((left, right - left, 0, top, 0, left - right))
            template.SetProjection(crs)
    grid, _ = mapped(inputs, model, scratch)
    people, peopled = moved(truth, grid).round(), grid.population >= PEOPLED
    below, above = people < grid.lower_80.round(), people > grid.upper_80.round()
    inside = ~below & ~above
    shares = {"all": inside, "peopled": inside[peopled], "below": below[peopled], "above": above[peopled]}
    return {name: 100 * cells.mean() for name, cells in shares.items()}


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n| {title} | {' | '.join(table.columns)} |\n|---|{'---:|' * len(table.columns)}")
    for label, row in table.iterrows():
        print(f"| {label} | {' | '.join(f'{value:.1f}' for value in row)} |", flush=True)


def main(options: argparse.Namespace, scratch: Path) -> None:
    start_qgis(str(scratch / "profile"))
    from popdecomp.core.models.catalogue import MODELS

    models = list(MODELS) if options.models == ["all"] else options.models
    areas = sorted(path.parent for path in options.data.glob("areas/*/truth.gpkg"))
    if options.bounds:
        rows = {f"`{model}`, {area.name}": coverage(area, model, scratch) for model in models for area in areas}
        show("% of cells", pd.DataFrame(rows).T)
        return
    for size in options.sizes:
        rows = {
            (f"`{model}`", area.name): accuracy(area, model, size, options.sources, scratch)
            for model in models
            for area in areas
        }
        scores = pd.DataFrame(rows).T
        order = scores.misplaced.unstack().mean(axis=1).sort_values().index
        for name, values in scores.items():
            table = values.unstack().loc[order]
            show(f"{name}, {size:g} m", table.assign(mean=table.mean(axis=1)))
        agreement = scores.misplaced.unstack().corrwith(scores.merged.unstack(), method="spearman")
        print("\nSpearman's correlation of merged with misplaced:", agreement.round(2).to_dict())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["auto", "boosted", "areal"])
    parser.add_argument("--sizes", nargs="+", type=float, default=[100])
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=SOURCES)
    parser.add_argument("--bounds", action="store_true", help="score the 80%% bounds instead")
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
    sys.stdout.flush()
    os._exit(0)  # QGIS can crash while Python tears it down
