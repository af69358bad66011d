"""What the caller knows about the board, before its answer is read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from tromino.model.piece import Cell, Mask


class Expected(NamedTuple):
    shape: tuple[int, int] | None = None
    holes: Sequence[Cell] | None = None
    # Rows above the expected ones may be an echo or a trace. Only for a caller that will also
    # see a board too wide to be confused with those.
    tail: bool = False
    words: Sequence[str] = ()  # that are cells, though they may look like prose or a rule

    def is_whole(self, rows: int, cols: int) -> bool:
        """Is this the size that was asked for, or failing that, a square?"""
        return (rows, cols) == self.shape if self.shape else rows == cols > 1

    def mask_of_holes(self, shape: tuple[int, ...]) -> Mask:
        due = numpy.zeros(shape, bool)
        for row, col in self.holes or ():
            if row < shape[0] and col < shape[1]:
                due[row, col] = True
        return due
