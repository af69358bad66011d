"""Tile any region, or prove that it has no tiling.

The problem is NP-complete, but real boards are locally easy. So the region is cut into small
parts (`parts.py`), and each is covered in turn, with pieces free to stick out into later parts.
When a part cannot be covered, the pieces around it are lifted and that zone is solved exactly.
The zone widens until it is solved, or holds a proof (`proofs.py`), or is the whole component.
So the method is complete, and it uses no chance: the same board gets the same tiling.
"""

from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.errors import NoTilingError
from tromino.model import masks
from tromino.model.piece import (
    UNCOVERED,
    Grid,
    Mask,
    Placement,
    cells_in,
    cells_of,
    grid_of,
    in_reading_order,
    lay,
    pieces_in,
)
from tromino.model.window import Window
from tromino.solving import parts, proofs, reasons, search
from tromino.solving.sat import Formula
from tromino.solving.search import GaveUpError

BLOCK = 10
LOOK_AHEAD = 2  # cells beyond a part that must stay coverable
_SEARCH_EFFORT = 300
_DOOR_EFFORT = 10  # times that of a zone: the doors are few, but their remainders interlock
_SEARCH_CELLS = 600
_SMALL_POCKET = 3  # cells; a larger one is harder to follow than the colouring argument


def tile_region(mask: Mask, clock: Clock, block: int = BLOCK) -> Grid:
    """A tiling of the true cells, numbered in reading order. Raises NoTilingError with a reason."""
    if reason := proofs.at_a_glance(mask):
        raise reason
    return _Tiler(mask, clock, block, may_split=True).run()


class _Tiler:
    def __init__(self, mask: Mask, clock: Clock, block: int, *, may_split: bool) -> None:
        self.mask, self.clock, self.block, self.may_split = mask, clock, block, may_split
        clock.tick()
        self.crowded = proofs.crowded_component(mask)
        clock.tick()
        self.parts = parts.cut(mask, block)
        self.grid = grid_of(mask, [])
        self.next_number = 1

    def run(self) -> Grid:
        self.clock.plan(len(self.parts.order))
        for part in self.parts.order:
            block = self.parts.block(part)
            if not self.extend(part, block):
                self.repair(part, block)
            self.clock.tick(1)
        return in_reading_order(self.grid)

    def extend(self, part: int, block: Window) -> bool:
        """Cover a part without moving any piece."""
        window = block.grown(LOOK_AHEAD + 1, self.mask.shape)
        free = self.grid[window.slices] == UNCOVERED
        due = free & (self.parts.labels[window.slices] == part)
        with suppress(GaveUpError):
            found = search.cover_ahead(due, free, LOOK_AHEAD, _SEARCH_EFFORT)
            if found is not None:
                self.lay(found, window)
                return True
        return False

    def repair(self, part: int, block: Window) -> None:
        """Cover a part by moving the pieces around it, in ever wider zones."""
        radius, may_split = LOOK_AHEAD, self.may_split
        while True:
            window = block.grown(radius + 2, self.mask.shape)
            mask = self.mask[window.slices]
            seed = self.parts.labels[window.slices] == part
            zone = masks.spread(seed, radius, mask)
            whole = numpy.array_equal(zone, masks.spread(zone, 1, mask))
            effort = 1000 + 5 * int(zone.sum())
            with suppress(GaveUpError):
                if self.retile(seed, zone, window, effort):
                    return
            self.refute(zone, window, effort)
            if may_split and (whole or radius > self.block):
                with suppress(GaveUpError):  # then the next zone tries again, with more effort
                    if self.split_at_doors(part, _DOOR_EFFORT * effort):
                        return
                    may_split = False
            if whole:
                if self.retile(seed, zone, window, None):
                    return
                raise reasons.exhausted(cells_in(zone, window.origin))
            radius += max(radius // 2, 2)

    def retile(self, seed: Mask, zone: Mask, window: Window, effort: int | None) -> bool:
        """Lift the pieces that touch the zone, and try to cover their cells and the seed."""
        grid = self.grid[window.slices]
        lifted = numpy.isin(grid, grid[zone & (grid > 0)])
        needed, free = zone | lifted, lifted | (grid == UNCOVERED)
        old = [(*piece.box, piece.gap) for piece in pieces_in(numpy.where(lifted, grid, 0))]
        found = _cover(needed, free, effort, old, self.clock)
        if found is not None:
            grid[lifted] = UNCOVERED
            due = seed | lifted  # pieces over other cells only showed that there is a way on
            self.lay([p for p in found if any(due[cell] for cell in cells_of(p))], window)
        return found is not None

    def refute(self, zone: Mask, window: Window, effort: int) -> None:
        """Raise the simplest reason that the zone shows, if it shows one."""
        reason = proofs.in_zone(self.mask, cells_in(zone, window.origin), effort, self.clock)
        if reason and not (self.crowded and len(reason.cells) > _SMALL_POCKET):
            raise reason
        if self.crowded:
            raise self.crowded

    def split_at_doors(self, part: int, effort: int) -> bool:
        """Try to tile a part's whole component by settling all its doors first.

        SAT cannot count mod 3 across a room, so rooms joined by several doors defeat a zone.
        """
        components, _count = masks.label(self.mask)
        component = components == components[self.parts.labels == part][0]
        if not (doors := proofs.narrow_places(component)):
            return False
        laid = proofs.crossing(component, doors, effort, self.clock)
        if laid is None:
            raise proofs.door_among(self.mask, doors, self.clock)
        grid = grid_of(component, laid)
        rooms = grid == UNCOVERED
        with suppress(NoTilingError):  # that rules out only this one way through the doors
            if not proofs.at_a_glance(rooms):
                rest = _Tiler(rooms, self.clock.without_progress(), self.block, may_split=False)
                grid[rooms] = rest.run()[rooms] + len(laid)
                self.grid[component] = grid[component] + self.next_number
                self.next_number += int(grid.max()) + 1
                return True
        return False

    def lay(self, placements: list[Placement], window: Window) -> None:
        lay(self.grid[window.slices], placements, self.next_number)
        self.next_number += len(placements)


def _cover(
    needed: Mask, free: Mask, effort: int | None, old: list[Placement], clock: Clock
) -> list[Placement] | None:
    """Try the cheap engines first: counting, then bitmask search, then SAT."""
    rooms, count = masks.label(free)
    spare = numpy.bincount(rooms[free & ~needed], minlength=count + 1)
    if (numpy.bincount(rooms[needed], minlength=count + 1) % 3)[spare == 0].any():
        return None
    if needed.sum() <= _SEARCH_CELLS:
        with suppress(GaveUpError):
            return search.cover(needed, free, _SEARCH_EFFORT)
    with Formula(needed, free, clock) as formula:
        return formula.cover(effort, old)
