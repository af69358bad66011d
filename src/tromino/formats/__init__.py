"""Grids and boards as files."""
