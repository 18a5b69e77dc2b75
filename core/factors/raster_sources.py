"""Factors from rasters: means, settlement, and shares by class."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..errors import InputError
from ..files.raster import RasterFile
from ..geometry.coverage import Runs
from ..geometry.lattice import Bounds, Window
from ..geometry.units import Units, by_group
from ..geometry.world import check_crs
from ..limits import MOST_CLASSES
from ..monitor import Monitor
from ..tables.covariates import Covariate
from ..tables.labels import label
from ..tables.names import slug
from ..tables.table import Array
from ..text import tr
from ..threads import thread_map
from .classes import Classes
from .pixels import band_sums, blocks_near, map_blocks
from .source import Measured, missed
from .vocabulary import understand_all

MOST_PIXEL_VALUES = 20_000
_LEAST_VALID_SHARE = 1e-6  # less is rounding error along a border with nodata


@dataclass(frozen=True)
class MeanSource:
    """The mean by area of each band; for lights, of the first."""

    raster: RasterFile
    role: Literal["raster", "lights"] = "raster"

    @property
    def name(self) -> str:
        return self.raster.name

    @property
    def covariates(self) -> list[Covariate]:
        if self.role == "lights":
            return [Covariate("lights", self.name, self.name, "lights", "mean")]
        field, bands = f"mean_{slug(self.name)}".rstrip("_"), self.raster.band_names
        if len(bands) == 1:
            return [Covariate(field, self.name, self.name, "raster", "mean")]
        covariates = []
        for number, band in enumerate(bands, 1):
            title, own = f"{self.name}: {band or number}", f"{field}_{slug(band) or number}"
            covariates.append(
                Covariate(field if number == 1 else own, title, f"{self.name} {number}", "raster", "mean")
            )
        return covariates

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "MeanSource":
        if self.role == "lights":
            _note_other_bands(self.raster, monitor)
        return replace(
            self, raster=self.raster.screened(monitor, False, self._bands, reach_of(self.raster, bounds, crs))
        )

    def measure(self, units: Units) -> Measured:
        means = _over_valid_area(*band_sums(self.raster, self._bands, units, by_area=True), units)
        return Measured(means.clip(0) if self.role == "lights" else means)  # dark pixels' noise can be negative

    @property
    def _bands(self) -> range:
        return range(1, len(self.covariates) + 1)


@dataclass(frozen=True)
class SettlementSource:
    """Amounts by pixel, as amounts per km². Nodata within the raster is none, and only beyond it is unknown."""

    raster: RasterFile

    @property
    def name(self) -> str:
        return self.raster.name

    @property
    def covariates(self) -> list[Covariate]:
        return [Covariate("settlement", self.name, self.name, "settlement", "count")]

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "SettlementSource":
        _note_other_bands(self.raster, monitor)
        return replace(self, raster=self.raster.screened(monitor, True, [1], reach_of(self.raster, bounds, crs)))

    def measure(self, units: Units) -> Measured:
        def of_block(runs: Runs, block: Window) -> list[Array]:
            amounts = runs.sums(np.nan_to_num(self.raster.read(block), copy=False))
            return [np.bincount(runs.group, each, len(units)) for each in (amounts, runs.share * runs.length)]

        amount, pixels = sum(map_blocks(of_block, self.raster, units, by_area=False), np.zeros((2, len(units))))
        return Measured(np.where(pixels > 1e-9, amount.clip(0) * 1e6 / units.area, np.nan)[None])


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
    def covariates(self) -> list[Covariate]:
        return self.classes.covariates(Covariate("class", "", self.name, "land", "share"))

    def surveyed(self, bounds: Bounds, crs: str, monitor: Monitor) -> "ClassSource":
        source, reach = self, reach_of(self.raster, bounds, crs)
        if not self.raster.is_picture:
            _note_other_bands(self.raster, monitor)
            source = replace(self, raster=self.raster.screened(monitor, False, [1], reach))
        pixels = source._count_values(blocks_near(self.raster, bounds, crs), monitor)
        labels = {value: self._label(value) for value in sorted(pixels)}
        classes = Classes.most_common({labels[value]: count for value, count in pixels.items()}, self.name, monitor)
        names = {labels[value]: name for value, name in self.raster.class_names.items() if value in labels}
        by_code = understand_all(list(labels.values()), "land", f"{self.name} {self.raster.band_names[0]}")
        by_name = understand_all(list(names.values()), "land").classes
        understood = {code: by_name[name] for code, name in names.items() if name in by_name}
        classes = replace(classes, understood={**by_code.classes, **understood}, names=names)
        classes.log(self.name, by_code.legend, monitor)
        codes = classes.codes(np.array(list(labels.values()), object))
        return replace(source, classes=classes, values=tuple(labels), codes=tuple(codes))

    def measure(self, units: Units) -> Measured:
        count = len(self.classes)
        totals, codes = np.zeros((count + 1, len(units))), np.array([*self.codes, count])  # NaN sorts last

        def of_block(runs: Runs, block: Window) -> tuple[int, Array]:
            unit, pixel, area = runs.cells()
            first, end = (unit.min(), unit.max() + 1) if len(unit) else (0, 0)
            code = codes[np.searchsorted(self.values, self._read(block).ravel()[pixel])]
            return first, by_group(code, unit - first, area, count + 1, end - first)

        for first, areas in map_blocks(of_block, self.raster, units, by_area=True):
            totals[:, first : first + areas.shape[1]] += areas
        return Measured(_over_valid_area(totals[:-1], totals[:-1].sum(axis=0), units))

    def _read(self, block: Window) -> Array:
        return self.raster.read_colours(block) if self.raster.is_picture else self.raster.read(block)

    def _label(self, value: float) -> str:
        return f"#{int(value):06x}" if self.raster.is_picture else str(label(value))

    def _count_values(self, blocks: list[Window], monitor: Monitor) -> Counter[float]:
        def of_block(block: Window) -> dict[float, int]:
            pixels = self._read(block)
            found, times = np.unique(pixels[~np.isnan(pixels)], return_counts=True)
            return dict(zip(found[: MOST_PIXEL_VALUES + 1].tolist(), times.tolist(), strict=False))

        counts = Counter[float]()
        for found in thread_map(of_block, blocks, monitor):
            counts.update(found)
            if self.raster.is_picture and len(counts) > MOST_CLASSES:
                message = tr("{layer} is a picture of over {most} colours; give the raster of classes that it shows.")
                raise InputError(message.format(layer=self.name, most=MOST_CLASSES))
            if len(counts) > MOST_PIXEL_VALUES:
                message = tr(
                    "{layer} has over {most} different values, so they are not classes; give it under RASTERS."
                )
                raise InputError(message.format(layer=self.name, most=MOST_PIXEL_VALUES))
        if not counts:
            raise missed(self.name)
        return counts


RasterSource = MeanSource | SettlementSource | ClassSource


def reach_of(raster: RasterFile, bounds: Bounds, crs: str) -> Window:
    """The raster's rows and columns around the area; refused if there are none."""
    check_crs(raster.extent, raster.crs, raster.name)
    blocks = blocks_near(raster, bounds, crs)
    if not blocks:
        raise missed(raster.name)
    corners = [(row, col) for b in blocks for row, col in ((b.row, b.col), (b.row + b.height - 1, b.col + b.width - 1))]
    return Window.around(*np.transpose(corners))


def _note_other_bands(raster: RasterFile, monitor: Monitor) -> None:
    if len(raster.band_names) > 1:
        monitor.info(tr("{layer} has several bands; the first is used.").format(layer=raster.name))


def _over_valid_area(totals: Array, valid: Array, units: Units) -> Array:
    return np.asarray(totals / np.where(valid > _LEAST_VALID_SHARE * units.area, valid, np.nan))
