"""The dock panel. `panel` loads without pyqtgraph; the pages and their views need it."""
