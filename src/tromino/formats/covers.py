"""A begun board: a saved cover, or one that someone typed. It is read strictly, never repaired."""

import csv
import re
from contextlib import suppress
from typing import NamedTuple

import numpy

from tromino.errors import InputError
from tromino.formats import saved
from tromino.formats.decoding import lines_of
from tromino.language import _, cell_list, quoted
from tromino.model import masks, rules
from tromino.model.board import require_region_size
from tromino.model.cover import Cover
from tromino.model.piece import HOLE, UNCOVERED, Grid, cells_in

_BLANK = ""
_OPEN = {"0", ".", "_", "-", "?", "·", "□", "⬜"}
_HOLES = {"-1", "X", "x", "#", "*", "■", "█", "⬛"}
_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:\.0*)?(?:[eE]\+0+)?")
_FIELD = re.compile(r'[^\s,;"]+')
_NAME = re.compile(r"[0-9]{1,9}|[^\W\d_]")
_RULE = re.compile(r"[\s\u2500-\u257f+|=,;\"\[\]]*|[\s+|-]*---[\s+|-]*")
_SIZE = re.compile(r"([0-9]{1,9})(?:[xX×]([0-9]{1,9}))?")

Row = tuple[int, list[str]]
"""A line's number in the file, and its marks."""


class CoverFile(NamedTuple):
    cover: Cover
    notes: list[str]  # the guesses made in reading it


def parse_cover(data: bytes) -> CoverFile:
    """Pieces are numbers or letters. 0 or . is a cell still to cover, and X or -1 a hole."""
    if data.startswith(saved.NPY_MAGIC):
        return CoverFile(_numbered(saved.saved_grid(data)), [])
    lines = lines_of(data)
    if saved.is_saved_json(lines):
        return CoverFile(_numbered(saved.json_grid(lines)), [])
    with suppress(InputError):  # as it was saved, which is quick to read at any size
        if min((grid := saved.plain_grid(lines)).shape) > 1 and not _has_blank_ends(lines):
            return CoverFile(_numbered(grid), [])
    notes: list[str] = []
    return CoverFile(_typed(_rows(lines, notes), notes), notes)


def _has_blank_ends(lines: list[str]) -> bool:
    """In a spreadsheet a blank at either end of a row is a cell, which `plain_grid` drops."""
    return any(line.strip(" ,;") != line.strip(" ") or "\t" in line for line in lines)


def _rows(lines: list[str], notes: list[str]) -> list[Row]:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip(" ")]
    last = next((line for _number, line in numbered[::-1] if _FIELD.search(line)), "")
    while len(numbered) > 1 and _is_title(numbered[0][1], last):
        notes.append(_("Line {line} was skipped as a title.", line=numbered.pop(0)[0]))
    if any("[" in line for _number, line in numbered):  # rows printed as lists, or marked cells
        lists = [(n, part) for n, line in numbered for part in re.split(r"\] *, *\[", line)]
        numbered = [
            (n, row) for n, part in lists if (row := re.sub(r"[][']", " ", part).rstrip(", "))
        ]
    rows = _unpadded(_split(numbered))
    if len(rows) > 1 and _is_size(rows[0][1], rows[1:]):
        del rows[0]
    if not rows:
        raise InputError(_("The input is empty."))
    return _without_axes(rows)


def _is_title(line: str, last: str) -> bool:
    """Mostly words, and unlike the last row. A row with a slip in it is reported, not skipped."""
    fields, usual = _FIELD.findall(line), _FIELD.findall(last)
    words = [field for field in fields if re.search(r"[^\W\d_]{2}", field)]
    if len(fields) == len(usual) == 1:  # packed, so letters side by side may be pieces
        return bool(words) and len(fields[0]) != len(usual[0]) and not _OPEN.intersection(line)
    strange = [f for f in fields if f not in _OPEN | _HOLES and not _NAME.fullmatch(_plain(f))]
    is_slip = len(strange) == 1 and len(fields) == len(usual)
    return bool(words) and 2 * len(strange) >= len(fields) and not is_slip


def _split(numbered: list[tuple[int, str]]) -> list[Row]:
    """By the one separator that the whole board uses, or else a character to a cell."""
    drawn = [(number, line) for number, line in numbered if not _RULE.fullmatch(line)]
    if separator := next((s for s in ",;\t" if any(s in t.rstrip("\t") for _n, t in drawn)), ""):
        try:
            fields = csv.reader((t for _n, t in numbered), delimiter=separator, strict=True)
            return [(n, [*map(_plain, row)]) for (n, _t), row in zip(numbered, fields, strict=True)]
        except (csv.Error, ValueError) as error:
            raise InputError(_("The CSV is damaged: {why}.", why=quoted(error, 80))) from None
    words = [(number, re.sub("[|│]", " ", line).split()) for number, line in drawn]
    if all(len(row) == 1 for _number, row in words[1:] or words):
        size = [(n, row) for n, row in words[:1] if len(row) > 1]
        return size + [(n, list(row[0].replace("-1", "X"))) for n, row in words[len(size) :]]
    return [(number, [*map(_plain, row)]) for number, row in words]


