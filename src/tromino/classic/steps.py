"""The classic puzzle: a square of side 2^k with one hole, tiled by divide and conquer.

Theorem (Golomb, 1954). Such a square can be tiled, wherever its hole is.

Proof. A 1×1 square needs nothing. Cut a larger one into four quadrants. One of them holds the
taken cell. Lay a piece on the centre cells of the other three. Now each quadrant has exactly one
taken cell, and is the same puzzle at half the size. ∎

`solve` is that proof, run. Every call lays one piece, so a side of n takes
T(n) = 4 T(n/2) + 1 = (n² − 1)/3 pieces, and time in proportion.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.board import BoardLike, as_board, is_classic
from tromino.model.piece import CORNERS, OFFSET, Cell, Corner, Piece

Order = tuple[Corner, ...]
DEFAULT_ORDER: Order = ("tr", "tl", "bl", "br")  # quadrants 1, 2, 3 and 4 of the textbook


class Square(NamedTuple):
    """The square of this side whose top left cell is (row, col)."""

    row: int
    col: int
    side: int

    def quadrant(self, corner: Corner) -> "Square":
        half = self.side // 2
        down, right = OFFSET[corner]
        return Square(self.row + down * half, self.col + right * half, half)

    def corner_of(self, cell: Cell) -> Corner:
        """Which quadrant holds a cell of this square."""
        half = self.side // 2
        return CORNERS[2 * (cell[0] >= self.row + half) + (cell[1] >= self.col + half)]

    def centre(self, corner: Corner) -> Cell:
        """The cell of a quadrant that touches the middle of this square."""
        half = self.side // 2
        down, right = OFFSET[corner]
        return self.row + half - 1 + down, self.col + half - 1 + right


class Enter(NamedTuple):
    """A call begins on a square with one taken cell. The whole board has depth 0."""

    square: Square
    taken: Cell
    depth: int


class Place(NamedTuple):
    """The call lays its piece in the centre of its square."""

    square: Square
    taken: Cell
    depth: int
    piece: Piece


class Leave(NamedTuple):
    """The call returns: its square is covered."""

    square: Square
    depth: int


Step = Enter | Place | Leave


def solve(
    square: Square, taken: Cell, order: Order, numbers: Iterator[int], depth: int = 0
) -> Iterator[Step]:
    """Cover all of `square` but its taken cell, and yield each step."""
    if square.side == 1:
        return
    yield Enter(square, taken, depth)
    piece = centre_piece(square, taken, next(numbers))
    yield Place(square, taken, depth, piece)
    for corner in order:
        quadrant, cell = smaller_puzzle(square, taken, corner)
        yield from solve(quadrant, cell, order, numbers, depth + 1)
    yield Leave(square, depth)


def centre_piece(square: Square, taken: Cell, number: int) -> Piece:
    """The piece in the middle of a square, with its gap towards the taken cell."""
    return Piece(number, box=square.centre("tl"), gap=square.corner_of(taken))


def smaller_puzzle(square: Square, taken: Cell, corner: Corner) -> tuple[Square, Cell]:
    """A quadrant and its taken cell: the square's own, or the one under the centre piece."""
    cell = taken if corner == square.corner_of(taken) else square.centre(corner)
    return square.quadrant(corner), cell


def pieces_in_square(side: int) -> int:
    """How many pieces `solve` lays in a square of this side."""
    return (side * side - 1) // 3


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
