"""The classic tiling at memory speed, and any window of it at the cost of that window.

Two facts replace the recursion of `recursion.py`, and give the same numbers:

* A call lays `pieces_in_square(side)` pieces, so the first number of any square is known without
  running the calls before it. Squares that miss the window are skipped.
* A square that does not hold the real hole has its taken cell in a corner. So it is one of four
  templates plus a constant: a stamp.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy

from tromino.classic.steps import Order, Place, Square, pieces_in_square, smaller_puzzle, walk
from tromino.model.board import Board
from tromino.model.piece import CORNERS, HOLE, OFFSET, Cell, Corner, Grid, Piece
from tromino.model.tiling import Tiling
from tromino.model.window import Window

STAMP_SIDE = 512
_ROWS_AT_ONCE = 16  # so that what was just copied is still in the processor's cache to be added to


class ClassicTiling(Tiling):
    def __init__(self, board: Board, order: Order) -> None:
        super().__init__(board)
        self._order = order

    def _fill(self, window: Window, out: Grid) -> None:
        (hole,) = self.board.holes
        plan = _Plan(window, self._order)
        plan.visit(Square(0, 0, self.board.rows), hole, 0)
        plan.put(hole, HOLE)
        plan.paint(out)

    def pieces(self) -> Iterator[Piece]:
        steps = walk(self.board, self._order)
        return (step.piece for step in steps if isinstance(step, Place))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ClassicTiling) and self.board.rows > 2:  # no need to build them
            return (self.board, self._order) == (other.board, other._order)
        return super().__eq__(other)

    __hash__ = Tiling.__hash__


class _Stamp(NamedTuple):
    square: Square
    corner: Corner  # the taken one
    before: int  # its numbers follow this one


class _Plan:
    """The stamps that make up one window, and the centre pieces' cells between them."""

    def __init__(self, window: Window, order: Order) -> None:
        self.window, self.order = window, order
        self.stamps: list[_Stamp] = []
        self.cells: list[tuple[Cell, int]] = []

    def visit(self, square: Square, taken: Cell, before: int) -> None:
        """Plan a square whose numbers follow `before`. Its taken cell is left to the caller."""
        row, col, side = square
        top, bottom, left, right = self.window
        if side == 1 or not (top - side < row < bottom and left - side < col < right):
            return
        if side <= STAMP_SIDE and {taken[0] - row, taken[1] - col} <= {0, side - 1}:
            self.stamps.append(_Stamp(square, square.corner_of(taken), before))
        else:
            self.divide(square, taken, before)

    def divide(self, square: Square, taken: Cell, before: int) -> None:
        each = pieces_in_square(square.side // 2)
        for turn, corner in enumerate(self.order):
            quadrant, cell = smaller_puzzle(square, taken, corner)
            self.visit(quadrant, cell, before + 1 + turn * each)
            if cell != taken:
                self.put(cell, before + 1)

    def put(self, cell: Cell, number: int) -> None:
        top, bottom, left, right = self.window
        if top <= cell[0] < bottom and left <= cell[1] < right:
            self.cells.append(((cell[0] - top, cell[1] - left), number))

    def paint(self, out: Grid) -> None:
        # In reading order, stamps that lie side by side agree in `col - index * side`.
        ordered = enumerate(sorted(self.stamps))
        for _key, run in itertools.groupby(ordered, lambda item: self._run_of(*item)):
            self._paint_run([stamp for _index, stamp in run], out)
        for cell, number in self.cells:
            out[cell] = number

    def _run_of(self, index: int, stamp: _Stamp) -> object:
        row, col, side = stamp.square
        is_cut = col < self.window.left or col + side > self.window.right
        return index if is_cut else (row, side, col - index * side)

    def _paint_run(self, run: list[_Stamp], out: Grid) -> None:
        """Paint stamps that lie side by side, row by row: memory fills fastest in order."""
        row, col, side = run[0].square
        top, bottom = max(row, self.window.top), min(row + side, self.window.bottom)
        left, right = max(col, self.window.left), min(col + side * len(run), self.window.right)
        view = out[Window(top, bottom, left, right).inside(self.window)]
        templates = _templates(side, self.order)[
            top - row : bottom - row, :, left - col : right - col
        ]
        corners = [CORNERS.index(stamp.corner) for stamp in run]
        befores = numpy.array([stamp.before for stamp in run], out.dtype).repeat(templates.shape[2])
        height = _ROWS_AT_ONCE if len(run) > 1 else side
        for start in range(0, len(view), height):
            rows, source = view[start : start + height], templates[start : start + height]
            shaped = rows.reshape(len(rows), len(run), -1)
            source.astype(out.dtype, copy=False).take(corners, 1, shaped, mode="clip")
            rows += befores


@lru_cache(maxsize=32)
def _templates(side: int, order: Order) -> Grid:
    """By [row, corner, col], the square with each corner taken: stamped from the size below."""
    templates = numpy.zeros((side, len(CORNERS), side), numpy.int32)
    for index, corner in enumerate(CORNERS):
        down, right = OFFSET[corner]
        plan = _Plan(Window.whole((side, side)), order)
        plan.divide(Square(0, 0, side), (down * (side - 1), right * (side - 1)), 0)
        plan.paint(templates[:, index])
    return templates