def _unpadded(rows: list[Row]) -> list[Row]:
    """Drop the empty rows and columns that a spreadsheet adds, unless blanks are cells to cover."""
    if not any(_OPEN.intersection(marks) for _number, marks in rows):
        return rows
    rows = [row for row in rows if any(row[1])]
    used = [col for _number, marks in rows for col, mark in enumerate(marks) if mark]
    first, last = min(used), max(used)
    return [(number, marks[first : last + 1]) for number, marks in rows]


def _plain(field: str) -> str:
    number = _NUMBER.fullmatch(field := field.strip())
    return str(int(number[1])) if number else field


def _is_size(marks: list[str], below: list[Row]) -> bool:
    """Does this line give the size of what follows, as contests do, and is it no row itself?"""
    shape = len(below), len(below[0][1])
    size = _SIZE.fullmatch("x".join(filter(None, marks))) or _SIZE.fullmatch("".join(marks))
    stated = size and (int(size[1]), int(size[2] or size[1]))
    return stated == shape and len([*filter(None, marks)]) != shape[1]


def _without_axes(rows: list[Row]) -> list[Row]:
    """Drop the row and column numbers, which the commands print and spreadsheets add."""
    (_number, head), *body = rows
    head, side = head[1:] if head[:1] == [_BLANK] else head, [marks[0] for _n, marks in body]
    is_counted = any(
        all(marks == [str(start + i) for i in range(len(marks))] for marks in (head, side))
        for start in (0, 1)
    )
    if body and is_counted and all(len(marks) == len(head) + 1 for _n, marks in body):
        return [(number, marks[1:]) for number, marks in body]
    return rows


def _typed(rows: list[Row], notes: list[str]) -> Cover:
    for number, marks in rows:
        if len(marks) != len(rows[0][1]):
            raise saved.ragged(number, len(marks), len(rows[0][1]))
    require_region_size(len(rows), len(rows[0][1]))
    used = {mark for _number, marks in rows for mark in marks}
    names = sorted(used - _OPEN - _HOLES - {_BLANK})
    if strange := {m for m in names if not _NAME.fullmatch(m)}:
        raise _unknown(rows, strange)
    codes = {name: code for code, name in enumerate(names, 1)}
    codes |= dict.fromkeys(_OPEN, UNCOVERED) | dict.fromkeys(_HOLES, HOLE)
    codes[_BLANK] = HOLE if used & _OPEN else UNCOVERED
    if _BLANK in used and used & _OPEN:
        notes.append(_("Some cells are blank or missing; they were taken as holes."))
    if other := used & _HOLES - {"X", "x", "-1"}:
        notes.append(_("{mark} was taken as a hole.", mark=quoted(min(other))))
    grid = numpy.array([[codes[mark] for mark in marks] for _number, marks in rows])
    if all(name.isdecimal() for name in names):
        return _numbered(numpy.array([UNCOVERED, *map(int, names), HOLE])[grid])
    # Letters are often colours, and then come up again: a piece is a patch of one letter.
    patches, count = masks.label_patches(grid, grid > 0)
    written = numpy.zeros(count + 1, int)
    written[patches] = grid
    return _checked(Cover(numpy.where(grid > 0, patches, grid), lambda n: names[written[n] - 1]))


def _unknown(rows: list[Row], strange: set[str]) -> InputError:
    line, column, mark = next(
        (number, column, mark)
        for number, marks in rows
        for column, mark in enumerate(marks, 1)
        if mark in strange
    )
    return InputError(
        _(
            "Unknown mark {mark} at line {line}, column {column}. "
            "Write one number or letter for a piece, 0 for an uncovered cell and X for a hole.",
            mark=quoted(mark),
            line=line,
            column=column,
        )
    )


def _numbered(grid: Grid) -> Cover:
    require_region_size(*grid.shape)
    if grid.min() < HOLE:
        raise _unknown(list(enumerate(grid.astype(str).tolist(), 1)), {str(grid.min())})
    numbers = numpy.unique(grid[grid > 0])
    ranks = numpy.where(grid > 0, numbers.searchsorted(grid) + 1, grid)
    return _checked(Cover(ranks, lambda rank: str(numbers[rank - 1])))


def _checked(cover: Cover) -> Cover:
    if len(wrong := rules.misshapen(cover.grid)):
        raise InputError(
            _(
                "Piece {name} is not one L of three cells: it lies on {cells}.",
                name=cover.name(int(wrong[0])),
                cells=cell_list(cells_in(cover.grid == wrong[0])),
            )
        )
    if not cover.board.area:
        raise InputError(_("The board has no cell to cover: write 0 for each one."))
    return cover
