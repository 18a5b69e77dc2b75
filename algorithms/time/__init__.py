"""Algorithms that forecast how many will live there."""
