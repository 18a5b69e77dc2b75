import shapely
from osgeo import gdal
from qgis.core import QgsRasterLayer, QgsVectorLayer
from support import scratch, write_layer

from popdecomp.algorithms import styles
from popdecomp.core.legend import Legend


def test_empty_cells_are_clear_and_empty_areas_keep_their_outline():
    shapes = [shapely.box(0, 0, 1, 1), shapely.box(1, 0, 2, 1)]
    cells = QgsVectorLayer(write_layer("cells", shapes, people=[0.0, 7.0], cell_id=[1, 2]))
    areas = QgsVectorLayer(write_layer("areas", shapes, people=[0.0, 7.0]))
    for layer in (cells, areas):
        styles.people(layer, "people", Legend([1, 5]))
        assert layer.renderer().symbolForValue(7).color().alpha() == 255
    assert cells.renderer().symbolForValue(0) is None
    empty = areas.renderer().symbolForValue(0).symbolLayer(0)
    assert empty.fillColor().alpha() == 0 and empty.strokeColor().alpha() == 255


def test_a_future_raster_shows_its_last_year_from_the_start():
    path = scratch("future.tif")
    gdal.GetDriverByName("GTiff").Create(path, 2, 2, 3, gdal.GDT_Float32).FlushCache()
    layer, announced = QgsRasterLayer(path), []
    layer.rendererChanged.connect(lambda: announced.append(layer.renderer().inputBand()))  # what the legend is told
    styles.future_people(layer, [2025, 2030, 2035], Legend([1, 5]))
    assert announced == [3]
