"""Yearly series of regions, from tables as people and statistics offices lay them out."""
