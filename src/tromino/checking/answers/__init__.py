"""Reading an answer as a program printed it. docs/formats.md states the grammar.

1. `formats/tables/` classifies the lines, and groups the rows into tables.
2. `extras.py` takes captions, headings and earlier frames out of a table.
3. `last_board.py` takes the last table, and refuses to ignore anything that looks like a row.
4. `marks.py` decides which marks are pieces, holes and uncovered cells.

`other_forms.py` knows what is no grid: lists of pieces, other judges' formats, and source code.
Whether a table is a valid tiling never decides anything, or the reader would lean towards "valid".
No stage repairs, and every guess is reported.
"""

from contextlib import suppress
from typing import Any

import numpy

from tromino.checking.answers import other_forms
from tromino.checking.answers.expected import Expected
from tromino.checking.answers.last_board import last_board
from tromino.checking.answers.marks import Answer, interpret
from tromino.clock import Clock
from tromino.errors import InputError
from tromino.formats import saved
from tromino.formats.decoding import lines_of
from tromino.formats.tables.lines import unwrapped
from tromino.formats.tables.symbols import Symbols
from tromino.language import _
from tromino.model.piece import HOLE, Grid

__all__ = ["Answer", "Expected", "read_answer", "read_marks"]


def read_answer(answer: Any, expected: Expected, clock: Clock) -> Answer:
    """Read text, a file's bytes, nested lists or an array."""
    symbols = Symbols()
    if isinstance(answer, bytes) and answer.startswith(saved.NPY_MAGIC):
        answer = saved.saved_grid(answer)
    if isinstance(answer, str | bytes):
        return _from_text(lines_of(answer), expected, symbols, clock)
    try:
        return interpret(symbols.from_numbers(saved.as_grid(answer)), symbols, expected, [])
    except InputError:
        rows = numpy.asarray(answer) if hasattr(answer, "__array__") else answer
    try:
        rows = list(rows)
        if rows and all(isinstance(row, str) for row in rows):
            return _from_text(lines_of("\n".join(rows)), expected, symbols, clock)
        codes = saved.as_grid([symbols.encode([str(c).strip() for c in row]) for row in rows])
    except TypeError:
        raise InputError(_("An answer is text, rows of cells, or a 2-D array.")) from None
    return interpret(codes, symbols, expected, [])


def read_marks(text: str | bytes, expected: Expected, clock: Clock) -> tuple[Grid, Symbols]:
    """The board's cells as they stand, for a caller that knows what each mark means."""
    symbols = Symbols()
    lines = symbols.with_stand_ins(lines_of(text), expected.words)
    board = last_board(unwrapped(lines), expected, symbols, clock)
    if board is None:
        raise other_forms.no_board(lines)
    return board.codes, symbols


def _from_text(lines: list[str], expected: Expected, symbols: Symbols, clock: Clock) -> Answer:
    if saved.is_saved_json(lines):
        return interpret(symbols.from_numbers(saved.json_grid(lines)), symbols, expected, [])
    lines = symbols.with_stand_ins(lines, expected.words)
    listed, rest = other_forms.take_pieces(unwrapped(lines), expected)
    try:
        board = last_board(rest, expected, symbols, clock)
    except InputError as error:
        form = other_forms.no_board(lines)
        raise form if isinstance(form, other_forms.OtherFormError) else error from None
    if board is not None:
        other_forms.refuse_other_forms(board, lines, symbols, expected)
        listed = other_forms.pieces_in_rows(board, expected)
    elif other_forms.has_source(lines):  # its triples of cells are shapes or offsets
        raise other_forms.no_board(lines)
    if listed:
        return other_forms.answer_from_pieces(listed, expected)
    if board is not None:
        answer = interpret(board.codes, symbols, expected, list(board.notes))
        return answer._replace(lines=board.span)
    with suppress(InputError):  # a saved board with nothing to cover may have a side of 1
        if ((grid := saved.plain_grid(lines)) == HOLE).all():
            return interpret(grid, symbols, expected, [])
    raise other_forms.no_board(lines)
