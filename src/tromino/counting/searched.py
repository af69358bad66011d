"""Listing and hole-finding for boards too wide to sweep: ask the solver instead of a table."""

from collections.abc import Iterator
from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError
from tromino.model.piece import (
    HOLE,
    Cell,
    Grid,
    Mask,
    cells_in,
    cells_of,
    grid_of,
    placements_over,
)
from tromino.model.window import Window
from tromino.solving import proofs, search
from tromino.solving.regions import tile_region

_REACH = 3  # cells around a hole within which pieces are moved before the solver is called
_EFFORT = 300


def variations(grid: Grid, fixed: int = 0) -> Iterator[Grid]:
    """Every tiling that shares the first `fixed` pieces of this one, itself first.

    Any other tiling first differs at some piece. So, from the last piece back, cover that
    piece's first cell in each other way, and go on only where the solver can finish the board.
    """
    yield grid
    for number in range(int(grid.max()), fixed, -1):
        rest = grid >= number
        own = cells_in(grid == number)
        for cells in map(cells_of, placements_over(own[0])):
            if list(cells) == own or not all(_holds(rest, cell) for cell in cells):
                continue
            new = numpy.where(rest, 0, grid)
            new[tuple(zip(*cells, strict=True))] = number
            with suppress(NoTilingError):
                finish = tile_region(new == 0, Clock())
                yield from variations(numpy.where(new == 0, finish + number, new), number)


def _holds(mask: Mask, cell: Cell) -> bool:
    return 0 <= cell[0] < mask.shape[0] and 0 <= cell[1] < mask.shape[1] and bool(mask[cell])


def good_holes(mask: Mask, clock: Clock) -> Mask:
    """Where one more hole can go. One tiling is kept, and its hole is walked from cell to cell."""
    good = numpy.zeros_like(mask)
    candidates = mask.copy()
    walk = sorted(cells_in(mask), key=lambda cell: (cell[0], -cell[1] if cell[0] % 2 else cell[1]))
    clock.plan(len(walk))
    grid, hole = None, (0, 0)
    for cell in walk:
        clock.tick(1)
        if not candidates[cell]:
            continue
        if grid is None or not _move_hole(grid, hole, cell):
            try:
                grid = _tile_without(mask, cell, clock)
            except NoTilingError as reason:
                _narrow(candidates, mask, reason)
                continue
        good[cell], hole = True, cell
    return good


def _tile_without(mask: Mask, cell: Cell, clock: Clock) -> Grid:
    rest = mask.copy()
    rest[cell] = False
    return tile_region(rest, clock.without_progress())


def _narrow(candidates: Mask, mask: Mask, reason: NoTilingError) -> None:
    """If a pocket is there even without the new hole, only a hole inside it can help."""
    if reason.kind in ("pocket", "unreachable") and proofs.is_pocket(mask, list(reason.cells)):
        inside = numpy.zeros_like(mask)
        inside[tuple(zip(*reason.cells, strict=True))] = True
        candidates &= inside


def _move_hole(grid: Grid, old: Cell, new: Cell) -> bool:
    """Move the hole by laying the pieces around both places again, if that is easy."""
    (top, bottom), (left, right) = sorted((old[0], new[0])), sorted((old[1], new[1]))
    near = Window(top, bottom + 1, left, right + 1).grown(_REACH, grid.shape)
    window = near.grown(1, grid.shape)
    view = grid[window.slices]
    numbers = numpy.setdiff1d(grid[near.slices], [HOLE])
    free = numpy.isin(view, numbers)
    free[old[0] - window.top, old[1] - window.left] = True
    free[new[0] - window.top, new[1] - window.left] = False
    with suppress(search.GaveUpError):
        if (found := search.cover(free, free, _EFFORT)) is not None:
            view[free] = numbers[grid_of(free, found)[free] - 1]
            grid[new] = HOLE
            return True
    return False
