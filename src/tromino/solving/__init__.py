"""`tile` and `steps`: pick the method that suits a board."""

import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from tromino import limits
from tromino.classic.stamps import ClassicTiling
from tromino.classic.steps import DEFAULT_ORDER, Order, Square, Step, solve
from tromino.clock import Clock, Progress
from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.board import Board, BoardLike, as_board
from tromino.model.piece import CORNERS, Cell
from tromino.model.tiling import StoredTiling, Tiling
from tromino.solving import reasons
from tromino.solving.rectangles import tile_rectangle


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
    if board.area % 3:
        raise reasons.area(board.area)
    if board.hole_count <= 1:
        return tile_rectangle(board)
    from tromino.solving.regions import tile_region  # SciPy and the SAT solver load slowly

    return StoredTiling(board, tile_region(board.mask, clock))


def steps(
    board: BoardLike, hole: Cell | None = None, *, order: str | Sequence[str] | None = None
) -> Iterator[Step]:
    """The classic recursion as Enter, Place and Leave events: one of each for every piece."""
    board = as_board(board, hole)
    if not is_classic(board):
        raise InputError(
            _("The recursion needs a square of side 2^k (2, 4, 8, ...) with exactly one hole.")
        )
    return solve(Square(0, 0, board.rows), board.holes[0], as_order(order), itertools.count(1))


def is_classic(board: Board) -> bool:
    return board.rows == board.cols and board.rows.bit_count() == 1 and board.hole_count == 1


def as_order(order: str | Sequence[str] | None) -> Order:
    if order is None:
        return DEFAULT_ORDER
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    corners = tuple(str(name).lower() for name in names) if isinstance(names, Sequence) else ()
    if sorted(corners) != sorted(CORNERS):
        raise InputError(
            _(
                "An order names tl, tr, bl and br once each, as in tl,tr,bl,br; not {x}.",
                x=quoted(order),
            )
        )
    return cast(Order, corners)
