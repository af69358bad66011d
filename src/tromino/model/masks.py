"""Sets of cells as 2-D bools: their connected components, and what lies near them."""

import numpy

from tromino.model.piece import Grid, Mask
from tromino.model.window import Window


def label(mask: Mask) -> tuple[Grid, int]:
    """Number the components from 1 in reading order, with 0 elsewhere, and count them."""
    return label_linked(mask, mask[:, 1:] & mask[:, :-1], mask[1:] & mask[:-1])


def label_patches(values: Grid, mask: Mask) -> tuple[Grid, int]:
    """As `label`, where neighbours belong together only if their values are equal."""
    across = mask[:, 1:] & mask[:, :-1] & (values[:, 1:] == values[:, :-1])
    return label_linked(mask, across, mask[1:] & mask[:-1] & (values[1:] == values[:-1]))


def label_linked(mask: Mask, across: Mask, down: Mask) -> tuple[Grid, int]:
    """As `label`, given which cells are linked to the next one across and the next one down.

    Each run of linked cells in a row is one node, so the graph is far smaller than the board.
    """
    starts = mask.copy()
    starts[:, 1:] &= ~across
    runs = starts.cumsum(dtype=numpy.int32).reshape(mask.shape)
    runs *= mask
    fresh = down.copy()  # one link between two runs is enough
    fresh[:, 1:] &= ~(down[:, :-1] & across[1:] & across[:-1])
    roots = _roots(numpy.count_nonzero(starts) + 1, runs[:-1][fresh], runs[1:][fresh])
    numbers = (roots == numpy.arange(len(roots))).cumsum(dtype=numpy.int32) - 1
    return numbers[roots].take(runs), int(numbers[-1])


def _roots(count: int | numpy.integer, one: Grid, other: Grid) -> Grid:
    """Each node's lowest connected node: hook roots onto lower ones, then halve the paths."""
    roots = numpy.arange(count, dtype=numpy.int32)
    while len(one):
        numpy.minimum.at(roots, numpy.maximum(one, other), numpy.minimum(one, other))
        while ((higher := roots.take(roots)) != roots).any():
            roots = higher
        one, other = roots.take(one), roots.take(other)
        apart = one != other
        one, other = one[apart], other[apart]
    return roots


def hulls(labels: Grid, count: int) -> list[Window]:
    """The smallest window around each of the labels from 1 to `count`."""
    edge = labels > 0  # the ends of the runs are enough
    edge[:, 1:-1] &= (labels[:, 1:-1] != labels[:, :-2]) | (labels[:, 1:-1] != labels[:, 2:])
    which, bounds = labels[edge] - 1, []
    for indices in numpy.nonzero(edge):
        low, high = numpy.full(count, labels.size), numpy.zeros(count, int)
        numpy.minimum.at(low, which, indices)
        numpy.maximum.at(high, which, indices + 1)
        bounds += [low.tolist(), high.tolist()]
    return list(map(Window, *bounds))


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
