"""Fields that nobody named, heights as typed, mixed layers, dissolved ones, and the user's own weights."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal
from qgis.core import QgsProcessingFeatureSourceDefinition, QgsVectorLayer, edit
from support import read, refusal, run, write_csv, write_layer
from town import SHOPS, X, Y, at, box, factors, grid_file, reprojected, zones_file

from popdecomp.algorithms.space import sources as qgis_sources
from popdecomp.core.api import sources as api
from popdecomp.core.factors import features, large_features, vector_source
from popdecomp.core.factors.extraction import Factors
from popdecomp.core.factors.heights import read_heights, unit_of
from popdecomp.core.factors.proposals import propose
from popdecomp.core.factors.saved_grids import covariates_of
from popdecomp.core.factors.vocabulary import understand
from popdecomp.core.files import remembered
from popdecomp.core.files.layers import as_layer
from popdecomp.core.geometry.cell_units import CellUnits
from popdecomp.core.geometry.lattice import Lattice
from popdecomp.core.monitor import SILENT
from popdecomp.core.tables.covariates import UNDERSTOOD
from popdecomp.core.tables.table import objects

HOUSES = shapely.buffer(SHOPS[:60], 6, cap_style="square")
CRS = "EPSG:32635"


def mapped(**inputs):
    result = run("mappopulation", ZONES=zones_file(), POPULATION_FIELD="people", CELL_SIZE=100, MODEL="areal", **inputs)
    return read(result["OUTPUT"]), result


@pytest.mark.parametrize(
    ("role", "label", "meaning"),
    [
        ("land", "Zona residencial de baja densidad", "residential_low"),
        ("land", "二类居住用地", "residential"),
        ("land", "Fließgewässer", "water"),
        ("land", "Жилая застройка", "residential"),
        ("land", "Industrial park", "industrial"),
        ("land", "Car park", "transport"),
        ("land", "Residential with gardens", "residential"),
        ("land", "Non-residential", "commercial"),
        ("land", "Residential/Commercial", "mixed"),
        ("land", "Non-forest", None),
        ("land", "Mixed forest", "forest"),
        ("land", "B7", None),
        ("buildings", "semidetached_house", "house"),
        ("buildings", "Residential garage", "outbuilding"),
        ("buildings", "Warehouse", "industrial"),
        ("buildings", "yes", None),
        ("lines", "motorway_link", "motorway"),
        ("points", "BusStop", "transit"),
    ],
)
def test_classes_are_understood(role, label, meaning):
    assert understand(label, role) == meaning


@given(role=st.sampled_from(sorted(UNDERSTOOD)), text=st.text(min_size=1))
def test_any_text_is_a_known_class_or_none(role, text):
    assert understand(text, role) in (*UNDERSTOOD[role], None)
    assert all(understand(meaning, role) == meaning for meaning in UNDERSTOOD[role])


def test_heights_are_read_as_mappers_type_them():
    typed = {"3": 3, "2;3": 2.5, "2-4": 3, "2,5": 2.5, "2,3,4": 3, "about 4": 4, "12 m": 4, "5层": 5, "30'": 3.048}
    assert np.allclose(read_heights(objects(list(typed)), "floors"), list(typed.values()))
    assert np.allclose(read_heights(objects(["3 floors", "7,5m", "9"]), "metres"), [9, 7.5, 9])
    assert np.isnan(read_heights(objects(["", None, "tall", "-1", "0", "9999"]), "floors")).all()


@given(texts=st.lists(st.text() | st.none()))
def test_no_height_stops_a_run(texts):
    assert not (read_heights(objects(texts), unit_of("h", objects(texts))) <= 0).any()


@pytest.mark.parametrize(
    ("field", "values", "unit"),
    [
        ("building:levels", [9, 12, 30], "floors"),
        ("HAUTEUR", [5, 6, 9], "metres"),
        ("height", [1, 2, 2], "floors"),
        ("height_ft", [20, 30], "feet"),
        ("h", [5.4, 6.1, 9], "metres"),
        ("h", [2, 3, 5], "floors"),
        ("h", ["6 m", "4 m"], "metres"),
    ],
)
def test_metres_are_told_from_floors(field, values, unit):
    assert unit_of(field, objects(values) if isinstance(values[0], str) else np.array(values)) == unit


def test_unset_fields_are_found_and_named():
    houses = write_layer(
        "houses",
        HOUSES,
        Name=[f"Park House {number}" for number in range(60)],
        district=["North", "South"] * 30,
        ground_elev=np.linspace(20, 40, 60),
        USAGE1=["Résidentiel", "Industriel", "Annexe"] * 20,
        NB_ETAGES=[3, 1, None] * 20,
    )
    found, result = mapped(BUILDINGS=houses)
    named, _ = mapped(BUILDINGS=houses, BUILDINGS_FIELD="USAGE1", HEIGHT_FIELD="NB_ETAGES")
    pd.testing.assert_frame_equal(found, named)
    assert all(words in result.log for words in ("USAGE1", "NB_ETAGES", "homes (Résidentiel)"))
    assert list(factors(BUILDINGS=houses).filter(regex="built|volume")) == ["built"]


def test_fields_that_hold_no_classes_are_left_alone():
    land = write_layer("l", HOUSES, Name=[f"Lake {n}" for n in range(60)], ward=["A", "B"] * 30, area=[50, 80] * 30)
    assert propose(as_layer(land), "land").class_field is None


def test_a_missing_height_is_the_median_of_its_class():
    floors = [None, None, *[8, 1] * 29]
    houses = write_layer("h", HOUSES, kind=["flats", "shed"] * 30, floors=floors)
    grid = factors(BUILDINGS=houses, BUILDINGS_FIELD="kind", HEIGHT_FIELD="floors")
    assert np.allclose(grid.volume_flats, 8 * grid.built_flats) and np.allclose(grid.volume_shed, grid.built_shed)


def test_one_measured_tower_does_not_make_towers_of_the_rest():
    grid = factors(BUILDINGS=write_layer("h", HOUSES, floors=[30, *[None] * 59]), HEIGHT_FIELD="floors")
    assert np.isclose(grid.volume.sum() / grid.built.sum(), (30 + 59 * 2) / 60, rtol=0.01)


def test_a_dash_says_that_there_is_no_such_field():
    houses = write_layer("h", HOUSES, use=["house", "shed"] * 30, floors=[2] * 60)
    grid, _ = mapped(BUILDINGS=houses, BUILDINGS_FIELD="-", HEIGHT_FIELD="-")
    assert list(grid.filter(regex="built|volume")) == ["built"]


def test_fields_are_not_found_for_a_training_grid_made_without_them():
    houses = write_layer("h", HOUSES, use=["house", "shed"] * 30, floors=[2] * 60)
    other = run("extractfactors", INPUT=grid_file(), BUILDINGS=houses)["OUTPUT"]
    grid, result = mapped(BUILDINGS=houses, TRAINING_GRID=other, TRAINING_ZONES=zones_file())
    assert "built" in grid and "lacks" not in result.log


def test_a_large_layer_that_only_qgis_reads_is_copied_and_gives_the_same(monkeypatch):
    houses = write_layer("h.geojson", HOUSES, fid=[7] * 60, use=["house", "shed"] * 30, floors=["2;3"] * 60)
    chosen = QgsProcessingFeatureSourceDefinition(houses, filterExpression="use = 'house'")
    inputs = {"BUILDINGS": chosen, "BUILDINGS_FIELD": "use", "HEIGHT_FIELD": "floors"}
    held = factors(**inputs)
    monkeypatch.setattr(qgis_sources, "_MOST_FEATURES_HELD", 10)
    monkeypatch.delattr(features.FeatureArrays, "batches")
    pd.testing.assert_frame_equal(factors(**inputs), held)
    assert "built_shed" not in held


def test_a_large_exclusion_that_only_qgis_reads_is_not_held_whole(monkeypatch):
    ponds = write_layer("ponds", [box(0, 0, 300, 300), box(500, 500, 900, 700)], wet=[1, 0])
    chosen = QgsProcessingFeatureSourceDefinition(ponds, filterExpression="wet = 1")
    held, _ = mapped(EXCLUDE=chosen)
    monkeypatch.setattr(qgis_sources, "_MOST_FEATURES_HELD", 0)
    monkeypatch.delattr(features.FeatureArrays, "batches")
    copied, _ = mapped(EXCLUDE=chosen)
    assert np.allclose(copied.population, held.population) and (copied.population == 0).sum() == 9


@pytest.mark.parametrize("ending", ["gpkg", "shp"])
def test_a_files_classes_are_counted_again_only_once_it_has_changed(ending, monkeypatch):
    houses = write_layer("houses", [box(0, 0, 50, 50), box(100, 0, 150, 50)], use=["house", "shed"])
    path = str(Path(f"copy.{ending}").absolute())
    gdal.VectorTranslate(path, houses).Close()
    monkeypatch.setattr(remembered, "_SETTLED_SECONDS", 0)
    inputs = {"BUILDINGS": path, "BUILDINGS_FIELD": "use"}
    first = factors(**inputs)
    with monkeypatch.context() as patch:
        patch.delattr(vector_source.VectorSource, "_count_classes")
        pd.testing.assert_frame_equal(factors(**inputs), first)
    layer = QgsVectorLayer(path)
    with edit(layer):
        layer.changeAttributeValue(max(layer.allFeatureIds()), layer.fields().indexOf("use"), "barn")
    assert "built_shed" in first and set(factors(**inputs).filter(like="built_")) == {"built_house", "built_barn"}


def mixed_layer():
    return write_layer(
        "multipolygons",
        [box(0, 0, 50, 100), box(100, 0, 150, 100), box(0, 1000, 1000, 2000), box(0, 0, 3000, 3000)],
        building=["house", "yes", None, None],
        landuse=[None, None, "forest", None],
        boundary=[None, None, None, "administrative"],
        other_tags=['"building:levels"=>"2"', '"roof:height"=>"1","height"=>"12 m"', None, None],
    )


def test_a_mixed_layers_forests_are_no_buildings_and_its_buildings_no_land():
    grid, _ = mapped(BUILDINGS=mixed_layer(), LANDUSE=mixed_layer())
    sums = grid.filter(regex="^(built|volume|land)").sum().round(6).to_dict()
    assert sums == {"land_forest": 100, "built_house": 0.5, "built_yes": 0.5, "volume_house": 1, "volume_yes": 2}
    assert factors(BUILDINGS=mixed_layer()).built.sum() == 1
    one_field = write_layer("all", [box(0, 0, 50, 100), box(0, 1000, 1000, 2000)], fclass=["building", "forest"])
    assert mapped(BUILDINGS=one_field)[0].filter(like="built").sum().sum() == 0.5


def test_more_layers_get_roles_and_factors_of_their_own():
    layers = [
        write_layer("schools", SHOPS[:3]),
        write_layer("stops", SHOPS[:5]),
        write_layer("lakes", [box(0, 0, 500, 500)]),
        write_layer("survey", HOUSES, storeys=[2] * 60),
    ]
    table = as_layer(run("extractfactors", INPUT=grid_file(), LAYERS=layers)["OUTPUT"]).read()
    fields = ["poi_schools", "poi_stops", "land_lakes", "built_survey", "volume_survey"]
    assert [(each.role, each.understood) for each in covariates_of(table, fields)] == [
        *[("points", "school"), ("points", "transit"), ("land", "water")],
        *[("buildings", None)] * 2,
    ]
    assert np.allclose([table.columns[name].sum() for name in fields[:3]], [300, 500, 25])
    assert "LAYERS" in refusal("extractfactors", INPUT=grid_file(), LAYERS=[layers[0], "absent.gpkg"])


def test_class_weights_find_their_field_and_reach_the_covariates():
    land = write_layer("l", HOUSES[:4], use=["park", "park", "farm", "farm"], code=["A1", "B7", "B7", "C2"])
    weights = write_csv(pd.DataFrame({"Class": ["a1", "B7", "Z9"], "Weight": [3, 0, 1]}))
    _, result = mapped(LANDUSE=land, CLASS_WEIGHTS=weights)
    covariates = covariates_of(as_layer(result["OUTPUT"]).read(), ["land_a1", "land_b7", "land_c2"])
    assert [each.weight for each in covariates] == [3, 0, None] and "CLASS_WEIGHTS: Z9" in result.log
    inputs = {"ZONES": zones_file(), "POPULATION_FIELD": "people", "LANDUSE": land, "CELL_SIZE": 100}
    assert "farm, park" in refusal("mappopulation", **inputs, LANDUSE_FIELD="use", CLASS_WEIGHTS=weights)
    negative = write_csv(pd.DataFrame({"class": ["A1"], "weight": [-1]}))
    assert "A1" in refusal("mappopulation", **inputs, CLASS_WEIGHTS=negative)


@pytest.mark.parametrize(("name", "epsg"), [("all.gpkg", 32635), ("all.shp", 32635), ("all.geojson", 4326)])
def test_dissolved_sources_are_read_once_and_give_the_same(monkeypatch, name, epsg):
    angles = np.linspace(0, 2 * np.pi, 3000)[:-1]
    ring = 1500 + (1100 + 200 * np.sin(40 * angles))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])

    def layer(shape):
        shapes = read(reprojected(write_layer("one", [shape, shape.geoms[1]]), epsg)).geometry
        return write_layer(name, shapes, epsg, kind=["a", "b"], homes=[600, 1])

    inputs = {
        "LANDUSE": layer(shapely.MultiPolygon([at(shapely.Polygon(ring)), box(0, 0, 100, 100)])),
        "LINES": layer(at(shapely.MultiLineString([ring, [(10, 10), (90, 10)]]))),
        "POINTS": layer(shapely.MultiPoint(SHOPS)),
        "POINTS_WEIGHT_FIELD": "homes",
        "TILE_SIZE": 8,
    } | {f"{source}_FIELD": "kind" for source in ("LANDUSE", "LINES", "POINTS")}
    expected, _ = mapped(**inputs)
    parsed = []
    monkeypatch.setattr(features, "LARGE_BYTES", 10_000)
    monkeypatch.setattr(large_features, "_PIECE_VERTICES", 100)
    parse = large_features.parse_wkb
    monkeypatch.setattr(large_features, "parse_wkb", lambda wkb: parsed.extend(wkb) or parse(wkb))
    grid, _ = mapped(**inputs)
    assert len(parsed) == 3
    assert np.allclose(grid.filter(regex="_[ab]$"), expected.filter(regex="_[ab]$"), atol=1e-4)


@pytest.mark.parametrize("most", [500_000, 20])
def test_a_tile_keeps_each_of_its_polygons_once(monkeypatch, most):
    monkeypatch.setattr(vector_source, "MOST_FEATURES_AT_ONCE", most)
    houses = write_layer("h", shapely.buffer(SHOPS[:60], 30), kind=["house", "shed"] * 30)
    given = [api.Points(write_layer("p", SHOPS[:5])), api.LandUse(mixed_layer()), api.Buildings(houses)]
    surveyed = Factors.survey(api.open_sources(given), box(0, 0, 3000, 3000).bounds, CRS, None, SILENT)
    units = CellUnits(Lattice(CRS, 100.0, (X, Y)), *np.indices((32, 32)).reshape(2, -1) - 1)
    measured = pickle.loads(pickle.dumps(surveyed)).measure(units, np.arange(len(units)), False)
    for polygons in (measured.buildings, measured.land):
        places = np.unique(polygons.covariate)
        areas = np.bincount(polygons.covariate, shapely.area(polygons.shapes))[places]
        assert len(places) and np.allclose(areas, measured.values[places].sum(axis=1) * 1e4)
