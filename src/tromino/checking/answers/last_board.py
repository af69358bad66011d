"""Which block counts: the last, unless it is a footer or a log. No row is silently ignored."""

import itertools
import math
import re
from dataclasses import replace

import numpy

from tromino.checking.answers import layouts
from tromino.checking.answers.blocks import Block, Cutter, are_frames, is_heading
from tromino.checking.answers.layouts import LABELLED
from tromino.checking.answers.tokens import (
    BLANK,
    FIRST_WORD,
    Expected,
    Symbols,
    counts_up,
    distinct,
)
from tromino.clock import Clock
from tromino.errors import InputError
from tromino.formats.saved import ragged, run_together
from tromino.language import _

_FOOTER_CELLS = 3
_LOG_CELLS = 7
_GLUED = re.compile(r"[\d\sXx-]++")
_ELLIPSIS = re.compile(r"\d\.?,? {1,9}\.\.\.,? {1,9}-?\d")


def last_board(
    text: list[str], expected: Expected, symbols: Symbols, clock: Clock
) -> tuple[Block | None, list[str]]:
    """The board that counts, if there is any, and the guesses made in finding it."""
    lines = layouts.content(text)
    if any(
        "..." in line.text and "[" in line.text and _ELLIPSIS.search(line.text) for line in lines
    ):
        raise InputError(_("NumPy left cells out of this print (...). Print the rows one by one."))
    cutter = Cutter(lines, expected, symbols, clock, blanks=1)
    try:
        board, is_later = _chosen(cutter)
    except InputError:
        if not (board := _shape(cutter)):
            raise
        is_later = False
    if len(expected.holes or ()) > 1 and not (board and cutter.is_whole(board)):
        board = _shape(cutter) or board
    if board is None:
        return None, []
    last = _last_frame(board, cutter)
    notes = [_(board.layout.note, width=board.layout.width)] * bool(board.layout.note)
    notes += [
        *board.notes,
        *[_("There are several boards; the last one counts.")]
        * (is_later or last.rows < board.rows),
    ]
    if last.span[0] == last.span[1]:
        notes.append(_("The whole board was read from line {line}.", line=last.span[0]))
    elif last.rows < len(lines) or layouts.label_of(lines[0].text):
        where = _(
            "The board is on lines {first} to {last}; other text was ignored.",
            first=last.span[0],
            last=last.span[1],
        )
        notes.append(where)
    return last, notes


def _chosen(cutter: Cutter) -> tuple[Block | None, bool]:
    """The last board, and whether another came before it."""
    board = before = aside = None
    is_later = False
    for block in _last_blocks(cutter):
        if board and _continues(board, block, cutter):
            board = replace(
                board,
                codes=numpy.vstack([board.codes, block.codes]),
                stop=block.stop,
                span=(board.span[0], block.span[1]),
                stray=board.stray or aside,
            )
        elif board and board.rows > 1 and _is_aside(block, board, cutter):
            aside = aside if block.layout is LABELLED or block.is_packed else block
        else:
            is_later = bool(
                board and board.rows > 1 and (cutter.is_whole(board) or board.cols == block.cols)
            )
            before, board, aside = aside or board, block, None
    if board:
        _refuse_ragged(board, before, cutter)
    return board if board and board.rows > 1 else None, is_later


def _last_blocks(cutter: Cutter) -> list[Block]:
    """Without the lines of prose, and back to just before a whole board or numbers that touch."""
    blocks, found = [], cutter.blocks()
    for block in found:
        blocks.append(block)
        is_lost = block.is_packed and _is_glued(block, cutter)
        if is_lost or (cutter.is_whole(block) and block.cols > _FOOTER_CELLS):
            blocks += itertools.islice(found, 1 if is_lost else 3)
            break
    return [block for block in reversed(blocks) if not _is_prose(block, cutter)]


def _is_prose(block: Block, cutter: Cutter) -> bool:
    first, last = (cutter.lines[index].text for index in (block.start, block.stop - 1))
    if block.layout is LABELLED and block.rows > 1:  # a row's label ends in : or =
        return not layouts.label_of(last).endswith((":", "="))
    if block.is_packed and not cutter.is_whole(block):
        words = all(map(cutter.is_caption, range(block.start, block.stop)))
        is_text = (block.cols > 4 and 8 * block.doubles < block.cols) or re.search(
            r"[:=,]|0\.\d", first
        )
        return words or (block.rows == 1 and bool(is_text))
    return block.rows == 1 and bool(is_heading(block.codes[0]) or block.codes.max() >= FIRST_WORD)


def _is_glued(block: Block, cutter: Cutter) -> bool:
    """Do numbers touch in it?"""
    text = cutter.lines[block.stop - 1].text
    return bool(_GLUED.fullmatch(text) and re.search(r"\d{5}", text) and len(text) > 7)


def _continues(first: Block, second: Block, cutter: Cutter) -> bool:
    """Are these two parts of one board, with a gap or a line of text between them?"""
    kinds = [(b.cols, b.is_packed, b.layout is LABELLED) for b in (first, second)]
    if kinds[0] != kinds[1] or cutter.is_whole(first) or cutter.is_whole(second):
        return False
    if first.cols <= _FOOTER_CELLS and min(first.rows, second.rows) == 1:
        return False
    if second.layout is LABELLED and min(first.rows, second.rows) == 1:
        return False
    marks = distinct(second.codes)
    repeats = second.rows > 1 and 2 * numpy.isin(marks, first.codes).sum() > len(marks) > 4
    if repeats or (second.rows > 1 and numpy.array_equal(first.codes[0], second.codes[0])):
        return False
    rows, shape = first.rows + second.rows, cutter.expected.shape
    if shape or rows == first.cols:
        return rows <= (shape or [rows])[0]
    return first.rows != second.rows or (rows < first.cols and first.cols.bit_count() == 1)


