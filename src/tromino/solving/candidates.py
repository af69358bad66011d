"""Sets of pieces that might be laid, as bools by row of the box, column of the box, and gap."""

import numpy

from tromino.model.piece import CORNERS, SHAPE, Mask, at_offset, fitting


def pieces_on(needed: Mask, free: Mask) -> Mask:
    """The pieces that lie on free cells and touch a needed one."""
    spare = ~needed
    return numpy.stack([fitting(free, gap) & ~fitting(spare, gap) for gap in CORNERS], 2)


def covered_by(pieces: Mask) -> Mask:
    """The cells under at least one of these pieces."""
    covered = numpy.zeros((pieces.shape[0] + 1, pieces.shape[1] + 1), bool)
    for index, gap in enumerate(CORNERS):
        for offset in SHAPE[gap]:
            at_offset(covered, offset)[...] |= pieces[..., index]
    return covered
