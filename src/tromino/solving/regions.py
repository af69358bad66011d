"""Tile any region, or prove that it has no tiling.

The problem is NP-complete, but real boards are locally easy. So the pieces that cannot be used
are dropped (`candidates.py`), the region is cut into small parts (`parts.py`), and each is
covered in turn, with pieces free to stick out into later parts. When a part cannot be covered,
the pieces around it are lifted and that zone is solved exactly (`zones.py`). The zone widens until
it is solved, or holds a proof (`proofs.py`), or is the whole component.

A wide zone may mean that the trouble is not local: remainders mod 3 must pass through narrow
places far apart. Then the component is divided into chambers (`chambers.py`), and their doors are
settled first (`doors.py`).

So the method is complete, and it uses no chance: the same board gets the same tiling.
"""

from contextlib import suppress
from functools import cached_property, partial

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
    grid_of,
    in_reading_order,
    lay,
)
from tromino.model.window import Window
from tromino.solving import (
    candidates,
    chambers,
    doors,
    parts,
    proofs,
    reasons,
    search,
    shortening,
    zones,
)
from tromino.solving.search import GaveUpError

BLOCK = 10
LOOK_AHEAD = 2  # cells beyond a part that must stay coverable
_SMALL_BOARD = 64**2
_ZONE_EFFORT, _EFFORT_PER_CELL = 1000, 5  # conflicts to spend on a zone before it is widened
_WORTH_DIVIDING = 300  # zones to a component; with more, a wider zone costs less than a new start


def tile_region(mask: Mask, clock: Clock, block: int = BLOCK) -> Grid:
    """A tiling of the true cells, numbered in reading order. Raises NoTilingError with a reason."""
    try:
        return find_tiling(mask, clock, block)
    except NoTilingError as proof:
        raise shortening.readable(proof, mask, clock) from None


def find_tiling(mask: Mask, clock: Clock, block: int = BLOCK, *, may_divide: bool = True) -> Grid:
    """As `tile_region`, for a caller that shows no reason: the proof may be very long."""
    if proof := proofs.at_a_glance(mask, clock):
        raise proof
    pieces = candidates.pruned(mask, mask, clock)
    if proof := proofs.starved(mask, pieces, clock):
        raise proof
    return _Tiler(mask, pieces, clock, block, may_divide).run()


class _Tiler:
    def __init__(self, mask: Mask, pieces: Mask, clock: Clock, block: int, divide: bool) -> None:
        self.mask, self.clock, self.block, self.may_divide = mask, clock, block, divide
        self.grid = grid_of(mask, [])
        self.forced = candidates.isolated(pieces)
        self.next_number = candidates.lay_all(self.grid, self.forced, 1, clock)
        self.choices = pieces ^ self.forced
        links = candidates.links_of(self.choices)
        self.parts = parts.cut(self.grid == UNCOVERED, links, block, clock)
        self.undivided: set[int] = set()  # the components whose chambers did not look promising

    @cached_property
    def crowded(self) -> NoTilingError | None:
        return proofs.crowded_component(self.mask, self.clock)

    @cached_property
    def components(self) -> Grid:
        return masks.label(self.mask, self.clock)[0]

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
            found = search.cover_ahead(due, free, LOOK_AHEAD, zones.SEARCH_EFFORT)
            if found is not None:
                self.lay(found, window)
                return True
        return False

    def repair(self, part: int, block: Window) -> None:
        """Cover a part by moving the pieces around it, in ever wider zones."""
        radius = LOOK_AHEAD
        while True:
            window = block.grown(radius + 2, self.mask.shape)
            mask = self.mask[window.slices]
            seed = self.parts.labels[window.slices] == part
            zone = masks.spread(seed, radius, mask)
            effort = _ZONE_EFFORT + _EFFORT_PER_CELL * int(numpy.count_nonzero(zone))
            with suppress(GaveUpError):
                if self.retile(seed, zone, window, effort):
                    return
            whole = numpy.array_equal(zone, masks.spread(zone, 1, mask))
            wide = whole or radius > self.block
            if wide or radius > LOOK_AHEAD or self.crowded:  # most dead ends are mended sooner
                self.refute(zone, window, wide)
            if wide and self.may_divide and self.tile_by_chambers(zone, window):
                return
            if whole:
                if self.retile(zone, zone, window, None):
                    return
                raise reasons.exhausted(cells_in(zone, window.origin))
            radius += max(radius // 2, 2)

    def retile(self, seed: Mask, zone: Mask, window: Window, effort: int | None) -> bool:
        """Lift the pieces that touch the zone, and try to cover their cells and the seed."""
        grid = self.grid[window.slices]
        lifted = zones.cells_to_lift(grid, zone)
        due, free = seed | lifted, lifted | (grid == UNCOVERED)
        needed = masks.spread(due, LOOK_AHEAD + 1, zone)
        found = zones.cover(due, needed, free, grid * lifted, effort, self.clock)
        if found is not None:
            grid[lifted] = UNCOVERED
            self.lay(found, window)
        return found is not None

    def refute(self, zone: Mask, window: Window, wide: bool) -> None:
        """Raise a proof if the zone shows one soon."""
        mask, grid = self.mask[window.slices], self.grid[window.slices]
        with suppress(GaveUpError):
            if zones.cover(zone, zone, mask, grid, proofs.SHORT_EFFORT, self.clock) is None:
                raise reasons.pocket(cells_in(zone, window.origin))
        if self.crowded:
            raise self.crowded
        if wide or self.mask.size <= _SMALL_BOARD:  # a look for doors takes in the whole board
            narrow = cells_in(zone & ~masks.in_squares(mask, 3), window.origin)
            if door := proofs.door_at(self.mask, narrow, proofs.SHORT_EFFORT, self.clock):
                raise door

    def tile_by_chambers(self, zone: Mask, window: Window) -> bool:
        """Tile the zone's whole component afresh, if its doors cut it into easier chambers."""
        label = int(self.components[window.slices][zone][0])
        if label in self.undivided:
            return False
        component = self.components == label
        if numpy.count_nonzero(component) > _WORTH_DIVIDING * numpy.count_nonzero(zone):
            return False
        (hull,) = masks.hulls(component, 1, self.clock)
        boxes = hull._replace(bottom=hull.bottom - 1, right=hull.right - 1)
        inside = candidates.pieces_on(component[hull.slices], component[hull.slices])
        found = chambers.divide(self.choices[boxes.slices] & inside, self.clock)
        if not doors.is_promising(found):
            self.undivided.add(label)
            return False
        clock = self.clock.without_progress()
        tile_hall = partial(find_tiling, clock=clock, block=self.block, may_divide=False)
        if (settled := doors.settle(found, tile_hall, self.clock)) is None:
            raise reasons.exhausted(cells_in(component))
        self.lay(settled, hull)
        self.next_number = candidates.lay_all(
            self.grid[hull.slices], self.forced[boxes.slices] & inside, self.next_number, self.clock
        )
        return True

    def lay(self, placements: list[Placement], window: Window) -> None:
        lay(self.grid[window.slices], placements, self.next_number)
        self.next_number += len(placements)
