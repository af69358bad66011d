"""The question of `search.py`, put to a SAT solver, for windows too large or tight for it.

The engine is Gluecard. It states "at most one piece on this cell" natively, it reports cores,
and it keeps what it has learnt when a budget of conflicts runs out. So it runs in short slices,
and a time limit or Ctrl-C needs neither a thread nor a child process.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

import numpy
from pysat.solvers import Gluecard4

from tromino.clock import Clock
from tromino.model.piece import CORNERS, Cell, Mask, Placement, placements_over
from tromino.solving.candidates import covered_by, pieces_on
from tromino.solving.search import GaveUpError

_SLICE = 2000  # conflicts between two looks at the clock
_BATCH = 4096  # cells encoded between two looks at it
_DOWN, _RIGHT, _GAP = numpy.array(
    sorted((row, col, CORNERS.index(gap)) for row, col, gap in placements_over((0, 0)))
).T


class Formula:
    """One variable for each piece that lies on free cells and touches a needed one."""

    def __init__(self, needed: Mask, free: Mask, clock: Clock) -> None:
        self._clock = clock
        self._needed = needed
        self._solver = Gluecard4()
        usable = pieces_on(needed, free)
        self._where = numpy.argwhere(usable)
        self._touched = covered_by(usable)
        # With a margin of boxes all round, every cell has twelve entries to look at.
        self._variable = numpy.zeros((free.shape[0] + 1, free.shape[1] + 1, 4), numpy.int32)
        self._variable[1:-1, 1:-1][usable] = numpy.arange(1, len(self._where) + 1)
        self._spare = itertools.count(len(self._where) + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._solver.delete()

    def cover(self, effort: int | None, like: Iterable[Placement] = ()) -> list[Placement] | None:
        """As `search.cover`, with at most `effort` conflicts. The search starts from `like`."""
        for _cell, pieces in self._needs():
            self._solver.add_clause(pieces)
        liked = (self._variable.item(r + 1, c + 1, CORNERS.index(gap)) for r, c, gap in like)
        self._solver.set_phases([variable for variable in liked if variable])
        return self._pieces() if self._solve(effort) else None

    def core(self, effort: int | None) -> list[Cell] | None:
        """Some needed cells that cannot all be covered, or None if all of them can."""
        cell_of = {}
        for cell, pieces in self._needs():
            cell_of[switch := next(self._spare)] = cell
            self._solver.add_clause([-switch, *pieces])
        if self._solve(effort, list(cell_of)):
            return None
        return sorted(cell_of[switch] for switch in self._solver.get_core() or cell_of)

    def require_remainder(self, room: Mask, remainder: int) -> None:
        """Demand that the number of cells covered in `room` is `remainder` mod 3."""
        add = self._solver.add_clause
        total = [next(self._spare) for _ in range(3)]  # total[k]: the count so far is k mod 3
        add([total[0]])
        for _cell, pieces in self._over(room & self._touched):
            after = [next(self._spare) for _ in range(3)]
            for k in range(3):
                add([-total[k], *pieces, after[k]])
                for piece in pieces:
                    add([-total[k], -piece, after[(k + 1) % 3]])
            total = after
        for k in {0, 1, 2} - {remainder}:
            add([-total[k]])

    def _needs(self) -> Iterable[tuple[Cell, list[int]]]:
        """Forbid overlaps, and yield each needed cell with the pieces that could cover it."""
        for cell, pieces in self._over(self._touched | self._needed):
            if len(pieces) > 1:
                self._solver.add_atmost(pieces, 1)
            if self._needed[cell]:
                yield cell, pieces

    def _over(self, cells: Mask) -> Iterator[tuple[Cell, list[int]]]:
        """Each of these cells, with the variables of the pieces over it."""
        found = numpy.argwhere(cells)
        for start in range(0, len(found), _BATCH):
            self._clock.tick()
            rows, cols = found[start : start + _BATCH].T
            table = self._variable[rows[:, None] + _DOWN + 1, cols[:, None] + _RIGHT + 1, _GAP]
            for row, col, line in zip(rows.tolist(), cols.tolist(), table.tolist(), strict=True):
                yield (row, col), list(filter(None, line))

    def _pieces(self) -> list[Placement]:
        model = numpy.array(self._solver.get_model()[: len(self._where)])
        chosen = self._where[numpy.flatnonzero(model > 0)].tolist()
        return [(row, col, CORNERS[gap]) for row, col, gap in chosen]

    def _solve(self, effort: int | None, assumptions: Sequence[int] = ()) -> bool:
        return solve_in_slices(self._solver, self._clock, effort, assumptions)


def solve_in_slices(
    solver: Gluecard4, clock: Clock, effort: int | None, assumptions: Sequence[int] = ()
) -> bool:
    """Is the formula satisfiable? Raises GaveUpError after `effort` conflicts."""
    spent = 0
    while effort is None or spent < effort:
        budget = _SLICE if effort is None else min(_SLICE, effort - spent)
        solver.conf_budget(budget)
        # Without `expect_interrupt`, python-sat takes over Ctrl-C and leaves the solver broken.
        if (answer := solver.solve_limited(assumptions, expect_interrupt=True)) is not None:
            return bool(answer)
        spent += budget
        clock.tick()
    raise GaveUpError
