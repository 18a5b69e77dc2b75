"""Small synthetic tables, laid out the ways that statistics offices lay theirs out. All hold PEOPLE."""

from pathlib import Path

from osgeo import ogr

from popdecomp.core.series.reading import read_series
from popdecomp.core.tables.table import Table

YEARS = (2018, 2019, 2020)
PEOPLE = {"North": (1204310, 1210450, 1219980), "South": (88120, 87940, 87100), "West": (9400, 9530, 9710)}
CODES = {"North": "01", "South": "02", "West": "03"}
BY_NAME = {(name, year): count for name, counts in PEOPLE.items() for year, count in zip(YEARS, counts, strict=True)}
BY_CODE = {(CODES[name], year): count for (name, year), count in BY_NAME.items()}


def _parts(name, count):
    men = count * 2 // 5
    spellings = {"dots": f"{count:,}".replace(",", "."), "spaces": f"{count:,}".replace(",", "\u00a0")}
    return {
        "name": name,
        "code": CODES[name],
        "n": count,
        "men": men,
        "women": count - men,
        "k": count / 1000,
    } | spellings


def down(*templates):
    """Lines for each region and year."""
    rows = [_parts(name, count) | {"year": year} for (name, year), count in BY_NAME.items()]
    return "".join(template.format(**row) + "\n" for template in templates for row in rows)


def across(start, cell):
    """A line for each region, with `cell` for each year."""
    lines = (
        start.format(name=name, code=CODES[name]) + "".join(cell.format(**_parts(name, count)) for count in counts)
        for name, counts in PEOPLE.items()
    )
    return "\n".join(lines) + "\n"


def by_year(start, cell):
    """A line for each year, with `cell` for each region."""
    lines = (
        start.format(year=year) + "".join(cell.format(**_parts(name, BY_NAME[name, year])) for name in PEOPLE)
        for year in YEARS
    )
    return "\n".join(lines) + "\n"


CLEAN = "region,year,population\n" + down("{name},{year},{n}")
WIDE = "region,2018,2019,2020\n" + across("{name}", ",{n}")


def save(text, name="table.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name).absolute()


def save_workbook(name, **sheets):
    """Each sheet from lines of cells separated by commas."""
    with ogr.GetDriverByName(Path(name).suffix[1:].upper()).CreateDataSource(name) as dataset:
        for title, text in sheets.items():
            rows = [line.split(",") for line in text.splitlines()]
            layer = dataset.CreateLayer(title)
            for column in range(max(map(len, rows))):
                layer.CreateField(ogr.FieldDefn(f"Field{column + 1}"))
            for row in rows:
                feature = ogr.Feature(layer.GetLayerDefn())
                for column, cell in enumerate(row):
                    if cell:
                        feature.SetField(column, cell)
                layer.CreateFeature(feature)
    return Path(name).absolute()


def tidy(file, **options):
    return Table.of_frame(read_series(file if isinstance(file, Path) else save(file), **options)).columns


def people(file, **options):
    columns = tidy(file, **options)
    rows = zip(*(columns[name].tolist() for name in ("region", "year", "population")), strict=True)
    return {(region, year): count for region, year, count in rows if count is not None}
