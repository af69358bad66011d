"""The ways in which judges want a tiling written. Each style writes one, and reads one strictly."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Protocol

import numpy

from tromino.checking.answers import Answer
from tromino.checking.answers.marks import answer_of
from tromino.checking.verdict import Problem
from tromino.drawing.colouring import fills_for
from tromino.formats.digits import separated
from tromino.formats.saved import integers, run_together
from tromino.formats.tables.symbols import Symbols
from tromino.language import _, cell_list, quoted
from tromino.model import rules
from tromino.model.board import Board
from tromino.model.piece import (
    CORNERS,
    HOLE,
    OFFSET,
    OPPOSITE,
    SHAPE,
    Cell,
    Corner,
    Grid,
    Mask,
    first_cells,
    pieces_in,
)


class RejectedError(Exception):
    """The output cannot be drawn as a board in the judge's format."""

    def __init__(self, message: str, kind: str = "format", cells: tuple[Cell, ...] = ()) -> None:
        self.problem = Problem(kind, message, cells)


class Output:
    """The lines of an answer that are still to be read."""

    def __init__(self, text: str) -> None:
        lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
        while lines and not lines[-1].strip():
            lines.pop()
        self._lines = deque(enumerate(lines, 1))
        self._last = 0, ""

    def take(self, *, skip_empty: bool = False) -> str:
        while self._lines:
            self._last = self._lines.popleft()
            if self._last[1].strip() or not skip_empty:
                return self._last[1]
        raise RejectedError(_("The output ends too early, after line {line}.", line=self._last[0]))

    def take_if(self, word: str) -> bool:
        found = next((text.strip() for _line, text in self._lines if text.strip()), "") == word
        return found and bool(self.take(skip_empty=True))

    def reject(self, wanted: str) -> RejectedError:
        line, text = self._last
        return RejectedError(
            _(
                "Line {line} should be {wanted}, but it is {text}.",
                line=line,
                wanted=wanted,
                text=quoted(text, 60),
            )
        )

    def require_end(self) -> None:
        if self._lines:
            self.take(skip_empty=True)
            raise self.reject(_("the end of the output"))


class Style(Protocol):
    def write(self, grid: Grid) -> bytes: ...
    def read(self, output: Output, board: Board) -> Answer: ...


@dataclass(frozen=True)
class Numbers:
    """A row of piece numbers on each line."""

    hole: int
    single_spaces: bool = False

    def write(self, grid: Grid) -> bytes:
        return separated(grid, b" ", str(self.hole).encode())

    def read(self, output: Output, board: Board) -> Answer:
        codes = numpy.array([self._row(output, board.cols) for _row in range(board.rows)])
        holes = codes == self.hole
        if self.hole == 0 and holes.sum() > 1 and holes[board.holes[0]]:  # the others are uncovered
            holes = ~board.mask
        zeros = (codes == 0) & ~holes
        if rules.is_one_piece(zeros):  # numbered from 0, most likely
            zeros[...] = False
        return answer_of(codes, holes, zeros, Symbols(), lettered=False)

    def _row(self, output: Output, count: int) -> Grid:
        line = output.take(skip_empty=not self.single_spaces)
        row = integers(line)
        if row is None or len(row) != count:
            if len(line.split()) < count and re.fullmatch(r"[\d\s-]*\d{5}[\d\s-]*", line):
                raise RejectedError(str(run_together()))
            raise output.reject(_("{n} whole numbers", n=count))
        if self.single_spaces and line != " ".join(map(str, row.tolist())):
            raise output.reject(_("numbers with single spaces between them and none at the end"))
        return row


@dataclass(frozen=True)
class Letters:
    """A letter for each cell, with touching pieces in different letters."""

    letters: str
    hole: str = ""

    def write(self, grid: Grid) -> bytes:
        text = _bytes(self.letters)[fills_for(grid, (0, 0), "neighbours", 0)]
        text[grid == HOLE] = ord(self.hole or " ")
        return b"".join(row.tobytes() + b"\n" for row in text)

    def read(self, output: Output, board: Board) -> Answer:
        allowed = self.letters + self.hole
        text = numpy.array([_characters(output, board.cols, allowed) for _row in range(board.rows)])
        symbols = Symbols()
        codes = symbols.encode([chr(code) for code in range(128)])[text]
        holes = text == ord(self.hole or " ")
        return answer_of(codes, holes, numpy.zeros_like(holes), symbols, lettered=True)


