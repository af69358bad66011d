"""`check`: read an answer, and hold it to the rules and to the board that was asked for."""

from collections.abc import Iterable
from typing import Any

import numpy

from tromino.checking import problems
from tromino.checking.answers import Answer, Expected, read_answer
from tromino.checking.verdict import FullVerdict, Problem, Verdict
from tromino.classic.steps import DEFAULT_ORDER, Order, Square
from tromino.clock import Clock
from tromino.language import _
from tromino.model import rules
from tromino.model.board import (
    Board,
    BoardLike,
    as_board,
    as_cell,
    as_holes,
    cell_sequence,
    is_classic,
)
from tromino.model.piece import CORNERS, HOLE, Cell, Grid, cells_in
from tromino.solving import tile

MOST_PROBLEMS = 10


def check(
    answer: Any,
    hole: Cell | None = None,
    *,
    holes: Iterable[Cell] | None = None,
    board: BoardLike | None = None,
) -> Verdict:
    """Check an answer: text, a file's bytes, nested lists, an array or a Tiling.

    Any valid tiling passes. Give `hole`, `holes` or `board` to check also that it tiles the right
    board. A `board` that needs one hole and is given none accepts that hole anywhere.

    Raises InputError if the answer cannot be read; a wrong answer is a false Verdict.
    """
    return check_in_time(answer, hole, holes, board, Clock()).for_users()


def check_in_time(
    answer: Any,
    hole: Cell | None,
    holes: Iterable[Cell] | None,
    board: BoardLike | None,
    clock: Clock,
) -> FullVerdict:
    given = None if holes is None else cell_sequence(holes)
    if hole is not None:
        given = [as_cell(hole), *(given or [])]
    expected = _expected(board, given)
    return verdict_on(read_answer(answer, expected, clock), expected)


def _expected(board: BoardLike | None, holes: list[Cell] | None) -> Expected:
    if board is None:
        return Expected(None, None if holes is None else as_holes(holes))
    board = as_board(board).with_holes(holes or [])
    hole_is_free = holes is None and not board.hole_count and board.area % 3 == 1
    return Expected(board.shape, None if hole_is_free else board.holes)


def verdict_on(answer: Answer, expected: Expected) -> FullVerdict:
    grid = answer.grid
    holes = cells_in(grid == HOLE)
    bad, found = rules.misshapen(grid), []
    faults = [*problems.overlaps(answer), *problems.uncovered(answer)]
    if expected.shape and grid.shape != expected.shape:
        found.append(problems.wrong_size(answer, expected.shape))
    elif expected.holes is not None:
        is_tiling = not (faults or len(bad))
        found += problems.hole_problems(answer, holes, expected.holes, is_tiling=is_tiling)
    elif expected.shape:  # any one hole will do
        found += problems.hole_problems(answer, holes, holes[:1], is_tiling=False)
    elif len(holes) == grid.size > 1:
        found.append(
            Problem("uncovered", _("Every cell is marked as a hole: there are no pieces."))
        )
    found += faults
    notes = tuple(answer.notes)
    on_trust = expected == Expected() and (len(holes) > 1 or (bool(holes) and answer.guessed_holes))
    if on_trust and len(holes) > 1:
        notes += (
            _("Several holes were taken on trust. Give the hole or the board to check them."),
        )
    shown = bad[: MOST_PROBLEMS - len(found)].tolist()
    found += [problems.bad_piece(answer, number) for number in shown]
    verdict = FullVerdict(
        problems=tuple(found),
        omitted=len(bad) - len(shown),
        shape=(grid.shape[0], grid.shape[1]),
        holes=tuple(holes),
        piece_count=len(answer.marks),
        order=None if found else classic_order(grid, holes),
        notes=notes,
    )
    return verdict.about(answer, holes_on_trust=on_trust)


def classic_order(grid: Grid, holes: list[Cell]) -> Order | None:
    """The order of quadrants in which the recursion gives exactly these numbers, if any."""
    if len(holes) != 1 or not is_classic(board := Board(grid.shape[0], grid.shape[1], holes)):
        return None
    if board.rows < 4:
        return DEFAULT_ORDER if board.rows == 2 else None
    whole = Square(0, 0, board.rows)

    def first_number(quadrant: Square) -> int:
        """The number of its centre piece, which lies on three of the four centre cells."""
        return sorted(int(grid[quadrant.centre(corner)]) for corner in CORNERS)[1]

    order = tuple(sorted(CORNERS, key=lambda corner: first_number(whole.quadrant(corner))))
    return order if numpy.array_equal(tile(board, order=order), grid) else None
