"""Cells as integer codes: a number stands for itself, and any other mark gets a code above them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy

from tromino.model.piece import CORNERS, HOLE, SHAPE, Cell, Grid, Mask, at_offset, gaps_in

FIRST_SYMBOL = 2 * 10**18
BLANK, BIG_X, SMALL_X = range(FIRST_SYMBOL, FIRST_SYMBOL + 3)

_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(?:\.0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9]\.?[0-9]*[eE][+-][01]?[0-9]")  # as numpy.savetxt writes


class Expected(NamedTuple):
    """What the caller knows about the board."""

    shape: tuple[int, int] | None = None
    holes: Sequence[Cell] | None = None


class Symbols:
    """The marks met so far in one answer."""

    def __init__(self) -> None:
        self._texts = ["", "X", "x"]
        self._codes = {text: FIRST_SYMBOL + index for index, text in enumerate(self._texts)}

    def encode(self, tokens: Sequence[str]) -> Grid:
        known = self._codes
        for token in tokens:
            if token not in known:
                known[token] = self._new_code(token)
        return numpy.array([known[token] for token in tokens], numpy.int64)

    def _new_code(self, token: str) -> int:
        if _NUMBER.fullmatch(token):
            return int(token.partition(".")[0])
        if (
            _SCIENTIFIC.fullmatch(token)
            and (value := float(token)).is_integer()
            and abs(value) < 1e15
        ):
            return int(value)
        self._texts.append(token)
        return FIRST_SYMBOL + len(self._texts) - 1

    def text(self, code: int) -> str:
        return self._texts[code - FIRST_SYMBOL] if code >= FIRST_SYMBOL else str(code)


def distinct(codes: Grid) -> Grid:
    """The codes that occur, sorted. Asking for counts makes NumPy sort, and not slowly hash."""
    found: Grid = numpy.unique(codes, return_counts=True)[0]
    return found


def counts_up(cells: Grid) -> bool:
    """Are these the numbers of rows or columns: 0, 1, 2, ... or 1, 2, 3, ...?"""
    return len(cells) > 3 and cells[0] in (0, 1) and bool((numpy.diff(cells) == 1).all())


def is_lettered(codes: Grid) -> bool:
    return bool((codes > BLANK).mean() > 0.5)


def usual_holes(codes: Grid) -> Mask:
    holes: Mask = (codes == HOLE) | ((codes >= BLANK) & (codes <= SMALL_X))
    return holes


def cells_in_ls(codes: Grid) -> int:
    """How many cells lie in a patch of one mark that is just an L: the sign of a board."""
    marks = numpy.where((codes == HOLE) | (codes == BLANK), 0, abs(codes) + 1)
    alike = numpy.zeros(marks.shape, numpy.uint8)  # how many neighbours have the same mark
    for grid, counts in (marks, alike), (marks.T, alike.T):
        same = grid[1:] == grid[:-1]
        counts[1:] += same
        counts[:-1] += same
    gaps, found = gaps_in(marks), 0
    for index, gap in enumerate(CORNERS):
        first, second, third = (at_offset(alike, offset) for offset in SHAPE[gap])
        found += int(numpy.count_nonzero((gaps == index) & (first + second + third == 2 + 1 + 1)))
    return 3 * found


def likeness(codes: Grid) -> float:
    """How much a table looks like a tiling: 0 for not at all, and 1 for a valid one."""
    cells = codes.size - int(numpy.count_nonzero(usual_holes(codes)))
    return min(cells_in_ls(codes) / max(cells - cells % 3, 3), 1.0)
