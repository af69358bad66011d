"""Tile one chamber again and again, each time with other doors, or say which are at fault.

A small chamber is searched, a very large one (a *hall*) is tiled as a region, and the others go to
SAT. Each is exact. Where the fault is not known more closely, all the doors are blamed.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from tromino.clock import Clock
from tromino.errors import NoTilingError
from tromino.model.piece import Grid, Mask, Placement, placements_in
from tromino.solving import search
from tromino.solving.chambers import Chamber
from tromino.solving.formulas import PieceClauses
from tromino.solving.search import GaveUpError

Taken = tuple[bool, ...]
"""For each door of a chamber, whether this chamber is to cover it."""
HallTiler = Callable[[Mask], Grid]

_HALL_CELLS = 250  # to each door, at least
_HALL_DOORS = 4  # a chamber with fewer needs as many cells as if it had so many
_SEARCH_DOORS = 4  # the search blames them all, so with more it teaches too little
_SEARCH_CELLS = 100
_SEARCH_EFFORT = 100


def is_hall(chamber: Chamber) -> bool:
    """Is it so large, for its doors, that it is best tiled as a region of its own?"""
    return chamber.area >= _HALL_CELLS * max(len(chamber.doors), _HALL_DOORS)


class _DoorsAtFaultError(Exception):
    """The chamber has no tiling until one of these doors changes hands."""

    def __init__(self, indices: Sequence[int]) -> None:
        self.indices = indices


class ChamberTiler:
    def __init__(self, chamber: Chamber, tile_hall: HallTiler, clock: Clock) -> None:
        self._chamber, self._tile_hall, self._clock = chamber, tile_hall, clock
        self._formula: _ChamberFormula | None = None
        self._tilings: dict[Taken, list[Placement]] = {}
        self._taken: Taken = ()

    def keep_formula(self, stack: ExitStack) -> None:
        """Have SAT remember what it learns about this chamber, until the stack is closed."""
        if not is_hall(self._chamber):
            self._formula = stack.enter_context(_ChamberFormula(self._chamber, self._clock))

    def objection(self, taken: Taken) -> Sequence[int] | None:
        """The indices of the doors of which one must change hands, or None if there is a tiling."""
        self._taken = taken
        try:
            if taken not in self._tilings:
                self._clock.tick()
                self._tilings[taken] = self._tile(taken)
        except _DoorsAtFaultError as fault:
            return fault.indices
        return None

    def pieces(self) -> list[Placement]:
        """The tiling for the latest doors, in the region's rows and columns."""
        return [(*self._chamber.in_region(r, c), gap) for r, c, gap in self._tilings[self._taken]]

    def _tile(self, taken: Taken) -> list[Placement]:
        chamber = self._chamber
        if self._formula:
            return self._formula.tile(taken)
        cells = chamber.cells_if(taken)
        if is_hall(chamber):
            return self._as_hall(cells)
        if len(taken) <= _SEARCH_DOORS and chamber.area <= _SEARCH_CELLS:
            with suppress(GaveUpError):
                if (found := search.cover(cells, cells, _SEARCH_EFFORT)) is None:
                    raise _DoorsAtFaultError(range(len(taken)))
                return found
        with _ChamberFormula(chamber, self._clock) as formula:
            return formula.tile(taken)

    def _as_hall(self, cells: Mask) -> list[Placement]:
        try:
            return placements_in(self._tile_hall(cells))
        except NoTilingError as proof:
            raise _DoorsAtFaultError(self._doors_in(proof)) from None

    def _doors_in(self, proof: NoTilingError) -> Sequence[int]:
        """A pocket depends only on its own cells and those around them."""
        if proof.kind not in ("pocket", "unreachable"):
            return range(len(self._chamber.doors))
        return [
            index
            for index, (row, col) in enumerate(self._chamber.doors)
            if any(abs(row - r) <= 1 and abs(col - c) <= 1 for r, c in proof.cells)
        ]


class _ChamberFormula(PieceClauses):
    def __init__(self, chamber: Chamber, clock: Clock) -> None:
        super().__init__(chamber.pieces, clock)
        self._takes = {door: self.variable() for door in chamber.doors}
        for cell, pieces in self.over(chamber.cells):
            self.require_one([*pieces, -self._takes[cell]] if cell in self._takes else pieces)
        if chamber.area > _SEARCH_CELLS:
            self.count_bays(chamber.cells_if((False,) * len(chamber.doors)))

    def tile(self, taken: Taken) -> list[Placement]:
        takes = list(self._takes.values())
        if self.solve(None, [x if take else -x for x, take in zip(takes, taken, strict=True)]):
            return self.laid(self.model())
        core = set(map(abs, self.core()))
        raise _DoorsAtFaultError([index for index, take in enumerate(takes) if take in core])
