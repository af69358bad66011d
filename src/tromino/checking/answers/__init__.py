"""Reading an answer as a program printed it, in three stages.

1. `layouts.py` splits each line into cells, in every way that programs print them.
2. `tables.py` finds the rows that make up the last board, among prompts and traces.
3. `marks.py` decides which marks are pieces, holes and uncovered cells.

No stage repairs anything: a guess is about how the text is laid out, and it is always reported.
"""

from contextlib import suppress
from typing import Any

import numpy

from tromino.checking.answers.marks import Answer, interpret
from tromino.checking.answers.tables import find_table
from tromino.checking.answers.tokens import Expected, Symbols
from tromino.errors import InputError
from tromino.formats import saved
from tromino.formats.decoding import lines_of
from tromino.language import _
from tromino.model import rules
from tromino.model.piece import Grid

__all__ = ["Answer", "Expected", "read_answer"]


def read_answer(answer: Any, expected: Expected) -> Answer:
    """Read text, a file's bytes, nested lists or an array."""
    symbols = Symbols()
    notes: list[str] = []
    if isinstance(answer, bytes) and answer.startswith(saved.NPY_MAGIC):
        codes = saved.saved_grid(answer)
    elif isinstance(answer, str | bytes):
        codes = _from_text(lines_of(answer), expected, symbols, notes)
    else:
        codes = _from_rows(answer, expected, symbols, notes)
    return interpret(codes.astype(numpy.int64, copy=False), symbols, expected, notes)


def _from_text(lines: list[str], expected: Expected, symbols: Symbols, notes: list[str]) -> Grid:
    if saved.is_saved_json(lines):
        return saved.json_grid(lines)
    with suppress(InputError):  # text that is a tiling and nothing else needs no guessing
        if rules.is_tiling(grid := saved.plain_grid(lines)):
            return grid
    if len(lines) == 1 and lines[0].endswith((".txt", ".csv", ".json", ".npy")):
        raise InputError(_("This is the name of a file. Give its contents instead."))
    return find_table(lines, expected, symbols, notes)


def _from_rows(rows: Any, expected: Expected, symbols: Symbols, notes: list[str]) -> Grid:
    with suppress(InputError):
        return saved.as_grid(rows)
    if hasattr(rows, "__array__") and not isinstance(rows, numpy.ndarray):
        rows = numpy.asarray(rows)
    try:
        rows = list(rows)
        if rows and all(isinstance(row, str) for row in rows):
            return _from_text(lines_of("\n".join(rows)), expected, symbols, notes)
        return saved.as_grid([symbols.encode([str(c).strip() for c in row]) for row in rows])
    except TypeError:
        raise InputError(_("An answer is text, rows of cells, or a 2-D array.")) from None
