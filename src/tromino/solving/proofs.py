"""Finding the reasons of `reasons.py` on a region: first at a glance, then around a dead end.

The *rooms* of a door are the components beside it that are left when its cells are taken out.
A proof found here may be as large as the zone that was searched. `shortening.py` cuts it down.
"""

from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError
from tromino.model import masks
from tromino.model.piece import Cell, Grid, Mask, cells_in, first_cells
from tromino.model.window import Window
from tromino.solving import candidates, reasons, search
from tromino.solving.formulas import Formula
from tromino.solving.search import GaveUpError

SHORT_EFFORT = 2000


def at_a_glance(mask: Mask, clock: Clock | None = None) -> NoTilingError | None:
    """A component with the wrong area, or a cell that no piece reaches."""
    components, count = masks.label(mask, clock)
    sizes = masks.sizes(components, count, clock)[1:]
    if (wrong := numpy.flatnonzero(sizes % 3)).size:
        if len(sizes) == 1:
            return reasons.area(int(sizes[0]))
        smallest = wrong[sizes[wrong].argmin()]
        return reasons.cut_off(first_cells(components == smallest + 1), int(sizes[smallest]))
    unreached = mask & ~candidates.reachable(mask)
    if unreached.any():
        return reasons.unreachable(divmod(int(unreached.argmax()), mask.shape[1]))
    return None


def starved(mask: Mask, pruned: Mask, clock: Clock) -> NoTilingError | None:
    """If pruning left a cell with no piece, a square around it that is enough to show that."""
    bare = mask & ~candidates.covered_by(pruned)
    if not bare.any():
        return None
    square = Window.of_cell(divmod(int(bare.argmax()), mask.shape[1]))
    while True:
        square = square.grown(max(square.shape), mask.shape)
        cells = cells_in(mask[square.slices], square.origin)
        window, needed = framed(cells, mask)
        left = candidates.pruned(needed, mask[window.slices], clock)
        if (needed & ~candidates.covered_by(left)).any():
            return reasons.pocket(cells)


def crowded_component(mask: Mask, clock: Clock) -> NoTilingError | None:
    """The colouring argument, on the first component that it settles."""
    components, count = masks.label(mask, clock)
    marked = [masks.sizes(components[r::2, c::2], count, clock)[1:] for r, c in numpy.ndindex(2, 2)]
    pieces = sum(marked) // 3
    for some in marked:
        if (over := numpy.flatnonzero(some > pieces)).size:
            return reasons.crowded(components == over[0] + 1)
    return None


def is_pocket(mask: Mask, cells: list[Cell]) -> bool:
    """Does a short search show that these cells cannot all be covered?"""
    window, needed = framed(cells, mask)
    with suppress(GaveUpError):
        return search.cover(needed, mask[window.slices], SHORT_EFFORT) is None
    return False


def door_at(mask: Mask, cells: list[Cell], effort: int, clock: Clock) -> NoTilingError | None:
    """The door argument, if every cover of these cells leaves some room a remainder mod 3."""
    if not cells:
        return None
    rooms, sizes = rooms_behind(mask, cells, clock)
    if len(sizes) < 2:
        return None
    window, needed = framed(cells, mask)
    with suppress(GaveUpError), Formula(needed, mask[window.slices], clock) as formula:
        for room, size in sizes.items():
            formula.require_remainder(rooms[window.slices] == room, size % 3)
        if formula.cover(effort) is None:
            return reasons.door(cells, list(sizes.values()))
    return None


def rooms_behind(mask: Mask, door: list[Cell], clock: Clock) -> tuple[Grid, dict[int, int]]:
    """Label the components left without the door, and give the area of each that borders it."""
    window, in_door = framed(door, mask)
    rest = mask.copy()
    rest[window.slices] &= ~in_door
    rooms, count = masks.label(rest, clock)
    sizes = masks.sizes(rooms, count, clock)
    beside = numpy.unique(rooms[window.slices][masks.spread(in_door)])
    return rooms, {room: int(sizes[room]) for room in beside.tolist() if room}


def framed(cells: list[Cell], mask: Mask) -> tuple[Window, Mask]:
    """The window that holds every piece over these cells, and the cells as a mask of it."""
    rows, cols = numpy.array(cells).T
    hull = Window(int(rows.min()), int(rows.max()) + 1, int(cols.min()), int(cols.max()) + 1)
    window = hull.grown(1, mask.shape)
    needed = numpy.zeros(window.shape, bool)
    needed[rows - window.top, cols - window.left] = True
    return window, needed
