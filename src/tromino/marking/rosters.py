"""The list of a class: a course system's own sheet for grades, or any list of names or numbers."""

import re
from pathlib import Path
from typing import NamedTuple

from tromino.errors import InputError
from tromino.language import _, listed, option, quoted
from tromino.marking.exports import BLACKBOARD, CANVAS, MOODLE
from tromino.marking.people import words_in
from tromino.marking.tables import HEADER_ROWS, Table, number_in, read_table

_PARTICIPANT = re.compile(r"\D{3,}?(\d+)")  # a word in the teacher's language, and the number
_IDENTIFIER = "Identifier", "식별자"
_CANVAS_COLUMN = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_BLACKBOARD_COLUMN = re.compile(r"(.*?) *\[[^\[\]:]*: *([^\[\]]*)\] *\| *\d+", re.DOTALL)
_SAYS_WHO = re.compile(
    r"(?:student|full|first|last|given|family|sur|user)?(?:names?|id|number)|idnumber"
    r"|student(?:s|no)?|e?mail(?:address)?|login|이름|성명|성|학생(?:명|이름)?|학번|번호|아이디|이메일|姓名|学号"
)
_SCORE_HEADINGS = "score", "grade", "mark", "점수", "성적", "成绩"


class Member(NamedTuple):
    """One student on the list."""

    row: int
    name: str  # as it is shown
    cells: list[str]  # that may say who this is
    id: str = ""  # in the system that made the sheet
    groups: tuple[str, ...] = ()  # cells that may name a group


class Column(NamedTuple):
    """One that takes a homework's scores."""

    place: int
    heading: str
    title: str  # of the homework
    most: str = "100"  # as the sheet writes it


class Roster(NamedTuple):
    system: str  # "" for a plain list
    table: Table
    header: int | None
    members: list[Member]
    columns: list[Column]


def read_roster(path: Path, encoding: str | None = None, system: str = "") -> Roster:
    """`system` is that which exported the class."""
    table = read_table(path, encoding)
    filled = [row for row, cells in enumerate(table.rows) if any(map(str.strip, cells))]
    for header in filled[:HEADER_ROWS]:
        below = [row for row in filled if row > header]
        readers = [_of_canvas, _of_blackboard]
        # Its shape alone is no proof: a list may have ids like CSE2301, and one section for all.
        if system == MOODLE or table.cell(header, 0) in _IDENTIFIER:
            readers.append(_of_moodle)
        for reader in readers:
            if below and (roster := reader(table, header, below)):
                return roster
    roster = _plain(table, filled)
    if not roster.members:
        raise InputError(_("{path} lists no students.", path=quoted(path, 200)))
    return roster


def column_in(roster: Roster, chosen: str | None, titles: list[str]) -> Column:
    """That which the teacher has chosen, or the only one, or the one with the homework's title."""
    columns = roster.columns
    if chosen is not None:
        exact = [one for one in columns if chosen.strip() in (one.heading, one.title)]
        columns = exact or [one for one in columns if chosen.casefold() in one.heading.casefold()]
    elif not roster.system:
        columns = [one for one in columns if _awaits_scores(roster, one)]
    elif len(columns) > 1:
        known = [words_in(title) for title in titles if title]
        columns = [one for one in columns if words_in(one.title) in known] or columns
    if len(columns) == 1:
        return columns[0]
    if not columns and not roster.system:
        return _new_column(roster, chosen)
    if not roster.columns:
        said = _(
            "The roster has no column for points. Give the homework a maximum in {system}.",
            system=roster.system,
        )
        raise InputError(said)
    choices = listed([column.heading for column in columns or roster.columns], 100)
    said = _(
        "Say which column of the roster takes the scores, with {option} and one of: {choices}.",
        option=option("column"),
        choices=choices,
    )
    raise InputError(said)


def _of_canvas(table: Table, header: int, below: list[int]) -> Roster | None:
    """Under its headings, rows with no ID give each homework's points, and how it is posted."""
    headings = _cells(table, header)
    places = {heading.casefold(): place for place, heading in enumerate(headings)}
    names = [places[one] for one in ("student", "lastname", "firstname") if one in places]
    titled = {
        i: found for i, one in enumerate(headings) if (found := _CANVAS_COLUMN.fullmatch(one))
    }
    if not (names and "id" in places):
        return None
    at = places["id"]
    points = [row for row in below[:3] if table.cell(row, names[0]) and not table.cell(row, at)]
    if not (points and (titled or "section" in places)):
        return None
    columns = [Column(i, one[0], one[1], table.cell(points[0], i)) for i, one in titled.items()]
    who = [*names, *(place for heading, place in places.items() if heading.endswith("id"))]
    members = [
        Member(row, " ".join(cells[i] for i in names), [cells[i] for i in who], cells[at])
        for row in below
        if (cells := _cells(table, row))[at]
    ]
    return Roster(CANVAS, table, header, members, [one for one in columns if number_in(one.most)])


