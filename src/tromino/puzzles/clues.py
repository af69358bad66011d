"""A puzzle: clue pieces that leave exactly one way to finish, with no clue to spare.

Start with every piece of a random tiling as a clue, and take them away in random order. While the
solution is unique, any other that appears without a clue must lack that very piece, so one
question to a SAT solver decides whether it can go. Fewer clues only allow more solutions, so a
clue that had to stay is still needed at the end.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy
from pysat.solvers import Gluecard4

from tromino import limits
from tromino.clock import Clock, Progress
from tromino.errors import InputError
from tromino.language import _
from tromino.model.board import Board
from tromino.model.cover import Cover
from tromino.model.piece import (
    CORNERS,
    Mask,
    Placement,
    cells_in,
    cells_of,
    fitting,
    grid_of,
    in_reading_order,
)
from tromino.model.tiling import Tiling
from tromino.puzzles.shuffling import shuffled
from tromino.solving import tile
from tromino.solving.finishing import numbered_after
from tromino.solving.sat import solve_in_slices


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
    with Gluecard4() as solver:
        variable = _state_the_rules(solver, mask)
        undecided, needed = [variable[piece] for piece in pieces], []
        for piece in reversed(pieces):
            clue = undecided.pop()
            if solve_in_slices(solver, clock, None, [*undecided, -clue]):
                needed.append(piece)
                solver.add_clause([clue])
            clock.tick(1)
    return needed


def _state_the_rules(solver: Gluecard4, mask: Mask) -> dict[Placement, int]:
    """Exactly one piece on each cell. Returns each piece's variable."""
    variable: dict[Placement, int] = {}
    over = defaultdict(list)
    for gap in CORNERS:
        for row, col in cells_in(fitting(mask, gap)):
            variable[row, col, gap] = number = len(variable) + 1
            for cell in cells_of((row, col, gap)):
                over[cell].append(number)
    for pieces in over.values():
        solver.add_clause(pieces)
        solver.add_atmost(pieces, 1)
    return variable
