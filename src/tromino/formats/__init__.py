"""Tilings and boards as files: writing grids, and reading grids, boards and answers."""
