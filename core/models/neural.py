"""For now, the boosted trees."""

from .boosted import fit

__all__ = ["fit"]
