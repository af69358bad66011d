"""Finding the reasons of `reasons.py` on a region: first at a glance, then around a dead end."""

from collections.abc import Callable
from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError, UndecidedError
from tromino.model import masks
from tromino.model.piece import (
    CORNERS,
    SHAPE,
    Cell,
    Grid,
    Mask,
    Placement,
    at_offset,
    cells_in,
    first_cells,
    fitting,
)
from tromino.model.window import Window
from tromino.solving import reasons, search
from tromino.solving.sat import Formula
from tromino.solving.search import GaveUpError

_PLAIN_POCKET = 6  # cells; a larger pocket may be a room behind a door, which is easier to see
_LARGEST_POCKET = 24  # past this, the honest reason is that everything was tried
_SHRINK_CELLS = 400  # a larger proof is too slow to shrink, and too long to follow
_SHRINK_EFFORT = 2000


def at_a_glance(mask: Mask) -> NoTilingError | None:
    """A component with the wrong area, or a cell that no piece reaches."""
    components, _count = masks.label(mask)
    sizes = numpy.bincount(components.ravel())[1:]
    if (wrong := numpy.flatnonzero(sizes % 3)).size:
        if len(sizes) == 1:
            return reasons.area(int(sizes[0]))
        smallest = wrong[sizes[wrong].argmin()]
        return reasons.cut_off(first_cells(components == smallest + 1), int(sizes[smallest]))
    unreached = mask.copy()
    for gap in CORNERS:
        misses = ~fitting(mask, gap)
        for offset in SHAPE[gap]:
            at_offset(unreached, offset)[...] &= misses
    if unreached.any():
        return reasons.unreachable(divmod(int(unreached.argmax()), mask.shape[1]))
    return None


def crowded_component(mask: Mask) -> NoTilingError | None:
    """The colouring argument, on the first component that it settles."""
    components, count = masks.label(mask)
    pieces = numpy.bincount(components.ravel()) // 3
    for down, right in numpy.ndindex(2, 2):
        marked = numpy.bincount(components[down::2, right::2].ravel(), minlength=count + 1)
        if (over := numpy.flatnonzero(marked[1:] > pieces[1:])).size:
            return reasons.crowded(components == over[0] + 1)
    return None


def in_zone(mask: Mask, zone: list[Cell], effort: int, clock: Clock) -> NoTilingError | None:
    """A pocket or a door among the cells of `zone`, whichever is shorter to check."""
    pocket = _pocket_in(mask, zone, effort, clock)
    if pocket and len(pocket) <= _PLAIN_POCKET:
        return reasons.pocket(pocket)
    if pocket:
        door = door_among(mask, zone, clock)
        shorter = door.kind == "door" and len(door.cells) < len(pocket)
        return door if shorter else _pocket_reason(pocket)
    if len(_rooms(mask, zone)[1]) > 1 and _is_door(mask, zone, effort, clock):
        return door_among(mask, zone, clock)
    return None


def narrow_places(component: Mask) -> list[Cell]:
    """The cells that lie in no free 3×3 square, or if those are too many, in no free 2×2 box."""
    for side in 3, 2:
        narrow = component & ~masks.in_squares(component, side)
        if numpy.count_nonzero(narrow) <= _SHRINK_CELLS:
            return cells_in(narrow)
    return []


def crossing(mask: Mask, cells: list[Cell], effort: int, clock: Clock) -> list[Placement] | None:
    """Pieces over these cells that leave a multiple of 3 in every room, or None if none do."""
    rooms, sizes = _rooms(mask, cells)
    window, needed = _framed(cells, mask)
    with Formula(needed, mask[window.slices], clock) as formula:
        for room, size in sizes.items():
            formula.require_remainder(rooms[window.slices] == room, size % 3)
        found = formula.cover(effort)
    return found and [(row + window.top, col + window.left, gap) for row, col, gap in found]


def door_among(mask: Mask, cells: list[Cell], clock: Clock) -> NoTilingError:
    """The reason, given cells that have no crossing."""
    # Cells are dropped from the end, so the narrowest place is kept as the door.
    door = sorted(cells, key=lambda cell: _elbow_room(mask, cell))
    door = sorted(_shrunk(door, lambda rest: _is_door(mask, rest, _SHRINK_EFFORT, clock), clock))
    rooms = list(_rooms(mask, door)[1].values())
    return reasons.door(door, rooms) if len(rooms) > 1 else _pocket_reason(door)


def _pocket_reason(cells: list[Cell]) -> NoTilingError:
    return reasons.pocket(cells) if len(cells) <= _LARGEST_POCKET else reasons.exhausted(cells)


def _elbow_room(mask: Mask, cell: Cell) -> int:
    """How many 2×2 boxes around a cell are wholly on the board."""
    row, col = cell
    near = mask[Window(row, row + 1, col, col + 1).grown(1, mask.shape).slices]
    return int((fitting(near, "tl") & fitting(near, "br")).sum())


def _pocket_in(mask: Mask, zone: list[Cell], effort: int, clock: Clock) -> list[Cell] | None:
    window, needed = _framed(zone, mask)
    with suppress(GaveUpError), Formula(needed, mask[window.slices], clock) as formula:
        if (core := formula.core(effort)) is not None:
            cells = [(row + window.top, col + window.left) for row, col in core]
            return _shrunk(cells, lambda rest: is_pocket(mask, rest), clock)
    return None


def _framed(cells: list[Cell], mask: Mask) -> tuple[Window, Mask]:
    """The window that holds every piece over these cells, and the cells as a mask of it."""
    rows, cols = numpy.array(cells).T
    hull = Window(int(rows.min()), int(rows.max()) + 1, int(cols.min()), int(cols.max()) + 1)
    window = hull.grown(1, mask.shape)
    needed = numpy.zeros(window.shape, bool)
    needed[rows - window.top, cols - window.left] = True
    return window, needed


def is_pocket(mask: Mask, cells: list[Cell]) -> bool:
    """Does a short search show that these cells cannot all be covered?"""
    window, needed = _framed(cells, mask)
    with suppress(GaveUpError):
        return search.cover(needed, mask[window.slices], _SHRINK_EFFORT) is None
    return False


def _rooms(mask: Mask, door: list[Cell]) -> tuple[Grid, dict[int, int]]:
    """Label the components left without the door, and give the area of each that borders it."""
    window, in_door = _framed(door, mask)
    rest = mask.copy()
    rest[window.slices] &= ~in_door
    rooms, _count = masks.label(rest)
    sizes = numpy.bincount(rooms.ravel())
    beside = numpy.unique(rooms[window.slices][masks.spread(in_door)])
    return rooms, {room: int(sizes[room]) for room in beside.tolist() if room}


def _is_door(mask: Mask, cells: list[Cell], effort: int, clock: Clock) -> bool:
    with suppress(GaveUpError):
        return crossing(mask, cells, effort, clock) is None
    return False


def _shrunk(cells: list[Cell], proves: Callable[[list[Cell]], bool], clock: Clock) -> list[Cell]:
    """Drop cells from a proof while it holds: long runs first, and then one at a time."""
    run = len(cells) // 2
    with suppress(UndecidedError):  # out of time, the longer proof is still a proof
        while run and (run > 8 or len(cells) <= _SHRINK_CELLS):
            before = len(cells)
            for start in reversed(range(0, before, run)):
                clock.tick()
                rest = cells[:start] + cells[start + run :]
                if rest and proves(rest):
                    cells = rest
            run = run // 2 or int(len(cells) < before)
    return cells
