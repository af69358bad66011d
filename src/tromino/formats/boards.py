"""Boards as people draw them: in a text editor, a spreadsheet or a paint program."""

import csv
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import lines_of
from tromino.formats.files import PathLike, read_file
from tromino.language import _, option, quoted
from tromino.model.arguments import whole_number
from tromino.model.board import Board, require_region_size
from tromino.model.piece import Mask

_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|BM.{4}\0{4}|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*", re.DOTALL
)
_BLANK = " "
_ALWAYS_HOLES = {"X", "x", "-1"}
_MARKS = {".", "1", "#", "*", "0", "O", "o", "■", "□", "█", "⬛", "⬜", _BLANK, *_ALWAYS_HOLES}
_LIKELY_CELLS = ".1#*■█⬛Oo0□⬜"  # of two marks, the earlier is taken as the cells to cover
_SIZE_LINE = re.compile(r'[\s"]*([0-9]{1,9})(?:[\s,;xX×"]+([0-9]{1,9}))?[\s,;"]*')
_ZEROS_AFTER_DIGIT = re.compile(r"(?<=\d)(\.0*)?([eE]\+0+)?$")  # 1.0, or 1.00E+00
_WORD = re.compile(r"[^\W\d_xXoO]")

Row = tuple[int, list[str]]
"""A line's number in the file, and its marks."""


class BoardFile(NamedTuple):
    board: Board
    notes: list[str]  # the guesses made in reading it


def read_board(path: PathLike, *, cells: str | None = None, width: int | None = None) -> Board:
    """Read a board drawn as text, CSV or an image.

    `cells` is the mark of the cells to cover, where the marks could mean either thing.
    `width` scales an image to that many cells across.
    """
    return parse_board(read_file(path), cells, width).board


def parse_board(data: bytes, cells: str | None = None, width: int | None = None) -> BoardFile:
    if not isinstance(cells, str | None):
        raise InputError(
            _("{cells} must be a mark, as text; not {x}.", cells=option("cells"), x=quoted(cells))
        )
    width = None if width is None else whole_number(width, "width", 1)
    if _IMAGE.match(data):
        from tromino.formats.images import board_from_image

        if cells is not None:
            raise InputError(
                _("{cells} applies to text; in an image, dark is the shape.", cells=option("cells"))
            )
        board = board_from_image(data, width)
        unscaled = width is None and board.cols > 100
        return BoardFile(
            board,
            [_("Each pixel is one cell; {width} scales the image.", width=option("width"))]
            * unscaled,
        )
    if width is not None:
        raise InputError(_("{width} applies only to an image.", width=option("width")))
    notes: list[str] = []
    text = lines_of(data)
    known = _MARKS | _other_marks(text, cells)
    lines, stated = _drawing(text, known, notes)
    rows = _rows(lines, known)
    used = _marks_used(rows, known)
    cover = _chosen(cells, used) if cells is not None else _guessed(used, notes)
    if cover != _BLANK:
        rows = _without_padding(rows, blank_is_hole=len(used.keys() - {_BLANK}) == 1, notes=notes)
    return BoardFile(Board.from_mask(_mask(rows, cover, _shape(rows, stated))), notes)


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


