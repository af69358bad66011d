"""How many tilings a board has: in all, and for each place of one more hole."""

import math

import numpy

from tromino.clock import Clock, Progress
from tromino.counting import totals
from tromino.counting.components import (
    Component,
    bytes_to_count,
    bytes_to_keep,
    components_of,
    require_memory,
)
from tromino.model.board import Board, BoardLike, as_board
from tromino.model.piece import Cell, Grid


def count(
    board: BoardLike,
    hole: Cell | None = None,
    *,
    any_hole: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """The exact number of tilings. `any_hole` sums over every position of one more hole.

    Raises UndecidedError at once if the board is too wide for the memory, or after `timeout`.
    """
    board = as_board(board, hole)
    clock = Clock(timeout, progress)
    left_over = 1 if any_hole else 0
    if board.area % 3 != left_over:
        return 0
    if any_hole:
        return int(hole_counts(board, timeout=timeout, progress=progress).sum())
    if board.hole_count <= 1:
        require_memory([board.shape], bytes_to_count)  # before a huge mask is asked for
    components = components_of(board, clock)
    if any(part.area % 3 for part in components):
        return 0
    require_memory([part.mask.shape for part in components], bytes_to_count)
    clock.plan(sum(totals.rows_to_count(part.mask) for part in components))
    return _product(components, clock)


def hole_counts(
    board: BoardLike, *, timeout: float | None = None, progress: Progress | None = None
) -> Grid:
    """For each cell, the number of tilings with one more hole there, as an array of Python ints."""
    board = as_board(board)
    clock = Clock(timeout, progress)
    if not board.hole_count and board.area % 3 == 1:
        require_memory([board.shape], bytes_to_keep)
    odd, others = split_for_a_hole(board, clock)
    counts = numpy.zeros(board.shape, object)
    if odd:
        require_memory([odd.mask.shape], bytes_to_keep)
        require_memory([part.mask.shape for part in others], bytes_to_count)
        rows = sum(totals.rows_to_count(part.mask) for part in others)
        clock.plan(totals.rows_to_count_by_hole(odd.mask) + rows)
        odd.copy_to_board(totals.count_by_hole(odd.mask, clock) * _product(others, clock), counts)
    return counts


def _product(components: list[Component], clock: Clock) -> int:
    return math.prod(totals.count_tilings(part.mask, clock) for part in components)


def split_for_a_hole(board: Board, clock: Clock) -> tuple[Component | None, list[Component]]:
    """The one component that a hole could mend, and the others, if the areas allow it at all."""
    components = components_of(board, clock)
    odd = [part for part in components if part.area % 3]
    if len(odd) != 1 or odd[0].area % 3 != 1:
        return None, []
    return odd[0], [part for part in components if part is not odd[0]]
