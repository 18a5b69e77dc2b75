"""The public functions, which notebooks and the Processing algorithms both call."""
