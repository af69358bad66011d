"""The spreadsheet of marks as a file: a new one, or one that the teacher has worked on.

Columns are found by their headings, in either language, and rows by their students. Only the rows
of students who are marked again change, and in those only the columns that `mark` writes.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.language import LANGUAGES, _, quoted, use_language
from tromino.marking.grouping import key_of
from tromino.marking.sheet_rows import SIDE, Row, has_own_score, headings, without_apostrophe
from tromino.marking.tables import HEADER_ROWS, Table, read_table

_NEEDED = {"name", "score", "outcome"}
_DECIMALS = "score", "computed score", "points for the output", "points for the recursion"


class OtherSheetError(InputError):
    """The file is not a spreadsheet of marks on these cases."""


class Sheet:
    def __init__(self, table: Table, header: int, wanted: dict[str, str], system: str) -> None:
        """`wanted` are the headings in the table's language. Those that it lacks are added."""
        self._table, self._header = table, header
        self._columns: dict[str, int] = {}
        found, width = [cell.strip() for cell in table.rows[header]], table.width
        for english, heading in wanted.items():
            if heading in found:
                self._columns[english] = found.index(heading)
            else:
                self._columns[english], width = width, width + 1
                table.put(header, self._columns[english], heading)
        self._places: dict[str, int] = {}  # of the rows, by their students' keys
        # An older sheet may have a second row for a student, with no file in it.
        for place, row in sorted(self._rows(), key=lambda item: not item[1]["file"]):
            self._places.setdefault(key_of(student_in(row), system), place)

    def rows(self) -> dict[str, Row]:
        """By the keys of their students."""
        return {key: self._row(place) for key, place in self._places.items()}

    def row(self, key: str) -> Row | None:
        return self._row(self._places[key]) if key in self._places else None

    def rekey(self, old: str, new: str) -> None:
        """That row is this student's, though its name does not show it."""
        self._places[new] = self._places.pop(old)

    def put(self, key: str, cells: Row) -> None:
        """Into the student's row, or into a new one at the end."""
        if key not in self._places:
            self._places[key] = len(self._table.rows)
            self._table.rows.append([])
        for heading, text in cells.items():
            # Where Excel parts cells with a semicolon, it takes 87.5 for a text or a date.
            if heading in _DECIMALS and self._table.delimiter == ";":
                text = text.replace(".", ",")
            self._table.put(self._places[key], self._columns[heading], text)

    def to_bytes(self) -> bytes:
        """In UTF-8, since a code page may lack the letters of a new row."""
        width = self._table.width
        rows = [[*row, *[""] * (width - len(row))] for row in self._table.rows]
        return Table(rows, self._table.delimiter).to_bytes()

    def _rows(self) -> Iterator[tuple[int, Row]]:
        for place in range(self._header + 1, len(self._table.rows)):
            if student_in(row := self._row(place)):
                yield place, row

    def _row(self, place: int) -> Row:
        return {heading: self._table.cell(place, at) for heading, at in self._columns.items()}


def student_in(row: Row) -> str:
    """Excel makes 7 of the name 007, and a date of 3-1. It leaves the file 007/hw.py alone."""
    return without_apostrophe(row["file"]).partition("/")[0] or without_apostrophe(row["name"])


def new_sheet(request: Request, system: str) -> Sheet:
    return Sheet(Table([[]]), 0, headings(request), system)


def read_sheet(path: Path, request: Request, system: str, encoding: str | None) -> Sheet:
    table = read_table(path, encoding)
    header = _header_in(table, path, request)
    _require_same_columns(path, header)
    return Sheet(table, header.place, header.wanted, system)


def has_teachers_work(path: Path, request: Request, encoding: str | None) -> bool:
    """Columns or scores that marking the class again would not bring back."""
    try:
        table = read_table(path, encoding)
        header = _header_in(table, path, request)
    except InputError:
        return False
    others = set(header.found) - {*header.wanted.values(), ""}
    rows = Sheet(table, header.place, header.wanted, "").rows().values()
    return not all(map(header.any_side.fullmatch, others)) or any(map(has_own_score, rows))


class _Header(NamedTuple):
    place: int
    found: list[str]
    wanted: dict[str, str]  # in its language
    any_side: re.Pattern[str]  # the heading of a side's column, on any cases


def _header_in(table: Table, path: Path, request: Request) -> _Header:
    for place, row in enumerate(table.rows[:HEADER_ROWS]):
        cells = [cell.strip() for cell in row]
        for language in LANGUAGES:
            with use_language(language):
                wanted = headings(request)
                any_side = re.escape(_(SIDE, side=0, total=0)).replace("0", r"\d+")
            if {wanted[heading] for heading in _NEEDED} <= set(cells):
                return _Header(place, cells, wanted, re.compile(any_side))
    raise OtherSheetError(
        _(
            "{path} is not a spreadsheet of marks: it needs the columns name, score and outcome.",
            path=quoted(path, 200),
        )
    )


def _require_same_columns(path: Path, header: _Header) -> None:
    wanted, is_a_side = header.wanted.values(), header.any_side.fullmatch
    if twice := [heading for heading in wanted if header.found.count(heading) > 1]:
        words = {"path": quoted(path, 200), "heading": quoted(twice[0])}
        raise InputError(_("{path} has two columns named {heading}. Rename your own.", **words))
    sides = set(filter(is_a_side, header.found))
    if sides and sides != set(filter(is_a_side, wanted)):
        raise OtherSheetError(
            _(
                "{path} was marked on other cases. Give the options that made it, or write to "
                "another file.",
                path=quoted(path, 200),
            )
        )
