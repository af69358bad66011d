import numpy

import tromino


def check(side, hole, output):
    board = numpy.asarray(tromino.tile(side, hole, order="tl,tr,bl,br")).clip(0)
    due = [" ".join(map(str, row)) for row in board.tolist()]
    printed = [line.rstrip() for line in output.splitlines()]
    for number, (one, other) in enumerate(zip(printed, due, strict=False), 1):
        if one != other:
            return f"Line {number} must be: {other}"
    return None if len(printed) == side else f"Print {side} lines, and not {len(printed)}."
