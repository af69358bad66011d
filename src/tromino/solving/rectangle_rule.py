"""Which rectangles with no hole or one can be tiled, and so where a hole can go."""

from random import Random

import numpy

from tromino.model.piece import Cell, Mask


def can_tile(rows: int, cols: int, hole: Cell | None) -> bool:
    """The theorems of Chu and Johnsonbaugh (no hole) and of Ash and Golomb (one hole)."""
    if rows > cols:
        return can_tile(cols, rows, None if hole is None else (hole[1], hole[0]))
    if hole is None:
        return rows * cols % 3 == 0 and rows > 1 and not (rows == 3 and cols % 2 == 1)
    row, col = hole
    if rows * cols % 3 != 1:
        return False
    if rows == 1:
        return cols == 1
    if rows == 2:
        return col % 3 != 2
    if rows == cols == 5:
        return row % 2 == 0 and col % 2 == 0
    return not (rows == 5 and row == 2 and col in (1, cols - 2))


def good_holes(rows: int, cols: int) -> Mask:
    """Where one hole can go."""
    if min(rows, cols) > 5:  # every cell is like every other
        return numpy.full((rows, cols), can_tile(rows, cols, (0, 0)))
    if rows > cols:
        return good_holes(cols, rows).T
    good = numpy.empty((rows, cols), bool)
    for row in range(rows):
        # The rule repeats every three columns, except in the first and last three.
        for col in range(min(cols, 6)):
            good[row, col::3] = can_tile(rows, cols, (row, col))
        for col in range(max(cols - 3, 0), cols):
            good[row, col] = can_tile(rows, cols, (row, col))
    return good


def random_hole(rows: int, cols: int, rng: Random) -> Cell | None:
    """A hole that works, or None if the rectangle has no place for one."""
    if not can_tile(rows, cols, (0, 0)):  # a corner works if anything does
        return None
    while not can_tile(rows, cols, hole := (rng.randrange(rows), rng.randrange(cols))):
        pass
    return hole
