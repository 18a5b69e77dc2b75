"""The page for model comparisons, and a module for each of its tabs."""
