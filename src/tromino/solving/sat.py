"""The question of `search.py`, put to a SAT solver, for windows too large or tight for it.

The engine is Gluecard. It states "at most one piece on this cell" natively, it reports cores,
and it keeps what it has learnt when a budget of conflicts runs out. So it runs in short slices,
and a time limit or Ctrl-C needs neither a thread nor a child process.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import Self

import numpy
from pysat.solvers import Gluecard4

from tromino.clock import Clock
from tromino.model.piece import CORNERS, SHAPE, Cell, Mask, Placement, at_offset, cells_in, fitting
from tromino.solving.search import GaveUpError

_SLICE = 2000  # conflicts between two looks at the clock


class Formula:
    """One variable for each piece that lies on free cells and touches a needed one."""

    def __init__(self, needed: Mask, free: Mask, clock: Clock) -> None:
        self._clock = clock
        self._needed = needed
        self._solver = Gluecard4()
        usable = numpy.stack([fitting(free, gap) & ~fitting(~needed, gap) for gap in CORNERS], 2)
        self._where = numpy.argwhere(usable)
        self._variable = numpy.zeros(usable.shape, numpy.int32)
        self._variable[usable] = numpy.arange(1, len(self._where) + 1)
        self._spare = itertools.count(len(self._where) + 1)
        self._touched = numpy.zeros_like(free)
        for index, gap in enumerate(CORNERS):
            for offset in SHAPE[gap]:
                at_offset(self._touched, offset)[...] |= usable[..., index]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._solver.delete()

    def cover(self, effort: int | None, like: Iterable[Placement] = ()) -> list[Placement] | None:
        """As `search.cover`, with at most `effort` conflicts. The search starts from `like`."""
        for _cell, pieces in self._needs():
            self._solver.add_clause(pieces)
        liked = (int(self._variable[row, col, CORNERS.index(gap)]) for row, col, gap in like)
        self._solver.set_phases([variable for variable in liked if variable])
        if not self._solve(effort):
            return None
        model = numpy.array(self._solver.get_model()[: len(self._where)])
        chosen = self._where[numpy.flatnonzero(model > 0)].tolist()
        return [(row, col, CORNERS[gap]) for row, col, gap in chosen]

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
        for cell in cells_in(room & self._touched):
            pieces, after = self._over(cell), [next(self._spare) for _ in range(3)]
            for k in range(3):
                add([-total[k], *pieces, after[k]])
                for piece in pieces:
                    add([-total[k], -piece, after[(k + 1) % 3]])
            total = after
        for k in {0, 1, 2} - {remainder}:
            add([-total[k]])

    def _needs(self) -> Iterable[tuple[Cell, list[int]]]:
        """Forbid overlaps, and yield each needed cell with the pieces that could cover it."""
        for count, cell in enumerate(cells_in(self._touched | self._needed)):
            if count % 4096 == 0:
                self._clock.tick()
            pieces = self._over(cell)
            if len(pieces) > 1:
                self._solver.add_atmost(pieces, 1)
            if self._needed[cell]:
                yield cell, pieces

    def _over(self, cell: Cell) -> list[int]:
        row, col = cell
        top, left = max(row - 1, 0), max(col - 1, 0)
        boxes = self._variable[top : row + 1, left : col + 1].tolist()
        return [
            variable
            for box_row, line in enumerate(boxes, top)
            for box_col, box in enumerate(line, left)
            for gap, variable in enumerate(box)
            if variable and gap != 2 * (row - box_row) + col - box_col
        ]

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
