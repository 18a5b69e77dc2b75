"""Algorithms that map where people live."""
