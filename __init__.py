"""PopDecomp: where people live, and how many will live there. docs/python.md shows how to use it from Python."""

from importlib import import_module

# Each public name and its module. They load on first use, since QGIS imports this file at every start.
_PUBLIC = {
    "map_population": "api.maps",
    "decompose": "api.maps",
    "MapOptions": "mapping.options",
    "PopulationMap": "api.population_map",
    "Buildings": "api.sources",
    "LandUse": "api.sources",
    "Roads": "api.sources",
    "Points": "api.sources",
    "AnyLayer": "api.sources",
    "OpenStreetMap": "api.sources",
    "Settlement": "api.sources",
    "Lights": "api.sources",
    "ClassRaster": "api.sources",
    "Raster": "api.sources",
    "read_series": "series.reading",
    "open_map": "api.counting",
    "SavedMap": "api.counting",
    "project_map": "api.population_map",
    "FutureOptions": "api.future",
    "write_demo_city": "api.demo",
    "forecast": "api.forecasts",
    "PopulationForecast": "api.forecasts",
    "forecast_ages": "api.ages",
    "AgeForecast": "api.ages",
    "InputError": "errors",
    "Monitor": "monitor",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> object:
    if name not in _PUBLIC:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f".core.{_PUBLIC[name]}", __name__), name)
    except ModuleNotFoundError as error:
        if error.name != "osgeo":
            raise
        message = f"popdecomp.{name} needs GDAL 3.8 or later, which pip cannot bring: conda install -c conda-forge gdal"
        raise ModuleNotFoundError(message, name=error.name) from None


def __dir__() -> list[str]:
    return __all__


def classFactory(iface: object) -> object:
    # Imported here so that `popdecomp.core` loads without QGIS.
    from .popdecomp_plugin.supported import UnsupportedPlugin, why_unsupported

    if reason := why_unsupported():
        return UnsupportedPlugin(iface, reason)

    from .popdecomp_plugin.installer import activate_installed_libraries
    from .popdecomp_plugin.translation import install_translator

    install_translator()
    activate_installed_libraries()

    from .popdecomp_plugin.plugin import PopDecompPlugin

    return PopDecompPlugin(iface)
