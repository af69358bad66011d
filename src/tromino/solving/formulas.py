"""The question of `search.py`, put to a SAT solver, for windows too large or tight for it.

Each candidate piece is a variable. At most one piece lies over any cell, and at least one over a
needed cell. So the formula's models are just the covers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy

from tromino.clock import Clock
from tromino.model.piece import CORNERS, Cell, Grid, Mask, Placement, placements_over
from tromino.solving.candidates import covered_by, pieces_on, pruned
from tromino.solving.chambers import bays
from tromino.solving.sat import Clauses

_BATCH = 4096  # cells encoded between two looks at the clock
_BAY_PIECES = 25  # SAT can count a smaller bay by itself
_BAY_EDGE = 40  # cells; a bay that is more open can make up any remainder
_DOWN, _RIGHT, _GAP = numpy.array(
    sorted((row, col, CORNERS.index(gap)) for row, col, gap in placements_over((0, 0)))
).T


class PieceClauses(Clauses):
    """The first variables say which of some candidate pieces are laid."""

    def __init__(self, candidates: Mask, clock: Clock) -> None:
        self._candidates, self._where = candidates, numpy.argwhere(candidates)
        self._touched = covered_by(candidates)
        super().__init__(clock, len(self._where))
        # With a margin of boxes all round, every cell has twelve entries to look at.
        rows, cols, gaps = candidates.shape
        self._variable = numpy.zeros((rows + 2, cols + 2, gaps), numpy.int32)
        self._variable[1:-1, 1:-1][candidates] = numpy.arange(1, len(self._where) + 1)

    def count_bays(self, needed: Mask) -> None:
        """Say that the pieces of each bay cover a multiple of 3 cells.

        That is true of any pieces. But SAT cannot count, and is very slow to find it out.
        """
        bay_of = [0, *bays(self._candidates)[self._where[:, 0], self._where[:, 1]].tolist()]
        large = {bay for bay, size in Counter(bay_of).items() if size >= _BAY_PIECES}
        sure: Counter[int] = Counter()
        unsure: defaultdict[int, list[list[int]]] = defaultdict(list)
        for cell, pieces in self.over(self._touched):
            near = set(map(bay_of.__getitem__, pieces))
            for bay in near & large:
                if len(near) == 1 and needed[cell]:
                    sure[bay] += 1
                else:
                    unsure[bay].append([piece for piece in pieces if bay_of[piece] == bay])
        for bay, cells in unsure.items():
            if len(cells) <= _BAY_EDGE:
                self.require_count(list(map(self.any_of, cells)), -sure[bay])

    def over(self, cells: Mask) -> Iterator[tuple[Cell, list[int]]]:
        """Each of these cells, with the variables of the pieces over it."""
        found = numpy.argwhere(cells)
        for start in range(0, len(found), _BATCH):
            self.clock.tick()
            rows, cols = found[start : start + _BATCH].T
            table = self._variable[rows[:, None] + _DOWN + 1, cols[:, None] + _RIGHT + 1, _GAP]
            for row, col, line in zip(rows.tolist(), cols.tolist(), table.tolist(), strict=True):
                yield (row, col), list(filter(None, line))

    def needs(self, needed: Mask) -> Iterator[tuple[Cell, list[int]]]:
        """Forbid overlaps, and yield each needed cell with the pieces that could cover it."""
        for cell, pieces in self.over(self._touched | needed):
            self.require_at_most_one(pieces)
            if needed[cell]:
                yield cell, pieces

    def candidates(self) -> list[Placement]:
        """The pieces, in the order of their variables."""
        return _placements(self._where)

    def variable_of(self, piece: Placement) -> int:
        """0 if the piece is not a candidate."""
        row, col, gap = piece
        return int(self._variable[row + 1, col + 1, CORNERS.index(gap)])

    def laid(self, model: list[int]) -> list[Placement]:
        """The pieces whose variables are true in a model."""
        is_laid = numpy.array(model[: len(self._where)]) > 0
        return _placements(self._where[numpy.flatnonzero(is_laid)])


class Formula(PieceClauses):
    """One variable for each piece that lies on free cells and touches a needed one."""

    def __init__(self, needed: Mask, free: Mask, clock: Clock, *, prune: bool = False) -> None:
        """Pruning makes `cover` faster, but `cells_at_fault` wrong: it takes needs for granted."""
        super().__init__(pruned(needed, free, clock) if prune else pieces_on(needed, free), clock)
        self._needed = needed

    def cover(self, effort: int | None, like: Iterable[Placement] = ()) -> list[Placement] | None:
        """As `search.cover`, with at most `effort` conflicts. The search starts from `like`."""
        for _cell, pieces in self.needs(self._needed):
            self.require_any(pieces)
        self.try_first([variable for variable in map(self.variable_of, like) if variable])
        return self.laid(self.model()) if self.solve(effort) else None

    def cells_at_fault(self, effort: int | None) -> list[Cell] | None:
        """Some needed cells that cannot all be covered, or None if all of them can."""
        cell_of = {}
        for cell, pieces in self.needs(self._needed):
            cell_of[switch := self.variable()] = cell
            self.require_any([-switch, *pieces])
        if self.solve(effort, list(cell_of)):
            return None
        return sorted(cell_of[switch] for switch in self.core() or cell_of)

    def require_remainder(self, room: Mask, remainder: int) -> None:
        """Demand that the number of cells covered in `room` is `remainder` mod 3."""
        covered = [self.any_of(pieces) for _cell, pieces in self.over(room & self._touched)]
        self.require_count(covered, remainder)


def _placements(where: Grid) -> list[Placement]:
    return [(row, col, CORNERS[gap]) for row, col, gap in where.tolist()]
