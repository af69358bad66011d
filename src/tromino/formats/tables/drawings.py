"""A file that someone drew or typed: perhaps titles and a size line, and then one table."""

import csv
import re
from collections.abc import Callable
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.tables.lines import Kind, Line, Strange, classified, unwrapped
from tromino.language import _, quoted

# Rows, or rows and columns. In a contest a few more numbers may follow.
_SIZE = re.compile(
    r'[\s"]*(?P<rows>[0-9]{1,9})'
    r'(?:[\s,;xX×"]+(?P<cols>[0-9]{1,9})(?P<more>(?:[\s,;"]+[0-9]{1,9}){1,4})?)?[\s,;"]*'
)
_ZEROS_AFTER_DIGIT = re.compile(r"(?<=\d)(\.0*)?([eE]\+0+)?$")
_QUOTED_CELLS = re.compile(r'(?: *+"[^"]*+")++ *')  # a CSV of one column
_LIST_SIGNS = str.maketrans("[]'", "   ")
_MOST_CHARACTERS = 4 * limits.REGION_CELLS  # with every row as long as the longest

Size = tuple[int, int]


class Alphabet(NamedTuple):
    """What the reader of a kind of file knows, and this module does not."""

    strange: Strange
    is_mark: Callable[[str], bool]  # of one cell, where `strange` also passes several packed
    has_numbers: bool  # so a row such as 2 2 is no size line, though it fits
    split: Callable[[list[str]], list[list[str]]]  # rows that have no commas or tabs


class Row(NamedTuple):
    line: Line
    marks: list[str]  # a blank is ""


class Drawing(NamedTuple):
    rows: list[Row]
    size: Size | None  # as stated above them
    notes: list[str]  # the guesses made in reading it


def drawing(texts: list[str], alphabet: Alphabet) -> Drawing:
    lines = classified(unwrapped(texts), alphabet.strange)
    size, notes, start = None, [], 0
    while start < len(lines) - 1:
        number = lines[start].first
        if size is None and _counts_boards(lines, start, alphabet):
            notes.append(_("Line {line} was skipped as a count of boards.", line=number))
        elif size is None and (stated := _size_at(lines, start, alphabet)):
            size = stated
        elif _is_title(lines[start], lines[-1], alphabet):
            notes.append(_("Line {line} was skipped as a title.", line=number))
        elif not _frames_a_title(lines, start, alphabet):
            break
        start += 1
    if size and _size_at(lines, start + size[0], alphabet):
        raise InputError(
            _(
                "The file holds several boards: another starts at line {line}. Give one.",
                line=lines[start + size[0]].first,
            )
        )
    return Drawing(_split(lines[start:], alphabet), size, notes)


def require_size(rows: list[Row], size: Size) -> None:
    """Rows may end early, but there must be just as many as the size line says."""
    height, width = len(rows), max(len(row.marks) for row in rows)
    if height > size[0]:
        raise InputError(
            _(
                "The size line says {rows} rows, but the drawing goes on at line {line}.",
                rows=size[0],
                line=rows[size[0]].line.first,
            )
        )
    if height < size[0] or width > size[1]:
        raise InputError(
            _(
                "The size line says {rows} rows and {cols} columns, but the drawing has "
                "{height} and {width}.",
                rows=size[0],
                cols=size[1],
                height=height,
                width=width,
            )
        )


def first_of(marks: set[str], rows: list[Row]) -> tuple[str, int, int]:
    """The first of these marks to occur, with its line and column."""
    return next(
        (mark, row.line.first, column)
        for row in rows
        for column, mark in enumerate(row.marks, 1)
        if mark in marks
    )


def plain(field: str) -> str:
    """1 for a spreadsheet's 1.0 or 1.00E+00."""
    return _ZEROS_AFTER_DIGIT.sub("", field.strip())


def without_trailing_blanks(marks: list[str]) -> list[str]:
    stop = len(marks)
    while stop and not marks[stop - 1]:
        stop -= 1
    return marks[:stop]


def _is_title(line: Line, last: Line, alphabet: Alphabet) -> bool:
    """A row with a slip in it is to be reported, not skipped."""
    if line.kind is Kind.TEXT:
        return True
    if not line.has_word:
        return False
    slips = [field for field in line.fields if not alphabet.is_mark(plain(field))]
    return len(slips) > 1 or _look(line) != _look(last)


def _look(line: Line) -> tuple[int, bool, bool]:
    """How many cells are filled, and where brackets stand. Between commas, a space ends no cell."""
    cells = [cell for cell in re.split("[,;\t]", line.text) if cell.strip()]
    filled = len(cells) if len(cells) > 1 else len(line.fields)
    return filled, "[" in line.text, line.text.rstrip(", ").endswith("]")


