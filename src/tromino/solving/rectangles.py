"""Rectangles with no hole or one: a closed rule for which can be tiled, and a construction.

A strip 6 cells wide and at least 2 long is a wall of 2×3 bricks, each of two pieces. So a
rectangle is a small core around its hole, with such strips on all four sides. Only the core is
searched, and it is at most 17 cells a side however large the rectangle is.
"""

import itertools
from functools import lru_cache
from random import Random

import numpy

from tromino import limits
from tromino.errors import InputError, NoTilingError
from tromino.language import _
from tromino.model.board import Board, Window
from tromino.model.piece import HOLE, Cell, Grid, Mask, grid_of, in_reading_order
from tromino.model.tiling import Tiling
from tromino.solving import reasons, search

PERIOD = 6


def can_tile(rows: int, cols: int, hole: Cell | None) -> bool:
    """The theorems of Chu and Johnsonbaugh (no hole) and of Ash and Golomb (one hole)."""
    if rows > cols:
        return can_tile(cols, rows, hole and (hole[1], hole[0]))
    if hole is None:
        return rows * cols % 3 == 0 and rows > 1 and not (rows == 3 and cols % 2)
    row, col = hole
    if rows * cols % 3 != 1:
        return False
    if rows == 1:
        return cols == 1
    if rows == 2:
        return col % 3 != 2
    if rows == cols == 5:
        return row % 2 == 0 and col % 2 == 0
    return not (rows == 5 and row == 2 and col in (1, cols - 2))


def good_holes(rows: int, cols: int) -> Mask:
    """Where one hole can go."""
    if min(rows, cols) > 5:  # every cell is like every other
        return numpy.full((rows, cols), can_tile(rows, cols, (0, 0)))
    if rows > cols:
        return good_holes(cols, rows).T
    good = numpy.empty((rows, cols), bool)
    for row in range(rows):
        # The rule repeats every three columns, except in the first and last three.
        for col in range(min(cols, 6)):
            good[row, col::3] = can_tile(rows, cols, (row, col))
        for col in range(max(cols - 3, 0), cols):
            good[row, col] = can_tile(rows, cols, (row, col))
    return good


def tile_rectangle(board: Board) -> Tiling:
    """Tile a board with no hole or one, whose area is a multiple of 3."""
    if min(board.shape) == 1 and board.area:
        raise _too_thin(board)
    if max(board.shape) > limits.RECTANGLE_SIDE:
        raise InputError(
            _(
                "A side can be at most {most:,}, unless the board is a 2^k square with one hole.",
                most=limits.RECTANGLE_SIDE,
            )
        )
    hole = board.holes[0] if board.holes else None
    if not can_tile(*board.shape, hole):
        raise _reason(board, hole)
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
    odd = 3 * (length % 2) if width else 0
    walls = []
    for brick, cols in (flat, odd), (upright, length - odd):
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
        inner = hole and (hole[0] - core.top, hole[1] - core.left)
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


def _too_thin(board: Board) -> NoTilingError:
    first = (0, 0) if (0, 0) not in board.holes else (0, 1) if board.rows == 1 else (1, 0)
    return reasons.unreachable(first)


def rule_in_words(rows: int, cols: int) -> str:
    """Where one hole can go, on a rectangle that has a place for one."""
    last = max(rows, cols) - 1
    if rows == cols == 5:
        return _("The hole must have an even row and an even column.")
    if rows == 2 < cols:
        return _("Any hole works except in columns 2, 5, 8 and so on.")
    if cols == 2 < rows:
        return _("Any hole works except in rows 2, 5, 8 and so on.")
    if min(rows, cols) == 5:
        one, other = ((2, 1), (2, last - 1)) if rows == 5 else ((1, 2), (last - 1, 2))
        return _("Any hole works except {one} and {other}.", one=one, other=other)
    return _("Any hole works.")


def random_hole(rows: int, cols: int, rng: Random) -> Cell | None:
    """A hole that works, or None if the rectangle has no place for one."""
    if not can_tile(rows, cols, (0, 0)):  # a corner works if anything does
        return None
    while not can_tile(rows, cols, hole := (rng.randrange(rows), rng.randrange(cols))):
        pass
    return hole


def _reason(board: Board, hole: Cell | None) -> NoTilingError:
    """Explain one of the rule's exceptions, and say which holes would work."""
    if hole is None or board.shape == (5, 5):
        reason = reasons.crowded(board.mask)
        assert reason, "the colouring argument settles 3 × odd and 5×5"
    else:
        reason = (_blocked_lane if min(board.shape) == 2 else _cramped_end)(board, hole)
    if hole is None:
        return reason
    return NoTilingError(f"{reason} {rule_in_words(*board.shape)}", reason.cells, reason.kind)


def _blocked_lane(board: Board, hole: Cell) -> NoTilingError:
    """On 2×n, the cell beside the hole is a door, and its piece takes two cells from one room."""
    row, col = hole
    door, before = ((1 - row, col), 2 * col) if board.rows == 2 else ((row, 1 - col), 2 * row)
    return reasons.door([door], [before, board.area - 1 - before])


def _cramped_end(board: Board, hole: Cell) -> NoTilingError:
    """On 5×n, the piece behind the hole takes the only way into one corner."""
    edge = 0 if 1 in hole else max(board.shape) - 1
    return reasons.pocket([(at, edge) if board.rows == 5 else (edge, at) for at in (0, 2, 4)])
