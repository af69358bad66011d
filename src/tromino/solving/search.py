"""Exact search on a small window, with sets of cells as the bits of an int.

Every search here answers one question: can pieces that lie on `free` cells, and do not overlap,
cover all the `needed` cells? Free cells that are not needed may be covered or left.

A window is laid out row by row from bit 0, `stride` bits to a row. An empty row above it and an
empty column on its left keep shifts from wrapping round.
"""

from functools import lru_cache

import numpy

from tromino.model.piece import Mask, Placement, cells_of, placements_over

_Move = tuple[int, Placement]
"""A piece over the middle of a 3×3 patch: its cells as bits, and its place in the patch."""


class GaveUpError(Exception):
    """The search spent the effort it was allowed, and has no answer."""


def cover(needed: Mask, free: Mask, effort: int, due: Mask | None = None) -> list[Placement] | None:
    """Pieces that cover the needed cells, or None if there are none.

    Gives up after `effort` dead ends. If some cells are `due`, returns only their pieces.
    """
    want, start = bits_of(needed), bits_of(free)
    return _search(want, start, want if due is None else bits_of(due), free.shape[1] + 1, effort)


def cover_ahead(due: Mask, free: Mask, steps: int, effort: int) -> list[Placement] | None:
    """Pieces over the due cells that leave the free cells within `steps` of them coverable."""
    stride, keep, start = free.shape[1] + 1, bits_of(due), bits_of(free)
    want = keep
    for _step in range(steps):
        want |= (want << 1 | want >> 1 | want << stride | want >> stride) & start
    return _search(want, start, keep, stride, effort)


def _search(want: int, free: int, keep: int, stride: int, effort: int) -> list[Placement] | None:
    """Depth first, never twice into one dead end. Returns the pieces that touch `keep`."""
    patch = 0b111 * (1 + (1 << stride) + (1 << 2 * stride))
    dead_ends = set()
    path: list[tuple[int, int, tuple[_Move, ...], int]] = []
    while needed := want & free:
        cell = 0 if free in dead_ends else _tightest(needed, free, stride)
        corner = cell - stride - 1
        moves, choice = _moves(free >> corner & patch, stride) if cell else (), 0
        while choice == len(moves):
            dead_ends.add(free)
            if not path:
                return None
            if len(dead_ends) > effort:
                raise GaveUpError
            free, corner, moves, choice = path.pop()
        path.append((free, corner, moves, choice + 1))
        free ^= moves[choice][0] << corner
    placements = []
    for _free, corner, moves, tried in path:
        bits, (down, right, gap) = moves[tried - 1]
        if keep >> corner & bits:
            placements.append((corner // stride + down - 1, corner % stride + right - 1, gap))
    return placements


def bits_of(mask: Mask) -> int:
    padded = numpy.zeros((mask.shape[0] + 1, mask.shape[1] + 1), bool)
    padded[1:, 1:] = mask
    return int.from_bytes(numpy.packbits(padded, bitorder="little").tobytes(), "little")


def mask_of(bits: int, shape: tuple[int, ...]) -> Mask:
    rows, cols = shape[0] + 1, shape[1] + 1
    packed = numpy.frombuffer(bits.to_bytes(rows * cols // 8 + 1, "little"), numpy.uint8)
    padded = numpy.unpackbits(packed, count=rows * cols, bitorder="little")
    return padded.view(bool).reshape(rows, cols)[1:, 1:]


@lru_cache(maxsize=2**14)
def _moves(free: int, stride: int) -> tuple[_Move, ...]:
    """The pieces that fit over the middle of a patch, topmost first."""
    moves = sorted(
        (sum(1 << row * stride + col for row, col in cells_of(move)), move)
        for move in placements_over((1, 1))
    )
    return tuple((bits, move) for bits, move in moves if free & bits == bits)


def _tightest(needed: int, free: int, stride: int) -> int:
    """The bit index of the cell to cover next, or 0 if no piece reaches some needed cell.

    All boxes are examined at once, each at the bit of its top left cell. A box with three free
    cells gives each of them one way to be covered, and a box with four gives each three ways.
    A cell with just one way goes first; otherwise the first cell in reading order does.
    """
    right = free >> 1
    two, some = free & right, free | right  # of the two cells in a box's top row
    lower_two = two >> stride
    fits = two & some >> stride | lower_two & some  # three or four cells are free
    full = two & lower_two
    beside = fits << 1
    once, often = fits | beside, fits & beside | full | full << 1
    from_above = once << stride
    if needed & (once | from_above) != needed:
        return 0
    several_ways = often | often << stride | once & from_above
    one_way = needed ^ (needed & several_ways)
    choice = one_way or needed
    return (choice & -choice).bit_length() - 1
