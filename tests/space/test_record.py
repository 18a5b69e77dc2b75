"""The record's arithmetic, against overlays by GEOS."""

import numpy as np
import pytest
import shapely
from town import at, box

from popdecomp.core.counting.areas import Areas, Polygons
from popdecomp.core.counting.borders import Borders
from popdecomp.core.counting.opening import open_recorded
from popdecomp.core.counting.packing import pack, unpack
from popdecomp.core.counting.places import Homes, Places
from popdecomp.core.counting.record import Record, RecordWriter, Totals
from popdecomp.core.counting.regions import _sole_owner, by_regions
from popdecomp.core.counting.zone_parts import parts_of
from popdecomp.core.geometry.lattice import Lattice
from popdecomp.core.geometry.paths import Paths
from popdecomp.core.geometry.shapes import POLYGON, single_parts
from popdecomp.core.tables.counts import POPULATION

CRS = "EPSG:32635"
LATTICE = Lattice(CRS, 100, aspect=1.25)
FRAME = box(13, 7, 590, 480)


def blobs(rng, count, radius):
    centres = at(shapely.points(rng.uniform(0, 600, (count, 2))))
    return shapely.buffer(centres, rng.uniform(0.3, 1, count) * radius, quad_segs=2)


class Town:
    """Four zones with a lake, two parks and some houses, in two tiles. Each piece has a random share."""

    def __init__(self, seed, path):
        rng = np.random.default_rng(seed)
        seeds = shapely.MultiPoint(shapely.get_coordinates(at(shapely.points(rng.uniform(50, 450, (4, 2))))))
        self.zones = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(seeds, extend_to=FRAME)), FRAME)
        self.lake, self.houses = at(shapely.Point(rng.uniform(50, 450, 2))).buffer(70, 3), blobs(rng, 25, 25)
        self.parks = np.array([box(0, 0, 200, 250).difference(box(50, 50, 90, 90)), box(333, 111, 777, 444)])
        self.homes = Homes(self.houses, rng.uniform(5, 50, 25), self.parks, np.array([0.05, 3]), 0.7)
        window = LATTICE.window(FRAME.bounds)
        rows, cols = np.indices(window.shape).reshape(2, -1) + np.array([[window.row], [window.col]])
        cells = shapely.from_wkb(LATTICE.squares_wkb(rows, cols))
        ground = shapely.intersection(self.zones[:, None], cells)
        self.zone, cell = np.nonzero(shapely.area(ground) > 1e-3)
        self.ground = shapely.difference(ground[self.zone, cell], self.lake)
        share = rng.random(len(cell)) * shapely.area(self.ground)
        self.share, self.people = share / np.bincount(self.zone, share)[self.zone], rng.uniform(100, 900, 4)
        wet = single_parts(shapely.intersection(self.zones, self.lake), POLYGON)
        with RecordWriter(path, LATTICE) as writer:
            for own in (cols[cell] % 6 < 2, cols[cell] % 6 >= 2):
                pieces = (self.zone[own], rows[cell[own]], cols[cell[own]])
                writer.add(Places.of(LATTICE, *pieces, (self.zones, np.arange(4)), wet, self.homes), self.share[own])
            writer.finish(Totals({POPULATION: self.people}, POPULATION), Borders.of(self.zones))
        self.record = Record.read(path)

    def weight(self, ground):
        def over(polygons):
            return shapely.area(shapely.intersection(ground[:, None], polygons))

        parks = over(self.parks) @ (self.homes.land_weight - 0.7)
        return over(self.houses) @ self.homes.building_weight + parks + 0.7 * shapely.area(ground)

    def people_in(self, area):
        fraction = self.weight(shapely.intersection(self.ground, area)) / np.maximum(self.weight(self.ground), 1e-9)
        return self.people[self.zone] * self.share @ fraction

    def count(self, areas):
        return open_recorded(self.record, "town").count(Areas(np.array(areas), CRS, "areas"))


