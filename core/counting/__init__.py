"""Counting the people of a map in any shapes."""