def _drawing(
    lines: list[str], known: set[str], notes: list[str]
) -> tuple[list[tuple[int, str]], tuple[int, int] | None]:
    """The numbered lines of the drawing itself, and the size stated above it."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line]
    stated = None
    while len(numbered) > 1:
        number, line = numbered[0]
        size = _SIZE_LINE.fullmatch(line)
        if size and not stated and not size[2] and _starts_with_size(numbered[1:]):
            notes.append(_("Line {line} was skipped as a count of boards.", line=number))
        elif size and not stated and _starts_with_size(numbered):
            stated = int(size[1]), int(size[2] or size[1])
        elif _is_title(line, known):
            notes.append(_("Line {line} was skipped as a title.", line=number))
        elif line.strip(",;\t ") or not any(_is_title(text, known) for _n, text in numbered[1:3]):
            break
        del numbered[0]
    if stated and _starts_with_size(rest := numbered[stated[0] :]):
        raise InputError(
            _(
                "The file holds several boards: another starts at line {line}. Give one.",
                line=rest[0][0],
            )
        )
    return numbered, stated


def _starts_with_size(lines: list[tuple[int, str]]) -> bool:
    size = _SIZE_LINE.fullmatch(lines[0][1]) if len(lines) > 1 else None
    return size is not None and _is_size(size[1], size[2] or "", lines[1:])


def _is_size(first: str, second: str, below: list[tuple[int, str]]) -> bool:
    """Is this a "rows cols" line? "10 11" could also be a row of marks, so it must fit well."""
    if set(first + second) - {"0", "1"}:
        return True
    drawn = [line for _number, line in below if line.strip()]
    if drawn and not re.search(r"\d", drawn[0]) and len(drawn) >= int(first) > 1:
        return True
    wide_enough = max(map(len, drawn), default=0) >= int(second or first)
    return len(first) > 1 and first[0] == "1" and int(first) == len(drawn) and wide_enough


def _is_title(line: str, known: set[str]) -> bool:
    """Mostly not marks. A row with one slip in it is reported, not skipped."""
    fields = re.findall(r'[^\s,;"]+', line[:1000])
    if len(fields) > 2 and sum(field not in known for field in fields) == 1:
        return False
    text = re.sub(r'[\s,;"\[\]]', "", line[:1000]).replace("-1", "X")
    strange = sum(char not in known for char in text)
    has_words = any(char.isalnum() and char not in known for char in text) or set(text) <= set("-=")
    return has_words and strange >= 2 and (2 * strange > len(text) or len(_WORD.findall(text)) >= 3)


def _rows(lines: list[tuple[int, str]], known: set[str]) -> list[Row]:
    """Split the lines into marks, by the one separator that the whole drawing uses."""
    if max(len(line) for _n, line in lines) * len(lines) > 4 * limits.REGION_CELLS:
        raise InputError(
            _("A drawn board can have at most {most:,} cells.", most=limits.REGION_CELLS)
        )
    numbers = [number for number, _line in lines]
    texts = [line for _number, line in lines]
    if any("[" in text for text in texts) and "[" not in known:  # rows printed as lists
        texts = [text.strip("[], ") for text in texts]
    split: Iterable[list[str]]
    if separator := next((s for s in ",;\t" if any(s in t.rstrip("\t") for t in texts)), None):
        split = (_fields(text, separator) for text in texts)
    else:
        split = _spaced_or_packed([text.rstrip("\t") for text in texts])
    return list(zip(numbers, split, strict=True))


def _fields(text: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(_("The CSV is damaged: {why}.", why=quoted(error, 80))) from None
    return [_ZEROS_AFTER_DIGIT.sub("", field.strip()) or _BLANK for field in fields]


def _spaced_or_packed(texts: list[str]) -> list[list[str]]:
    packed = [text.replace("-1", "X") for text in texts]
    if any(re.search(r"\S\S", text) for text in packed):
        return [list(text) for text in packed]
    words = [text.split() for text in texts]
    marks = {word for line in words for word in line}
    if marks <= _ALWAYS_HOLES and any(
        len(text) > 2 * len(line) for text, line in zip(packed, words, strict=True)
    ):
        return [list(text) for text in packed]  # the blanks are the cells, so each one counts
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
    return [list(text[first % pitch :: pitch]) for text in aligned]


def _without_padding(rows: list[Row], *, blank_is_hole: bool, notes: list[str]) -> list[Row]:
    """Drop empty rows and trailing blanks, except where they are part of the drawing."""
    for _number, marks in rows:
        while marks and marks[-1] == _BLANK:
            marks.pop()
    rows = [row for row in rows if row[1]]
    if not blank_is_hole:
        if any(_BLANK in marks or len(marks) != len(rows[0][1]) for _number, marks in rows):
            notes.append(_("Some cells are blank or missing; they were taken as holes."))
        return rows
    # In a shape drawn on blanks, a gap wider than the usual line spacing separates two parts.
    numbers = [number for number, _marks in rows]
    spacing = min((after - before for before, after in itertools.pairwise(numbers)), default=1)
    drawn = dict(rows)
    if any((number - numbers[0]) % spacing for number in numbers):
        spacing = 1
    return [
        (number, drawn.get(number, [])) for number in range(numbers[0], numbers[-1] + 1, spacing)
    ]


def _shape(rows: list[Row], stated: tuple[int, int] | None) -> tuple[int, int]:
    height, width = len(rows), max(len(marks) for _number, marks in rows)
    if stated and (height != stated[0] or width > stated[1]):
        raise InputError(
            _(
                "The size line says {rows} rows and {cols} columns, but the drawing has "
                "{height} and {width}.",
                rows=stated[0],
                cols=stated[1],
                height=height,
                width=width,
            )
        )
    return stated or (height, width)


def _marks_used(rows: list[Row], known: set[str]) -> Counter[str]:
    used: Counter[str] = Counter()
    for number, marks in rows:
        used.update(marks)
        if unknown := used.keys() - known:
            column = min(map(marks.index, unknown))
            raise InputError(
                _(
                    "Unknown mark {mark} at line {line}, column {column}. "
                    "Draw cells as . and holes as X, or name the cells' mark with {cells}.",
                    cells=option("cells"),
                    mark=quoted(marks[column]),
                    line=number,
                    column=column + 1,
                )
            )
    return used


def _chosen(cells: str, used: Counter[str]) -> str:
    if cells in _ALWAYS_HOLES:
        raise InputError(
            _("X and -1 are always holes, so {cells} cannot name them.", cells=option("cells"))
        )
    if not used[cells or _BLANK]:
        raise InputError(_("The board has no cell marked {mark}.", mark=quoted(cells)))
    return cells or _BLANK


def _guessed(used: Counter[str], notes: list[str]) -> str:
    candidates = [mark for mark in _LIKELY_CELLS if used[mark]]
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
    if not candidates and not used[_BLANK]:
        raise InputError(
            _("The board has no cell to cover. X and -1 are always holes: draw cells as # or 1.")
        )
    if not candidates:
        notes.append(_("X and -1 are always holes, so the blanks were taken as cells to cover."))
    return candidates[0] if candidates else _BLANK


def _mask(rows: list[Row], cover: str, shape: tuple[int, int]) -> Mask:
    require_region_size(*shape)
    mask = numpy.full(shape, cover == _BLANK)
    for row, (_number, marks) in enumerate(rows):
        mask[row, : len(marks)] = [mark == cover for mark in marks]
    return mask
