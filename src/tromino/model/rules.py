"""What makes a grid a tiling. This shares no logic with any solver, so it can judge them all.

Three cells form an L exactly when one of them, the elbow, has one of the others beside it and
the other above or below it. So a grid is a tiling when every cell is a hole (-1) or has a
positive number, and every number has three cells, one of them an elbow.
"""

from typing import Any

import numpy
from numpy.typing import NDArray


def is_tiling(grid: NDArray[Any]) -> bool:
    """Do L-shaped pieces, each with its own number, cover every cell that is not a hole?"""
    return bool(((grid > 0) | (grid == -1)).all()) and len(misshapen(grid)) == 0


def is_one_piece(cells: NDArray[numpy.bool_]) -> bool:
    """Are the true cells just one L?"""
    return bool(cells.sum() == 3 and elbows(cells)[cells].any())


def misshapen(grid: NDArray[Any]) -> NDArray[Any]:
    """The positive numbers whose cells do not form one L, in increasing order."""
    if grid.max(initial=0) > grid.size:  # too sparse to index by: work on their ranks
        numbers, ranks = numpy.unique(grid, return_inverse=True)
        ranked = numpy.where(grid > 0, ranks.reshape(grid.shape) + 1, 0)
        found: NDArray[Any] = numbers[_misshapen_by_index(ranked) - 1]
        return found
    return _misshapen_by_index(grid)


def _misshapen_by_index(grid: NDArray[Any]) -> NDArray[Any]:
    covered = grid > 0
    sizes = numpy.bincount(grid[covered])
    has_elbow = numpy.zeros(len(sizes), bool)
    has_elbow[grid[elbows(grid) & covered]] = True
    return numpy.flatnonzero((sizes > 0) & ~((sizes == 3) & has_elbow))


def elbows(grid: NDArray[Any]) -> NDArray[numpy.bool_]:
    """The cells that match a neighbour in their row and a neighbour in their column."""
    both: NDArray[numpy.bool_] = _matches_in_row(grid) & _matches_in_row(grid.T).T
    return both


def _matches_in_row(grid: NDArray[Any]) -> NDArray[numpy.bool_]:
    same = grid[:, 1:] == grid[:, :-1]
    matches = numpy.zeros_like(grid, bool)
    matches[:, 1:] = same
    matches[:, :-1] |= same
    return matches
