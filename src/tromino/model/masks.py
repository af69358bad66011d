"""Sets of cells as 2-D bools: their connected components, and what lies near them.

On the largest boards some of these take seconds, so they can be given a clock to mind.
"""

import numpy

from tromino.clock import Clock
from tromino.model.piece import Grid, Mask
from tromino.model.window import Window

_CHUNK = 2**21  # cells between two looks at the clock


def label(mask: Mask, clock: Clock | None = None) -> tuple[Grid, int]:
    """Number the components from 1 in reading order, with 0 elsewhere, and count them."""
    return label_linked(mask, mask[:, 1:] & mask[:, :-1], mask[1:] & mask[:-1], clock)


def label_patches(values: Grid, mask: Mask) -> tuple[Grid, int]:
    """As `label`, where neighbours belong together only if their values are equal."""
    across = mask[:, 1:] & mask[:, :-1] & (values[:, 1:] == values[:, :-1])
    return label_linked(mask, across, mask[1:] & mask[:-1] & (values[1:] == values[:-1]))


def label_linked(
    mask: Mask, across: Mask, down: Mask, clock: Clock | None = None
) -> tuple[Grid, int]:
    """As `label`, given which cells are linked to the next one across and the next one down.

    Each run of linked cells in a row is one node, so the graph is far smaller than the board.
    """
    clock = clock or Clock()
    starts = mask.copy()
    starts[:, 1:] &= ~across
    runs = starts.cumsum(dtype=numpy.int32).reshape(mask.shape)
    runs *= mask
    clock.tick()
    fresh = down.copy()  # one link between two runs is enough
    fresh[:, 1:] &= ~(down[:, :-1] & across[1:] & across[:-1])
    roots = _roots(numpy.count_nonzero(starts) + 1, runs[:-1][fresh], runs[1:][fresh], clock)
    numbers = (roots == numpy.arange(len(roots))).cumsum(dtype=numpy.int32) - 1
    return numbers[roots].take(runs), int(numbers[-1])


def _roots(count: int | numpy.integer, one: Grid, other: Grid, clock: Clock) -> Grid:
    """Each node's lowest connected node: hook roots onto lower ones, then halve the paths."""
    roots = numpy.arange(count, dtype=numpy.int32)
    while len(one):
        clock.tick()
        numpy.minimum.at(roots, numpy.maximum(one, other), numpy.minimum(one, other))
        while ((higher := roots.take(roots)) != roots).any():
            roots = higher
            clock.tick()
        one, other = roots.take(one), roots.take(other)
        apart = one != other
        one, other = one[apart], other[apart]
    return roots


def sizes(labels: Grid, count: int, clock: Clock | None = None) -> Grid:
    """How often each of the labels from 0 to `count` occurs."""
    clock, flat = clock or Clock(), labels.ravel()
    found = numpy.zeros(count + 1, int)
    for start in range(0, len(flat), _CHUNK):
        clock.tick()
        some = numpy.bincount(flat[start : start + _CHUNK])
        found[: len(some)] += some
    return found


def hulls(labels: Grid, count: int, clock: Clock | None = None) -> list[Window]:
    """The smallest window around each of the labels from 1 to `count`."""
    clock = clock or Clock()
    edge = labels > 0  # the ends of the runs are enough
    edge[:, 1:-1] &= (labels[:, 1:-1] != labels[:, :-2]) | (labels[:, 1:-1] != labels[:, 2:])
    ends = numpy.flatnonzero(edge)
    bounds = numpy.zeros((4, count), numpy.int32)
    bounds[::2] = max(labels.shape)
    for start in range(0, len(ends), _CHUNK):
        clock.tick()
        rows, cols = divmod(ends[start : start + _CHUNK].astype(numpy.int32), labels.shape[1])
        which = labels[rows, cols] - 1
        for low, high, indices in (*bounds[:2], rows), (*bounds[2:], cols):
            numpy.minimum.at(low, which, indices)
            numpy.maximum.at(high, which, indices + 1)
    return [Window(*bound.tolist()) for bound in clock.each(bounds.T)]


def spread(seed: Mask, steps: int = 1, within: Mask | None = None) -> Mask:
    """The cells that a walk of so many steps reaches from the seed, staying `within`."""
    for _step in range(steps):
        near = numpy.zeros_like(seed)
        near[1:] = seed[:-1]
        near[:-1] |= seed[1:]
        near[:, 1:] |= seed[:, :-1]
        near[:, :-1] |= seed[:, 1:]
        seed = seed | (near if within is None else near & within)
    return seed


def in_squares(mask: Mask, side: int) -> Mask:
    """The cells that lie in a square of this side that is wholly in the mask."""
    rows, cols = (max(length - side + 1, 0) for length in mask.shape)
    shifts = [numpy.s_[r : r + rows, c : c + cols] for r, c in numpy.ndindex(side, side)]
    corners = numpy.logical_and.reduce([mask[shift] for shift in shifts])
    inside = numpy.zeros_like(mask)
    for shift in shifts:
        inside[shift] |= corners
    return inside
