"""How a board looks, as data for the page, so that its scripts repeat no rule of `drawing`."""

import numpy

from tromino.drawing import outlines, palette
from tromino.drawing.colouring import fills_for
from tromino.model.piece import CORNERS
from tromino.solving import tile
from tromino.web.questions import coloured_pieces

_NAMED_COLOURS = ("PAPER", "EMPTY", "QUIET", "FAULT", "HOLE_FILL", "ALERT", "GRID_LINE", "INK")
_LONGEST_LABEL = 8


def facts(largest: int) -> dict[str, object]:
    return {
        "outlines": [outlines.PIECE_OUTLINE[gap] for gap in CORNERS],
        "palette": palette.PIECE_PALETTE,
        "colours": {name: palette.PIECE_PALETTE[getattr(palette, name)] for name in _NAMED_COLOURS},
        "byBox": _by_box(largest),
        "byDepth": {2**k: _by_depth(k) for k in range(1, largest.bit_length())},
        "look": {
            "outlineWidth": outlines.OUTLINE_WIDTH,
            "baseline": outlines.BASELINE,
            "crossInset": outlines.CROSS_INSET,
            "crossWidth": outlines.CROSS_WIDTH,
            "markInset": outlines.MARK_INSET,
            "markWidth": outlines.MARK_WIDTH,
            "numberedSide": outlines.NUMBERED_SIDE,
            "labelSizes": [outlines.size_for(length) for length in range(_LONGEST_LABEL + 1)],
        },
    }


def _by_box(side: int) -> list[str]:
    """A digit for the colour of the classic piece in each box. No hole or side changes it."""
    digits = numpy.full((side, side), "0")
    for row, col, _gap, colour in coloured_pieces(numpy.asarray(tile(side, (0, 0)))):
        digits[row, col] = str(colour)
    return ["".join(row) for row in digits]


def _by_depth(levels: int) -> list[str]:
    """The colour of each level of a board, from the top."""
    side = 2**levels
    fills = fills_for(numpy.asarray(tile(side, (0, 0))), (0, 0), "depth", levels)
    # With the hole at the top left, each level has a piece with its elbow on the diagonal.
    return [palette.RAMP[fills[side >> level, side >> level]] for level in range(1, levels + 1)]
