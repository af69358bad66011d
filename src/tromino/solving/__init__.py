"""`tile` picks the method that suits a board."""

from collections.abc import Sequence

from tromino import limits
from tromino.classic.stamps import ClassicTiling
from tromino.classic.steps import as_order
from tromino.clock import Clock, Progress
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board, BoardLike, as_board, is_classic
from tromino.model.piece import Cell
from tromino.model.tiling import StoredTiling, Tiling


def tile(
    board: BoardLike,
    hole: Cell | None = None,
    *,
    order: str | Sequence[str] | None = None,
    timeout: float | None = limits.TIMEOUT,
    progress: Progress | None = None,
) -> Tiling:
    """Tile a board: a side, (rows, cols) or a Board, with one more hole if `hole` is given.

    A 2^k square with one hole gets the classic tiling, with its quadrants solved in `order`
    ("tr,tl,bl,br" unless given). Other tilings are numbered in reading order.

    Raises NoTilingError with the reason if there is no tiling, and UndecidedError if the search
    outlasts `timeout` seconds (None for no limit).
    """
    board = as_board(board, hole)
    clock = Clock(timeout, progress)
    if is_classic(board):
        return ClassicTiling(board, as_order(order))
    if order is not None:
        raise InputError(_("An order of quadrants applies only to a 2^k square with one hole."))
    return _tile_another(board, clock)


def _tile_another(board: Board, clock: Clock) -> Tiling:
    """Each method is imported when it is needed, so that the classic puzzle starts at once."""
    from tromino.solving import reasons

    if board.area % 3:
        raise reasons.area(board.area)
    if board.hole_count <= 1:
        from tromino.solving.rectangles import tile_rectangle

        return tile_rectangle(board)
    from tromino.solving.regions import tile_region

    return StoredTiling(board, tile_region(board.mask, clock))
