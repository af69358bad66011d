"""The recursion of `recursion.py` as a stream of steps, for whoever wants to watch it.

A call lays `pieces_in_square(side)` pieces, so the numbers of any call are known without running
the calls before it. That lets `walk` stop at a depth and take the calls below as done.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.board import Board, BoardLike, as_board, is_classic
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
        is_top, is_left = cell[0] < self.row + half, cell[1] < self.col + half
        if is_top:
            return "tl" if is_left else "tr"
        return "bl" if is_left else "br"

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


class Assumed(NamedTuple):
    """A whole call taken as done: the induction hypothesis."""

    square: Square
    taken: Cell
    depth: int
    first: int
    last: int


Step = Enter | Place | Leave


def walk(board: Board, order: Order, limit: int | None = None) -> Iterator[Step | Assumed]:
    """The steps of the top `limit` levels, or of all. Raises at once on a board not classic."""
    if not is_classic(board):
        raise InputError(
            _("The recursion needs a square of side 2^k (2, 4, 8, ...) with exactly one hole.")
        )

    def visit(square: Square, taken: Cell, first: int, depth: int) -> Iterator[Step | Assumed]:
        if square.side == 1:
            return
        if depth == limit:
            yield Assumed(square, taken, depth, first, first + pieces_in_square(square.side) - 1)
            return
        yield Enter(square, taken, depth)
        yield Place(square, taken, depth, centre_piece(square, taken, first))
        for turn, corner in enumerate(order):
            number = first + 1 + turn * pieces_in_square(square.side // 2)
            yield from visit(*smaller_puzzle(square, taken, corner), number, depth + 1)
        yield Leave(square, depth)

    return visit(Square(0, 0, board.rows), board.holes[0], 1, 0)


def centre_piece(square: Square, taken: Cell, number: int) -> Piece:
    """The piece in the middle of a square, with its gap towards the taken cell."""
    return Piece(number, box=square.centre("tl"), gap=square.corner_of(taken))


def smaller_puzzle(square: Square, taken: Cell, corner: Corner) -> tuple[Square, Cell]:
    """A quadrant and its taken cell: the square's own, or the one under the centre piece."""
    cell = taken if corner == square.corner_of(taken) else square.centre(corner)
    return square.quadrant(corner), cell


def pieces_in_square(side: int) -> int:
    """How many pieces the recursion lays in a square of this side."""
    return (side * side - 1) // 3


def steps(
    board: BoardLike, hole: Cell | None = None, *, order: str | Sequence[str] | None = None
) -> Iterator[Step]:
    """The classic recursion as Enter, Place and Leave events: one of each for every piece."""
    return cast(Iterator[Step], walk(as_board(board, hole), as_order(order)))


def calls_to_depth(side: int, depth: int | None) -> int:
    """How many calls `walk` shows or assumes."""
    return pieces_in_square(side if depth is None else min(side, 2 ** min(depth + 1, 64)))


def square_after(board: Board, order: Order, count: int) -> Square:
    """The largest square that piece `count` completes, or else the one whose centre it is."""
    square, first = Square(0, 0, board.rows), 1
    while count not in (first, first + pieces_in_square(square.side) - 1):
        turn, within = divmod(count - first - 1, pieces_in_square(square.side // 2))
        square, first = square.quadrant(order[turn]), count - within
    return square


def last_piece(step: Step | Assumed) -> int | None:
    """The highest number on the board after this step, if the step lays any piece."""
    if isinstance(step, Place):
        return step.piece.number
    return step.last if isinstance(step, Assumed) else None


def as_order(order: str | Sequence[str | int] | None) -> Order:
    """Quadrants by their corners, or by the textbook's numbers."""
    if order is None:
        return DEFAULT_ORDER
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    corners = tuple(str(name).lower() for name in names) if isinstance(names, Sequence) else ()
    if sorted(corners) == ["1", "2", "3", "4"]:
        return tuple(DEFAULT_ORDER[int(number) - 1] for number in corners)
    if sorted(corners) != sorted(CORNERS):
        raise InputError(
            _(
                "An order names the quadrants once each, as in 2,1,3,4 or tl,tr,bl,br; not {x}.",
                x=quoted(order),
            )
        )
    return cast(Order, corners)
