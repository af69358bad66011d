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
from tromino.solving import proofs, search, shortening
from tromino.solving.regions import find_tiling

_REACH = 3  # cells around a hole within which pieces are moved before the solver is called
_EFFORT = 300
_NEAR_CELLS = 5000  # the search minds no clock, so it gets no larger window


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
                finish = find_tiling(new == 0, Clock())
                yield from variations(numpy.where(new == 0, finish + number, new), number)


def _holds(mask: Mask, cell: Cell) -> bool:
    return 0 <= cell[0] < mask.shape[0] and 0 <= cell[1] < mask.shape[1] and bool(mask[cell])


def good_holes(mask: Mask, clock: Clock) -> Mask:
    """Where one more hole can go. One tiling is kept, and its hole is walked from cell to cell."""
    good = numpy.zeros_like(mask)
    candidates = mask.copy()
    clock.plan(int(numpy.count_nonzero(mask)))
    grid, hole, failures = None, (0, 0), 0
    for cell in _to_and_fro(mask):
        clock.tick(1)
        if not candidates[cell]:
            continue
        if grid is None or not _move_hole(grid, hole, cell):
            rest = mask.copy()
            rest[cell] = False
            try:
                grid = find_tiling(rest, clock.without_progress())
            except NoTilingError as proof:
                # A short proof may rule out many cells, but is slow to find: try less and less.
                failures += 1
                if failures.bit_count() == 1:
                    proof = shortening.readable(proof, rest, clock.without_progress())
                candidates &= _may_escape(proof, mask, cell, clock)
                continue
        good[cell], hole = True, cell
    return good


def _to_and_fro(mask: Mask) -> Iterator[Cell]:
    for row, line in enumerate(mask):
        for col in numpy.flatnonzero(line)[:: -1 if row % 2 else 1].tolist():
            yield row, col


def _may_escape(proof: NoTilingError, mask: Mask, hole: Cell, clock: Clock) -> Mask:
    """The cells where a hole might work, given a proof against this one.

    A pocket that is there without the hole is mended only by a hole inside it. A door sees only
    the area of each room, so it rules out the hole's whole room.
    """
    cells = list(proof.cells)
    if proof.kind in ("pocket", "unreachable") and proofs.is_pocket(mask, cells):
        inside = numpy.zeros_like(mask)
        inside[tuple(zip(*cells, strict=True))] = True
        return inside
    if proof.kind == "door" and _is_in_the_open(hole, mask, cells):
        rooms, _sizes = proofs.rooms_behind(mask, cells, clock)
        elsewhere: Mask = rooms != rooms[hole]
        return elsewhere
    return mask


def _is_in_the_open(hole: Cell, mask: Mask, door: list[Cell]) -> bool:
    """Then the hole neither hinders a piece over the door, nor cuts its room in two."""
    around = Window.of_cell(hole).grown(1, mask.shape)
    ring = cells_in(mask[around.slices], around.origin)
    return len(ring) == around.size and min(around.shape) > 1 and set(ring).isdisjoint(door)


def _move_hole(grid: Grid, old: Cell, new: Cell) -> bool:
    """Move the hole by laying the pieces around both places again, if that is easy."""
    (top, bottom), (left, right) = sorted((old[0], new[0])), sorted((old[1], new[1]))
    near = Window(top, bottom + 1, left, right + 1).grown(_REACH, grid.shape)
    if near.size > _NEAR_CELLS:
        return False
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
