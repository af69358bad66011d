"""What a program's output holds: a board, a list of pieces, or the board that was in memory."""

import itertools
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy

from tromino.checking.answers import Answer, Expected, read_answer
from tromino.checking.check import verdict_on
from tromino.checking.verdict import FullVerdict, Problem
from tromino.classic.steps import Order
from tromino.clock import Clock
from tromino.debugging.roles import is_a_side
from tromino.errors import InputError
from tromino.formats.digits import separated
from tromino.judges import styles
from tromino.judges.demands import NO_DEMANDS, Demands
from tromino.judges.labels import on_labels
from tromino.judges.templates import Case
from tromino.language import _
from tromino.model.board import Board
from tromino.model.piece import CORNERS, HOLE, UNCOVERED, Cell, Grid, cells_in
from tromino.programs.traces import Trace
from tromino.solving import tile

# A line of a trace can be as wide as a board of this side.
_SMALL_SIDE = 4
_DECORATION = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|(?<=\d)\.0*(?!\d)|(?<=np\.int)\d+")
_USUAL_HOLE_MARKS = ["-1", "0", "X", "x", "*", "#"]
_MOST_ZEROS = 1 / 3  # of a board on which 0 is one of the colours


def on_output(output: bytes, case: Case, demands: Demands = NO_DEMANDS) -> FullVerdict:
    """As leniently as `check` reads. The demands only say how to read it: see `held_to`."""
    holes, words = case.hole and [case.hole], [demands.hole_mark or ""]
    expected = Expected((case.side, case.side), holes, case.side <= _SMALL_SIDE, words)
    try:
        if demands.repeats_labels:
            return on_labels(output, expected, demands)
        return verdict_on(_read(output, expected), expected)
    except InputError as error:
        unreadable = FullVerdict((Problem("unreadable", str(error)),))
        return _run_together(output, case, demands) or unreadable


def hole_in(output: bytes, side: int) -> Cell | None:
    """The one cell with a mark of its own, on a board with labels of any kind."""
    verdict = on_output(output, Case(side, None), Demands(labels="colours"))
    return verdict.holes[0] if has_board(verdict, side) and len(verdict.holes) == 1 else None


def has_board(verdict: FullVerdict, side: int) -> bool:
    return verdict.shape == (side, side)


def lacks_an_edge(verdict: FullVerdict, side: int) -> bool:
    """Is it a board of numbered pieces, but for one row or one column?"""
    is_short = verdict.shape in ((side - 1, side), (side, side - 1), (side - 1, side - 1))
    return is_short and side >= 8 and side**2 / 4 < verdict.piece_count <= side**2 / 3


def printed_side(output: bytes) -> int:
    """Of the last board in an output, or of its list of pieces; 0 if it has neither."""
    pieces = len([line for line in output.splitlines() if line.strip()])
    if is_a_side(side := math.isqrt(3 * pieces + 1)) and on_pieces(output, Case(side, None)):
        return side
    with suppress(InputError):
        rows, cols = _read(output, Expected(tail=True)).grid.shape
        return int(rows) if rows == cols and is_a_side(int(rows)) else 0
    return 0


def on_pieces(output: bytes, case: Case) -> FullVerdict:
    """For a line "row col gap" for each piece, as Luogu's P1228 has it."""
    shape, holes = (case.side, case.side), [case.hole] if case.hole else []
    try:
        text = styles.Output(output.decode(errors="replace"))
        answer = styles.PieceList().read(text, Board(*shape, holes))
    except styles.RejectedError as rejection:
        return FullVerdict((rejection.problem,))
    if not holes and len(left := cells_in(answer.grid == UNCOVERED)) == 1:
        return on_pieces(output, case._replace(hole=left[0]))
    return verdict_on(answer, Expected(shape, holes))


def after_recursion(trace: Trace) -> bytes:
    """What came before may be the empty board, or a step on the way."""
    return trace.run.stdout[trace.printed_before :]


