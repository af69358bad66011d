"""A region cut into small parts, in an order that keeps what is left in one piece."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy
from scipy import ndimage

from tromino.model.piece import Grid, Mask
from tromino.model.window import Window


class Parts(NamedTuple):
    labels: Grid  # each cell's part, from 1; 0 for a hole
    order: list[tuple[int, Window]]  # each part with its block, in the order to tile them


def cut(mask: Mask, block: int) -> Parts:
    """Cut a region into the connected parts of its blocks, in reverse breadth-first order.

    Every part but a component's last then borders a later one. So a part whose area is not a
    multiple of 3 can pass the remainder on, and the remainders cancel in the last.
    """
    down, across = (-(-side // block) for side in mask.shape)
    padded = numpy.zeros((down * block, across * block), bool)
    padded[: mask.shape[0], : mask.shape[1]] = mask
    blocks = padded.reshape(down, block, across, block).swapaxes(1, 2).reshape(-1, block, block)
    within_block = numpy.zeros((3, 3, 3), bool)
    within_block[1, 1, :] = within_block[1, :, 1] = True
    stacked, count = ndimage.label(blocks, within_block)
    # Labels rise from block to block, so a part's block is the first to reach its label.
    highest = numpy.maximum.accumulate(stacked.max(axis=(1, 2)))
    home = numpy.searchsorted(highest, numpy.arange(count + 1)).tolist()
    labels = stacked.reshape(down, across, block, block).swapaxes(1, 2).reshape(padded.shape)

    def window(part: int) -> Window:
        top, left = (block * index for index in divmod(home[part], across))
        return Window(top, top + block, left, left + block).grown(0, mask.shape)

    order = [(part, window(part)) for part in _breadth_first(_borders(labels, block, count))]
    return Parts(labels[: mask.shape[0], : mask.shape[1]], order[::-1])


def _borders(labels: Grid, block: int, count: int) -> list[list[int]]:
    """For each part, the parts that it touches."""
    neighbours: list[list[int]] = [[] for _ in range(count + 1)]
    for grid in (labels, labels.T):
        before, after = grid[block - 1 : -1 : block], grid[block::block]
        touching = (before > 0) & (after > 0)
        pairs = before[touching].astype(numpy.int64) * (count + 1) + after[touching]
        for pair in numpy.unique(pairs).tolist():
            one, other = divmod(pair, count + 1)
            neighbours[one].append(other)
            neighbours[other].append(one)
    return neighbours


def _breadth_first(neighbours: list[list[int]]) -> Iterator[int]:
    """Each component from its bottom right part, so that tiling runs in reading direction."""
    seen = set()
    for root in range(len(neighbours) - 1, 0, -1):
        queue = [] if root in seen else [root]
        seen.add(root)
        for part in queue:
            yield part
            fresh = [other for other in neighbours[part] if other not in seen]
            seen.update(fresh)
            queue += fresh