def _frames_a_title(lines: list[Line], index: int, alphabet: Alphabet) -> bool:
    """An underline, or a blank row above a title. Any other blank row may be part of the board."""
    if lines[index].fields:
        return _is_underline(lines[index], alphabet)
    return any(
        _is_title(below, lines[-1], alphabet) or _is_underline(below, alphabet)
        for below in lines[index + 1 : index + 3]
    )


def _is_underline(line: Line, alphabet: Alphabet) -> bool:
    is_drawn = line.kind is Kind.RULE or all(set(field) <= set("-=") for field in line.fields)
    return is_drawn and any(map(alphabet.strange, line.fields))


def _counts_boards(lines: list[Line], index: int, alphabet: Alphabet) -> bool:
    """Contests give the number of boards, and then the size of the first."""
    numbers = _SIZE.fullmatch(lines[index].text)
    return bool(numbers and not numbers["cols"] and _size_at(lines, index + 1, alphabet))


def _size_at(lines: list[Line], index: int, alphabet: Alphabet) -> Size | None:
    """What a line states as the size. One that could be a row or a title must fit what follows."""
    numbers = _SIZE.fullmatch(lines[index].text) if index + 1 < len(lines) else None
    if numbers is None:
        return None
    size = int(numbers["rows"]), int(numbers["cols"] or numbers["rows"])
    fields = lines[index].fields
    could_be_a_row = not any(map(alphabet.strange, fields))
    if not (could_be_a_row or numbers["more"]):
        return size
    if numbers["more"] and (could_be_a_row or lines[index + 1].kind is Kind.TEXT):
        return None
    rows, rest = _next_rows(lines[index + 1 :], size[0], alphabet)
    if not 0 < size[0] == len(rows) or size == (1, 1):
        return None
    split = [row.marks for row in _split(rows, alphabet)]
    width = max(len(without_trailing_blanks(marks)) for marks in split)
    fits = width <= size[1] <= max(len(row.text) for row in rows)
    if not could_be_a_row:
        return size if fits else None
    if size[0] > 1 and not re.search(r"\d", rows[0].text):
        return size  # the drawing has no such marks
    if all(len(marks) == size[1] for marks in split):
        width = size[1]  # the blanks at their ends are cells
    is_all = not any(line.fields for line in rest)
    is_a_row = alphabet.has_numbers and len(fields) == width
    return size if fits and is_all and not is_a_row else None


def _next_rows(lines: list[Line], count: int, alphabet: Alphabet) -> tuple[list[Line], list[Line]]:
    """So many rows, and the rest. Blank ones count only if the others are not just enough."""
    rows = [line for line in lines if _has_cells(line, alphabet)]
    filled = [line for line in rows if line.fields]
    if len(filled) == count:
        return filled, []
    return rows[:count], rows[count:]


def _has_cells(line: Line, alphabet: Alphabet) -> bool:
    """A rule has, if its dashes are marks or its commas part blanks."""
    if line.kind is Kind.RULE:
        return bool(line.text.strip(" ")) and not any(map(alphabet.strange, line.fields))
    return True


def _split(lines: list[Line], alphabet: Alphabet) -> list[Row]:
    """Split the lines into marks, by the one separator that the whole drawing uses."""
    texts = [line.text for line in lines]
    if max(map(len, texts), default=0) * len(texts) > _MOST_CHARACTERS:
        raise InputError(
            _("A drawn board can have at most {most:,} cells.", most=limits.REGION_CELLS)
        )
    if any("[" in text for text in texts):  # rows printed as lists
        texts = [text.rstrip(", ").translate(_LIST_SIGNS).strip(" ") for text in texts]
    spaced = [text.rstrip("\t") for text in texts]
    drawn = [text for text, line in zip(spaced, lines, strict=True) if line.kind is not Kind.RULE]
    if all(alphabet.is_mark(plain(text.strip(' "'))) for text in drawn):
        drawn = spaced  # one column has no separator, but the empty rows round it may
    if separator := _separator("".join(drawn)):
        split = [_csv_fields(text, separator) for text in texts]
    else:
        split = alphabet.split(spaced)
    return list(map(Row, lines, split))


def _separator(text: str) -> str | None:
    for sign in ",;\t":
        if sign in text:
            return sign
    return "," if _QUOTED_CELLS.fullmatch(text) else None


def _csv_fields(text: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(_("The CSV is damaged: {why}.", why=quoted(error, 80))) from None
    return list(map(plain, fields))
