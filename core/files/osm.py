"""An OpenStreetMap file as GeoPackages of points, lines and polygons, which can be read a tile at a time."""

import mmap
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from xml.parsers import expat
from xml.sax.saxutils import quoteattr

from osgeo import gdal

from ..errors import InputError
from ..gdal_errors import gdal_errors
from ..geometry.lattice import Bounds
from ..monitor import Monitor
from ..text import tr
from .vector import VectorFile

_LAYERS = ("points", "lines", "multipolygons")  # GDAL's, by dimension
_AREAS = "building,landuse,natural,leisure,amenity,aeroway,waterway=riverbank,waterway=dock"
_ELEMENTS = ("node", "way", "relation")
_CHILDREN = {"tag": ("k", "v"), "nd": ("ref",), "member": ("type", "ref", "role")}


def convert_osm(
    path: Path, box: Bounds, keys: Sequence[Sequence[str]], folder: Path, monitor: Monitor
) -> list[VectorFile]:
    """For each dimension, the features that reach `box`, in degrees, with a field for each of its `keys`."""
    if not path.is_file():
        raise InputError(tr("There is no file {path}; check its path.").format(path=path))
    with gdal_errors(path):
        driver = gdal.IdentifyDriverEx(str(path), gdal.OF_VECTOR, allowed_drivers=["OSM"])
    if driver is None:
        raise InputError(tr("{path} is no OpenStreetMap file; give a .osm.pbf or a .osm.").format(path=path.name))
    settings = [f"closed_ways_are_polygons={_AREAS}", "attribute_name_laundering=no"]
    for layer, wanted in zip(_LAYERS, keys, strict=True):
        settings += [f"[{layer}]", f"attributes={','.join(dict.fromkeys(wanted))}", "other_tags=no"]
    (folder / "osmconf.ini").write_text("\n".join([*settings, ""]))
    with path.open("rb") as file:
        is_xml = b"OSMHeader" not in file.read(100)
    source = _in_order(path, folder, monitor) if is_xml else path
    # The quick index of nodes needs rising ids, which editors' files lack.
    options = [f"CONFIG_FILE={folder / 'osmconf.ini'}", f"USE_CUSTOM_INDEXING={'NO' if is_xml else 'YES'}"]
    files = []
    # Points go apart: a filter on them would also drop the nodes by which ways leave the box.
    for layers, step in ((_LAYERS[:1], monitor.part(0, 0.2)), (_LAYERS[1:], monitor.part(0.2, 1))):
        copy = folder / f"{layers[0]}.gpkg"
        with gdal_errors(path), gdal.config_options({"CPL_TMPDIR": str(folder), "OGR_SQLITE_SYNCHRONOUS": "OFF"}):
            failures = _copy(source, options, layers, box, copy, step)
        if failures:
            raise _damaged(path, failures[0])
        files += [VectorFile(str(copy), layer) for layer in layers]
    return files


def _copy(
    source: Path, options: list[str], layers: Sequence[str], box: Bounds, copy: Path, monitor: Monitor
) -> list[str]:
    """Gives GDAL's failures in reading, after which it goes on as if the file had ended."""

    def goes_on(fraction: float, *_: object) -> bool:
        monitor.show_progress(fraction)
        return not monitor.is_cancelled()

    failures: list[str] = []
    gdal.PushErrorHandler(lambda level, _, text: failures.append(text) if level >= gdal.CE_Failure else None)
    try:
        with gdal.OpenEx(str(source), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR, open_options=options) as dataset:
            gdal.VectorTranslate(str(copy), dataset, layers=list(layers), spatFilter=box, callback=goes_on)
    finally:
        gdal.PopErrorHandler()
        monitor.check()  # a cancel is not a failure of GDAL's
    return failures


def _damaged(path: Path, error: object) -> InputError:
    message = tr("{path} is damaged or cut short ({error}); download it again.")
    return InputError(message.format(path=path.name, error=error))


def _in_order(path: Path, folder: Path, monitor: Monitor) -> Path:
    """The file, or a copy with nodes, then ways, then relations. In Overpass's order GDAL loses ways unannounced."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        if gave_up := re.search(rb"<remark>\s*(runtime error[^<]*)", text[-2000:]):  # Overpass timed out
            raise _damaged(path, gave_up[1].decode(errors="replace").strip())
        last_node, last_way = text.rfind(b"<node"), text.rfind(b"<way")
        is_early = text.find(b"<way", 0, max(last_node, 0)) >= 0
        is_early |= text.find(b"<relation", 0, max(last_node, last_way, 0)) >= 0
        has_geometry = re.search(rb"<nd [^>]*lat=", text) is not None
        if not (is_early or has_geometry or text.find(b"action=") >= 0):
            return path
    with closing(sqlite3.connect(folder / "elements.sqlite")) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE element (kind INTEGER, id INTEGER, xml TEXT)")
        collector = _Collector()
        with path.open("rb") as file:
            while not collector.ended:
                monitor.check()
                try:
                    collector.feed(file.read(1 << 20))
                except (expat.ExpatError, KeyError, ValueError) as error:
                    raise _damaged(path, error) from error
                database.executemany("INSERT INTO element VALUES (?, ?, ?)", collector.rows)
                collector.rows.clear()
        # Overpass repeats an element without its tags, so the longer is kept.
        rows = database.execute("SELECT xml, max(length(xml)) FROM element GROUP BY kind, id ORDER BY kind, id")
        with (folder / "ordered.osm").open("w", encoding="utf-8") as ordered:
            ordered.write('<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n')
            while some := rows.fetchmany(50_000):
                monitor.check()
                ordered.writelines(xml for xml, _ in some)
            ordered.write("</osm>\n")
    return folder / "ordered.osm"


class _Collector:
    """Gathers rows of kind, id and XML. Coordinates within ways, as `out geom` writes them, become nodes."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, int, str]] = []
        self.ended = False
        self._open: list[tuple[str, int, list[str]]] = []
        self._new_ids, self._nodes_at = count(1 << 50), dict[tuple[str, str], int]()
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end

    def feed(self, data: bytes) -> None:
        self.ended = not data
        self._parser.Parse(data, self.ended)

    def _start(self, name: str, values: dict[str, str]) -> None:
        if name in _ELEMENTS:
            is_there = values.get("action") != "delete" and (name != "node" or "lat" in values)
            place = f' lat="{float(values["lat"])}" lon="{float(values["lon"])}"' if "lat" in values else ""
            number = int(values["id"])
            self._open.append((name, number, [f'<{name} id="{number}"{place}>' if is_there else ""]))
        elif name in _CHILDREN and self._open:
            if name == "nd" and "lat" in values:
                # Ways must share their ends to close a ring, and those within relations have no ids.
                number = self._nodes_at.setdefault((values["lat"], values["lon"]), next(self._new_ids))
                self._start("node", {**values, "id": str(number)})
                self._end("node")
                values["ref"] = str(number)
            attributes = " ".join(f"{key}={quoteattr(values.get(key, ''))}" for key in _CHILDREN[name])
            if name != "nd" or "ref" in values:
                self._open[-1][2].append(f"<{name} {attributes}/>")
            if name == "member":
                self._start("way", {"id": values["ref"]})

    def _end(self, name: str) -> None:
        if name in _ELEMENTS or (name == "member" and self._open):
            kind, number, parts = self._open.pop()
            if parts[0] and (name != "member" or len(parts) > 1):
                self.rows.append((_ELEMENTS.index(kind), number, "".join([*parts, f"</{kind}>\n"])))
