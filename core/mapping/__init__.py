"""The passes over tiles that turn zone totals into people per cell."""
