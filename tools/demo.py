"""Map and forecast the synthetic city through qgis_process: python tools/demo.py FOLDER"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from checkout import process_environment, qgis_process


def draw(present: Path, future: Path, picture: Path) -> None:
    import numpy as np
    from matplotlib.colors import PowerNorm
    from matplotlib.figure import Figure
    from osgeo import gdal

    gdal.UseExceptions()
    now, then = (np.ma.masked_less(gdal.Open(str(path)).ReadAsArray(), 0) for path in (present, future))
    figure = Figure((11, 4.8), layout="constrained")
    left, right = figure.subplots(1, 2)
    reach = np.quantile(np.abs(then - now).compressed(), 0.995)
    figure.colorbar(left.imshow(now, "magma_r", PowerNorm(0.6)), shrink=0.8)
    figure.colorbar(right.imshow(then - now, "RdBu_r", vmin=-reach, vmax=reach), shrink=0.8)
    for axes, title in ((left, "People per 100 m cell in a synthetic city"), (right, "Forecast change over ten years")):
        axes.set_title(title)
        axes.set_axis_off()
    figure.savefig(picture, dpi=110)


def main(folder: Path, scratch: Path) -> None:
    run = partial(qgis_process, process_environment(scratch))
    names = ("ZONES", "POINTS", "LINES", "LANDUSE", "BUILDINGS", "HISTORY", "TRUTH")
    city = run("popdecomp:democity", **{name: folder / "city" / f"{name.lower()}.gpkg" for name in names})
    zones = {"ZONES": city["ZONES"], "ZONE_ID_FIELD": "zone_id", "POPULATION_FIELD": "population"}
    sources = {name: city[name] for name in ("POINTS", "LINES", "LANDUSE", "BUILDINGS")} | {"HEIGHT_FIELD": "floors"}
    sources |= {f"{name}_FIELD": "category" for name in ("POINTS", "LINES", "LANDUSE")}
    raster, future = folder / "population.tif", folder / "future.tif"
    maps = {
        "PopDecomp": {
            "OUTPUT": folder / "population.gpkg",
            "OUTPUT_RASTER": raster,
            "REPORT": folder / "map.html",
            **sources,
        },
        "Spreading by area": {"OUTPUT": scratch / "areal.gpkg", "MODEL": "areal"},
    }
    print("People misplaced among the synthetic city's blocks:")
    for name, options in maps.items():
        cells = run("popdecomp:mappopulation", **zones, CELL_SIZE=100, **options)["OUTPUT"]
        truth = {"AREAS": city["TRUTH"], "TRUTH_FIELD": "population", "OUTPUT": scratch / "scored.gpkg"}
        print(f"  {name:18} {run('popdecomp:summarise', INPUT=cells, **truth)['MISPLACED']:.1f}%", flush=True)

    forecast = run(
        "popdecomp:forecast", INPUT=city["HISTORY"], OUTPUT=folder / "forecast.gpkg", REPORT=folder / "forecast.html"
    )
    run("popdecomp:projectgrid", INPUT_RASTER=raster, **zones, FORECAST=forecast["OUTPUT"], OUTPUT_RASTER=future)
    draw(raster, future, folder / "map.png")
    print(f"Written to {folder}:", ", ".join(sorted(path.name for path in folder.iterdir() if path.is_file())))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
