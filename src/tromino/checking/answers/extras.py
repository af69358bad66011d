"""What stands in a board's table, and is not the board: captions, headings and earlier frames.

Each kind has one rule, and the rules are applied one after another. A table of the size that was
asked for is left as it is.
"""

import math
import re
from dataclasses import replace

import numpy

from tromino.checking.answers.expected import Expected
from tromino.formats.tables.grouping import Table
from tromino.formats.tables.layouts import is_caption
from tromino.formats.tables.symbols import (
    BIG_X,
    BLANK,
    FIRST_WORD,
    count_odd,
    counts_up,
    usual_holes,
)
from tromino.language import _
from tromino.model.piece import Grid

_NUMBERED_ROW = re.compile(r"\s*\d+\s*[:|]\s[^:|]+\|?$")
_LONGEST_ECHO = 4  # numbers: rows, columns, and the hole's row and column
_LONGEST_TRACE_LINE = 9  # numbers


def without_extras(table: Table, expected: Expected) -> list[Table]:
    """What is left, between the lines that were taken from its top and its bottom."""
    above, below = [], []
    if _is_no_row(table[-1:], table[:-1], expected):
        table, below = table[:-1], [_alone(table[-1:])]
    if _is_no_row(table[:1], table[1:], expected):
        table, above = table[1:], [_alone(table[:1])]
    return [*above, reshaped(table, expected), *below]


def reshaped(table: Table, expected: Expected) -> Table:
    for rule in _without_headings, _unfolded, _last_frame:
        if table.shape != expected.shape:
            table = rule(table, expected)
    return table


def is_heading(row: Grid) -> bool:
    """Does a row only name the columns, by number or by letter, perhaps after a corner?"""
    letters = row[1:][row[1:] > BIG_X + 1]
    is_alphabet = len(letters) == len(row) - 1 > 3 and bool((numpy.diff(letters) == 1).all())
    return counts_up(row) or counts_up(row[1:], 2 if row[0] == BLANK else 4) or is_alphabet


def is_echo(row: Grid, board: Table) -> bool:
    """Do these few numbers give the board's size, or the place of a mark that stands alone?"""
    sizes = {board.rows, board.cols, board.rows.bit_length() - 1} - {1}
    if len(row) > _LONGEST_ECHO or not set(row[:-2].tolist()) <= sizes:
        return False
    marks, counts = numpy.unique(board.codes, return_counts=True)
    pairs = {(board.rows, board.cols)}
    for top, col in numpy.argwhere(numpy.isin(board.codes, marks[counts == 1]))[:9].tolist():
        for down in top, board.rows - 1 - top:
            pairs |= {(down, col), (col, down), (down + 1, col + 1), (col + 1, down + 1)}
    return tuple(row[-2:].tolist()) in pairs


def doubles(codes: Grid) -> int:
    """How many cells repeat the one before. Every piece has one such cell; prose has few."""
    return int(numpy.count_nonzero(codes[:, 1:] == codes[:, :-1]))


def _alone(line: Table) -> Table:
    """Without the blank that made it as long as the rows."""
    return replace(line, codes=line.codes[:, :-1]) if line.codes[0, -1] == BLANK else line


def _is_no_row(edge: Table, rest: Table, expected: Expected) -> bool:
    """Is a table's first or last line one that only happens to have as many cells as its rows?"""
    rows = rest.rows + 1
    if rows == 1 or expected.is_whole(rows, rest.cols):
        return False
    (row,), (line,) = edge.codes, edge.lines
    if edge.is_packed and not line.is_shared and _is_text_among_letters(line.text, rest):
        return True
    if line.is_shared and not count_odd(row):
        return not doubles(edge.codes) if edge.is_packed else is_echo(row, rest) or counts_up(row)
    if _is_a_divider(line.text, rest):
        return True
    is_a_pair = rest.cols == 2 and rest.rows > 1  # such as (1, 0), beside a narrow board
    if edge.style != rest.style and (is_a_pair or is_echo(row, rest)):
        return True
    if not (row[-1] == BLANK or max(row[0], row[-1]) >= FIRST_WORD):
        return False
    # It ends early, or has a word at one end. Only the hole may be blank or a word.
    has_its_hole = usual_holes(rest.codes).any() and not count_odd(rest.codes)
    return bool(has_its_hole or expected.is_whole(*rest.shape))


