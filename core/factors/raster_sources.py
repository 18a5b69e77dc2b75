"""Factors from rasters: means, and shares by class."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..files.raster import RasterFile
from ..geometry.lattice import Bounds
from ..geometry.units import Units, by_group
from ..monitor import Monitor
from ..tables.labels import label
from ..tables.names import slug
from ..tables.table import Array
from ..text import tr
from .classes import Classes
from .pixels import blocks_near, ground_areas, pixels_under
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
        total, valid = np.zeros((2, len(units)))
        for runs, block, values in pixels_under(self.raster, units):
            area, known = ground_areas(self.raster, block, runs, units.crs), ~np.isnan(values)
            whole = known.all()
            total += np.bincount(runs.group, runs.sums(values if whole else np.nan_to_num(values)) * area, len(units))
            valid += np.bincount(
                runs.group, (runs.share * runs.length if whole else runs.sums(known)) * area, len(units)
            )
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
        blocks, counts = blocks_near(self.raster, bounds, crs), Counter[float]()
        with self.raster.reader() as reader:
            for block in blocks:
                monitor.check()
                pixels = reader.read(block.row, block.col, block.height, block.width)
                found, times = np.unique(pixels[~np.isnan(pixels)], return_counts=True)
                counts.update(dict(zip(found[: MOST_PIXEL_VALUES + 1].tolist(), times.tolist(), strict=False)))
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
        for runs, block, values in pixels_under(self.raster, units):
            weighted = replace(runs, share=runs.share * ground_areas(self.raster, block, runs, units.crs))
            unit, pixel, area = weighted.cells()
            if len(unit):
                first, last = unit[0], unit[-1] + 1
                code = codes[np.searchsorted(self.values, values.ravel()[pixel])]
                totals[:, first:last] += by_group(code, unit - first, area, count + 1, last - first)
        return Measured(_over_valid_area(totals[:-1], totals[:-1].sum(axis=0), units))


def _over_valid_area(totals: Array, valid: Array, units: Units) -> Array:
    return np.asarray(totals / np.where(valid > _LEAST_VALID_SHARE * units.area, valid, np.nan))