def shows(trace: Trace, board: Grid) -> bool:
    """Are the rows of this board printed in turn, whatever stands round and between the cells?"""
    labels = set(trace.written.values()) - {trace.empty}
    kept = {letter for label in labels for letter in label if letter.isalnum()}
    if any(map(str.isdigit, kept)):
        kept.update("0123456789")
    text = _DECORATION.sub("", after_recursion(trace).decode(errors="replace"))
    others = re.compile(f"[^{''.join(sorted(kept))}\0]")
    text, at = others.sub("", text), 0
    for row in board.tolist():
        # The hole and the empty cells may be printed as anything.
        run_of_labels = "".join(cell if cell in labels else "\0" for cell in row)
        for part in others.sub("", run_of_labels).split("\0"):
            if (found := text.find(part, at)) < 0:
                return False
            at = found + len(part)
    return bool(kept) and at > 0


def shows_some_way(trace: Trace, board: Grid) -> bool:
    """Flipped or transposed, maybe."""
    return any(shows(trace, turned) for turned in _turns(board))


def contradiction(trace: Trace, board: Grid) -> FullVerdict | None:
    """How the print is at odds with a right board in memory, if it plainly is.

    A print that cannot be read, or that has marks of its own, is no contradiction.
    """
    side = len(board)
    is_all_zeros = not set(trace.written.values()) - {trace.empty}
    if is_all_zeros or shows_some_way(trace, board):
        return None
    verdict = on_output(after_recursion(trace), Case(side, None))
    if verdict:
        return None
    answer = verdict.answer
    if answer and has_board(verdict, side):
        is_wrong = _garbles(answer, board) and not _is_the_next_board(answer, trace, board)
        return verdict if is_wrong else None
    inner = (part for turned in _turns(board) for part in _cut_short(turned))
    if side > 2 and any(shows(trace, part) for part in inner):
        return FullVerdict((Problem("size", _("A row or a column is left out.")),))
    if side == 8 and verdict.shape == (4, 4) and shows(trace, board[:4, :4]):
        return FullVerdict((Problem("size", _("Only its top left quadrant is printed.")),))
    return None


def _garbles(answer: Answer, board: Grid) -> bool:
    """Does it have the board's own labels, but not one on each piece?"""
    names = _names_on(answer)
    if not names <= set(board.flat):
        return False
    if len(names) < 2 or (answer.grid == UNCOVERED).mean() > _MOST_ZEROS:
        return True
    pairs = (set(zip(turned.flat, answer.grid.flat, strict=True)) for turned in _turns(board))
    return all(len(found) > len(set(board.flat)) for found in pairs)


def _is_the_next_board(answer: Answer, trace: Trace, board: Grid) -> bool:
    """It may print its board at each step, and then the empty one of another case."""
    is_empty = _names_on(answer).isdisjoint(trace.written.values())
    from_start = replace(trace, printed_before=0)
    return is_empty and shows_some_way(from_start, board)


def _names_on(answer: Answer) -> set[str]:
    return {answer.cover.name(number) for number in range(1, answer.cover.piece_count + 1)}


def _turns(board: Grid) -> Iterator[Grid]:
    for turned in board, board.T:
        yield from (turned, turned[::-1], turned[:, ::-1], turned[::-1, ::-1])


def _cut_short(board: Grid) -> list[Grid]:
    """Without its first or its last row, or column, or both."""
    parts = slice(None), slice(1, None), slice(None, -1)
    return [board[rows, cols] for rows, cols in itertools.product(parts, parts)][1:]


def _read(output: bytes, expected: Expected) -> Answer:
    return read_answer(output.decode() if output.isascii() else output, expected, Clock())


def _run_together(output: bytes, case: Case, demands: Demands) -> FullVerdict | None:
    """Numbers too wide for their columns cannot be read, but a classic tiling's can be known."""
    digits = b"".join(output.split())
    if demands.codes or not (case.hole and len(digits) > case.side**2 > 16):
        return None
    marks = [demands.hole_mark] if demands.hole_mark else _USUAL_HOLE_MARKS
    for order, text in _classic_digits(case, demands.first_number):
        before, after = text.split(b"X")
        if any(before + mark.encode() + after in digits for mark in marks):
            return FullVerdict(shape=(case.side, case.side), holes=(case.hole,), order=order)
    return None


def _classic_digits(case: Case, first_number: int) -> Iterator[tuple[Order, bytes]]:
    for order in itertools.permutations(CORNERS):
        grid = numpy.asarray(tile(case.side, case.hole, order=order))
        grid = numpy.where(grid == HOLE, HOLE, grid - 1 + first_number)
        yield order, b"".join(separated(grid, b" ", b"X").split())
