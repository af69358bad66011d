"""Exact search on a small window, with sets of cells as the bits of an int.

Every search here answers one question: can pieces that lie on `free` cells, and do not overlap,
cover all the `needed` cells? Free cells that are not needed may be covered or left.
"""

from functools import lru_cache

import numpy

from tromino.piece import Mask, Placement, cells_of, placements_over


class GaveUpError(Exception):
    """The search spent the effort it was allowed, and has no answer."""


def cover(needed: Mask, free: Mask, effort: int) -> list[Placement] | None:
    """Pieces that cover the needed cells, or None if there are none.

    Depth first, with at most `effort` dead ends. Each position is visited once.
    """
    stride = free.shape[1] + 1
    want, start = _bits(needed), _bits(free)
    moves = _moves(stride)
    seen = set()
    stack: list[tuple[int, _Trail]] = [(start, None)]
    while stack:
        left, trail = stack.pop()
        if not want & left:
            return _placements(trail, stride)
        index = None if left in seen else _tightest(want & left, left, stride)
        seen.add(left)
        if index is None:
            if (effort := effort - 1) < 0:
                raise GaveUpError
            continue
        corner = index - stride - 1
        around = left >> corner
        for bits, move in moves:
            if around & bits == bits:
                stack.append((left ^ bits << corner, (trail, corner, move)))
    return None


_Trail = tuple["_Trail", int, Placement] | None
"""The pieces laid so far, as a linked list: (the earlier ones, a bit index, a move from it)."""


def _bits(mask: Mask) -> int:
    """A mask as an int, row by row from bit 0.

    An empty row above and an empty column on the left keep shifts from wrapping round.
    """
    padded = numpy.zeros((mask.shape[0] + 1, mask.shape[1] + 1), bool)
    padded[1:, 1:] = mask
    return int.from_bytes(numpy.packbits(padded, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=256)
def _moves(stride: int) -> list[tuple[int, Placement]]:
    """The twelve pieces over the middle of a 3×3 patch. The topmost is last, to be tried first."""
    moves = [
        (sum(1 << row * stride + col for row, col in cells_of(move)), move)
        for move in placements_over((1, 1))
    ]
    return sorted(moves, reverse=True)


def _tightest(needed: int, free: int, stride: int) -> int | None:
    """The bit index of the cell to cover next, or None if no piece reaches some needed cell.

    All boxes are examined at once, each at the bit of its top left cell. A box with three free
    cells gives each of them one way to be covered, and a box with four gives each three ways.
    A cell with just one way goes first; otherwise the first cell in reading order does.
    """
    right, below = free >> 1, free >> stride
    across = below >> 1
    top, bottom = free & right, below & across
    roomy = top & (below | across) | bottom & (free | right)  # three or four cells are free
    full = top & bottom
    pair, both = roomy | roomy << 1, roomy & roomy << 1 | full | full << 1
    if needed & ~(pair | pair << stride):
        return None
    forced = needed & ~(both | both << stride | pair & pair << stride)
    choice = forced or needed
    return (choice & -choice).bit_length() - 1


def _placements(trail: _Trail, stride: int) -> list[Placement]:
    placements = []
    while trail:
        trail, corner, (down, right, gap) = trail
        row, col = divmod(corner, stride)
        placements.append((row + down - 1, col + right - 1, gap))
    return placements
