"""What the results of `forecast` and `forecast_ages` share."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..files.destinations import Place
from ..files.layers import to_frame
from ..files.staging import staged
from ..forecasting.plans import Plans
from ..report.page import Page
from ..tables.table import Table
from ..text import tr


@dataclass(frozen=True, repr=False)
class ForecastResult:
    polygons: Table | None
    warnings: list[str]
    plans: Plans

    @property
    def map(self) -> pd.DataFrame:
        """The boundaries with the regions' people and their change. A GeoDataFrame if geopandas is installed."""
        if self.polygons is None:
            raise InputError(tr("This forecast has no map; give it boundaries."))
        return to_frame(self.polygons)

    def to_report(self, path: str | os.PathLike[str], title: str | None = None) -> None:
        """Write one HTML page with the charts, the table of regions and the errors."""
        with staged([Place("to_report", Path(path))]) as (file,):
            self.report(title).save(file)

    def rows_to_map(self) -> pd.DataFrame:
        """The table that a future map is made from."""
        raise NotImplementedError

    def report(self, title: str | None) -> Page:
        raise NotImplementedError
