"""Writing a tiling as numbers: text, boxes, CSV, JSON and NumPy's .npy."""

import io
import itertools
from collections.abc import Iterator

from tromino import limits
from tromino.errors import InputError
from tromino.formats.digits import separated
from tromino.formats.text import Chunk, in_bands
from tromino.language import _, option
from tromino.model.numbered import NumberedBoard, require_grid_size
from tromino.model.piece import Grid
from tromino.model.window import Window

JSON_FORMAT = "tromino-tiling"
JSON_VERSION = 1


def csv_chunks(tiling: NumberedBoard, window: Window) -> Iterator[Chunk]:
    return in_bands(tiling, window, lambda grid: separated(grid, b","))


def json_chunks(tiling: NumberedBoard, window: Window) -> Iterator[Chunk]:
    def as_lists(grid: Grid) -> bytes:
        return b",\n[" + separated(grid, b",")[:-1].replace(b"\n", b"],\n[") + b"]"

    rows, cols = tiling.shape
    head = f'{{"format": "{JSON_FORMAT}", "version": {JSON_VERSION}, "rows": {rows}, "cols": {cols}'
    if window.shape != tiling.shape:
        head += ', "window": [[{}, {}], [{}, {}]]'.format(*window)
    bands = in_bands(tiling, window, as_lists)
    first, done = next(bands)
    yield f'{head}, "grid": ['.encode() + first.removeprefix(b","), done
    yield from bands
    yield b"\n]}\n", 0


def json_line(tiling: NumberedBoard) -> str:
    """The same document on one line, for a stream of several."""
    chunks = json_chunks(tiling, Window.whole(tiling.shape))
    return b"".join(data for data, _rows in chunks).replace(b"\n", b"").decode()


def npy_chunks(tiling: NumberedBoard, window: Window) -> Iterator[Chunk]:
    from numpy.lib.format import write_array_header_1_0

    if tiling.dtype == object:
        raise InputError(_("These numbers are too large for .npy: use text, CSV or JSON."))
    header = io.BytesIO()
    fields = {"descr": tiling.dtype.str, "fortran_order": False, "shape": window.shape}
    write_array_header_1_0(header, fields)
    return itertools.chain([(header.getvalue(), 0)], in_bands(tiling, window, lambda grid: grid))


def require_writable_size(tiling: NumberedBoard, window: Window) -> None:
    require_grid_size(tiling, window.shape)
    if window.shape[1] > limits.ROW_CELLS:
        raise InputError(
            _(
                "A row can have at most {most:,} cells: narrow the {window}.",
                window=option("window"),
                most=limits.ROW_CELLS,
            )
        )
