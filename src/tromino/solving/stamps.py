"""The classic tiling at memory speed, and any window of it at the cost of that window.

Two facts replace the recursion of `classic.py`, and give the same numbers:

* A call lays `pieces_in_square(side)` pieces, so the first number of any square is known without
  running the calls before it. Squares that miss the window are skipped.
* A square that does not hold the real hole has its taken cell in a corner. So it is one of four
  templates plus a constant, and one `numpy.add` stamps it.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache

import numpy

from tromino.board import Board, Window
from tromino.piece import HOLE, Cell, Grid, Piece
from tromino.solving.classic import Order, Place, Square, pieces_in_square, smaller_puzzle, solve
from tromino.tiling import Tiling

STAMP_SIDE = 256  # the four templates of this side stay in the processor's cache


class ClassicTiling(Tiling):
    def __init__(self, board: Board, order: Order) -> None:
        super().__init__(board)
        self._order = order

    def _fill(self, window: Window, out: Grid) -> None:
        (hole,) = self.board.holes
        canvas = _Canvas(window, out, self._order)
        canvas.paint(Square(0, 0, self.board.rows), hole, 0)
        canvas.put(hole, HOLE)

    def pieces(self) -> Iterator[Piece]:
        (hole,) = self.board.holes
        steps = solve(Square(0, 0, self.board.rows), hole, self._order, itertools.count(1))
        return (step.piece for step in steps if isinstance(step, Place))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ClassicTiling) and self.board.rows > 2:  # no need to build them
            return (self.board, self._order) == (other.board, other._order)
        return super().__eq__(other)

    __hash__ = Tiling.__hash__


class _Canvas:
    """The array that receives one window of a classic tiling."""

    def __init__(self, window: Window, out: Grid, order: Order) -> None:
        self.window, self.out, self.order = window, out, order

    def paint(self, square: Square, taken: Cell, before: int) -> None:
        """Paint a square whose numbers follow `before`. Its taken cell is left to the caller."""
        row, col, side = square
        top, bottom = max(row, self.window.top), min(row + side, self.window.bottom)
        left, right = max(col, self.window.left), min(col + side, self.window.right)
        if side == 1 or top >= bottom or left >= right:
            return
        corner = taken[0] - row, taken[1] - col
        if side <= STAMP_SIDE and corner[0] in (0, side - 1) and corner[1] in (0, side - 1):
            template = _template(side, corner, self.order)
            part = template[top - row : bottom - row, left - col : right - col]
            view = self.out[Window(top, bottom, left, right).inside(self.window)]
            numpy.add(part, before, out=view, dtype=view.dtype)
        else:
            self.divide(square, taken, before)

    def divide(self, square: Square, taken: Cell, before: int) -> None:
        each = pieces_in_square(square.side // 2)
        for turn, corner in enumerate(self.order):
            quadrant, cell = smaller_puzzle(square, taken, corner)
            self.paint(quadrant, cell, before + 1 + turn * each)
            if cell != taken:
                self.put(cell, before + 1)

    def put(self, cell: Cell, number: int) -> None:
        top, bottom, left, right = self.window
        if top <= cell[0] < bottom and left <= cell[1] < right:
            self.out[cell[0] - top, cell[1] - left] = number


@lru_cache(maxsize=128)
def _template(side: int, taken: Cell, order: Order) -> Grid:
    """The tiling of a square with a corner taken, itself stamped from templates half its size."""
    grid = numpy.zeros((side, side), numpy.int32)
    _Canvas(Window.whole(grid.shape), grid, order).divide(Square(0, 0, side), taken, 0)
    return grid
