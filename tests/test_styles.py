import shapely
from osgeo import gdal
from qgis.core import QgsRasterLayer, QgsVectorLayer
from support import scratch, write_layer

from popdecomp.algorithms import styles
from popdecomp.core.legend import Legend


def test_empty_cells_hide_what_is_beneath_and_empty_counted_areas_do_not():
    shapes = [shapely.box(0, 0, 1, 1), shapely.box(1, 0, 2, 1)]
    cells = QgsVectorLayer(write_layer("cells", shapes, people=[0.0, 7.0], cell_id=[1, 2]))
    areas = QgsVectorLayer(write_layer("areas", shapes, estimate=[0.0, 7.0]))
    styles.people(cells, "people", Legend([1, 5]))
    styles.counted_areas(areas, Legend([1, 5]))
    nobody, some = (cells.renderer().symbolForValue(people).color() for people in (0, 7))
    assert nobody.alpha() == some.alpha() == 255 and nobody.lightness() > some.lightness()
    empty = areas.renderer().symbolForValue(0).symbolLayer(0)
    assert empty.fillColor().alpha() == 0 and empty.strokeColor().alpha() == 255


def test_a_future_raster_shows_its_last_year_from_the_start():
    path = scratch("future.tif")
    gdal.GetDriverByName("GTiff").Create(path, 2, 2, 3, gdal.GDT_Float32).FlushCache()
    layer, announced = QgsRasterLayer(path), []
    layer.rendererChanged.connect(lambda: announced.append(layer.renderer().inputBand()))  # what the legend is told
    styles.future_people(layer, [2025, 2030, 2035], Legend([1, 5]))
    assert announced == [3]
