"""Counts from two sweeps that meet: one from the top, and one from the bottom.

Every piece that touches a row sticks into it from above or from below. So a tiling is a profile
from above together with the complementary profile from below. Meeting in the middle also halves
the length of the numbers that the sweeps carry.
"""

import itertools

import numpy

from tromino.clock import Clock
from tromino.counting.limbs import dot
from tromino.counting.sweep import complement, reachable, sweep
from tromino.model.piece import Grid, Mask

_MEETING_WORK = 2  # ticks for a row of `count_by_hole`: to sweep it from above, and to count


def is_symmetric(mask: Mask) -> bool:
    """Then the sweep from the bottom is the sweep from the top."""
    return numpy.array_equal(mask, mask[::-1])


def rows_to_count(mask: Mask) -> int:
    return len(mask) // 2 if is_symmetric(mask) else len(mask) - 1


def count_tilings(mask: Mask, clock: Clock) -> int:
    middle = len(mask) // 2
    rows_below = len(mask) - 1 - middle
    upward = sweep(mask[::-1], clock)
    below = next(itertools.islice(upward, rows_below, None))
    if is_symmetric(mask):
        above = below if rows_below == middle else next(upward)
    else:
        above = next(itertools.islice(sweep(mask, clock), middle, None))
    return dot(above, complement(below, mask[middle]))


def rows_to_count_by_hole(mask: Mask) -> int:
    return (1 + _MEETING_WORK) * len(mask)


def count_by_hole(mask: Mask, clock: Clock) -> Grid:
    """For each cell, the number of tilings that leave just that cell uncovered."""
    counts = numpy.zeros(mask.shape, object)
    from_below = list(sweep(mask[::-1], clock))
    symmetric = is_symmetric(mask)
    from_above = from_below[: (len(mask) + 1) // 2] if symmetric else sweep(mask, clock)
    for row, above in enumerate(from_above):
        left_open = complement(from_below[-1 - row], mask[row])
        for col in numpy.flatnonzero(mask[row]).tolist():
            counts[row, col] = dot(_with_bit(above, col, 0), _with_bit(left_open, col, 1))
            clock.tick()
        if symmetric:
            counts[-1 - row] = counts[row]
            clock.tick(2 * _MEETING_WORK)  # two rows, and neither had to be swept
        else:
            clock.tick(1)  # the sweep has ticked for itself
    return counts


def good_holes(mask: Mask, clock: Clock) -> Mask:
    """The cells for which `count_by_hole` is not 0, without the arithmetic."""
    good = numpy.zeros_like(mask)
    clock.plan(2 * len(mask))
    from_below = list(reachable(mask[::-1], clock))
    for row, above in enumerate(reachable(mask, clock)):
        left_open = complement(from_below.pop(), mask[row])
        for col in numpy.flatnonzero(mask[row]).tolist():
            good[row, col] = (_with_bit(above, col, 0) & _with_bit(left_open, col, 1)).any()
    return good


def _with_bit(table: Grid, col: int, value: int) -> Grid:
    """The half of a table in whose profiles a column's bit has this value."""
    return table.reshape(2**col, 2, -1)[:, value].reshape(-1, table.shape[1])
