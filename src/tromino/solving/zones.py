"""Covering a zone exactly, by the cheapest engine that can.

The bitmask search and the count of each component's cells can only settle the question sooner.
SAT comes last, and with no limit on its effort it always answers.
"""

from contextlib import suppress

import numpy

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import Grid, Mask, Placement, placements_in, touching
from tromino.solving import search
from tromino.solving.formulas import Formula
from tromino.solving.search import GaveUpError

SEARCH_EFFORT = 300
_SEARCH_CELLS = 600
_PLAIN_CELLS = 400  # SAT solves a smaller zone sooner than it could be given help


def cover(
    due: Mask, needed: Mask, free: Mask, old: Grid, effort: int | None, clock: Clock
) -> list[Placement] | None:
    """The pieces over the due cells in a cover of the needed ones, or None if there is no cover.

    Tries bitmask search, then counting, then SAT, which starts from the pieces of `old`.
    """
    size = int(numpy.count_nonzero(needed))
    if size <= _SEARCH_CELLS:
        with suppress(GaveUpError):
            return search.cover(needed, free, SEARCH_EFFORT, due)
    components, count = masks.label(free, clock)
    spare = masks.sizes(components[free & ~needed], count, clock)
    if (masks.sizes(components[needed], count, clock) % 3)[spare == 0].any():
        return None
    with Formula(needed, free, clock, prune=size > _PLAIN_CELLS) as formula:
        if size > _PLAIN_CELLS:
            formula.count_bays(needed)
        found = formula.cover(effort, placements_in(old))
    return None if found is None else touching(found, due)


def cells_to_lift(grid: Grid, zone: Mask) -> Mask:
    """The cells of the pieces that touch the zone."""
    cells = zone & (grid > 0)
    across, down = grid[:, 1:] == grid[:, :-1], grid[1:] == grid[:-1]
    for _step in range(2):  # from one end of a piece to the other
        cells[:, 1:] |= cells[:, :-1] & across
        cells[:, :-1] |= cells[:, 1:] & across
        cells[1:] |= cells[:-1] & down
        cells[:-1] |= cells[1:] & down
    return cells
