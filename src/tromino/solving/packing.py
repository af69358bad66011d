"""Good covers without a proof, for a board too ragged to settle in the time allowed."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import (
    CORNERS,
    SHAPE,
    UNCOVERED,
    Corner,
    Grid,
    Mask,
    at_offset,
    lay,
    touching,
)
from tromino.model.window import Window
from tromino.solving import candidates, search
from tromino.solving.search import GaveUpError
from tromino.solving.waste import Waste

_BLOCK = 8
_LOOK_AHEAD = 2
_PATCH = 12
_PATCH_SHIFT = 5  # from turn to turn; it shares no factor with _PATCH, so every shift comes up
_EFFORT = 300
# Pieces that fill the plane in 2×3 bricks: the row mod 2 and column mod 3 of a box, and its gap.
_BRICK: tuple[tuple[int, int, Corner], ...] = ((0, 0, "br"), (0, 1, "tl"))


def fill_at_once(grid: Grid) -> None:
    """Add pieces until no more fit, with a few array operations: for when the time is up."""
    free, number = grid == UNCOVERED, int(grid.max(initial=0)) + 1
    for row, col, gap in (*_BRICK, *itertools.product(range(2), range(3), CORNERS)):
        boxes = numpy.s_[row::2, col::3]  # these do not overlap
        fits = numpy.logical_and.reduce([at_offset(free, at)[boxes] for at in SHAPE[gap]])
        numbers = numpy.arange(number, number + numpy.count_nonzero(fits))
        for offset in SHAPE[gap]:
            at_offset(grid, offset)[boxes][fits] = numbers
            at_offset(free, offset)[boxes][fits] = False
        number += len(numbers)


def sweep(grid: Grid, clock: Clock) -> None:
    """Cover block after block, each as well as it can be with a margin around it."""
    number = int(grid.max(initial=0)) + 1
    for window, block in _blocks(grid.shape, _BLOCK, 0, _LOOK_AHEAD + 1):
        clock.tick()
        free = grid[window.slices] == UNCOVERED
        zone, found = masks.spread(block & free, _LOOK_AHEAD, free), None
        with suppress(GaveUpError):
            found = search.cover(zone, free, _EFFORT)
        if found is None:
            with Waste(zone, free, clock) as waste:
                found = waste.plan(None)
        kept = touching(found, block)
        lay(grid[window.slices], kept, number)
        number += len(kept)


def polish(grid: Grid, inner: Mask, turn: int, clock: Clock) -> None:
    """Lift the pieces of each patch that could hold one more, and lay the most that fit."""
    number = int(grid.max(initial=0)) + 1
    for window, patch in _blocks(grid.shape, _PATCH, _PATCH_SHIFT * turn % _PATCH, 1):
        part = grid[window.slices]
        lifted = numpy.isin(part, part[patch & (part > 0)])
        free = lifted | (part == UNCOVERED)
        if numpy.count_nonzero(candidates.reachable(free) & ~lifted) < 3:
            continue
        with suppress(GaveUpError), Waste(free, free, clock) as waste:
            found = waste.whole_plan(_EFFORT, inner[window.slices])
            part[lifted] = UNCOVERED
            lay(part, found, number)
            number += len(found)


def waste_by_blocks(mask: Mask, clock: Clock) -> int:
    """A bound: each block wastes some cells even if its pieces may stick out as they like."""
    least = 0
    for window, block in _blocks(mask.shape, _PATCH, 0, 1):
        clock.tick()
        free = mask[window.slices]
        with suppress(GaveUpError):
            if search.cover(block & free, free, _EFFORT) is not None:
                continue
        with Waste(block & free, free, clock) as waste:
            with suppress(GaveUpError):
                waste.plan(_EFFORT)
            least += waste.least
    return least


def _blocks(
    shape: tuple[int, ...], side: int, shift: int, margin: int
) -> Iterator[tuple[Window, Mask]]:
    """Each block with its margin, and the block itself as a mask of that."""
    for top, left in itertools.product(*(range(-shift, length, side) for length in shape)):
        block = Window(top, top + side, left, left + side).grown(0, shape)
        window = block.grown(margin, shape)
        inside = numpy.zeros(window.shape, bool)
        inside[block.inside(window)] = True
        yield window, inside