def _of_blackboard(table: Table, header: int, below: list[int]) -> Roster | None:
    """Its headings end like "[Total Pts: 10 Score] |664617". A sum's has "up to 10"."""
    headings = enumerate(_cells(table, header))
    titled = {i: found for i, one in headings if (found := _BLACKBOARD_COLUMN.fullmatch(one))}
    if not titled or 0 in titled:
        return None
    columns = []
    for index, found in titled.items():
        most = found[2].partition(" ")[0]
        if number_in(most):
            columns.append(Column(index, found[0], found[1], most))
    end = min(*titled, 4)  # the last name, the first name, the user's name and the student's number
    who = [heading.casefold() for heading in _cells(table, header)[:end]]
    at = who.index("username") if "username" in who else min(2, end - 1)
    members = [
        _member(row, _cells(table, row)[:end])._replace(id=table.cell(row, at)) for row in below
    ]
    return Roster(BLACKBOARD, table, header, members, columns)


def _of_moodle(table: Table, header: int, below: list[int]) -> Roster | None:
    """Its headings are in any language. The grade stands before the maximum, which all share."""
    numbers = {
        row: found[1] for row in below if (found := _PARTICIPANT.fullmatch(table.cell(row, 0)))
    }
    headings = _cells(table, header)
    if below[0] not in numbers or _PARTICIPANT.fullmatch(headings[0]):
        return None
    columns = []
    for index in range(1, len(headings) - 1):
        maxima = {table.cell(row, index + 1) for row in numbers}
        if len(maxima) != 1 or not (limit := number_in(most := maxima.pop())):
            continue
        if all(_is_a_grade(table.cell(row, index), limit) for row in numbers):
            columns.append(Column(index, headings[index], headings[index], most))
    named = [column for column in columns if column.heading.casefold() in _SCORE_HEADINGS]
    if not columns and headings[0] not in _IDENTIFIER:
        return None
    end = columns[-1].place if columns else len(headings)
    members = []
    for row, number in numbers.items():
        cells = _cells(table, row)
        is_blind = len(headings) < 2 or headings[1] in ("Status", "상태")
        name = cells[0] if is_blind else cells[1]
        members.append(Member(row, name, cells[1 : min(end, 4)], number, tuple(cells[2:end])))
    return Roster(MOODLE, table, header, members, named or columns)


def _is_a_grade(cell: str, most: float) -> bool:
    grade = number_in(cell)
    return cell in ("", "-") or (grade is not None and grade <= most)


def _plain(table: Table, filled: list[int]) -> Roster:
    """With headings, only the columns of names and numbers count. With none, all do."""
    telling = {row: _telling_columns(_cells(table, row)) for row in filled[:HEADER_ROWS]}
    header = max(telling, key=lambda row: len(telling[row]), default=None)
    if header is None or not telling[header]:
        return Roster("", table, None, [_member(row, _cells(table, row)) for row in filled], [])
    rows = {row: [table.cell(row, at) for at in telling[header]] for row in filled if row > header}
    members = [_member(row, cells) for row, cells in rows.items() if any(cells)]
    headings = enumerate(_cells(table, header))
    columns = [Column(at, one, one) for at, one in headings if one and at not in telling[header]]
    return Roster("", table, header, members, columns)


def _telling_columns(headings: list[str]) -> list[int]:
    return [at for at, one in enumerate(headings) if _SAYS_WHO.fullmatch("".join(words_in(one)))]


def _awaits_scores(roster: Roster, column: Column) -> bool:
    is_empty = not any(roster.table.cell(member.row, column.place) for member in roster.members)
    return is_empty and column.heading.casefold() in _SCORE_HEADINGS


def _new_column(roster: Roster, chosen: str | None) -> Column:
    """Its heading is in the list's language, which the list's encoding is sure to have."""
    headings = [] if roster.header is None else _cells(roster.table, roster.header)
    word = "점수" if re.search("[가-힣]", "".join(headings)) else "score"
    taken = {heading.casefold() for heading in headings}
    heading = chosen or (f"{word} (tromino)" if word in taken else word)
    return Column(roster.table.width, heading, heading)


def _member(row: int, cells: list[str]) -> Member:
    return Member(row, " ".join(filter(None, cells[:3])), cells)


def _cells(table: Table, row: int) -> list[str]:
    """As many as the first rows have, though a short row lacks some."""
    width = max(map(len, [*table.rows[:HEADER_ROWS], table.rows[row]]))
    return [table.cell(row, column) for column in range(width)]
