"""A forecast's rows, as each zone's totals in the years to map."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..cohorts.catalogue import TOTAL as ALL_AGES
from ..errors import InputError
from ..forecasting.fields import BASELINE, Z_80
from ..monitor import Monitor
from ..series.panel import Panel
from ..tables.counts import Count, band_suffix
from ..tables.factor_fields import feature_namer
from ..tables.labels import match_ids, read_labels
from ..tables.names import distinct_names, match_name
from ..tables.numbers import parse_numbers
from ..tables.table import Array, Table
from ..text import listing, tr

_TEXTS, _NUMBERS = ("region", "kind", "variable", "band", "scenario"), ("year", "value", "lower_80", "upper_80")


@dataclass(frozen=True)
class ZoneForecasts:
    """By count, with an entry for each zone. `relative_sd` is 0 where the forecast gives no bounds."""

    totals: Mapping[Count, Array]
    relative_sd: Mapping[Count, Array]


def is_our_forecast(fields: Sequence[str]) -> bool:
    return {"region", "year", "kind", "value"} <= set(fields) and bool({"variable", "band", "age"} & set(fields))


def rows_of_our_forecast(table: Table) -> pd.DataFrame:
    """The observed and forecast population, with the columns region, year, band, scenario, value and the bounds."""
    if "age" in table.columns and "band" not in table.columns:
        message = tr("{layer} has a row for each age and sex; give the BANDS output of forecastages instead.")
        raise InputError(message.format(layer=table.name))
    columns = {name: read_labels(table.columns[name]) for name in _TEXTS if name in table.columns}
    for name in (name for name in _NUMBERS if name in table.columns):
        columns[name] = parse_numbers(table.columns[name], feature_namer(name, table.name), decimal=".")[0]
    rows = pd.DataFrame(columns)
    if "variable" in rows and len(rows):
        # The population's field may have had any name, and its rows then come first.
        variables = rows.variable.dropna().unique().tolist()
        rows = rows[rows.variable == (match_name("population", variables) or variables[0])]
    return _complete(rows[rows.kind != "fitted"])


def rows_of_panel(panel: Panel) -> pd.DataFrame:
    index = pd.MultiIndex.from_product([panel.regions, panel.years], names=["region", "year"])
    return _complete(pd.DataFrame({"value": panel.totals.ravel()}, index).reset_index())


def zone_forecasts(
    rows: pd.DataFrame, ids: Array, years: Sequence[str], scenario: str | None, monitor: Monitor
) -> ZoneForecasts:
    """For each year asked for, or the last: everyone, and then each age band. NaN for a zone with no forecast."""
    rows, scenario = _of_scenario(rows, scenario)
    region = _regions_of(ids, sorted(rows.region.unique()), monitor)
    rows = rows[rows.region.isin(region)]
    if len(twice := rows[rows.duplicated(["region", "year", "band"])]):
        message = tr("The forecast has region {region} twice for {year}; filter it to one model or variant.")
        raise InputError(message.format(region=twice.region.iloc[0], year=twice.year.iloc[0]))
    # Regions can end in different years; the default is the last that they all reach.
    chosen = _years(years, sorted(rows.year.unique().tolist())) or [int(rows.groupby("region").year.max().min())]
    bands = [band for band in rows.band.unique() if band != ALL_AGES]
    wanted = [(year, None) for year in chosen] + [(year, band) for year in chosen for band in bands]
    if not (rows.band == ALL_AGES).any():
        wanted = wanted[len(chosen) :]
    fields = distinct_names([_field(year, band) for year, band in wanted])
    totals, relative_sd = {}, {}
    rows = rows[rows.year.isin(chosen)]
    for field, (year, band) in zip(fields, wanted, strict=True):
        own = rows[(rows.year == year) & (rows.band == (band or ALL_AGES))].set_index("region").reindex(region)
        count = Count(field, band, year, scenario)
        totals[count] = own.value.to_numpy(float)
        spread = (own.upper_80 - own.lower_80) / (2 * Z_80) / own.value.where(own.value > 0)
        relative_sd[count] = spread.fillna(0).to_numpy(float)
        if band is None and own.value.isna().any():
            message = tr("Zone {zones} has no forecast for {year}, so its cells are NULL.")
            monitor.warn(message.format(zones=listing(ids[np.isnan(totals[count])], 50), year=year))
    return ZoneForecasts(totals, relative_sd)


def _complete(rows: pd.DataFrame) -> pd.DataFrame:
    absent = {"band": ALL_AGES, "scenario": BASELINE, "lower_80": np.nan, "upper_80": np.nan}
    rows = rows.assign(**{name: value for name, value in absent.items() if name not in rows})
    rows = rows.dropna(subset=["region", "year", "value"]).astype({"year": int})
    if not len(rows):
        raise InputError(tr("The forecast has no population in it; choose another table."))
    if len(negative := rows[rows.value < 0]):
        message = tr("The forecast of region {region} for {year} is negative; correct it.")
        raise InputError(message.format(region=negative.region.iloc[0], year=negative.year.iloc[0]))
    return rows


def _of_scenario(rows: pd.DataFrame, wanted: str | None) -> tuple[pd.DataFrame, str | None]:
    """The scenario's rows, with the baseline's where it has none, and its name unless it is the baseline."""
    names = rows.scenario.fillna(BASELINE)
    known = names.unique().tolist()
    found = match_name(wanted or (known[0] if len(known) == 1 else BASELINE), known)
    if found is None:
        message = tr("The forecast has no scenario {scenario}; set SCENARIO to one of: {scenarios}.")
        raise InputError(message.format(scenario=wanted or BASELINE, scenarios=listing(known, 30)))
    if found == BASELINE:
        return rows[names == BASELINE], None
    own, baseline, key = rows[names == found], rows[names == BASELINE], ["region", "year", "band"]
    replaced = pd.MultiIndex.from_frame(baseline[key]).isin(pd.MultiIndex.from_frame(own[key]))
    return pd.concat([baseline[~replaced], own]), found


def _regions_of(ids: Array, regions: list[str], monitor: Monitor) -> list[str | None]:
    place = match_ids(ids, regions)
    if (twice := (place >= 0) & (np.bincount(place + 1)[place + 1] > 1)).any():
        message = tr(
            "Zones {zones} differ only by leading zeros and match one region; make their ids those of the forecast."
        )
        raise InputError(message.format(zones=listing(ids[twice])))
    if (place < 0).all():
        message = tr("No zone's id ({zones}) is a region of the forecast ({regions}); choose the field that matches.")
        raise InputError(message.format(zones=listing(ids, 3), regions=listing(regions, 3)))
    matched = [regions[each] if each >= 0 else None for each in place]
    if unused := sorted(set(regions) - set(matched)):
        message = tr("Region {regions} of the forecast has no zone, and is left out.")
        monitor.warn(message.format(regions=listing(unused, 50)))
    return matched


def _years(words: Sequence[str], available: Sequence[int]) -> list[int]:
    years = set()
    for word in re.sub(r"\s*[-–]\s*", "-", " ".join(words)).split():
        span = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", word)
        found = [year for year in available if span and int(span[1]) <= year <= int(span[2] or span[1])]
        if not found:
            message = tr("The forecast has no year {year}; choose among {years}.")
            raise InputError(message.format(year=word, years=listing(available[::-1], 30)))
        years.update(found)
    return sorted(years)


def _field(year: int, band: str | None) -> str:
    """Such as pop_2035, pop_2035_5_14 and pop_2035_65plus."""
    return f"pop_{year}" if band is None else f"pop_{year}_{band_suffix(band)}"
