"""Tiling a rectangle with no hole or one, of any size.

A strip 6 cells wide and at least 2 long is a wall of 2×3 bricks, each of two pieces. So a
rectangle is a small core around its hole, with such strips on all four sides. Only the core is
searched, and it is at most 17 cells a side however large the rectangle is.
"""

import itertools
from functools import lru_cache

import numpy

from tromino import limits
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board
from tromino.model.piece import HOLE, Cell, Grid, grid_of, in_reading_order
from tromino.model.tiling import Tiling
from tromino.model.window import Window
from tromino.solving import rectangle_reasons, search
from tromino.solving.rectangle_rule import can_tile

PERIOD = 6


def tile_rectangle(board: Board) -> Tiling:
    """Tile a board with no hole or one, whose area is a multiple of 3."""
    if min(board.shape) == 1 and board.area:
        raise rectangle_reasons.too_thin(board)
    if max(board.shape) > limits.RECTANGLE_SIDE:
        raise InputError(
            _(
                "A side can be at most {most:,}, unless the board is a 2^k square with one hole.",
                most=limits.RECTANGLE_SIDE,
            )
        )
    hole = board.holes[0] if board.holes else None
    if not can_tile(*board.shape, hole):
        raise rectangle_reasons.exception(board, hole)
    return RectangleTiling(board, hole)


class RectangleTiling(Tiling):
    """Rows that hold the core, between repeats of one strip. Numbered in reading order."""

    def __init__(self, board: Board, hole: Cell | None) -> None:
        super().__init__(board)
        core, inner = _core(board.shape, hole)
        height = core.shape[0]
        middle = numpy.empty((height, board.cols), numpy.int32)
        middle[:, : core.left] = _strips(height, core.left, 0).T
        middle[:, core.right :] = _strips(height, board.cols - core.right, height * core.left).T
        solved = _searched(core.shape, inner)
        middle[:, core.left : core.right] = numpy.where(solved > 0, solved + middle.size, HOLE)
        self._middle = in_reading_order(middle)
        self._top, self._bottom = core.top, core.bottom
        if height < board.rows:
            self._strip = in_reading_order(_strips(board.cols, PERIOD, 0))

    def _fill(self, window: Window, out: Grid) -> None:
        top, bottom, left, right = window
        cols = self.board.cols
        for row in range(max(top, self._top), min(bottom, self._bottom)):
            numbers = self._middle[row - self._top, left:right].astype(out.dtype)
            out[row - top] = numpy.where(numbers > 0, numbers + self._top * cols // 3, HOLE)
        below = (self._bottom * cols - self.board.hole_count) // 3
        for start, stop, before in (0, self._top, 0), (self._bottom, self.board.rows, below):
            first, last = max(top, start), min(bottom, stop)
            for row in range(first, min(first + PERIOD, last)):  # with every sixth row after it
                strips_above = (numpy.arange(row, last, PERIOD, dtype=out.dtype) - start) // PERIOD
                numpy.add(
                    self._strip[(row - start) % PERIOD, left:right],
                    (before + 2 * cols * strips_above)[:, None],
                    out=out[row - top : last - top : PERIOD],
                )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, RectangleTiling):  # no need to build them
            return self.board == other.board
        return super().__eq__(other)

    __hash__ = Tiling.__hash__


def _strips(length: int, width: int, before: int) -> Grid:
    """A wall of bricks, `width` rows (a multiple of 6) by `length` columns (2 or more)."""
    flat, upright = numpy.array([[1, 1, 2], [1, 2, 2]]), numpy.array([[1, 1], [1, 2], [2, 2]])
    flat_cols = 3 if length % 2 and width else 0  # upright bricks fill only an even length
    walls = []
    for brick, cols in (flat, flat_cols), (upright, length - flat_cols):
        counts = width // brick.shape[0], -(-cols // brick.shape[1])
        firsts = before + 2 * numpy.arange(counts[0] * counts[1]).reshape(counts)
        wall = firsts[:, None, :, None] + brick[None, :, None, :]
        walls.append(wall.reshape(width, counts[1] * brick.shape[1])[:, :cols])
        before += wall.size // 3
    return numpy.hstack(walls)


def _core(shape: tuple[int, int], hole: Cell | None) -> tuple[Window, Cell | None]:
    """The smallest core that can be tiled, and where the hole is in it."""
    spans = map(_spans, shape, hole or (0, 0))
    cores = (Window(*rows, *cols) for rows, cols in itertools.product(*spans))
    for core in sorted(cores, key=lambda core: core.size):
        inner = None if hole is None else (hole[0] - core.top, hole[1] - core.left)
        if can_tile(*core.shape, inner):
            return core, inner
    raise AssertionError(f"the rule admits {shape} with the hole {hole}, but no core of it")


def _spans(side: int, inside: int) -> list[tuple[int, int]]:
    """The short spans of one side that hold an index and leave multiples of 6 at both ends."""
    nearest = inside - inside % PERIOD
    return [
        (start, start + length)
        for start in (nearest, nearest - PERIOD)
        for length in range(side % PERIOD, 3 * PERIOD, PERIOD)
        if 0 <= start <= inside < start + length <= side and length >= min(side, 2)
    ]


@lru_cache(maxsize=1024)
def _searched(shape: tuple[int, int], hole: Cell | None) -> Grid:
    mask = Board(*shape, holes=[hole] if hole else []).mask
    placements = search.cover(mask, mask, effort=10**9)
    assert placements is not None, "the rule admits this core"
    return grid_of(mask, placements)
