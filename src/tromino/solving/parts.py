"""A region cut into small parts, in an order that keeps what is left in one piece."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import Grid, Mask
from tromino.model.window import Window


class Parts(NamedTuple):
    labels: Grid  # each cell's part, from 1; 0 for a hole
    order: list[int]  # in which to tile them
    origins: Grid  # of each part's block
    side: int  # of a block

    def block(self, part: int) -> Window:
        top, left = self.origins[part].tolist()
        return Window(top, top + self.side, left, left + self.side).grown(0, self.labels.shape)


def cut(mask: Mask, links: tuple[Mask, Mask], block: int, clock: Clock) -> Parts:
    """Cut a region into the connected parts of its blocks, in reverse breadth-first order.

    Cells are connected by `links`, across and down.
    Every part but a component's last then borders a later one. So a part whose area is not a
    multiple of 3 can pass the remainder on, and the remainders cancel in the last.
    """
    across, down = (some.copy() for some in links)
    across[:, block - 1 :: block] = down[block - 1 :: block] = False
    labels, count = masks.label_linked(mask, across, down, clock)
    # Labels rise in reading order, so a part's first cell is the first to reach its label.
    firsts = numpy.searchsorted(
        numpy.maximum.accumulate(labels.ravel()), numpy.arange(count + 1, dtype=labels.dtype)
    )
    tops, lefts = (at // block * block for at in divmod(firsts, mask.shape[1]))
    clock.tick()
    by_block = numpy.lexsort((lefts[1:], tops[1:])) + 1
    order = _breadth_first(_borders(labels, links, block, count, clock), by_block[::-1].tolist())
    return Parts(labels, list(clock.each(order))[::-1], numpy.stack([tops, lefts], 1), block)


def _borders(
    labels: Grid, links: tuple[Mask, Mask], block: int, count: int, clock: Clock
) -> defaultdict[int, list[int]]:
    """For each part, the parts that it touches."""
    neighbours = defaultdict(list)
    for grid, down in (labels, links[1]), (labels.T, links[0].T):
        before, after = grid[block - 1 : -1 : block], grid[block::block]
        touching = down[block - 1 :: block]
        pairs = before[touching].astype(numpy.int64) * (count + 1) + after[touching]
        for pair in clock.each(numpy.unique(pairs).tolist()):
            one, other = divmod(pair, count + 1)
            neighbours[one].append(other)
            neighbours[other].append(one)
    return neighbours


def _breadth_first(neighbours: defaultdict[int, list[int]], roots: list[int]) -> Iterator[int]:
    """Each component from its bottom right part, so that tiling runs in reading direction."""
    seen = set()
    for root in roots:
        queue = [] if root in seen else [root]
        seen.add(root)
        for part in queue:
            yield part
            fresh = [other for other in neighbours[part] if other not in seen]
            seen.update(fresh)
            queue += fresh
