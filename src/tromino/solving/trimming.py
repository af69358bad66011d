"""The best cover of one component: trim the fewest cells that leave a board with a tiling.

A wide place, or *yard*, can be tiled, so cells are lost only in narrow places and as remainders.
`waste.py` plans the narrow places exactly, which gives a bound. The remainders are left on the rim,
and the rest is tiled. If that works, the cover meets the bound. If not, the cells at fault count as
narrow too, and the plan is made again. At worst all cells do, so the method is complete.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError
from tromino.model import masks
from tromino.model.board import Board
from tromino.model.piece import UNCOVERED, Cell, Grid, Mask, cells_in, grid_of, touching
from tromino.model.window import Window
from tromino.solving import packing, proofs, tile
from tromino.solving.regions import tile_region
from tromino.solving.search import GaveUpError
from tromino.solving.waste import Waste

_MARGIN = 2  # cells around a narrow place that are planned with it, to leave a way on
_SMALLEST_YARD = 24  # a smaller one is planned exactly
_FIRST_EFFORT = 2000  # conflicts in one search; it doubles with each round
_ZONE_PER_EFFORT = 3  # a zone of more cells waits for a later round
_SPARE_TRIES = 20


class Trimming:
    """Work in rounds. Whenever it is stopped, `grid` is a cover and `least` a true bound."""

    def __init__(self, mask: Mask, inner: Mask, most: int) -> None:
        self.mask, self.inner = mask, inner  # `inner` is the cells off the board's rim
        self.area = int(numpy.count_nonzero(mask))
        self.least = self.area - 3 * most  # uncovered cells, given that at most so many pieces fit
        self.grid = grid_of(mask, [])
        self._narrow = mask & ~masks.in_squares(mask, 3)
        self._round = 0

    @property
    def uncovered(self) -> int:
        return int(numpy.count_nonzero(self.grid == UNCOVERED))

    @property
    def is_proved(self) -> bool:
        """Does the cover meet the bound?"""
        return self.uncovered <= self.least

    def advance(self, clock: Clock) -> None:
        """One round: try for the proof, and failing that, for a better cover."""
        with suppress(GaveUpError):
            while not self._attempt(_FIRST_EFFORT << self._round, clock):
                pass
            return
        if self._round == 0:
            packing.sweep(self.grid, clock)
            self._prove(packing.waste_by_blocks(self.mask, clock))
        for turn in range(2 << self._round, 4 << self._round):
            if not self.is_proved:
                packing.polish(self.grid, self.inner, turn, clock)
        self._round += 1

    def _attempt(self, effort: int, clock: Clock) -> bool:
        """Plan the narrow places and tile the rest. If that fails, more cells become narrow."""
        yards = self._yards()
        zone = self.mask & (yards == 0)
        if numpy.count_nonzero(zone) > _ZONE_PER_EFFORT * effort:
            raise GaveUpError
        with Waste(zone, self.mask, clock) as waste:
            try:
                waste.count_yards(yards)
                plan = waste.whole_plan(effort, self.inner, self.least)
            finally:
                self._prove(waste.least)
        planned = grid_of(self.mask, plan) > 0
        fixed = self._narrow if yards.any() else self.mask
        grid = grid_of(self.mask, touching(plan, fixed))
        rest = (grid == UNCOVERED) & (planned | ~zone)
        remainders = numpy.bincount(yards[~planned], minlength=1)[1:] % 3
        for yard in numpy.flatnonzero(remainders) + 1:
            self._spare(rest, (yards == yard) & ~planned)
        try:
            grid[rest] = _tiled(rest, clock)[rest] + len(plan)
        except NoTilingError as reason:
            self._widen(reason.cells or cells_in(rest))
            return False
        self.grid = grid
        return True

    def _prove(self, least: int) -> None:
        self.least = max(self.least, least + (self.area - least) % 3)

    def _yards(self) -> Grid:
        """Label the wide places, from 1."""
        labels, _count = masks.label(self.mask & ~masks.spread(self._narrow, _MARGIN, self.mask))
        large = numpy.bincount(labels.ravel()) >= _SMALLEST_YARD
        large[0] = False
        yards: Grid = (large.cumsum(dtype=numpy.int32) * large).take(labels)
        return yards

    def _spare(self, rest: Mask, yard: Mask) -> None:
        """Take a yard's remainder out of `rest`: at corners of the rim, where it does no harm."""
        for _cell in range(numpy.count_nonzero(yard) % 3):
            near = masks.spread(yard & rest, _MARGIN, rest)
            rim = near & ~self.inner
            cells = numpy.argwhere(rim if rim.any() else near)
            by_exposure = cells[_neighbours(self.mask, cells).argsort(kind="stable")]
            tries = [(row, col) for row, col in by_exposure[:_SPARE_TRIES].tolist()]
            rest[next((cell for cell in tries if _can_spare(rest, cell)), tries[0])] = False

    def _widen(self, cells: Sequence[Cell]) -> None:
        fault = numpy.zeros_like(self.mask)
        fault[tuple(numpy.array(cells).T)] = True
        self._narrow |= masks.spread(fault, 1, self.mask)


def _neighbours(mask: Mask, cells: Grid) -> Grid:
    """How much of the 3×3 square around each of these cells is on the board."""
    padded = numpy.pad(mask, 1)
    around = [padded[cells[:, 0] + r, cells[:, 1] + c] for r, c in numpy.ndindex(3, 3)]
    counts: Grid = numpy.sum(around, axis=0)
    return counts


def _can_spare(rest: Mask, cell: Cell) -> bool:
    """Can the cells around this one still be covered without it?"""
    row, col = cell
    window = Window.of_cell(cell).grown(_MARGIN + 2, rest.shape)
    free = rest[window.slices].copy()
    lone = numpy.zeros_like(free)
    lone[row - window.top, col - window.left] = True
    free &= ~lone
    around = cells_in(masks.spread(lone, _MARGIN + 1, free) & free)
    return not (around and proofs.is_pocket(free, around))


def _tiled(mask: Mask, clock: Clock) -> Grid:
    if not mask.any():
        return grid_of(mask, [])
    if numpy.count_nonzero(~mask) <= 1:  # a rectangle needs no search
        return numpy.asarray(tile(Board.from_mask(mask)))
    return tile_region(mask, clock.without_progress())
