"""A region seen as chambers that meet only at doors.

Two 2×2 boxes are in one *chamber* if pieces in both contend for the same two cells. A *door* is a
cell that pieces of several chambers could cover. Once every door is given to one of its chambers,
each chamber is a board of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy

from tromino.clock import Clock
from tromino.model import masks
from tromino.model.piece import OFFSET, Cell, Grid, Mask, at_offset, cells_in
from tromino.model.window import Window
from tromino.solving.candidates import covered_by

_FEW_DOORS = 4
_CLOSET = 25  # pieces that could lie in a chamber which is too small to be worth its own doors


class Chamber(NamedTuple):
    pieces: Mask  # the candidates, by box and gap
    cells: Mask  # with the doors
    doors: list[Cell]  # in reading order
    origin: Cell  # of `cells` and `doors`, in the region

    @property
    def area(self) -> int:
        return int(numpy.count_nonzero(self.cells))

    def cells_if(self, taken: Sequence[bool]) -> Mask:
        """The cells to cover, given for each door whether this chamber takes it."""
        cells = self.cells.copy()
        for door, take in zip(self.doors, taken, strict=True):
            cells[door] = take
        return cells

    def in_region(self, row: int, col: int) -> Cell:
        return row + self.origin[0], col + self.origin[1]


def divide(pieces: Mask, clock: Clock) -> list[Chamber]:
    """The chambers of a set of candidates."""
    labels, count = masks.label_linked(*_links(pieces), clock)
    sizes = masks.sizes(labels[pieces.nonzero()[:2]], count, clock)
    doors = _doors(pieces, labels, clock)
    owner = _join_closets(doors, sizes.tolist(), clock)
    kept, renumbered = numpy.unique(owner, return_inverse=True)
    labels = renumbered.astype(labels.dtype)[labels]
    is_door = numpy.zeros((pieces.shape[0] + 1, pieces.shape[1] + 1), bool)
    for cell, sharers in clock.each(doors.items()):
        is_door[cell] = len(sharers) > 1
    chambers = []
    for label, boxes in enumerate(clock.each(masks.hulls(labels, len(kept) - 1, clock)), 1):
        own = pieces[boxes.slices] & (labels[boxes.slices] == label)[..., None]
        cells = covered_by(own)
        window = Window(boxes.top, boxes.bottom + 1, boxes.left, boxes.right + 1)
        chambers.append(Chamber(own, cells, cells_in(cells & is_door[window.slices]), boxes.origin))
    return chambers


def bays(pieces: Mask) -> Grid:
    """Label the boxes of a chamber by its wide parts, which necks of two cells hold apart."""
    boxes, across, down = _links(pieces)
    wide = across[:-1] & across[1:] & down[:, :-1] & down[:, 1:]
    across, down = numpy.zeros_like(across), numpy.zeros_like(down)
    for links in across[:-1], across[1:], down[:, :-1], down[:, 1:]:
        links |= wide
    return masks.label_linked(boxes, across, down)[0]


def _corners_in_use(pieces: Mask) -> list[Mask]:
    """For each corner, the boxes with a piece that covers it."""
    tl, tr, bl, br = numpy.moveaxis(pieces, 2, 0)
    return [tr | bl | br, tl | bl | br, tl | tr | br, tl | tr | bl]


def _links(pieces: Mask) -> tuple[Mask, Mask, Mask]:
    """The boxes in use, and which share a chamber with the next one across, and the next down."""
    tl, tr, bl, br = _corners_in_use(pieces)
    return tl | br, (tr & br)[:, :-1] & (tl & bl)[:, 1:], (bl & br)[:-1] & (tl & tr)[1:]


def _doors(pieces: Mask, labels: Grid, clock: Clock) -> dict[Cell, set[int]]:
    """Each door, with the chambers that share it."""
    claims = numpy.zeros((4, labels.shape[0] + 1, labels.shape[1] + 1), labels.dtype)
    for claim, offset, used in zip(claims, OFFSET.values(), _corners_in_use(pieces), strict=True):
        at_offset(claim, offset)[...] = labels * used
    shared = ((claims > 0) & (claims < claims.max(0))).any(0)
    return {
        (row, col): set(claims[:, row, col].tolist()) - {0}
        for row in clock.each(range(len(shared)))
        for col in numpy.flatnonzero(shared[row]).tolist()
    }


def _join_closets(doors: dict[Cell, set[int]], sizes: list[int], clock: Clock) -> Grid:
    """Join each small chamber to a neighbour that gains no doors by it, or still has few.

    Most chambers are mere passages, which would swell the formula of the doors several times over.
    Updates `doors`, and returns for each chamber the one that it is now part of.
    """
    doors_of: defaultdict[int, set[Cell]] = defaultdict(set)
    for cell, chambers in clock.each(doors.items()):
        for chamber in chambers:
            doors_of[chamber].add(cell)

    joins = []
    queue = sorted(doors_of, key=sizes.__getitem__)
    for closet in clock.each(chamber for chamber in queue if sizes[chamber] <= _CLOSET):
        near = {chamber for cell in doors_of[closet] for chamber in doors[cell]} - {closet}
        if hosts := [host for host in near if _may_join(closet, host, doors, doors_of)]:
            host = min(hosts, key=lambda chamber: (sizes[chamber], chamber))
            for cell in doors_of.pop(closet):
                doors[cell] = doors[cell] - {closet} | {host}
                if len(doors[cell]) > 1:
                    doors_of[host].add(cell)
                else:
                    doors_of[host].discard(cell)
            sizes[host] += sizes[closet]
            joins.append((closet, host))
            queue.append(host)
    owner = numpy.arange(len(sizes))
    for closet, host in reversed(joins):
        owner[closet] = owner[host]
    return owner


def _may_join(
    closet: int, host: int, doors: dict[Cell, set[int]], doors_of: dict[int, set[Cell]]
) -> bool:
    gained = sum(host not in doors[cell] for cell in doors_of[closet])
    lost = sum(doors[cell] == {closet, host} for cell in doors_of[closet])
    return gained - lost <= max(_FEW_DOORS - len(doors_of[host]), 0)
