"""Reading back what `grids.py` writes, exactly and without guessing."""

import io
import json
import re
from typing import Any

import numpy

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import lines_of
from tromino.formats.files import PathLike, unreadable
from tromino.formats.grids import JSON_FORMAT, JSON_VERSION
from tromino.language import _, quoted
from tromino.model.piece import Grid

NPY_MAGIC = b"\x93NUMPY"
_NO_CELLS = re.compile(r"[\s,;\u2500-\u257f+|-]*|sep=.")
_EMPTY_FIELD = re.compile(r"[,;] *[,;] *[^,;\s]")
_SEPARATORS = str.maketrans(',;"|│', "     ")
_NUMBERS = re.compile(r"(?:\s*+-?[0-9]{1,18}+(?!\S))++\s*", re.ASCII)


def saved_grid(data: bytes) -> Grid:
    if data.startswith(NPY_MAGIC):
        return npy_grid(io.BytesIO(data))
    lines = lines_of(data)
    return json_grid(lines) if is_saved_json(lines) else plain_grid(lines)


def is_saved_json(lines: list[str]) -> bool:
    first = next(line for line in lines if line.strip())
    return first.lstrip().startswith("{") and any(f'"{JSON_FORMAT}"' in line for line in lines)


def plain_grid(lines: list[str]) -> Grid:
    """A table of whole numbers and X, with nothing else around it."""
    rows: list[Grid] = []
    for number, line in enumerate(lines, 1):
        if _NO_CELLS.fullmatch(line):
            continue
        row = integers(line.translate(_SEPARATORS).replace("X", "-1").replace("x", "-1"))
        if row is None or _EMPTY_FIELD.search(line):
            raise InputError(_("Line {line} is not a row of whole numbers and X.", line=number))
        if rows and len(row) != len(rows[0]):
            raise ragged(number, len(row), len(rows[0]))
        rows.append(row)
    return as_grid(rows)


def integers(text: str) -> Grid | None:
    """The numbers of a line that holds only whole numbers and white space, parsed in C."""
    return numpy.fromstring(text, numpy.int64, sep=" ") if _NUMBERS.fullmatch(text) else None


def ragged(line: int, found: int, usual: int) -> InputError:
    return InputError(
        _(
            "Line {line} has {found} cells, but the rows next to it have {usual}.",
            line=line,
            found=found,
            usual=usual,
        )
    )


def run_together() -> InputError:
    return InputError(
        _(
            "The numbers run together, with no separator and no fixed width. "
            "Print a space after each."
        )
    )


def json_grid(lines: list[str]) -> Grid:
    try:
        saved = json.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise InputError(_("The JSON is damaged: {why}.", why=quoted(error, 80))) from None
    if not isinstance(saved.get("version"), int):
        raise InputError(_("The JSON is damaged: {why}.", why="version"))
    if saved["version"] != JSON_VERSION:
        raise InputError(
            _(
                "This file has format version {found}, and this tromino reads version {known}. "
                "Upgrade tromino.",
                found=quoted(saved.get("version")),
                known=JSON_VERSION,
            )
        )
    if "window" in saved:
        raise InputError(_("This file holds only a window of a tiling, not all of it."))
    grid = as_grid(saved.get("grid"))
    if grid.shape != (saved.get("rows"), saved.get("cols")):
        raise InputError(_("The grid does not have the rows and cols that the file states."))
    return grid


def npy_grid(source: PathLike | io.BytesIO) -> Grid:
    try:
        if isinstance(source, io.BytesIO):
            return as_grid(numpy.load(source))
        # Mapped, so that the size is checked before any memory is claimed; then copied, so that
        # the file is not held open.
        return numpy.array(as_grid(numpy.load(source, mmap_mode="r")))
    except InputError:
        raise
    except Exception as error:  # NumPy raises many kinds, MemoryError for a false header
        if isinstance(error, OSError) and error.filename:
            raise unreadable(error.filename, error) from None
        raise InputError(
            _("The .npy file is damaged: it is cut short, or holds no array of numbers.")
        ) from None


def as_grid(rows: Any) -> Grid:
    """A non-empty 2-D array of whole numbers."""
    try:
        grid = numpy.asarray(rows)
    except ValueError:
        grid = numpy.empty(0)
    if grid.size > limits.GRID_CELLS:
        raise InputError(_("A grid can have at most {most:,} cells.", most=limits.GRID_CELLS))
    if grid.dtype.kind == "f" and (abs(grid) < 2**53).all() and (grid == grid.round()).all():
        grid = grid.astype(numpy.int64)
    if grid.ndim != 2 or not grid.size or grid.dtype.kind not in "iu" or grid.max() >= 2**63:
        raise InputError(_("A grid must be rows of equal length that hold whole numbers."))
    return grid if grid.dtype == numpy.int32 else grid.astype(numpy.int64, copy=False)
