"""Grids of cells as people and programs type them."""
