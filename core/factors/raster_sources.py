"""Factors from rasters: means, and shares by class."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..files.raster import RasterFile
from ..geometry.coverage import Runs
from ..geometry.lattice import Bounds, Window
from ..geometry.units import Units, by_group
from ..monitor import Monitor
from ..tables.labels import label
from ..tables.names import slug
from ..tables.table import Array
from ..text import tr
from ..threads import thread_map
from .classes import Classes
from .pixels import blocks_near, map_pixels, pixel_sums
from .source import Measured, missed

MOST_PIXEL_VALUES = 20_000
_LEAST_VALID_SHARE = 1e-6  # less is rounding error along a border with nodata


@dataclass(frozen=True)
class MeanSource:
    raster: RasterFile

    @property
    def name(self) -> str:
        return self.raster.name

    @property
    def fields(self) -> list[tuple[str, str]]:
        return [(f"mean_{slug(self.name)}".rstrip("_"), self.name)]

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "MeanSource":
        if not blocks_near(self.raster, bounds, crs):
            raise missed(self.name)
        if len(self.raster.band_names) > 1:
            monitor.info(tr("{layer} has several bands; the first is used.").format(layer=self.name))
        return self

    def measure(self, units: Units) -> Measured:
        total, valid = pixel_sums(self.raster, units, by_area=True)
        return Measured(_over_valid_area(total, valid, units)[None])


@dataclass(frozen=True)
class ClassSource:
    """`values` are the pixel values found, in order, and `codes` their classes. The survey fills them in."""

    raster: RasterFile
    classes: Classes = Classes(())  # noqa: RUF009
    values: tuple[float, ...] = ()
    codes: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return self.raster.name

    @property
    def fields(self) -> list[tuple[str, str]]:
        return self.classes.fields("class")

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "ClassSource":
        def count_values(block: Window) -> dict[float, int]:
            pixels = self.raster.read(block)
            found, times = np.unique(pixels[~np.isnan(pixels)], return_counts=True)
            return dict(zip(found[: MOST_PIXEL_VALUES + 1].tolist(), times.tolist(), strict=False))

        counts = Counter[float]()
        for found in thread_map(count_values, blocks_near(self.raster, bounds, crs), monitor):
            counts.update(found)
            if len(counts) > MOST_PIXEL_VALUES:
                message = tr(
                    "{layer} has over {most} different values, so they are not classes; give it under RASTERS."
                )
                raise InputError(message.format(layer=self.name, most=MOST_PIXEL_VALUES))
        if not counts:
            raise missed(self.name)
        classes = Classes.most_common({label(value): count for value, count in counts.items()}, self.name, monitor)
        values = sorted(counts)
        return replace(self, classes=classes, values=tuple(values), codes=tuple(classes.codes(np.array(values))))

    def measure(self, units: Units) -> Measured:
        count = len(self.classes)
        totals, codes = np.zeros((count + 1, len(units))), np.array([*self.codes, count])  # NaN sorts last

        def of_block(runs: Runs, values: Array) -> tuple[int, Array]:
            unit, pixel, area = runs.cells()
            first, end = (unit[0], unit[-1] + 1) if len(unit) else (0, 0)
            code = codes[np.searchsorted(self.values, values.ravel()[pixel])]
            return first, by_group(code, unit - first, area, count + 1, end - first)

        for first, areas in map_pixels(of_block, self.raster, units, by_area=True):
            totals[:, first : first + areas.shape[1]] += areas
        return Measured(_over_valid_area(totals[:-1], totals[:-1].sum(axis=0), units))


def _over_valid_area(totals: Array, valid: Array, units: Units) -> Array:
    return np.asarray(totals / np.where(valid > _LEAST_VALID_SHARE * units.area, valid, np.nan))
