"""The box New run, at the top of each page."""
