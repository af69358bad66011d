"""A begun board: a saved cover, or one that someone typed. It is read strictly, never repaired."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy

from tromino.errors import InputError
from tromino.formats import saved
from tromino.formats.decoding import lines_of
from tromino.formats.tables.drawings import Alphabet, Row, drawing, first_of, plain, require_size
from tromino.formats.tables.lines import BARS, Kind, Strange
from tromino.language import _, cell_list, quoted
from tromino.model import masks, rules
from tromino.model.board import require_region_size
from tromino.model.cover import Cover
from tromino.model.piece import HOLE, UNCOVERED, Grid, cells_in

_BLANK = ""
_OPEN = {"0", ".", "_", "-", "?", "·", "□", "⬜"}
_HOLES = {"-1", "X", "x", "#", "*", "■", "█", "⬛"}
_FRAME = re.compile(r"\+-|──")  # such a line says nothing about the rows within it
_LEADING_ZEROS = re.compile(r"\b0+(?=[0-9])")  # as printf's %02d writes them
_NAME = re.compile(r"[0-9]{1,9}|[^\W\d_]")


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
    strange = partial(_strange, _packed_rows(lines))
    alphabet = Alphabet(strange, _is_mark, has_numbers=True, split=_spaced_or_packed)
    rows, size, notes = drawing(lines, alphabet)
    rows = _unpadded([_without_leading_zeros(row) for row in rows if not _is_rule(row, strange)])
    if not any(row.marks for row in rows):
        raise InputError(_("The input is empty."))
    if size:
        require_size(rows, size)
    return CoverFile(_typed(_without_axes(rows), notes), notes)


def _has_blank_ends(lines: list[str]) -> bool:
    """In a spreadsheet a blank at either end of a row is a cell, which `plain_grid` drops."""
    return any(line.strip(" ,;") != line.strip(" ") or "\t" in line for line in lines)


def _packed_rows(lines: list[str]) -> set[str]:
    """Letters side by side are pieces if they are as many as in the last row, or beside a 0."""
    bare = [line.strip(" \t,;").strip("[]" + BARS).replace("-1", "X") for line in lines]
    lone = [text for text in bare if text and not _FRAME.search(text)]
    last = next((text for text in reversed(lone) if text.strip("-")), "")
    if re.search(rf"[\s,;{BARS}]", last):
        return set()
    as_long = {text for text in lone if len(text) == len(last)}
    has_dashes = any("-" in text and text.strip("-") for text in as_long)
    begun = {text for text in lone if _OPEN.intersection(text)}
    underlines = {text for text in lone if text.startswith("---") and not text.strip("-")}
    if has_dashes:
        underlines -= as_long
    return (as_long | begun) - underlines


def _is_mark(field: str) -> bool:
    return field in _OPEN or field in _HOLES or _NAME.fullmatch(field) is not None


def _strange(packed_rows: set[str], field: str) -> str:
    return "" if _is_mark(plain(field)) or field.replace("-1", "X") in packed_rows else field


def _spaced_or_packed(texts: list[str]) -> list[list[str]]:
    words = [re.sub(f"[{BARS}]", " ", text).split() for text in texts]
    if all(len(row) <= 1 for row in words):
        return [list("".join(row).replace("-1", "X")) for row in words]
    return [list(map(plain, row)) for row in words]


def _is_rule(row: Row, strange: Strange) -> bool:
    """Blanks between commas are cells, and so is ____ among packed rows."""
    if row.line.kind is not Kind.RULE:
        return False
    is_empty = row.marks in ([], [_BLANK])
    is_open = not is_empty and set(row.marks) <= _OPEN | {_BLANK}
    return not is_open or any(map(strange, row.line.fields))


def _without_leading_zeros(row: Row) -> Row:
    return Row(row.line, [_LEADING_ZEROS.sub("", mark) for mark in row.marks])


def _unpadded(rows: list[Row]) -> list[Row]:
    """Drop the empty rows and columns that a spreadsheet adds, unless blanks are cells to cover."""
    if not any(_OPEN.intersection(row.marks) for row in rows):
        return rows
    rows = [row for row in rows if any(row.marks)]
    used = [col for row in rows for col, mark in enumerate(row.marks) if mark]
    first, last = min(used), max(used)
    return [Row(line, marks[first : last + 1]) for line, marks in rows]


def _without_axes(rows: list[Row]) -> list[Row]:
    """Drop the row and column numbers, which the commands print and spreadsheets add."""
    (_line, head), *body = rows
    head, side = (
        head[1:] if head[:1] == [_BLANK] else head,
        ["".join(row.marks[:1]) for row in body],
    )
    is_counted = any(
        all(marks == [str(start + i) for i in range(len(marks))] for marks in (head, side))
        for start in (0, 1)
    )
    if body and is_counted and all(len(row.marks) == len(head) + 1 for row in body):
        return [Row(line, marks[1:]) for line, marks in body]
    return rows


def _typed(rows: list[Row], notes: list[str]) -> Cover:
    width = len(rows[0].marks)
    for line, marks in rows:
        if len(marks) != width:
            raise saved.ragged(line.first, len(marks), width)
    require_region_size(len(rows), width)
    used = {mark for row in rows for mark in row.marks}
    names = sorted(used - _OPEN - _HOLES - {_BLANK})
    if strange := {m for m in names if not _NAME.fullmatch(m)}:
        raise _unknown(*first_of(strange, rows))
    codes = {name: code for code, name in enumerate(names, 1)}
    codes |= dict.fromkeys(_OPEN, UNCOVERED) | dict.fromkeys(_HOLES, HOLE)
    codes[_BLANK] = HOLE if used & _OPEN else UNCOVERED
    if _BLANK in used and used & _OPEN:
        notes.append(_("Some cells are blank or missing; they were taken as holes."))
    if other := used & _HOLES - {"X", "x", "-1"}:
        notes.append(_("{mark} was taken as a hole.", mark=quoted(min(other))))
    grid = numpy.array([[codes[mark] for mark in row.marks] for row in rows])
    if all(name.isdecimal() for name in names):
        return _numbered(numpy.array([UNCOVERED, *map(int, names), HOLE])[grid])
    # Letters are often colours, and then come up again: a piece is a patch of one letter.
    patches, count = masks.label_patches(grid, grid > 0)
    written = numpy.zeros(count + 1, int)
    written[patches] = grid
    return _checked(Cover(numpy.where(grid > 0, patches, grid), lambda n: names[written[n] - 1]))


def _unknown(mark: str, line: int, column: int) -> InputError:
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
        row, col = divmod(int(grid.argmin()), grid.shape[1])
        raise _unknown(str(grid.min()), row + 1, col + 1)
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
