"""Cutting a proof down to one that a student can check.

This costs far more than finding the proof, so it is done only for a reason that will be shown.
When the time runs out, the longer proof is still a proof.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError, UndecidedError
from tromino.model import masks
from tromino.model.piece import Cell, Mask, cells_in, fitting, grid_of
from tromino.model.window import Window
from tromino.solving import proofs, reasons, zones
from tromino.solving.formulas import Formula
from tromino.solving.proofs import SHORT_EFFORT
from tromino.solving.search import GaveUpError

_SMALL_POCKET = 3  # cells; a larger one is harder to follow than the colouring argument
_PLAIN_POCKET = 6  # cells; a larger pocket may be a room behind a door, which is easier to see
_LARGEST_POCKET = 24  # past this, the honest reason is that everything was tried
_SHRINK_CELLS = 400  # a larger proof is too slow to shrink, and too long to follow
_SHORT_RUN = 8  # cells; only longer runs are dropped from such a proof
_PATCH = 6  # half the side of the overlapping squares in which a pocket is looked for
_LONG_EFFORT = 10 * SHORT_EFFORT


def readable(reason: NoTilingError, mask: Mask, clock: Clock) -> NoTilingError:
    """The reason that is easiest to check, of those that this one leads to in the time left."""
    with suppress(UndecidedError):
        for better in _improvements(reason, mask, clock):
            reason = better
    too_long = reason.kind == "pocket" and len(reason.cells) > _LARGEST_POCKET
    return reasons.exhausted(reason.cells) if too_long else reason


def _improvements(reason: NoTilingError, mask: Mask, clock: Clock) -> Iterator[NoTilingError]:
    if reason.kind == "exhausted":
        yield (reason := _some_pocket(mask, clock) or _some_door(mask, clock) or reason)
    if reason.kind == "door":
        yield (reason := _small_door(list(reason.cells), mask, clock) or reason)
    elif reason.kind == "pocket":
        cells = _small_pocket(list(reason.cells), mask, clock)
        yield (reason := reasons.pocket(cells))
        if len(cells) > _PLAIN_POCKET:
            yield (reason := _as_door(reason, mask, clock))
    if reason.kind in ("pocket", "door", "exhausted") and len(reason.cells) > _SMALL_POCKET:
        yield proofs.crowded_component(mask, clock) or reason


def _some_pocket(mask: Mask, clock: Clock) -> NoTilingError | None:
    for row, col in numpy.ndindex(*(-(-side // _PATCH) for side in mask.shape)):
        clock.tick()
        patch = Window(row * _PATCH, (row + 2) * _PATCH, col * _PATCH, (col + 2) * _PATCH)
        if cells := cells_in(mask[patch.slices], patch.origin):
            window, zone = proofs.framed(cells, mask)
            free = mask[window.slices]
            with suppress(GaveUpError):
                if zones.cover(zone, zone, free, grid_of(free, []), SHORT_EFFORT, clock) is None:
                    return reasons.pocket(cells)
    return None


def _some_door(mask: Mask, clock: Clock) -> NoTilingError | None:
    """Try the cells in no free 3×3 square, or if those are too many, in no free 2×2 box."""
    for side in 3, 2:
        narrow = mask & ~masks.in_squares(mask, side)
        if 0 < numpy.count_nonzero(narrow) <= _SHRINK_CELLS:
            return proofs.door_at(mask, cells_in(narrow), _LONG_EFFORT, clock)
    return None


def _small_pocket(cells: list[Cell], mask: Mask, clock: Clock) -> list[Cell]:
    window, needed = proofs.framed(cells, mask)
    with suppress(GaveUpError), Formula(needed, mask[window.slices], clock) as formula:
        if core := formula.cells_at_fault(_LONG_EFFORT):
            cells = [(row + window.top, col + window.left) for row, col in core]
    return _shrunk(cells, lambda rest: proofs.is_pocket(mask, rest), clock)


def _as_door(pocket: NoTilingError, mask: Mask, clock: Clock) -> NoTilingError:
    """The door in or beside a pocket if that is shorter, or else the pocket."""
    window, inside = proofs.framed(list(pocket.cells), mask)
    near = cells_in(masks.spread(inside, 1, mask[window.slices]), window.origin)
    door = _small_door(near, mask, clock) or pocket
    return door if len(door.cells) < len(pocket.cells) else pocket


def _small_door(cells: list[Cell], mask: Mask, clock: Clock) -> NoTilingError | None:
    """A door at fewer of these cells, if there is one."""
    smallest = None

    def is_door(rest: list[Cell]) -> bool:
        nonlocal smallest
        door = proofs.door_at(mask, sorted(rest), SHORT_EFFORT, clock)
        smallest = door or smallest
        return door is not None

    # Cells are dropped from the end, so the narrowest place is kept as the door.
    _shrunk(sorted(cells, key=lambda cell: _free_boxes(mask, cell)), is_door, clock)
    return smallest


def _free_boxes(mask: Mask, cell: Cell) -> int:
    """How many 2×2 boxes around a cell are wholly on the board."""
    near = mask[Window.of_cell(cell).grown(1, mask.shape).slices]
    return int((fitting(near, "tl") & fitting(near, "br")).sum())


def _shrunk(cells: list[Cell], proves: Callable[[list[Cell]], bool], clock: Clock) -> list[Cell]:
    """Drop cells from a proof while it holds: long runs first, and then one at a time."""
    run = len(cells) // 2
    with suppress(UndecidedError):
        while run and (run > _SHORT_RUN or len(cells) <= _SHRINK_CELLS):
            before = len(cells)
            for start in reversed(range(0, before, run)):
                clock.tick()
                rest = cells[:start] + cells[start + run :]
                if rest and proves(rest):
                    cells = rest
            if run > 1:
                run //= 2
            elif len(cells) == before:  # no single cell can go
                break
    return cells
