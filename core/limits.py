"""The largest maps that we accept. Help texts quote these, so the module imports nothing."""

MOST_VECTOR_CELLS = 5_000_000
MOST_RASTER_CELLS = 2_000_000_000
MOST_RASTER_PIXELS = 20_000_000_000  # of the whole rectangle, the empty ones too
MOST_CLASSES = 100  # of one source
