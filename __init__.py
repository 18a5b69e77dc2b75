"""PopDecomp: where people live, and how many will live there."""


def classFactory(iface: object) -> object:
    # Imported here so that `popdecomp.core` loads without QGIS.
    from .popdecomp_plugin.plugin import PopDecompPlugin

    return PopDecompPlugin(iface)