def _is_a_divider(text: str, rest: Table) -> bool:
    """A line such as * * * *, which is out of step with columns that line up."""
    if any(map(str.isalnum, text)):
        return False
    lengths = {len(line.text) for line in rest.lines}
    return len(lengths) == 1 and len(text) not in lengths


def _is_text_among_letters(text: str, rest: Table) -> bool:
    is_number = re.fullmatch(r"[\d. ]+", text) and text.strip("0. ")
    return is_caption(text) or bool(is_number and numpy.median(rest.codes) > BLANK)


def _without_headings(table: Table, expected: Expected) -> Table:
    """Drop a row and a column that only count 0, 1, 2, ..., as a data frame prints them."""
    top = 1 if table.rows > 2 and is_heading(table.codes[0]) else 0
    is_numbered = _NUMBERED_ROW.match(table.lines[-1].text[:1000]) is not None
    fits = (table.rows - top, table.cols - 1) == expected.shape
    is_counted = counts_up(table.codes[top:, 0], fewest=2 if is_numbered or fits else 4)
    left = 1 if table.cols > 2 and is_counted else 0
    if not (top or left):
        return table
    is_plain = table.is_alone and not is_numbered and table.codes.max() < BLANK
    if is_plain and table.codes[top:, left:].shape != expected.shape:
        hint = _("If the first row or column only numbers the others, give the board's size.")
        return table.noting(hint)
    note = _("The numbers of the rows or columns were skipped.")
    return replace(table[top:], codes=table.codes[top:, left:]).noting(note)


def _unfolded(table: Table, expected: Expected) -> Table:
    """A whole board printed on one line, as rows. Of several such lines, the last counts."""
    side = math.isqrt(table.cols)
    shape = expected.shape or (side, side)
    if math.prod(shape) != table.cols or min(shape) < 2 or table.codes.max() >= FIRST_WORD:
        return table
    if table.is_packed and not 0.2 < doubles(table.codes) / table.codes.size < 0.5:
        return table
    if table.cols <= _LONGEST_TRACE_LINE:
        is_asked_for = table.is_alone and expected != Expected()
        fits = table.rows == 1 and (is_asked_for or bool(usual_holes(table.codes).any()))
    else:
        are_apart = table.rows < side and table.span[1] - table.span[0] >= table.rows
        fits = table.rows == 1 or are_apart or bool(expected.shape) or _are_frames(table.codes)
    if not fits:
        return table
    return replace(table, codes=table.codes[-1].reshape(shape), lines=table.lines[-1:] * shape[0])


def _last_frame(table: Table, expected: Expected) -> Table:
    """Part a board from the frames, or the numbered trace, that it follows with no gap."""
    height = expected.shape[0] if expected.shape else table.cols
    above, last = table.codes[:-height], table[-height:]
    if not len(above) or not expected.is_whole(*last.shape):
        return table
    is_framed = table.rows % height == 0 and _are_frames(
        table.codes.reshape(-1, height * table.cols)
    )
    is_traced = counts_up(above[:, 0]) and above.max() < BLANK < last.codes.max()
    if not ((is_framed and height > 3) or is_traced or expected.tail):
        return table
    return last.noting(_("There are several boards; the last one counts."))


def _are_frames(frames: Grid) -> bool:
    """Does each frame repeat the one before but for some of its empty cells, until none is left?"""
    changed = frames[:-1] != frames[1:]
    empty = frames[:-1][changed]
    if not len(empty) or (empty != empty[0]).any():
        return False
    return bool((frames[-1] == empty[0]).sum() <= 1 and (frames[-2] != empty[0]).any())
