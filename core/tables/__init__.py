"""Columns of attributes, and the numbers and names in them."""
