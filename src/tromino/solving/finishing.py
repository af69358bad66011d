"""Completing a board that someone has begun, with their pieces left where they are."""

import numpy

from tromino import limits
from tromino.clock import Progress
from tromino.model.board import Board
from tromino.model.cover import Cover
from tromino.model.piece import UNCOVERED, Grid, in_reading_order
from tromino.model.tiling import StoredTiling, Tiling
from tromino.solving import tile


def finish(
    begun: Cover, timeout: float | None = limits.TIMEOUT, progress: Progress | None = None
) -> Tiling:
    """A tiling with these pieces, which must be Ls. NoTilingError says why it is a dead end."""
    rest = begun.grid == UNCOVERED
    if not rest.any():
        return numbered_after(begun, begun.grid)
    added = tile(Board.from_mask(rest), timeout=timeout, progress=progress)
    return numbered_after(begun, in_reading_order(numpy.asarray(added)))


def numbered_after(begun: Cover, added: Grid) -> Tiling:
    """Fill the uncovered cells from `added`, whose pieces take the free numbers in order.

    The first pieces keep the numbers that their author wrote, if a tiling can have those.
    """
    numbers = numpy.arange(1, begun.board.area // 3 + 1, dtype=numpy.int32)
    names = map(begun.name, range(1, begun.piece_count + 1))
    kept = [int(name) for name in names if name.isdecimal() and int(name) <= len(numbers)]
    if len(set(kept)) < begun.piece_count:
        kept = numbers[: begun.piece_count].tolist()
    grid, old, new = begun.grid.astype(numpy.int32), begun.grid > 0, begun.grid == UNCOVERED
    grid[old] = numpy.take(kept, grid[old] - 1)
    grid[new] = numpy.setdiff1d(numbers, kept)[added[new] - 1]
    return StoredTiling(begun.board, grid)