@pytest.mark.parametrize("seed", range(4))
def test_any_shape_gets_the_people_of_its_buildings_and_land(seed, tmp_path):
    town = Town(seed, tmp_path / "record.zip")
    areas = [*blobs(np.random.default_rng(seed + 9), 6, 200), *town.houses[:4], town.parks[0], box(100, 125, 300, 250)]
    counts = town.count(areas)
    assert np.allclose(np.nan_to_num(counts.estimate), [town.people_in(area) for area in areas], rtol=2e-4, atol=5e-3)
    assert counts.total_once().estimate == pytest.approx(town.people_in(shapely.union_all(areas)), rel=1e-4)

    counts = town.count([*town.zones, town.lake])
    assert np.allclose(counts.estimate[:4], town.people, rtol=1e-9) and counts.estimate[4] == 0
    for zone, people in enumerate(town.people):
        assert list(vars(counts.of_area(zone)).values()) == pytest.approx([people] * 3, rel=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_a_record_cut_by_regions_keeps_everyone_in_place(seed, tmp_path):
    town = Town(seed, tmp_path / "record.zip")
    rest, disc = shapely.union_all(town.zones[1:]), at(shapely.Point(300, 250)).buffer(160)
    regions = np.array([town.zones[0], rest.intersection(disc), rest.difference(disc)])
    cut = by_regions(town.record, Areas(regions, CRS, "").reaching(town.record.bounds, CRS), tmp_path / "cut.zip")
    grown = Totals({POPULATION: cut.record.totals.people[POPULATION] * np.array([1, 2, 0.5])[cut.region]}, POPULATION)
    areas = [*blobs(np.random.default_rng(seed), 5, 200), *town.houses[:3]]
    expected = [[town.people_in(region.intersection(area)) for region in regions] for area in areas]
    with RecordWriter(tmp_path / "future.zip", LATTICE) as writer:
        writer.copy(cut.record)
        town.record = writer.finish(grown, cut.record.borders)
    assert np.allclose(np.nan_to_num(town.count(areas).estimate), np.dot(expected, [1, 2, 0.5]), rtol=5e-4, atol=0.01)


def test_a_cell_has_a_sole_region_only_if_one_covers_it_and_no_other_does():
    regions = Paths.of(shapely.box([0, 1.5, 3], 0, [2, 4.5, 4], 1))
    assert _sole_owner(regions, (1, 6)).tolist() == [[0, -1, 1, -1, -1, -1]]


def test_a_record_cut_by_one_region_leaves_the_rest_out(tmp_path):
    town, disc = Town(1, tmp_path / "record.zip"), at(shapely.Point(300, 250)).buffer(160)
    town.record = by_regions(town.record, Polygons(np.array([disc]), np.array([0]), 1), tmp_path / "cut.zip").record
    expected = [town.people_in(disc.intersection(house)) for house in town.houses]
    assert np.allclose(np.nan_to_num(town.count(town.houses).estimate), expected, rtol=1e-3, atol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_zones_and_their_unions_are_known_again_and_count_as_their_cells_do(seed, tmp_path):
    town = Town(seed, tmp_path / "record.zip")
    nudged = shapely.transform(town.zones[1], lambda xy: xy + 3)
    shapes = [shapely.reverse(town.zones[0]), shapely.union_all(town.zones), nudged, town.zones[3]]
    whole = town.record.recognised(Areas(np.array(shapes), CRS, "").reaching(town.record.bounds, CRS)).whole
    assert sorted(zip(whole.area, whole.zone, strict=True)) == [(0, 0), (1, 0), (1, 1), (1, 2), (1, 3), (3, 3)]

    for areas in (shapes, shapes[:2], shapes[::3]):
        with RecordWriter(tmp_path / "plain.zip", LATTICE) as writer:
            writer.copy(town.record)
            plain = open_recorded(writer.finish(town.record.totals, None), "").count(Areas(np.array(areas), CRS, ""))
        counts = town.count(areas)
        for name, values in plain.columns().items():
            assert counts.columns()[name] == pytest.approx(values, rel=1e-6)
        assert counts.sums.mapped[: len(areas)] == pytest.approx(plain.sums.mapped[: len(areas)], rel=1e-5)
        assert counts.total().estimate == pytest.approx(plain.total().estimate, rel=1e-6)
        assert counts.total_once().estimate == pytest.approx(plain.total_once().estimate, rel=1e-6)


def test_a_zone_that_shares_ground_with_another_is_counted_by_its_cells():
    speck = box(350, 50, 350.01, 50.01)
    zones = np.array([box(0, 0, 100, 100), box(90, 0, 200, 100), box(300, 0, 400, 100), speck, box(900, 0, 990, 90)])
    assert Borders.of(zones).recognised(Polygons(zones, np.arange(5), 5)).whole.area.tolist() == [3, 4]


def test_the_stored_code_of_an_outline_stays_as_it_is():
    frame = shapely.box(0.5, 1.25, 700_000.1, 90).difference(shapely.box(10, 10, 20, 30))
    assert Borders.of(np.array([frame])).code.tolist() == [171747752908780]


def test_scattered_areas_take_evenly_from_large_blocks_and_a_compact_one_does_not(tmp_path):
    record = Town(0, tmp_path / "record.zip").record
    stripes = shapely.MultiPolygon([box(x, 0, x + 10, 500) for x in range(0, 600, 20)])
    areas = Areas(np.array([stripes, box(0, 0, 300, 500)]), CRS, "areas").reaching(record.bounds, CRS)
    parts = parts_of(record, areas)
    scattered, compact = parts.by_area(parts.between[0])
    assert compact > 5 * scattered and parts.by_area(parts.within_cells)[1] == 0 < parts.by_area(parts.within_cells)[0]


def test_packed_arrays_come_back():
    arrays = {"a": np.array([5, -(2**40), 7]), "b/c": np.array([0.5, np.nan], np.float32), "none": np.empty(0, int)}
    back = unpack(pack(arrays))
    assert all(np.array_equal(back[name], values, equal_nan=True) for name, values in arrays.items())
