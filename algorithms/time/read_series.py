"""A statistics office's file as a tidy table."""

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterDefinition as Parameter
from qgis.core import QgsProcessingParameterFile

from ...core.series.choices import LAYOUTS
from ...core.text import tr
from ..base import Algorithm
from ..parameters import advanced, choice, described, number, sink, text
from .series_input import chosen_options, field_roles, filter_parameter, sum_parameter

if TYPE_CHECKING:
    from ..run import Run

_DECIMALS = {"auto": "", "point": ".", "comma": ","}
_SEPARATORS = {"auto": "", "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


class ReadSeries(Algorithm):
    key = "readseries"
    title = tr("Read population series")
    group_key = "time"
    keywords = tr("import,open,statistics,office,census,csv,excel,spreadsheet,wide,long,tidy,unpivot")
    manual = tr(
        "Turns a statistics office's table into one with a row for each region and year.\n\n"
        "Give it the file as it was published. It finds the table among titles and footnotes, with the years down "
        "the side or across the top, reads thousands separators, flags and marks for missing values, and keeps the "
        "total where rows are split by sex or age.\n\n"
        "The log says what was inferred and which option overrides it. Where the file could mean two things, "
        "the run stops and names the option that settles it."
    )

    def parameters(self) -> list[Parameter]:
        kinds = tr("Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.csv.gz);;All files (*.*)")
        file = QgsProcessingParameterFile("FILE", tr("File"), fileFilter=kinds)
        return [
            described(
                file, tr("A CSV, TSV, xlsx, xls or ods file with the population of one or more regions by year.")
            ),
            *(text(*role) for role in field_roles()),
            filter_parameter(),
            *advanced(
                sum_parameter(),
                text("SHEET", tr("Sheet"), tr("A sheet's name. Unset: the first with series of the whole population.")),
                number(
                    "HEADER_ROW",
                    tr("Row of the headings"),
                    tr("Counted from 1. Everything above it is passed over. Unset: inferred."),
                    whole=True,
                    least=1,
                ),
                choice(
                    "LAYOUT",
                    tr("Layout"),
                    tr(
                        "long: a row for each region and year. years_across: a column for each year. "
                        "regions_across: a row for each year and a column for each region."
                    ),
                    LAYOUTS,
                    "auto",
                ),
                choice(
                    "DECIMAL",
                    tr("Decimal mark"),
                    tr("With point, 1,234 is over a thousand; with comma, 1.234 is."),
                    _DECIMALS,
                    "auto",
                ),
                number(
                    "MULTIPLIER",
                    tr("People per unit"),
                    tr("1000 for a table in thousands. Unset: what the headings or titles state, or else 1."),
                    least=1e-6,
                    most=1e9,
                ),
                choice(
                    "SEPARATOR", tr("Separator"), tr("What stands between a text file's cells."), _SEPARATORS, "auto"
                ),
                text(
                    "ENCODING",
                    tr("Encoding"),
                    tr("A text file's, such as cp1250 or shift_jis, if letters come out wrong. Unset: inferred."),
                ),
            ),
            sink(
                "OUTPUT",
                tr("Population series"),
                tr("The fields region, year and population, then the file's other labels and variables."),
                required=True,
            ),
        ]

    def compute(self, run: "Run") -> None:
        from ...core.series.reading import read_series
        from ...core.tables.table import Table

        table = read_series(
            Path(run.get("File", "FILE") or ""),
            monitor=run.monitor,
            **chosen_options(run),
            layout=run.choice("LAYOUT"),
            decimal=_DECIMALS[run.choice("DECIMAL")],
            multiplier=run.number("MULTIPLIER"),
            sheet=run.text("SHEET") or "",
            header_row=run.integer("HEADER_ROW"),
            encoding=run.text("ENCODING") or "",
            separator=_SEPARATORS[run.choice("SEPARATOR")],
        )
        run.monitor.progress(0.8)
        run.outputs.table("OUTPUT", Table.of_frame(table))
