"""A puzzle: clue pieces that leave exactly one way to finish, with no clue to spare.

Start with every piece of a random tiling as a clue, and take them away in random order. While the
solution is unique, any other that appears without a clue must lack that very piece, so one
question to a SAT solver decides whether it can go. Fewer clues only allow more solutions, so a
clue that had to stay is still needed at the end.
"""

from random import Random
from typing import NamedTuple

import numpy

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board
from tromino.model.cover import Cover
from tromino.model.piece import Mask, Placement, grid_of, in_reading_order
from tromino.model.tiling import Tiling
from tromino.puzzles.shuffling import shuffled
from tromino.solving import tile
from tromino.solving.candidates import pieces_on
from tromino.solving.finishing import numbered_after
from tromino.solving.formulas import PieceClauses


class Puzzle(NamedTuple):
    clues: Cover  # numbered in reading order
    solution: Tiling  # the clues keep their numbers, and the other pieces follow


def puzzle(
    board: Board,
    seed: int | None = None,
    timeout: float | None = limits.TIMEOUT,
    progress: Progress | None = None,
) -> Puzzle:
    """Raises NoTilingError if the board has no tiling, and UndecidedError after `timeout`."""
    require_puzzle_size(board)
    clock, rng = Clock(timeout, progress), Random(seed)
    return puzzle_for(shuffled(tile(board, timeout=timeout), rng, clock), rng, clock)


def require_puzzle_size(board: Board) -> None:
    if max(board.shape) > limits.PUZZLE_SIDE:
        raise InputError(
            _("A puzzle can have at most {most} cells a side.", most=limits.PUZZLE_SIDE)
        )


def puzzle_for(solution: Tiling, rng: Random, clock: Clock) -> Puzzle:
    mask = solution.board.mask
    pieces = [(*piece.box, piece.gap) for piece in solution.pieces()]
    rng.shuffle(pieces)
    clues = Cover(in_reading_order(grid_of(mask, _needed(pieces, mask, clock))))
    others = numpy.where(clues.grid == 0, solution, 0)
    return Puzzle(clues, numbered_after(clues, in_reading_order(others)))


def _needed(pieces: list[Placement], mask: Mask, clock: Clock) -> list[Placement]:
    clock.plan(len(pieces))
    with PieceClauses(pieces_on(mask, mask), clock) as formula:
        for _cell, over in formula.over(mask):
            formula.require_one(over)
        undecided, needed = [formula.variable_of(piece) for piece in pieces], []
        for piece in reversed(pieces):
            clue = undecided.pop()
            if formula.solve(None, [*undecided, -clue]):
                needed.append(piece)
                formula.require_any([clue])
            clock.tick(1)
    return needed
