"""What QGIS loads. `qgis_process` calls only `initProcessing`, so that path touches no widgets."""

from typing import Any

from qgis.core import QgsApplication


class PopDecompPlugin:
    def __init__(self, iface: Any) -> None:
        self.iface = iface
        self.provider: Any = None
        self.desktop: Any = None

    def initProcessing(self) -> None:
        from .provider import Provider

        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        from .desktop.menu import Desktop

        self.initProcessing()
        self.desktop = Desktop(self.iface)

    def unload(self) -> None:
        if self.desktop is not None:  # first, since its runs need the provider until they have stopped
            self.desktop.remove()
            self.desktop = None
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None
