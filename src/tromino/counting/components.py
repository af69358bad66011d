"""A board as separate components, each turned so that it is swept along its long side."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy

from tromino import limits
from tromino.clock import Clock
from tromino.counting.sweep import table_bytes
from tromino.errors import UndecidedError
from tromino.language import _
from tromino.model import masks
from tromino.model.board import Board
from tromino.model.piece import Corner, Grid, Mask, Placement
from tromino.model.window import Window

_TRANSPOSED: dict[Corner, Corner] = {"tl": "tl", "tr": "bl", "bl": "tr", "br": "br"}
_WORKING_TABLES = 5  # the broken profile (two), the old and new rows, and one kept to meet


class Component(NamedTuple):
    mask: Mask  # no wider than it is tall
    window: Window  # where it lies on the board
    turned: bool

    @property
    def area(self) -> int:
        return int(numpy.count_nonzero(self.mask))

    def on_board(self, placement: Placement) -> Placement:
        row, col, gap = placement
        if self.turned:
            row, col, gap = col, row, _TRANSPOSED[gap]
        return row + self.window.top, col + self.window.left, gap

    def copy_to_board(self, values: Grid, board: Grid) -> None:
        view = board[self.window.slices]
        (view.T if self.turned else view)[self.mask] = values[self.mask]


def components_of(board: Board, clock: Clock) -> list[Component]:
    if board.hole_count <= 1 and min(board.shape) > 1:
        return [_component(board.mask, Window.whole(board.shape))]
    labels, count = masks.label(board.mask, clock)
    components = []
    for label, window in enumerate(masks.hulls(labels, count, clock), 1):
        clock.tick()
        components.append(_component(labels[window.slices] == label, window))
    return components


def _component(mask: Mask, window: Window) -> Component:
    turned = mask.shape[1] > mask.shape[0]
    return Component(mask.T if turned else mask, window, turned)


def bytes_to_count(rows: int, width: int) -> int:
    """Two sweeps that meet in the middle, each keeping only its latest table."""
    return _WORKING_TABLES * table_bytes(width, rows // 2)


def bytes_to_keep(rows: int, width: int) -> int:
    """A sweep that keeps the table of every row. They grow evenly from one limb."""
    first, last = table_bytes(width, 0), table_bytes(width, rows)
    return rows * (first + last) // 2 + _WORKING_TABLES * last


def require_memory(
    shapes: list[tuple[int, ...]], needs: Callable[[int, int], int], *, together: bool = False
) -> None:
    """Refuse, before any work, components that would not fit in memory, each or all together."""
    sizes = [(needs(max(shape), min(*shape, 64)), max(shape), min(shape)) for shape in shapes]
    largest, rows, width = max(sizes, default=(0, 0, 0))
    needed = sum(size for size, _rows, _width in sizes) if together else largest
    budget = limits.COUNT_BYTES
    with suppress(AttributeError, ValueError):  # not every system tells the size of its memory
        budget = min(budget, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4)
    if needed <= budget:
        return
    fits = budget * largest // needed
    raise UndecidedError(
        _(
            "Undecided: a board {width} wide and {rows} long needs more than the "
            "{gb:.0f} GB of memory allowed. At this length the widest that fits is {widest}, "
            "and the largest square is {square}×{square}.",
            width=width,
            rows=rows,
            gb=budget / 1e9,
            widest=max((side for side in range(64) if needs(rows, side) <= fits), default=0),
            square=max(side for side in range(64) if needs(side, side) <= budget),
        )
    )
