"""PopDecomp: where people live, and how many will live there."""


def classFactory(iface: object) -> object:
    # Imported here so that `popdecomp.core` loads without QGIS.
    from .popdecomp_plugin.installer import activate_installed_libraries
    from .popdecomp_plugin.translation import install_translator

    install_translator()
    activate_installed_libraries()

    from .popdecomp_plugin.plugin import PopDecompPlugin

    return PopDecompPlugin(iface)
