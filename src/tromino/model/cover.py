"""A cover: pieces on a board that may leave cells uncovered."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy

from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board
from tromino.model.numbered import NumberedBoard
from tromino.model.piece import HOLE, UNCOVERED, Cell, Grid, cells_in
from tromino.model.window import Window


class Cover(NumberedBoard):
    """A grid of pieces numbered from 1 without gaps, 0 where none lies, and -1 on the holes.

    The pieces of an answer or of a program's board need not be Ls: `rules` judges that.
    `name` gives a piece as its author wrote it.
    """

    def __init__(self, grid: Grid, name: Callable[[int], str] = str) -> None:
        self.grid, self.name = grid, name
        grid.flags.writeable = False

    @cached_property
    def board(self) -> Board:
        return Board.from_mask(self.grid != HOLE)

    @property
    def shape(self) -> tuple[int, int]:
        return self.grid.shape[0], self.grid.shape[1]

    @cached_property
    def piece_count(self) -> int:
        return int(self.grid.max(initial=0))

    @property
    def uncovered(self) -> tuple[Cell, ...]:
        """The cells that no piece covers, in reading order."""
        return tuple(cells_in(self.grid == UNCOVERED))

    def with_holes(self, holes: Iterable[Cell]) -> "Cover":
        """The same pieces on a board with more holes, which they must not cover."""
        mask = self.board.with_holes(holes).mask
        if covered := cells_in(~mask & (self.grid > 0)):
            raise InputError(_("A piece lies on {cell}, so it cannot be a hole.", cell=covered[0]))
        return Cover(numpy.where(mask, self.grid, HOLE), self.name)

    def _fill(self, window: Window, out: Grid) -> None:
        out[...] = self.grid[window.slices]

    def __repr__(self) -> str:
        return f"<Cover of {self.board!r}: {self.piece_count} pieces>"
