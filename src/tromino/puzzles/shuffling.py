"""A random tiling of any board, however wide."""

import itertools
from random import Random

import numpy

from tromino.clock import Clock
from tromino.counting.listing import sample
from tromino.model.board import Board
from tromino.model.piece import in_reading_order
from tromino.model.tiling import StoredTiling, Tiling
from tromino.model.window import Window

_PATCH = 8  # quick to count, which sampling needs
_STRIDE = 4


def shuffled(tiling: Tiling, rng: Random, clock: Clock) -> Tiling:
    """Lift the pieces of each patch in turn, and lay a uniformly random tiling in their place."""
    grid = numpy.asarray(tiling)
    starts = (range(0, max(length - _PATCH, 0) + _STRIDE, _STRIDE) for length in grid.shape)
    corners = list(itertools.product(*starts))
    rng.shuffle(corners)
    for top, left in corners:
        clock.tick()
        part = grid[Window(top, top + _PATCH, left, left + _PATCH).slices]
        numbers, cells = numpy.unique(part[part > 0], return_counts=True)
        whole = numbers[cells == 3]
        if len(whole) > 1:
            lifted = numpy.isin(part, whole)
            drawn = numpy.asarray(sample(Board.from_mask(lifted), seed=rng.getrandbits(64)))
            part[lifted] = whole[drawn[lifted] - 1]
    return StoredTiling(tiling.board, in_reading_order(grid))
