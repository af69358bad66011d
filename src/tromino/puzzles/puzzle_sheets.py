"""Worksheets with a puzzle each."""

from random import Random

from tromino import limits
from tromino.clock import Clock
from tromino.drawing.sheets import Sheet, in_grey
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board
from tromino.puzzles.clues import Puzzle, puzzle_for
from tromino.puzzles.variety import different_tilings


def within_limits(board: Board, count: int) -> bool:
    return max(board.shape) <= limits.PUZZLE_SIDE and count * board.area <= limits.WORKSHEET_CELLS


def puzzle_sheets(
    board: Board, count: int, rng: Random, timeout: float, clock: Clock
) -> list[Sheet]:
    """Each has another solution. `timeout` is for one search, and `clock` counts the sheets."""
    if count * board.area > limits.WORKSHEET_CELLS:
        raise InputError(
            _(
                "Puzzle sheets can have {most:,} cells in all: on this board, {count} sheets.",
                most=limits.WORKSHEET_CELLS,
                count=limits.WORKSHEET_CELLS // board.area,
            )
        )
    clock.plan(count)
    sheets = []
    for solution in different_tilings(board, count, rng, timeout):
        sheets.append(_sheet(puzzle_for(solution, rng, Clock(timeout))))
        clock.tick(1)
    return sheets


def _sheet(puzzle: Puzzle) -> Sheet:
    given = puzzle.clues.grid > 0
    return Sheet(
        title=_("Tromino puzzle"),
        task=[
            _(
                "Divide the white cells of the board into L-shaped pieces of three cells, which "
                "may be turned any way. Grey pieces are already laid, and black cells are holes. "
                "There is exactly one way."
            )
        ],
        board=in_grey(puzzle.clues, given, numbers=False, axes=False),
        listed=[],
        questions=[],
        solved=in_grey(puzzle.solution, given, numbers=False, axes=False),
        answers=[],
    )
