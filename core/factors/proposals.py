"""What a layer seems to be: its role, and the fields that hold its classes and heights."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import shapely

from ..files.layers import Layer
from ..files.raster import RasterFile
from ..geometry.lattice import Window
from ..geometry.projection import unit_in_metres
from ..geometry.shapes import LINE, POINT, POLYGON, single_parts
from ..geometry.wkb import parse_wkb
from ..limits import MOST_CLASSES
from ..tables.covariates import Role
from ..tables.labels import label_counts
from ..tables.table import Array, Table
from .heights import read_heights, unit_in_name
from .osm_tags import CLASS, FLOORS, OsmTags
from .vocabulary import plain_words, understand_all

_CLASS_FIELD = re.compile(
    r"class|clase|klass|categor|kategor|\bcat\b|\b(sub)?t[iy]p[eo]?\b|type\b|\bkind\b|\buses?\b|usage|\buso\b|purpose"
    r"|fun[ck]|fon[cs]tion|land ?(use|cover)|\bl[uc]\b|lulc|zoning|nature|nutzung|objart|gebruik|occup|\bcode \d\d\b"
    r"|^(building|highway|amenity|natural|leisure|shop|gridcode)$|тип|класс|назначени|jenis|类|類|用途|種別|용도|분류"
)
_NO_CLASS_FIELD = re.compile(
    r"\b(name|nom|nombre|nome|naam|nama|f?id|ref|addr|address|owner|source|roof|wall|material|surface|osm type)\b"
    r"|geom|名"
)
_LEAST_UNDERSTOOD = 0.5  # of the features, for a field whose name says nothing
_LARGEST_USUAL_BUILDING_M2 = 700
_BUILDINGS = re.compile(r"building|footprint|\bhouses?\b|\bbati|edific|gebaude|\bpand|здани|bangunan|建筑|建物|건물")
_LAND = re.compile(r"land|parcel|\blots?\b|zoning|cadast|\bsol\b|suelo|nutzung|用地")
_LIGHTS = re.compile(r"light|viirs|dmsp|\bntl\b|\bvnl|vnp46|black ?marble|radiance|luces|夜间|灯光")
_SETTLEMENT = re.compile(
    r"built [sv]\b|\bpop|worldpop|\bppp\b|landscan|hrsl|\bwsf|building|settlement|imperv|built ?up"
)
_LAND_COVER = re.compile(r"cover|land ?use|lulc|class|corine|\bclc|nlcd|igbp|\blcz")


@dataclass(frozen=True)
class Proposal:
    """`classes` has each class as typed, what it is understood as (None if unknown) and its features in a sample.

    `fields` are None where the layer has none, or where OpenStreetMap's `tags` take their place.
    """

    role: Role
    class_field: str | None = None
    height_field: str | None = None
    tags: OsmTags | None = None
    classes: tuple[tuple[str, str | None, int], ...] = ()


def propose(
    layer: Layer, role: Role | None = None, class_field: str | None = None, weighted: Collection[str] = ()
) -> Proposal:
    """Fill in what is not given. `weighted` are classes that the user has named, in lower case."""
    role = role or propose_role(layer)
    tags, sample = OsmTags.of(layer.field_names, role), _sample(layer)
    if tags and (role == "buildings" or not class_field):
        sample, height_field = tags.apply(sample), None
    else:
        tags, class_field = None, class_field or _class_field(sample, role, layer.name, weighted)
        height_field = _height_field(sample) if role == "buildings" else None
    column = class_field or (CLASS if tags else "")
    if tags and role == "buildings" and np.isnan(sample.columns[FLOORS]).all():
        height_field = _height_field(sample)
    counts = label_counts(sample.columns[column]) if column in sample.columns else Counter()
    commonest = {label: count for label, count in counts.most_common(MOST_CLASSES) if label}
    understood = understand_all(commonest, role, f"{layer.name} {column}").classes
    classes = tuple((label, understood.get(label), count) for label, count in commonest.items())
    return Proposal(role, class_field, height_field, tags, classes)


def propose_role(layer: Layer) -> Role:
    """By the geometry; for polygons, by the layer's name, or else by their size."""
    if layer.dimension in (POINT, LINE):
        return "points" if layer.dimension == POINT else "lines"
    name = plain_words(layer.name)
    if layer.dimension == POLYGON and bool(_BUILDINGS.search(name)) != bool(_LAND.search(name)):
        return "buildings" if _BUILDINGS.search(name) else "land"
    crs, file = layer.crs, layer.plain_file([])
    wkb = np.asarray((next(file.batches([], True)) if file else layer.read([], geometry=True)).wkb)
    shapes = parse_wkb(wkb[:: len(wkb) // 1000 + 1])
    parts = {dimension: single_parts(shapes, dimension)[0] for dimension in (POLYGON, LINE, POINT)}
    dimension = max(parts, key=lambda each: len(parts[each]))
    if dimension != POLYGON:
        return "points" if dimension == POINT else "lines"
    if not len(parts[POLYGON]) or understand_all([layer.name], "land").classes:
        return "land"
    usual_m2 = np.median(shapely.area(parts[POLYGON])) * unit_in_metres(crs) ** 2
    return "buildings" if usual_m2 < _LARGEST_USUAL_BUILDING_M2 else "land"


def propose_raster_role(raster: RasterFile) -> Role:
    """By its name, and else by its values. A raster of classes is "land"."""
    name = plain_words(f"{raster.name} {raster.band_names[0]}")
    roles: dict[Role, re.Pattern[str]] = {"lights": _LIGHTS, "land": _LAND_COVER, "settlement": _SETTLEMENT}
    named = next((role for role, words in roles.items() if words.search(name)), None)
    if named and named != "land":
        return named
    height, width = raster.shape
    pixels = raster.read(Window(height // 2 - 256, width // 2 - 256, 512, 512).within(Window(0, 0, height, width)))
    values = np.unique(pixels[~np.isnan(pixels)])
    if len(values) > MOST_CLASSES or (values % 1).any():
        return "raster"
    has_legend = understand_all([str(int(value)) for value in values], "land").legend
    return "land" if named or has_legend or raster.class_names else "raster"


def _sample(layer: Layer) -> Table:
    """The first features of a file, which are the same for every district of a batch; all of any other layer."""
    fields = layer.field_names
    file = layer.plain_file(fields)
    if file is None and layer.plain_file([]):
        fields = [name for name in fields if layer.plain_file([name])]  # not dates, say
        fields += [name for name in layer.field_names if name not in fields and _is_hinted(name)]
        file = layer.plain_file(fields)
    return next(file.batches(fields, False)) if file else layer.read(fields)


def _is_hinted(field: str) -> bool:
    return bool(_CLASS_FIELD.search(plain_words(field)) or unit_in_name(field))


def _class_field(sample: Table, role: Role, layer: str, weighted: Collection[str]) -> str | None:
    scores = {name: _class_score(name, values, role, layer, weighted) for name, values in sample.columns.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _LEAST_UNDERSTOOD else None


def _class_score(field: str, values: Array, role: Role, layer: str, weighted: Collection[str]) -> float:
    """The share of features whose class we know, with more for a field's name and for classes that the user named."""
    words = plain_words(field)
    if values.dtype.kind not in "Oiuf" or not len(values):
        return 0
    if values.dtype.kind != "O" and len(np.unique(values)) > 2 * MOST_CLASSES:
        return 0
    counts = label_counts(values)
    filled = 1 - counts.pop(None, 0) / len(values)
    commonest = {str(label): count for label, count in counts.most_common(MOST_CLASSES)}
    if not counts or sum(commonest.values()) < 0.5 * counts.total():  # names or ids
        return 0
    named = len({label.casefold() for label in commonest}.intersection(weighted)) / max(len(weighted), 1)
    is_hinted = bool(_CLASS_FIELD.search(words))
    if values.dtype.kind != "O" and not is_hinted and not re.search(r"code|value|\bdn\b", words):
        return named if named == 1 and len(counts) <= 2 * len(weighted) else 0  # a measure's values are no codes
    understood = understand_all(commonest, role, f"{layer} {field}").classes
    known = sum(commonest[label] for label in understood) / len(values)
    if _NO_CLASS_FIELD.search(words) and not (is_hinted and known > _LEAST_UNDERSTOOD):
        # "Rock Creek Park" is understood, but a field of names holds classes only if they repeat.
        return 4 * named + (known if len(counts) <= len(values) / 10 and "name" in words else 0)
    variety = 0.02 * len(set(understood.values()))
    return 4 * named + known + variety + (_LEAST_UNDERSTOOD + 0.1 * filled if is_hinted and len(counts) > 1 else 0)


def _height_field(sample: Table) -> str | None:
    """The fullest. Floors say more of homes than metres do, so they win unless they are much emptier."""
    scores = {}
    for name, values in sample.columns.items():
        if (unit := unit_in_name(name)) and values.dtype.kind in "Oiuf":
            scores[name] = np.isfinite(read_heights(values, unit)).sum() * (2 if unit == "floors" else 1)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] else None
