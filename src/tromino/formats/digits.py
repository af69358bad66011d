"""A grid as right-aligned decimal text, four digits at a time instead of cell by cell."""

from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from tromino.model.piece import HOLE, Grid

_GROUP = 10_000


def aligned(grid: Grid, width: int, hole: bytes = b"X", after: bytes = b"") -> NDArray[numpy.uint8]:
    """ASCII rows: each cell in `width` columns and followed by `after`, then a line feed."""
    rows, cols = grid.shape
    pitch = width + len(after)
    text = numpy.empty((rows, cols * pitch + 1), numpy.uint8)
    text[:, -1] = ord("\n")

    def columns(start: int, size: int) -> NDArray[Any]:
        """The same few bytes of every cell, as one item each."""
        return numpy.ndarray(grid.shape, _item(size), text, start, (text.strides[0], pitch))

    rest = grid
    for end in range(width, 0, -4):
        size = min(end, 4)
        index = rest
        if end > 4:
            rest = rest // _GROUP
            # A group with digits before it shows its zeros: that is the table's upper half.
            index = numpy.minimum(index, index - (rest - 1) * _GROUP)
        table = _groups(size, units=end == width)
        columns(end - size, size)[...] = table.take(index.astype(numpy.intp), mode="clip")
    if after:
        columns(width, len(after))[...] = numpy.frombuffer(after, _item(len(after)))
    if grid.min() == HOLE:
        columns(0, width)[grid == HOLE] = numpy.frombuffer(hole.rjust(width), _item(width))
    return text


def separated(grid: Grid, separator: bytes, hole: bytes = b"-1") -> bytes:
    """Rows of numbers with one separator between them and no padding."""
    text = aligned(grid, max(len(str(grid.max())), len(hole)), hole, b",")
    text[:, -2] = ord(" ")
    return text.tobytes().translate(bytes.maketrans(b",", separator), delete=b" ")


def _item(size: int) -> str:
    return f"u{size}" if size in (1, 2, 4, 8) else f"V{size}"


@cache
def _groups(size: int, *, units: bool) -> NDArray[Any]:
    """The last `size` characters of 0 to 9999 padded with spaces, then padded with zeros."""
    numbers = numpy.arange(_GROUP, dtype=numpy.int16)[:, None]
    powers = 10 ** numpy.arange(size - 1, -1, -1, dtype=numpy.int16)
    with_zeros = (numbers // powers % 10 + ord("0")).astype(numpy.uint8)
    with_spaces = numpy.where(numbers >= powers, with_zeros, numpy.uint8(ord(" ")))
    if units:
        with_spaces[0, -1] = ord("0")
    return numpy.concatenate([with_spaces, with_zeros]).view(_item(size)).ravel()
