"""The spreadsheet of marks: its columns, and its rows as text.

A column is found by its heading, in either language and in any case. The teacher may sort the rows,
move the columns, and add more of both.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tromino.debugging.cases import tallies
from tromino.debugging.requests import Request
from tromino.errors import InputError
from tromino.judges.tasks import Task
from tromino.language import LANGUAGES, N_, _, printable, quoted, use_language
from tromino.marking.results import FLOOR, SIDE
from tromino.marking.tables import (
    HEADER_ROWS,
    CsvStyle,
    Table,
    Value,
    number_in,
    read_tables,
    without_apostrophe,
)

PART_HEADINGS = {"output": N_("points for the output"), "recursion": N_("points for the recursion")}
_FIRST = [
    *(N_("name"), N_("file"), N_("language"), N_("score"), N_("cases passed"), N_("cases")),
    *(N_("outcome"), N_("smallest failing case"), N_("cause"), N_("line")),
]
# Scripts count on the places of the columns, so a new one goes at the end.
_LAST = [
    *(N_("message"), N_("notes"), *PART_HEADINGS.values(), N_("to review")),
    *(N_("student's name"), N_("student's id"), N_("handed in late")),
    *(N_("files passed over"), N_("computed score"), N_("checksum")),
    *(N_("adjustment"), N_("comment"), N_("roster id"), N_("as saved")),
]
# It names the maximum, so that points on one scale are never read as points on another.
_BY_HAND = N_("points for {name} (by hand, of {most:g})")
_NEEDED = "name", "score", "outcome"


class OtherSheetError(InputError):
    """The file is not a spreadsheet of marks on these cases."""


def heading_by_hand(name: str, most: float) -> str:
    return _BY_HAND.format(name=name, most=most)


class Row(NamedTuple):
    place: int
    cells: dict[str, str]  # by their English headings

    @property
    def student(self) -> str:
        """Name the student's file or folder. Excel makes 7 of 007, but leaves 007/hw.py alone."""
        return self.cells["file"].partition("/")[0] or self.cells["name"]

    @property
    def is_by_hand(self) -> bool:
        """Return True for a row that the teacher added."""
        return not (self.cells["outcome"] or self.cells["checksum"])

    @property
    def is_a_note(self) -> bool:
        """Return True for a row that the teacher added, and that gives a student nothing."""
        parts = (heading for heading in self.cells if heading.startswith("points for "))
        given = "score", *parts, "comment"
        return self.is_by_hand and not any(self.cells[heading] for heading in given)


class Sheet:
    def __init__(self, table: Table, header: int, headings: dict[str, str]) -> None:
        """Find the columns, and add those that are missing."""
        self._table = table
        self._header = header
        self.added = set[str]()  # the English headings of the columns that were missing
        self._columns: dict[str, int] = {}
        found, width = table.cells(header), table.width
        for english, heading in headings.items():
            place = _place_of(english, heading, found)
            if place is None:
                place = width + len(self.added)
                self.added.add(english)
                table.put(header, place, heading)
            self._columns[english] = place

    def unused_columns_by_hand(self) -> list[str]:
        """List the headings of parts by hand that the assignment no longer has on that scale."""
        patterns = []
        for language in LANGUAGES:
            with use_language(language):
                patterns.append(re.escape(_(_BY_HAND, name="NAME", most=0)))
        pattern = "|".join(patterns).replace("NAME", ".+").replace("0", r"[\d.]+")
        headings = enumerate(self._table.cells(self._header))
        used = set(self._columns.values())
        return [cell for at, cell in headings if at not in used and re.fullmatch(pattern, cell)]

    def rows(self) -> list[Row]:
        """Return the rows that name someone."""
        rows = map(self.row, range(self._header + 1, len(self._table.rows)))
        return [row for row in rows if row.student or row.cells["checksum"]]

    def row(self, place: int) -> Row:
        cells = {heading: self._table.cell(place, at) for heading, at in self._columns.items()}
        return Row(place, {heading: without_apostrophe(cell) for heading, cell in cells.items()})

    def add_row(self) -> Row:
        self._table.rows.append([])
        return self.row(len(self._table.rows) - 1)

    def put(self, row: Row, cells: Mapping[str, Value]) -> None:
        for heading in cells.keys() & self._columns.keys():  # a result may have other sides
            value = cells[heading]
            # A number stays as it was typed. In a workbook it may be a formula, which must go,
            # since its value could change and leave the page and the gradebook behind.
            is_there = isinstance(value, float) and number_in(row.cells[heading]) == value
            if self._table.worksheet or not is_there:
                safe = printable(value) if isinstance(value, str) else value
                self._table.put(row.place, self._columns[heading], safe)

    def to_bytes(self, path: Path) -> bytes:
        """Write it. A CSV file gets UTF-8, since a code page may lack a new row's letters."""
        table, width = self._table, self._table.width
        table.rows = [[*row, *[""] * (width - len(row))] for row in table.rows]
        table.style = CsvStyle(table.style.delimiter)
        return table.to_bytes(path)


def new_sheet(request: Request) -> Sheet:
    return Sheet(Table([[]]), 0, _headings(request))


def read_sheet(path: Path, request: Request, encoding: str | None) -> Sheet:
    table, header, language = _find_header(path, encoding)
    with use_language(language):
        headings = _headings(request)
        any_side = re.escape(_(SIDE, side=0, total=0)).replace("0", r"\d+")
    found = [cell.casefold() for cell in table.cells(header)]
    sides = {cell for cell in found if re.fullmatch(any_side, cell)}
    if sides and sides != {cell for cell in headings.values() if re.fullmatch(any_side, cell)}:
        raise OtherSheetError(
            _(
                "{path} was marked on other cases. Give the options that made it, or write to "
                "another file.",
                path=quoted(path, 200),
            )
        )
    return Sheet(table, header, headings)


def _headings(request: Request) -> dict[str, str]:
    """Return each heading in English, and in the current language."""
    sides = [{"side": tally.side, "total": tally.total} for tally in tallies(request, [])]
    task = request.task or Task()
    return {
        **{heading: _(heading) for heading in _FIRST},
        **{SIDE.format(**side): _(SIDE, **side) for side in sides},
        **{heading: _(heading) for heading in _LAST},
        **({FLOOR: _(FLOOR)} if task.one_mistake else {}),
        **{heading_by_hand(*part): _(_BY_HAND, **part._asdict()) for part in task.by_hand},
    }


def _find_header(path: Path, encoding: str | None) -> tuple[Table, int, str]:
    """Return the table that has the marks, the row of its headings, and their language."""
    needed = {}
    for language in LANGUAGES:
        with use_language(language):
            needed[language] = {_(heading) for heading in _NEEDED}
    for table in read_tables(path, encoding):
        for place, row in enumerate(table.rows[:HEADER_ROWS]):
            for language, headings in needed.items():
                if headings <= {cell.strip().casefold() for cell in row}:
                    return table, place, language
    raise OtherSheetError(
        _(
            "{path} is not a spreadsheet of marks: it needs the columns name, score and outcome.",
            path=quoted(path, 200),
        )
    )


def _place_of(english: str, heading: str, found: list[str]) -> int | None:
    """Find a column. One that is spelt exactly as `mark` spells it goes first."""
    places = [at for at, cell in enumerate(found) if cell == heading]
    spellings = heading.casefold(), english.casefold()
    places = places or [at for at, cell in enumerate(found) if cell.casefold() in spellings]
    if len(places) > 1:
        words = {"heading": quoted(heading)}
        raise InputError(
            _("The spreadsheet has two columns named {heading}. Rename your own.", **words)
        )
    return places[0] if places else None
