"""The US paper's four models, and our own search, on the public series.

python benchmarks/us_paper.py DATA
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

INTERACTION = ["unemployment_rate", "poverty_rate"]
LAST_TRAINING_YEAR = 2010
# Predictors, whether the interaction is in, and the order.
PUBLISHED = {
    "A": (["violent_crime"], False, "2,1,0"),
    "B": (["violent_crime", "poverty_rate"], False, "2,1,0"),
    "C": (["violent_crime"], True, "1,1,1"),
    "D": (["violent_crime", "cpi"], True, "2,1,0"),
}


def us_series(data: Path) -> pd.DataFrame:
    """The year, the population in thousands, and 13 predictors."""
    table = pd.read_csv(data / "series" / "us_national" / "series.csv").query("1984 <= year <= 2020")
    predictors = table.filter(regex="^(?!region_|population|poverty_rate_official)")
    return predictors.assign(population=table.population_incl_overseas / 1000)


def regress(table: pd.DataFrame, output: str, **options: object) -> Path:
    """Run the algorithm in the working directory, and return the CSV file of one output."""
    import processing

    source, result = Path("us.csv").absolute(), Path(f"{output}.csv").absolute()
    table.to_csv(source, index=False)
    inputs = {"INPUT": str(source), "OUTPUT": "TEMPORARY_OUTPUT", output: str(result), **options}
    processing.run("popdecomp:dynamicregression", inputs)
    return result


def search(table: pd.DataFrame) -> Path:
    predictors = list(table.columns.drop(["year", "population"]))
    return regress(table, "CANDIDATES", PREDICTORS=predictors, INTERACTION=INTERACTION, TEST_YEARS=10)


def main(data: Path) -> None:
    table, columns = us_series(data), {}
    for name, (predictors, interacts, order) in PUBLISHED.items():
        options = {"PREDICTORS": predictors, "INTERACTION": INTERACTION * interacts, "ORDER": order, "SEARCH": False}
        training = table[table.year <= LAST_TRAINING_YEAR]
        estimates = pd.read_csv(regress(training, "COEFFICIENTS", TEST_YEARS=0, **options)).set_index("term").estimate
        scores = pd.read_csv(regress(table, "CANDIDATES", TEST_YEARS=10, **options)).iloc[0]
        checks = pd.read_csv(regress(training, "SUMMARY", TEST_YEARS=0, **options)).iloc[0]
        scores = scores[["aic", "train_rmse", "test_rmse", "blind_rmse"]]
        columns[name] = pd.concat([estimates, scores, checks[["ljung_box_p", "shapiro_p"]]]).astype(float)
    print(pd.DataFrame(columns).to_string(float_format="{:.5g}".format, na_rep=""))
    winners = pd.read_csv(search(table)).dropna(subset="blind_rmse")
    print(winners[["framework", "predictors", "order", "aic", "test_rmse", "blind_rmse", "chosen"]].to_string())


if __name__ == "__main__":
    from contextlib import chdir

    sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
    from checkout import start_qgis

    folder = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        start_qgis(scratch)
        main(folder)