class Elbows:
    """A staircase drawn with a letter for each elbow, and | and - for the arms."""

    LETTERS = "dbqp"  # by gap, in the order of CORNERS

    def write(self, grid: Grid) -> bytes:
        text = numpy.full(grid.shape, ord("-"), numpy.uint8)
        for piece in pieces_in(grid):
            row, col = piece.elbow
            text[2 * piece.box[0] + 1 - row, col] = ord("|")
            text[row, col] = ord(self.LETTERS[CORNERS.index(piece.gap)])
        return b"".join(row[:count].tobytes() + b"\n" for count, row in enumerate(text, 1))

    def read(self, output: Output, board: Board) -> Answer:
        text = numpy.zeros(board.shape, numpy.uint8)
        for count, row in enumerate(text, 1):
            row[:count] = _characters(output, count, self.LETTERS + "|-")
        elbows = numpy.argwhere(numpy.isin(text, _bytes(self.LETTERS)))
        gaps = (text[tuple(elbows.T)][:, None] == _bytes(self.LETTERS)).argmax(axis=1)
        answer = _laid(elbows, gaps, board)
        grid = numpy.pad(answer.grid, 1)
        beside = (grid[1:-1, :-2] == answer.grid) | (grid[1:-1, 2:] == answer.grid)
        wrong = (answer.grid > 0) & ((text == ord("|")) & beside | (text == ord("-")) & ~beside)
        _reject_cells(wrong, _("The arm at {cells} does not point to its elbow."), "format")
        return answer


class PieceList:
    """A line "row col gap" for each piece: its elbow, from 1, and its gap as 1 to 4."""

    def write(self, grid: Grid) -> bytes:
        rows = [(*piece.elbow, CORNERS.index(piece.gap)) for piece in pieces_in(grid)]
        return separated(numpy.array(rows) + 1, b" ")

    def read(self, output: Output, board: Board) -> Answer:
        pattern = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s+([1-4])\s*")
        rows = []
        for _piece in range(board.area // 3):
            if not (found := pattern.fullmatch(output.take(skip_empty=True))):
                raise output.reject(_("a row, a column and a gap from 1 to 4"))
            rows.append([int(text) - 1 for text in found.groups()])
        table = numpy.array(rows)
        return _laid(table[:, :2], table[:, 2], board)


def _bytes(text: str) -> Grid:
    return numpy.frombuffer(text.encode(), numpy.uint8)


def _characters(output: Output, count: int, allowed: str) -> Grid:
    line = output.take().rstrip()
    if len(line) != count or not set(line) <= set(allowed):
        raise output.reject(_("{n} of the characters {allowed}", n=count, allowed=allowed))
    return _bytes(line)


def _from_elbow(gap: Corner) -> Grid:
    return numpy.subtract(SHAPE[gap], OFFSET[OPPOSITE[gap]])


def _laid(elbows: Grid, gaps: Grid, board: Board) -> Answer:
    """The answer that has a piece at each elbow."""
    cells = elbows[:, None] + numpy.array([_from_elbow(gap) for gap in CORNERS])[gaps]
    outside = ((cells < 0) | (cells >= board.shape)).any(axis=(1, 2))
    if outside.any():
        elbow = tuple(elbows[outside.argmax()].tolist())
        raise RejectedError(
            _(
                "The piece with its elbow at {cell} sticks out of the board.",
                cell=cell_list([elbow]),
            ),
            "off-board",
        )
    where = cells[..., 0], cells[..., 1]
    layers = numpy.zeros(board.shape, numpy.int32)
    numpy.add.at(layers, where, 1)
    _reject_cells(layers > 1, _("Pieces overlap at {cells}."), "overlap")
    codes = numpy.zeros(board.shape, numpy.int64)
    codes[where] = numpy.arange(1, len(cells) + 1)[:, None]
    empty = codes == 0
    return answer_of(codes, empty & ~board.mask, empty & board.mask, Symbols(), lettered=False)


def _reject_cells(wrong: Mask, message: str, kind: str) -> None:
    if cells := first_cells(wrong):
        raise RejectedError(message.format(cells=cell_list(cells)), kind, cells)
