"""The broken-profile sweep: count the ways to cover everything above a row.

A *profile* is a set of cells of one row, as bits, with column 0 the highest. The table of row r
gives, for each profile, the number of ways to cover all the rows above with pieces that stick
into row r on exactly those cells.

From one row to the next, the 2×2 boxes between them are visited from left to right. Part way
along, the profile is broken: it tells which cells of the lower row are covered up to the box, and
which cells of the upper row are still open from the box on. That is width + 1 bits, and the box
involves three neighbouring ones, so it is six operations on slices of one dense array.

A given lower profile arises in at most 2^width ways from the upper row, which is what the spare
bits of a limb allow for.
"""

import itertools
import math
from collections.abc import Iterator

import numpy

from tromino.clock import Clock
from tromino.counting import limbs
from tromino.counting.limbs import Table
from tromino.model.piece import Grid, Mask
from tromino.threads import in_parallel

_BLOCK = 2**18  # limbs that are worked on together, to stay in the processor's cache
_BOXES_AT_ONCE = 9  # at most, on one copy of a block
_BITS_PER_CELL = 0.41  # the number of tilings grows by a little less than this


def sweep(mask: Mask, clock: Clock) -> Iterator[Table]:
    """The table of each row in turn, from row 0."""
    table = numpy.zeros((2 ** mask.shape[1], 1), numpy.uint64)
    table[0] = 1
    yield table
    for upper, lower in itertools.pairwise(mask):
        table = _next_row(table, upper, lower, clock)
        clock.tick(1)
        yield table


def reachable(mask: Mask, clock: Clock) -> Iterator[Grid]:
    """For each row, the profiles whose count is not 0."""
    found = numpy.arange(2 ** mask.shape[1])[:, None] == 0
    yield found
    for upper, lower in itertools.pairwise(mask):
        # A row multiplies a count by at most 2^width, so the first limb holds all of it.
        found = _next_row(found.astype(numpy.uint64), upper, lower, clock)[:, :1] > 0
        clock.tick(1)
        yield found


def complement(table: Grid, row: Mask, out: Grid | None = None) -> Grid:
    """The same counts, indexed by the cells of the row that the profile leaves open."""
    by_bit = table.reshape((2,) * len(row) + (-1,))
    out = numpy.empty_like(table) if out is None else out
    out.reshape(by_bit.shape)[...] = numpy.flip(by_bit, tuple(numpy.flatnonzero(row).tolist()))
    return out


def table_bytes(width: int, rows: int) -> int:
    """An estimate, from above, of the size of the table after so many rows."""
    return (8 << width) * max(math.ceil(_BITS_PER_CELL * width * rows / limbs.BITS), 1)


def _next_row(table: Table, upper: Mask, lower: Mask, clock: Clock) -> Table:
    states, count = table.shape
    broken = numpy.zeros((2 * states, count), numpy.uint64)  # one more bit: lower column 0
    complement(table, upper, out=broken[:states])
    _visit_row(broken, len(upper), clock)
    table = limbs.carried(broken[::2])  # the last cell of the upper row must not be left open
    for col in numpy.flatnonzero(~lower).tolist():
        table.reshape(2**col, 2, -1)[:, 1] = 0  # no piece lies on a hole
    return table


def _visit_boxes(block: Table, boxes: int) -> None:
    """Visit the boxes that belong to the highest bits of a block's index."""
    for box in range(boxes):
        # Before the box, the three bits say: bottom left covered, top left open, top right open.
        # After it, top left is closed for good, and the middle bit says: bottom right covered.
        ways = block.reshape(2**box, 8, -1).swapaxes(0, 1)
        numpy.add(ways[0b001], ways[0b010], out=ways[0b110])  # gap top left, or top right
        ways[0b110] += ways[0b111]  # gap bottom left
        ways[0b100] += ways[0b011]  # gap bottom right
        ways[0b111] = ways[0b011]  # gap top right
        ways[0b010] = ways[0b011]  # gap bottom left
        ways[0b011] = 0  # with top left closed, the ways that lay no piece stay where they are


def _visit_row(broken: Table, width: int, clock: Clock) -> None:
    """Visit all the boxes of a row, a few at a time, on blocks small enough for the cache.

    Slices by a low bit would be short and slow. So each block is copied with the bits at work
    as its highest, and copied back afterwards.
    """
    if broken.size <= _BLOCK // 16:
        _visit_boxes(broken, width - 1)
        return
    for boxes in numpy.array_split(range(width - 1), math.ceil(width / _BOXES_AT_ONCE)):
        view = broken.reshape(2 ** int(boxes[0]), 4 << len(boxes), -1).swapaxes(0, 1)
        for _done in in_parallel(_visit_copy, _blocks(view)):
            clock.tick()


def _blocks(view: Table) -> list[Table]:
    active, before, after = view.shape
    across = min(after, _BLOCK // active)
    down = _BLOCK // active // across
    return [
        view[:, i : i + down, j : j + across]
        for i in range(0, before, down)
        for j in range(0, after, across)
    ]


def _visit_copy(view: Table) -> None:
    if view.shape[2] < view.shape[1] // 8:  # copying is fastest along the longer axis
        view = view.swapaxes(1, 2)
    block = view.copy()
    _visit_boxes(block, len(view).bit_length() - 3)
    view[...] = block
