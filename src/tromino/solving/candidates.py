"""Sets of pieces that might be laid, as bools by row of the box, column of the box, and gap."""

import itertools
import operator
from collections.abc import Iterable, Iterator
from functools import reduce

import numpy

from tromino.clock import Clock
from tromino.model.piece import (
    CORNERS,
    SHAPE,
    Cell,
    Corner,
    Grid,
    Mask,
    Placement,
    at_offset,
    cells_of,
    fitting,
    placements_over,
)
from tromino.solving.search import bits_of, mask_of

_ROUNDS = 30  # of pruning; each looks at every box, and only a long corridor needs more


def pieces_on(needed: Mask, free: Mask) -> Mask:
    """The pieces that lie on free cells and touch a needed one."""
    spare = ~needed
    return _stacked(fitting(free, gap) & ~fitting(spare, gap) for gap in CORNERS)


def reachable(free: Mask) -> Mask:
    """The cells that some piece can cover."""
    reached = numpy.zeros_like(free)
    for gap in CORNERS:
        fits = fitting(free, gap)
        for offset in SHAPE[gap]:
            at_offset(reached, offset)[...] |= fits
    return reached


def times_covered(pieces: Mask) -> Grid:
    """For each cell, how many of these pieces lie over it."""
    times = numpy.zeros((pieces.shape[0] + 1, pieces.shape[1] + 1), numpy.uint8)
    for index, gap in enumerate(CORNERS):
        for offset in SHAPE[gap]:
            at_offset(times, offset)[...] += pieces[..., index].view(numpy.uint8)
    return times


def covered_by(pieces: Mask) -> Mask:
    return times_covered(pieces) > 0


def isolated(pieces: Mask) -> Mask:
    """The pieces that overlap no other."""
    once = times_covered(pieces) == 1
    return pieces & _stacked(fitting(once, gap) for gap in CORNERS)


def links_of(pieces: Mask) -> tuple[Mask, Mask]:
    """The cells that some piece joins to the next one across, and to the next one down."""
    tl, tr, bl, br = numpy.moveaxis(pieces, 2, 0)
    across = numpy.pad(bl | br, ((0, 1), (0, 0))) | numpy.pad(tl | tr, ((1, 0), (0, 0)))
    down = numpy.pad(tr | br, ((0, 0), (0, 1))) | numpy.pad(tl | bl, ((0, 0), (1, 0)))
    return across, down


def lay_all(grid: Grid, pieces: Mask, first: int, clock: Clock) -> int:
    """Write pieces that do not overlap into a grid, from number `first`. Returns the next one."""
    for index, gap in enumerate(CORNERS):
        clock.tick()
        rows, cols = numpy.nonzero(pieces[..., index])
        for down, right in SHAPE[gap]:
            grid[rows + down, cols + right] = numpy.arange(first, first + len(rows))
        first += len(rows)
    return first


def pruned(needed: Mask, free: Mask, clock: Clock) -> Mask:
    """As `pieces_on`, less the pieces that would leave a needed cell beside them with no cover.

    Each piece that is dropped may doom others, so this goes in rounds, on all the boxes at once
    as bits. It stops as soon as some needed cell has no piece left.
    """
    stride: int = free.shape[1] + 1
    wanted = bits_of(needed)

    def seen(bits: int, down: int, right: int) -> int:
        """At each bit, the bit that lies so far from it."""
        step = down * stride + right
        return bits >> step if step >= 0 else bits << -step

    def under(cells: int, gap: Corner) -> Iterator[int]:
        return (seen(cells, *offset) for offset in SHAPE[gap])

    usable = bits_of(free)
    alive = {
        gap: reduce(operator.and_, under(usable, gap), _any(under(wanted, gap))) for gap in SHAPE
    }
    excused = {cell: ~seen(wanted, *cell) for cell in _AROUND}
    for _round in range(_ROUNDS):
        before = dict(alive)
        near = {(row, col, gap): seen(alive[gap], row, col) for row, col, gap in _NEAR}
        if wanted & ~_any(map(near.__getitem__, placements_over((0, 0)))):
            break
        for gap, cell, others in _HINDERED:
            clock.tick()
            alive[gap] &= _any(map(near.__getitem__, others)) | excused[cell]
        if alive == before:
            break
    return _stacked(mask_of(alive[gap], free.shape)[:-1, :-1] for gap in CORNERS)


def _any(bits: Iterable[int]) -> int:
    return reduce(operator.or_, bits)


def _stacked(by_gap: Iterable[Mask]) -> Mask:
    return numpy.moveaxis(numpy.stack(list(by_gap)), 0, 2)  # each gap's boxes stay contiguous


def _hindered() -> Iterator[tuple[Corner, Cell, list[Placement]]]:
    """For a piece in box (0, 0) and each cell that it hinders, the pieces left to that cell."""
    for gap, cell in itertools.product(CORNERS, _AROUND):
        over = list(placements_over(cell))
        others = [other for other in over if set(SHAPE[gap]).isdisjoint(cells_of(other))]
        if 0 < len(others) < len(over):
            yield gap, cell, others


_AROUND = [(row, col) for row in range(-1, 3) for col in range(-1, 3)]
_NEAR = {placement for cell in _AROUND for placement in placements_over(cell)}
_HINDERED = list(_hindered())
