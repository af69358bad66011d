"""Where one more hole can go."""

import numpy

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.counting.counts import split_for_a_hole
from tromino.errors import InputError, NoTilingError
from tromino.language import _
from tromino.model.board import BoardLike, as_board
from tromino.model.piece import Mask
from tromino.solving import rectangle_rule


def possible_holes(
    board: BoardLike, *, timeout: float | None = limits.TIMEOUT, progress: Progress | None = None
) -> Mask:
    """2-D bools: the cells where one more hole leaves a board that can be tiled."""
    board = as_board(board)
    clock = Clock(timeout, progress)
    if not board.hole_count:
        if board.area > limits.GRID_CELLS:
            raise InputError(_("A grid can have at most {most:,} cells.", most=limits.GRID_CELLS))
        return rectangle_rule.good_holes(*board.shape)
    from tromino.counting.searched import good_holes
    from tromino.solving.regions import tile_region

    odd, others = split_for_a_hole(board, clock)
    good = numpy.zeros(board.shape, bool)
    try:
        for part in others:
            tile_region(part.mask, clock.without_progress())
    except NoTilingError:
        return good
    if odd:
        odd.copy_to_board(good_holes(odd.mask, clock), good)
    return good
