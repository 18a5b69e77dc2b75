"""Models that learn from zone totals how densely each cell is peopled."""
