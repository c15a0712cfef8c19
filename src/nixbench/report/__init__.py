"""Boards and comparisons, from a folder of results."""
