"""Writing a tiling as numbers: text, boxes, CSV, JSON and NumPy's .npy."""

import io
from collections.abc import Callable, Iterator

from tromino import limits
from tromino.errors import InputError
from tromino.formats.digits import separated
from tromino.formats.text import Chunk, boxes_chunks, in_bands, text_chunks
from tromino.language import _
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

    header = io.BytesIO()
    fields = {"descr": tiling.dtype.str, "fortran_order": False, "shape": window.shape}
    write_array_header_1_0(header, fields)
    yield header.getvalue(), 0
    yield from in_bands(tiling, window, lambda grid: grid)


WRITERS: dict[str, Callable[[NumberedBoard, Window], Iterator[Chunk]]] = {
    "text": text_chunks,
    "boxes": boxes_chunks,
    "csv": csv_chunks,
    "json": json_chunks,
    "npy": npy_chunks,
}


def grid_chunks(tiling: NumberedBoard, window: Window, format: str) -> Iterator[Chunk]:
    """Check the limits at once, and encode as the result is read."""
    require_grid_size(tiling, window.shape)
    if window.shape[1] > limits.ROW_CELLS:
        raise InputError(
            _("A row can have at most {most:,} cells: narrow the --window.", most=limits.ROW_CELLS)
        )
    if format == "npy" and tiling.dtype == object:
        raise InputError(_("These numbers are too large for .npy: use text, CSV or JSON."))
    return WRITERS[format](tiling, window)