def _is_aside(block: Block, board: Block, cutter: Cutter) -> bool:
    """Is what follows a board a footer or a log, and not another board or the start of one?"""
    if block.rows == 1:
        return not _starts_a_board(block, board, cutter)
    if block.codes.shape == cutter.expected.shape or (
        board.layout is LABELLED and not cutter.is_whole(board)
    ):
        return False
    if block.is_packed and not board.is_packed and not _is_glued(block, cutter):
        is_smaller = block.codes.size < max(board.codes.size, 30)
        return is_smaller and abs(block.cols - board.cols) > 1 and not block.rows == block.cols > 3
    if block.cols > _LOG_CELLS or block.cols == board.cols or block.rows == board.rows:
        return False
    if block.layout is LABELLED:
        return not block.rows == block.cols > 3
    if block.cols <= _FOOTER_CELLS:
        return block.rows > max(board.rows, _FOOTER_CELLS + 1)
    return block.cols < board.cols and block.rows >= board.codes.size // 3


def _starts_a_board(line: Block, board: Block, cutter: Cutter) -> bool:
    row, same_width = line.codes[0], line.cols == board.cols
    is_number = line.is_packed and row.max() < 10 and line.cols < 8
    if (line.cols <= _FOOTER_CELLS and board.is_echoed_by(row)) or counts_up(row):
        return False
    if is_number and not (board.is_packed and line.cols > 3):
        return False
    if numpy.array_equal(row[: max(line.cols - 1, 2)], board.codes[0, : max(line.cols - 1, 2)]):
        return True
    doubled = bool((row[1:] == row[:-1]).any())
    if line.layout is LABELLED:
        return same_width and line.cols > _FOOTER_CELLS
    if len(distinct(row)) == 1 and not cutter.symbols.text(row[0]).isalnum() and row[0] > 0:
        return same_width  # else a divider, such as * * *
    if line.is_packed and not _is_glued(line, cutter):
        return same_width or (board.is_packed and doubled)
    return same_width or doubled or line.cols > _FOOTER_CELLS


def _refuse_ragged(board: Block, before: Block | None, cutter: Cutter) -> None:
    """A row of the wrong length must not cut a board down to a part that happens to be valid."""
    if board.stray:
        raise ragged(board.stray.span[0], board.stray.cols, board.cols)
    touches = before is not None and before.stop == board.start and before.layout is not LABELLED
    near = (
        touches
        and before is not None
        and board.span[0] - before.span[1]
        <= max((board.span[1] - board.span[0]) // max(board.rows - 1, 1), 1)
    )
    if _is_glued(board, cutter) and not cutter.is_whole(board) and board.is_packed:
        raise run_together()
    if before and _is_cut(board, before, cutter, near=near):
        if _is_glued(board, cutter) or _is_glued(before, cutter):
            raise run_together()
        if not near or before.cols == board.cols:
            raise InputError(
                _(
                    "Line {line} looks like the start of another board, which is cut short.",
                    line=board.span[0],
                )
            )
        odd, usual = (board, before) if board.rows < before.rows else (before, board)
        raise ragged(odd.span[odd is before], odd.cols, usual.cols)


def _is_cut(board: Block, before: Block, cutter: Cutter, *, near: bool) -> bool:
    if board.rows == 1:
        return (
            before.rows > 1
            or (near and board.cols > _FOOTER_CELLS and not board.is_packed)
            or _is_glued(board, cutter)
        )
    if not near or before.cols == board.cols or cutter.is_whole(before):
        return False
    if _is_glued(before, cutter) and _is_glued(board, cutter):
        return True
    if before.is_packed != board.is_packed or board.is_echoed_by(before.codes[-1]):
        return False
    if before.is_packed and (before.codes[-1, 1:] != before.codes[-1, :-1]).all():
        return False
    alike = max(board.cols / 2, _FOOTER_CELLS) < before.cols < 2 * board.cols
    return alike and (before.rows == 1 or not cutter.is_whole(board))


def _shape(cutter: Cutter) -> Block | None:
    """A board with many blank holes, if its rows line up. One odd row is a mistake instead."""
    expected = cutter.expected
    if expected.holes is not None and len(expected.holes) < 2:
        return None
    if not any(re.search(r"[\s,;|]", line.text) for line in cutter.lines):
        return None  # there is no blank
    blocks = itertools.islice(replace(cutter, blanks=math.inf).blocks(), 20)
    block = next((block for block in blocks if not _is_prose(block, cutter)), None)
    if (
        block is None
        or block.rows < 2
        or (block.start and not expected.shape and cutter.has_row_above(block))
    ):
        return None
    if expected.shape:
        return block if cutter.is_whole(block) else None
    _lengths, rows = numpy.unique((block.codes == BLANK).sum(axis=1), return_counts=True)
    return block if rows.max() < block.rows - 1 and not _is_glued(block, cutter) else None


def _last_frame(board: Block, cutter: Cutter) -> Block:
    """Part a board from the frames, or the numbered trace, that it follows with no gap."""
    codes, expected = board.codes, cutter.expected
    height = expected.shape[0] if expected.shape else board.cols
    above = codes[:-height]
    if not len(above) or not expected.is_whole(height, board.cols):
        return board
    framed = (
        height > 3
        and board.rows % height == 0
        and are_frames(codes.reshape(-1, height * board.cols))
    )
    traced = counts_up(above[:, 0]) and above.max() < BLANK < codes.max()
    if not (framed or traced or expected.tail):
        return board
    return replace(
        board, codes=codes[-height:], span=(cutter.lines[board.stop - height].first, board.span[1])
    )
