"""Which colour each piece gets. All of it works on whole arrays of 2×2 boxes."""

import numpy
from numpy.typing import NDArray

from tromino.drawing import palette
from tromino.errors import InputError
from tromino.language import _, quoted
from tromino.model.piece import CORNERS, NO_PIECE, OFFSET, SHAPE, Cell, Grid, at_offset, gaps_in

Fills = NDArray[numpy.uint8]

SCHEMES = ("neighbours", "depth", "orientation", "none")
_BIT_INDEX = numpy.array([max(n.bit_length() - 1, 0) for n in range(256)], numpy.uint8)


def fills_for(grid: Grid, origin: Cell, scheme: str, levels: int) -> Fills:
    """A palette index for each cell of a whole piece, and 0 elsewhere.

    `levels` is k on a classic board of side 2^k, and 0 on any other.
    """
    if scheme not in SCHEMES:
        raise InputError(
            _(
                "Unknown colouring {x}: use one of {known}.",
                x=quoted(scheme),
                known=", ".join(SCHEMES),
            )
        )
    gaps = gaps_in(grid)
    if scheme == "orientation":
        return _painted(gaps, gaps)
    if scheme == "none":
        return _painted(gaps, numpy.uint8(palette.PAPER))
    rows, cols = (range(start, start + n) for start, n in zip(origin, gaps.shape, strict=True))
    height = _heights(rows)[:, None]
    recursive = not ((gaps != NO_PIECE) & (height != _heights(cols))).any()
    if scheme == "depth":
        if not (levels and recursive):
            raise InputError(_("Only the classic tiling has a depth to colour by."))
        step = max((len(palette.RAMP) - 1) // max(levels - 1, 1), 1)
        return _painted(gaps, numpy.minimum(height * numpy.uint8(step), len(palette.RAMP) - 1))
    if recursive:
        # The smallest pieces alternate like a chessboard, and no two of the others touch.
        chessboard = _half_parity(rows)[:, None] ^ _half_parity(cols)
        return _painted(gaps, numpy.maximum(chessboard, (height > 0) * numpy.uint8(2)))
    return _greedy(gaps)


def _heights(boxes: range) -> Fills:
    """A box starts at index i in the middle of a square of side 2^(h + 1) for just this h."""
    return numpy.array([(i + 1 & ~i).bit_length() - 1 for i in boxes], numpy.uint8)


def _half_parity(boxes: range) -> Fills:
    return numpy.array([i // 2 % 2 for i in boxes], numpy.uint8)


def _painted(gaps: Fills, colours: Fills | numpy.uint8) -> Fills:
    """Spread each box's colour over the three cells of its piece."""
    fills = numpy.zeros((gaps.shape[0] + 1, gaps.shape[1] + 1), numpy.uint8)
    colours = (gaps != NO_PIECE) * colours
    for index, corner in enumerate(CORNERS):
        at_offset(fills, OFFSET[corner])[...] |= (gaps != index) * colours
    return fills


def _greedy(gaps: Fills) -> Fills:
    """Give each piece the first colour that no neighbour has yet.

    A piece has at most seven neighbours, so eight colours are enough. Boxes three apart do not
    touch, so a ninth of the boxes can choose at the same time.
    """
    rows, cols = gaps.shape
    bits = numpy.zeros((rows + 3, cols + 3), numpy.uint8)  # 1 << colour, with a margin of one
    for top, left in numpy.ndindex(3, 3):
        group = gaps[top::3, left::3]

        def at(down: int, right: int, top: int = top, left: int = left) -> Fills:
            return bits[
                top + 1 + down : rows + 1 + down : 3, left + 1 + right : cols + 1 + right : 3
            ]

        near = {(r, c): at(r, c).copy() for r, c in numpy.ndindex(2, 2)}
        for (r, c), seen in near.items():  # all that touches this corner of the box
            seen |= at(r - 1, c) | at(r + 1, c) | at(r, c - 1) | at(r, c + 1)
        used = numpy.zeros_like(group)
        for index, gap in enumerate(CORNERS):
            first, second, third = (near[offset] for offset in SHAPE[gap])
            used |= (group == index) * (first | second | third)
        chosen = (group != NO_PIECE) * (~used & used + numpy.uint8(1))  # the lowest clear bit
        for index, corner in enumerate(CORNERS):
            at(*OFFSET[corner])[...] |= (group != index) * chosen
    return _BIT_INDEX[bits[1:-1, 1:-1]]
