"""The files beside a dataset that belong to it, and would change the meaning of another with its name."""

from pathlib import Path

from .comments import ENDING as COMMENTS
from .drivers import DRIVERS, GEOTIFF_ENDINGS

_AFTER_THE_NAME = ("", "-wal", "-shm", "-journal", ".aux.xml", ".ovr", ".msk", ".xml", ".vat.dbf", ".vat.cpg", COMMENTS)
_SHAPEFILE = (".shp", ".shx", ".dbf", ".prj", ".qpj", ".cpg", ".qix", ".sbn", ".sbx", ".idm", ".ind")
_AFTER_THE_STEM = {
    ".shp": _SHAPEFILE,
    ".dbf": _SHAPEFILE,
    ".csv": (".csvt",),
    ".tsv": (".csvt",),
    ".gml": (".xsd", ".gfs"),
    ".tab": (".dat", ".map", ".id", ".ind"),
    ".mif": (".mid",),
    ".tif": (".tfw", ".tifw", ".aux", ".rrd"),
    ".tiff": (".tfw", ".tiffw", ".aux", ".rrd"),
}
_STYLES = (".qml", ".qmd")


def is_part(file: Path, dataset: Path) -> bool:
    """Whether or not either exists. Both must be resolved. Letter case is ignored, as on Windows and macOS."""
    name, own = file.name.casefold(), dataset.name.casefold()
    names = [own + ending for ending in _AFTER_THE_NAME]
    names += [dataset.stem.casefold() + ending for ending in _AFTER_THE_STEM.get(dataset.suffix.lower(), ())]
    return name in names and _is_same_folder(file.parent, dataset.parent)


def parts_of(dataset: Path) -> list[Path]:
    """Its files that exist."""
    return [file for file in _namesakes(dataset) if is_part(file, dataset)]


def styles_of(dataset: Path) -> list[Path]:
    """What QGIS would load with it by default, unless that also serves a dataset of another format."""
    beside = [file for file in _namesakes(dataset) if file.stem == dataset.stem and not is_part(file, dataset)]
    if any(file.suffix.lower() in (*DRIVERS, *GEOTIFF_ENDINGS) for file in beside):
        return []
    return [file for file in beside if file.suffix.lower() in _STYLES]


def _namesakes(dataset: Path) -> list[Path]:
    """Files that begin with its stem. In other letter case they count only where the file system ignores that."""
    stem, folder = dataset.stem, dataset.parent
    alike = [file for file in folder.glob("*") if file.name.casefold().startswith(stem.casefold())]
    spelt = {file: folder / (stem + file.name[len(stem) :]) for file in alike}
    return sorted(file for file, ours in spelt.items() if file == ours or is_same_file(file, ours))


def is_same_file(first: Path, second: Path) -> bool:
    """Through links, mounts and letter case."""
    return first.exists() and second.exists() and first.samefile(second)


def _is_same_folder(first: Path, second: Path) -> bool:
    return first == second or is_same_file(first, second)
