"""The two formats made for eyes: aligned numbers, and numbers inside outlines."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy

from tromino import limits
from tromino.formats.digits import aligned
from tromino.model.numbered import NumberedBoard, require_grid_size
from tromino.model.piece import HOLE, Grid
from tromino.model.window import Window
from tromino.threads import in_parallel

Chunk = tuple[Any, int]
"""Bytes to write, and how many rows of the board they finish."""

_BAND_CELLS = 2**20
_SLICE_CELLS = 2**16  # formatting goes in slices that stay in the processor's cache
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the lines that meet: up 1, right 2, down 4, left 8


def cell_width(largest: int) -> int:
    """Wide enough that columns never touch."""
    return max(3, len(str(largest)) + 1)


def in_bands(
    tiling: NumberedBoard, window: Window, encode: Callable[[Grid], Any]
) -> Iterator[Chunk]:
    """Encode a window from top to bottom, holding only a few bands of it at a time."""
    cols = window.shape[1]

    def work(band: Window) -> list[Chunk]:
        grid = tiling[band.slices]
        step = max(_SLICE_CELLS // cols, 1)
        slices = (grid[top : top + step] for top in range(0, len(grid), step))
        return [(encode(part), len(part)) for part in slices]

    band_cells = (
        _SLICE_CELLS // 4 if tiling.dtype == object else _BAND_CELLS
    )  # Python ints are slow
    for chunks in in_parallel(work, window.bands(max(band_cells // cols, 1))):
        yield from chunks


def text_chunks(tiling: NumberedBoard, window: Window) -> Iterator[Chunk]:
    width = cell_width(tiling.piece_count)
    return in_bands(tiling, window, lambda grid: aligned(grid, width))


def as_text(tiling: NumberedBoard) -> str:
    require_grid_size(tiling, tiling.shape, limits.STRING_CELLS)
    chunks = text_chunks(tiling, Window.whole(tiling.shape))
    return b"".join(data for data, _rows in chunks)[:-1].decode()


def boxes_chunks(tiling: NumberedBoard, window: Window) -> Iterator[Chunk]:
    width = len(str(tiling.piece_count)) + 2
    above = None
    for band in window.bands(max(_SLICE_CELLS // window.shape[1], 1)):
        for row in tiling[band.slices]:
            yield (_rule(above, row, width) + _walled(row, width)).encode(), 1
            above = row
    yield _rule(above, None, width).encode(), 0


def _walls(row: Grid) -> Grid:
    """Is there a line before each cell, and after the last?"""
    return numpy.concatenate([[True], row[1:] != row[:-1], [True]])


def _walled(row: Grid, width: int) -> str:
    cells = (f"{'X' if number == HOLE else number} ".rjust(width) for number in row.tolist())
    walls = ("│" if wall else " " for wall in _walls(row))
    return "".join(wall + cell for cell, wall in zip(cells, walls, strict=False)) + "│\n"


def _rule(above: Grid | None, below: Grid | None, width: int) -> str:
    """The line between two rows. None stands for what lies beyond the window."""
    up, down = (0 if row is None else _walls(row) for row in (above, below))
    joints = numpy.asarray(up + 4 * down)
    lined = numpy.ones(len(joints) - 1, bool) if above is None or below is None else above != below
    joints[:-1] += 2 * lined
    joints[1:] += 8 * lined
    runs = ["─" * width if line else " " * width for line in lined] + ["\n"]
    return "".join(_JOINTS[joint] + run for joint, run in zip(joints, runs, strict=True))
