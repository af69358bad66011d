"""Where one more hole can go."""

import numpy

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.counting import totals
from tromino.counting.counts import split_for_a_hole
from tromino.errors import InputError, NoTilingError
from tromino.language import _
from tromino.model.board import BoardLike, as_board
from tromino.model.piece import Mask
from tromino.solving import rectangle_rule

_SWEEP_WIDTH = 18  # up to here, a sweep costs no more for each cell than the solver does
_SWEEP_BYTES = 2**28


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
    odd, others = split_for_a_hole(board, clock)
    good = numpy.zeros(board.shape, bool)
    if odd and all(_has_tiling(part.mask, clock.without_progress()) for part in others):
        odd.copy_to_board(_good_holes(odd.mask, clock), good)
    return good


def _good_holes(mask: Mask, clock: Clock) -> Mask:
    rows, width = mask.shape
    if width <= _SWEEP_WIDTH and rows << width <= _SWEEP_BYTES:
        return totals.good_holes(mask, clock)
    from tromino.counting import searched  # the SAT solver loads slowly

    return searched.good_holes(mask, clock)


def _has_tiling(mask: Mask, clock: Clock) -> bool:
    from tromino.solving.regions import find_tiling

    try:
        find_tiling(mask, clock)
    except NoTilingError:
        return False
    return True
