"""Boards as people draw them: in a text editor, a spreadsheet or a paint program."""

import itertools
import math
import re
from functools import partial
from typing import NamedTuple

import numpy

from tromino.errors import InputError
from tromino.formats.decoding import lines_of
from tromino.formats.files import PathLike, read_file
from tromino.formats.tables.drawings import (
    Alphabet,
    Row,
    drawing,
    first_of,
    plain,
    require_size,
    without_trailing_blanks,
)
from tromino.formats.tables.lines import BARS
from tromino.language import _, option, quoted
from tromino.model.arguments import whole_number
from tromino.model.board import Board, require_region_size
from tromino.model.piece import Mask

_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|BM.{4}\0{4}|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*", re.DOTALL
)
_BLANK = ""
_ALWAYS_HOLES = {"X", "x", "-1"}
_MARKS = {".", "1", "#", "*", "0", "O", "o", "■", "□", "█", "⬛", "⬜", _BLANK, *_ALWAYS_HOLES}
_LIKELY_CELLS = ".1#*■█⬛Oo0□⬜"  # of two marks, the earlier is taken as the cells to cover
# As marks, these would be taken for a list's or a table's own signs. Private ones stand in.
_STAND_INS = {sign: chr(0xF0000 + ord(sign)) for sign in "[](){}'" + BARS}
_MANY_PIXELS = 100  # across; such an image was hardly drawn cell by cell


class BoardFile(NamedTuple):
    board: Board
    notes: list[str]  # the guesses made in reading it


def read_board(path: PathLike, *, cells: str | None = None, width: int | None = None) -> Board:
    """Read a board drawn as text, CSV or an image.

    `cells` is the mark of the cells to cover, where the marks could mean either thing.
    `width` scales an image to that many cells across.
    """
    return parse_board(read_file(path), cells, width).board


def parse_board(
    data: bytes, cells: str | None = None, width: int | None = None, *, crop: bool = False
) -> BoardFile:
    if not isinstance(cells, str | None):
        raise InputError(
            _("{cells} must be a mark, as text; not {x}.", cells=option("cells"), x=quoted(cells))
        )
    width = None if width is None else whole_number(width, "width", 1)
    if _IMAGE.match(data):
        return _from_image(data, cells, width, crop=crop)
    if width is not None:
        raise InputError(_("{width} applies only to an image.", width=option("width")))
    return _from_text(lines_of(data), cells)


def _from_image(data: bytes, cells: str | None, width: int | None, *, crop: bool) -> BoardFile:
    from tromino.formats.images import board_from_image

    if cells is not None:
        raise InputError(
            _("{cells} applies to text; in an image, dark is the shape.", cells=option("cells"))
        )
    board, notes = board_from_image(data, width, crop=crop), []
    if width is None and board.cols > _MANY_PIXELS:
        notes.append(_("Each pixel is one cell; {width} scales the image.", width=option("width")))
    return BoardFile(board, notes)


def _from_text(lines: list[str], cells: str | None) -> BoardFile:
    others = _other_marks(lines, cells)
    signs = others & _STAND_INS.keys()
    if cells and signs and any(cells in line for line in lines):
        stand_ins = str.maketrans({sign: _STAND_INS[sign] for sign in signs})
        return _from_text([line.translate(stand_ins) for line in lines], cells.translate(stand_ins))
    known = _MARKS | others
    alphabet = Alphabet(
        partial(_strange, known), known.__contains__, has_numbers=False, split=_spaced_or_packed
    )
    rows, size, notes = drawing(lines, alphabet)
    used = _marks_used(rows, known)
    cover = _chosen(cells, used) if cells is not None else _guessed(used, notes)
    if cover != _BLANK:
        rows = _without_padding(rows)
        if len(used - {_BLANK}) == 1:
            rows = _with_gaps(rows)
        elif any(_BLANK in marks or len(marks) != len(rows[0].marks) for _line, marks in rows):
            notes.append(_("Some cells are blank or missing; they were taken as holes."))
    if size:
        require_size(rows, size)
    shape = size or (len(rows), max(len(row.marks) for row in rows))
    return BoardFile(Board.from_mask(_mask(rows, cover, shape)), notes)


def _other_marks(lines: list[str], cells: str | None) -> set[str]:
    """The mark that `cells` names; and its partner, if the drawing has just one other."""
    if not cells:
        return set()
    rows = [
        re.sub(r'[\s,;"]', "", line).replace("-1", "X") for line in lines[:64] + lines[64:][-64:]
    ]
    drawn = [row for row in rows[-64:] if cells in row]
    others = set("".join(drawn).replace(cells, ""))
    if not others:  # the holes, if any, fill whole rows
        widths = set(map(len, drawn))
        others = {row[0] for row in rows if len(row) in widths and len(set(row)) == 1} - {cells}
    return {cells, *others} if len(others) == 1 else {cells}


