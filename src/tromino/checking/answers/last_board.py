"""Which table is the board: the last one that is no aside. No row is silently ignored."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy

from tromino.checking.answers.expected import Expected
from tromino.checking.answers.extras import (
    doubles,
    is_echo,
    is_heading,
    reshaped,
    without_extras,
)
from tromino.clock import Clock
from tromino.errors import InputError
from tromino.formats.saved import ragged, run_together
from tromino.formats.tables import layouts
from tromino.formats.tables.grouping import Grouper, Table
from tromino.formats.tables.layouts import LABELLED, is_caption
from tromino.formats.tables.lines import Kind, Line, classified
from tromino.formats.tables.symbols import BLANK, FIRST_WORD, Symbols, count_odd, distinct, strange
from tromino.language import _

_FOOTER_CELLS = 3
_LOG_CELLS = 7
_FEW_WORDS = 30  # characters
_GLUED = re.compile(r"(?=.{8})(?=.*\d{5})[\d\sXx-]++")
_ELLIPSIS = re.compile(r"\d\.?,? {1,9}\.\.\.,? {1,9}-?\d")


def last_board(
    texts: list[str], expected: Expected, symbols: Symbols, clock: Clock
) -> Table | None:
    """The board that counts, if there is any. `texts` come from `unwrapped`."""
    lines = [line for line in classified(texts, strange) if line.kind is not Kind.RULE]
    if any("..." in text and "[" in text and _ELLIPSIS.search(text) for text in texts):
        raise InputError(_("NumPy left cells out of this print (...). Print the rows one by one."))
    grouper = Grouper(
        lines, symbols, lambda table: expected.is_whole(*reshaped(table, expected).shape), 1, clock
    )
    try:
        board = _chosen(_last_tables(grouper, expected), expected)
    except InputError:
        if not (board := _shape(grouper, expected)):
            raise
    if len(expected.holes or ()) > 1 and not (board and expected.is_whole(*board.shape)):
        board = _shape(grouper, expected) or board
    return board and replace(board, notes=tuple(_notes(board, lines)))


def _from_the_end(grouper: Grouper, expected: Expected) -> Iterator[Table]:
    for table in grouper.tables():
        yield from reversed(without_extras(table, expected))


def _last_tables(grouper: Grouper, expected: Expected) -> list[Table]:
    """In order, from just before the last whole one. Nothing above that can matter."""
    tables = []
    found = _from_the_end(grouper, expected)
    for table in found:
        tables.append(table)
        if _is_glued(table) or (expected.is_whole(*table.shape) and table.cols > _FOOTER_CELLS):
            tables += itertools.islice(found, 1 if _is_glued(table) else 3)
            break
    return [table for table in reversed(tables) if not _is_prose(table, expected)]


def _chosen(tables: list[Table], expected: Expected) -> Table | None:
    boards: list[Table] = []  # each is what would count, if nothing followed
    above = None  # the table just above the last of them
    for index, table in enumerate(tables):
        if boards and _continues(boards[-1], table, expected):
            between = tables[index - 1]
            if between.span[0] > boards[-1].span[1] and not between.layout.reads_text:
                raise ragged(between.span[0], between.cols, table.cols)
            boards[-1] += table
        elif not boards or boards[-1].rows == 1 or not _is_aside(table, boards[-1], expected):
            boards.append(table)
            above = tables[index - 1] if index else None
    if not boards:
        return None
    _refuse_a_cut(boards[-1], above, expected)
    return _last_of(boards, expected)


def _last_of(boards: list[Table], expected: Expected) -> Table | None:
    last = boards[-1]
    earlier = [board for board in boards[-2:-1] if board.rows > 1]
    if last.rows == 1 and earlier:
        message = _(
            "Line {line} looks like the start of another board, which is cut short.",
            line=last.span[0],
        )
        raise InputError(message)
    if any(expected.is_whole(*board.shape) or board.cols == last.cols for board in earlier):
        return last.noting(_("There are several boards; the last one counts."))
    return last if last.rows > 1 else None


def _is_prose(table: Table, expected: Expected) -> bool:
    """Text that only happens to split evenly."""
    if table.layout is LABELLED and table.rows > 1:  # a row's label ends in : or =
        return not layouts.label_of(table.lines[-1].text).endswith((":", "="))
    if table.is_packed and not expected.is_whole(*table.shape):
        if all(is_caption(line.text) for line in table.lines):
            return True
        has_few_doubles = table.cols > 4 and 8 * doubles(table.codes) < table.cols
        has_signs = re.search(r"[:=,]|0\.\d", table.lines[0].text) is not None
        return table.rows == 1 and (has_few_doubles or has_signs)
    return table.rows == 1 and bool(is_heading(table.codes[0]) or table.codes.max() >= FIRST_WORD)


def _is_glued(table: Table) -> bool:
    """Do numbers of several digits touch in it, with no fixed width?"""
    return table.is_packed and _GLUED.fullmatch(table.lines[-1].text) is not None


def _continues(first: Table, second: Table, expected: Expected) -> bool:
    """Are these two parts of one board, with a gap or a line of text between them?"""
    if first.cols != second.cols or first.style != second.style:
        return False
    if expected.is_whole(*first.shape) or expected.is_whole(*second.shape):
        return False
    has_a_lone_row = min(first.rows, second.rows) == 1
    if has_a_lone_row and (first.cols <= _FOOTER_CELLS or first.layout is LABELLED):
        return False
    shared = numpy.intersect1d(distinct(first.codes), distinct(second.codes))
    if len(shared) > first.cols or (second.rows > 1 and _begins_like(second, first)):
        return False  # another attempt; two parts share only the pieces along the cut
    rows = first.rows + second.rows
    if expected.shape:
        return rows <= expected.shape[0]
    # With no size to go by, two tables of one height are two boards, unless they make a square.
    could_be_classic = rows < first.cols and first.cols.bit_count() == 1
    return first.rows != second.rows or rows == first.cols or could_be_classic


def _begins_like(table: Table, board: Table) -> bool:
    begun = max(table.cols - 1, 2)  # the last cell may be cut
    return numpy.array_equal(table.codes[0, :begun], board.codes[0, :begun])


def _is_aside(table: Table, board: Table, expected: Expected) -> bool:
    """Is what follows a board a footer or a log, and not another board or the start of one?"""
    if _is_glued(table):
        return False
    if table.rows == 1:
        return _is_footer(table, board)
    could_be_a_board = (
        table.shape == expected.shape
        or table.rows == table.cols > _FOOTER_CELLS
        or table.rows == board.rows
        or table.cols == board.cols
        or _begins_like(table, board)
    )
    if could_be_a_board:
        return False
    if table.layout is LABELLED:
        return True
    if table.is_packed and not board.is_packed:  # a few words, unless that was a narrow trace
        is_board = expected.is_whole(*board.shape) or board.cols > _FOOTER_CELLS
        return is_board and table.codes.size < max(board.codes.size, _FEW_WORDS)
    if table.cols <= _FOOTER_CELLS:
        return table.rows > max(board.rows, _FOOTER_CELLS + 1)
    has_a_line_a_piece = table.rows >= board.codes.size // 3
    return has_a_line_a_piece and table.cols < board.cols and table.cols <= _LOG_CELLS


def _is_footer(line: Table, board: Table) -> bool:
    is_short, is_as_wide = line.cols <= _FOOTER_CELLS, line.cols == board.cols
    if line.style != board.style and (is_short or line.is_packed):
        return True
    if is_short and is_echo(line.codes[0], board):
        return not ((is_as_wide or line.cols > 2) and _begins_like(line, board))
    if is_as_wide or _begins_like(line, board):
        return False
    if line.layout is LABELLED or not any(map(str.isalnum, line.lines[0].text)):
        return True  # a remark, or a divider such as * * *
    return (is_short or line.is_packed) and not doubles(line.codes)


def _refuse_a_cut(board: Table, above: Table | None, expected: Expected) -> None:
    """A row of the wrong length must not cut a board down to a part that happens to be valid."""
    if _is_glued(board) and not expected.is_whole(*board.shape):
        raise run_together()
    if above is None or above.layout is LABELLED or above.cols == board.cols:
        return
    is_glued_above = above.layout.width and _GLUED.fullmatch(above.lines[-1].text)
    if is_glued_above and not expected.is_whole(*board.shape):
        raise run_together()  # though these last rows have numbers of one length
    spacing = board.lines[1].step_from(board.lines[0]) if board.rows > 1 else 1
    if board.lines[0].step_from(above.lines[-1]) > spacing:
        return
    if _could_be_rows(above, board, expected):
        full_rows = above.rows - count_odd(above.codes)
        if board.shape < (full_rows, above.cols):  # the part with fewer rows is the odd one
            raise ragged(board.span[0], board.cols, above.cols)
        raise ragged(above.lines[-1].first, above.cols, board.cols)


def _could_be_rows(above: Table, board: Table, expected: Expected) -> bool:
    """Could what stands just above the board be rows of it, though of another length?"""
    if board.rows == 1:
        return above.rows > 1 or (board.cols > _FOOTER_CELLS and not board.is_packed)
    if expected.is_whole(*above.shape) or above.style != board.style:
        return False
    if is_echo(above.codes[-1], board) or (above.is_packed and not doubles(above.codes[-1:])):
        return False
    if above.rows > 1 and 4 * doubles(above.codes) >= above.codes.size > board.codes.size:
        return board.shape != expected.shape  # the board is above, and these are short rows
    is_about_as_wide = max(board.cols / 2, _FOOTER_CELLS) < above.cols < 2 * board.cols
    return is_about_as_wide and (above.rows == 1 or not expected.is_whole(*board.shape))


def _shape(grouper: Grouper, expected: Expected) -> Table | None:
    """A board with many blank holes, if its rows line up. One odd row is a mistake instead."""
    if expected.holes is not None and len(expected.holes) < 2:
        return None
    if not any(re.search(r"[\s,;|]", line.text) for line in grouper.lines):
        return None  # there is no blank
    tables = itertools.islice(_from_the_end(replace(grouper, blanks=math.inf), expected), 20)
    table = next((table for table in tables if not _is_prose(table, expected)), None)
    if table is None or table.rows < 2:
        return None
    blank_columns = int((table.codes == BLANK).all(axis=0).sum())
    if table.is_packed and 4 * blank_columns > table.cols and not expected.shape:
        return None  # those blanks part the cells, and are none
    if expected.shape:
        return table if expected.is_whole(*table.shape) else None
    above = [line for line in grouper.lines if line.last < table.span[0]]
    if (above and above[-1].kind is Kind.ROW) or _is_glued(table):
        return None
    _lengths, rows = numpy.unique((table.codes == BLANK).sum(axis=1), return_counts=True)
    return table if rows.max() < table.rows - 1 else None


def _notes(board: Table, lines: list[Line]) -> list[str]:
    notes = list(board.notes)
    if board.layout.note:
        notes.insert(0, _(board.layout.note, width=board.layout.width))
    first, last = board.span
    if first == last:
        notes.append(_("The whole board was read from line {line}.", line=first))
    elif board.rows < len(lines) or layouts.label_of(lines[0].text):
        notes.append(
            _(
                "The board is on lines {first} to {last}; other text was ignored.",
                first=first,
                last=last,
            )
        )
    return notes