def _strange(known: set[str], field: str) -> str:
    if field in known or plain(field) in known:
        return ""
    return "".join(char for char in field.replace("-1", "X") if char not in known)


def _spaced_or_packed(texts: list[str]) -> list[list[str]]:
    packed = [text.replace("-1", "X") for text in texts]
    if any(re.search(r"\S\S", text) for text in packed):
        return list(map(_characters, packed))
    words = [text.split() for text in texts]
    marks = {word for line in words for word in line}
    if marks <= _ALWAYS_HOLES and any(
        len(text) > 2 * len(line) for text, line in zip(packed, words, strict=True)
    ):
        return list(map(_characters, packed))  # the blanks are the cells, so each one counts
    has_two_marks = len(marks) > 1
    if has_two_marks and len({len(line) for line in words if line}) == 1:
        return words
    # Spaces separate the marks, and may also stand for missing ones: go by column.
    aligned = [text.replace("-1", " X") for text in texts]
    columns = {found.start() for text in aligned for found in re.finditer(r"\S", text)}
    first = min(columns, default=0)
    pitch = math.gcd(*(column - first for column in columns)) or 1
    if pitch == 1 and has_two_marks:
        return words
    return [_characters(text[first % pitch :: pitch]) for text in aligned]


def _characters(text: str) -> list[str]:
    return list(map(str.strip, text))


def _without_padding(rows: list[Row]) -> list[Row]:
    """Drop trailing blanks, and empty rows."""
    return [Row(line, without_trailing_blanks(marks)) for line, marks in rows if any(marks)]


def _with_gaps(rows: list[Row]) -> list[Row]:
    """In a shape drawn on blanks, a gap wider than the usual line spacing separates two parts."""
    steps = [below.line.step_from(above.line) for above, below in itertools.pairwise(rows)]
    spacing = min(steps, default=1)
    if any(step % spacing for step in steps):
        spacing = 1
    spaced = rows[:1]
    for row, step in zip(rows[1:], steps, strict=True):
        spaced += [Row(row.line, [])] * (step // spacing - 1) + [row]
    return spaced


def _marks_used(rows: list[Row], known: set[str]) -> set[str]:
    used = set[str]().union(*(row.marks for row in rows))
    if unknown := used - known:
        mark, line, column = first_of(unknown, rows)
        raise InputError(
            _(
                "Unknown mark {mark} at line {line}, column {column}. "
                "Draw cells as . and holes as X, or name the cells' mark with {cells}.",
                cells=option("cells"),
                mark=quoted(mark),
                line=line,
                column=column,
            )
        )
    return used


def _chosen(cells: str, used: set[str]) -> str:
    if cells in _ALWAYS_HOLES:
        raise InputError(
            _("X and -1 are always holes, so {cells} cannot name them.", cells=option("cells"))
        )
    if cells.strip() not in used:
        raise InputError(_("The board has no cell marked {mark}.", mark=quoted(cells)))
    return cells.strip()


def _guessed(used: set[str], notes: list[str]) -> str:
    candidates = [mark for mark in _LIKELY_CELLS if mark in used]
    if len(candidates) > 2:
        raise InputError(
            _(
                "The board uses the marks {marks}. Say with {cells} which one is to be covered.",
                cells=option("cells"),
                marks=" ".join(candidates),
            )
        )
    if len(candidates) == 2:
        notes.append(
            _(
                "Took {cells} as the cells to cover and {holes} as holes; {option} chooses.",
                option=option("cells"),
                cells=quoted(candidates[0]),
                holes=quoted(candidates[1]),
            )
        )
    if not candidates and _BLANK not in used:
        raise InputError(
            _("The board has no cell to cover. X and -1 are always holes: draw cells as # or 1.")
        )
    if not candidates:
        notes.append(_("X and -1 are always holes, so the blanks were taken as cells to cover."))
    return candidates[0] if candidates else _BLANK


def _mask(rows: list[Row], cover: str, shape: tuple[int, int]) -> Mask:
    require_region_size(*shape)
    mask = numpy.full(shape, cover == _BLANK)
    for row, (_line, marks) in enumerate(rows):
        mask[row, : len(marks)] = [mark == cover for mark in marks]
    return mask
