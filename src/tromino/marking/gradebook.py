"""The roster with the scores filled in, and who is left over on either side."""

import copy
from collections import defaultdict
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges.tasks import FULL_SCORE
from tromino.language import _, quoted
from tromino.marking import exports
from tromino.marking.classes import Class
from tromino.marking.matching import Finder
from tromino.marking.people import Person, common_words
from tromino.marking.rosters import Column, Member, Roster
from tromino.marking.sheet_files import student_in
from tromino.marking.sheet_rows import Row, as_text, without_apostrophe
from tromino.marking.tables import number_in


class Attendance(NamedTuple):
    system: str  # that made the roster
    members: dict[Person, list[Member]]  # whose score each piece of work is
    absent: list[Member]
    strangers: list[Person]  # whose work matches no one
    doubled: dict[str, list[Person]]  # the members who match several, by name


class Filled(NamedTuple):
    data: bytes
    scores: int  # how many it has
    replaced: list[tuple[str, str, str]]  # a name, the grade that the roster had, and the new one


def attendance(roster: Roster, found: Class, rows: dict[str, Row]) -> Attendance:
    """Of this export, and of the students who are only in the spreadsheet's `rows`."""
    people = {key: _person_in(key, row) for key, row in rows.items()}
    people |= {one.person.key: one.person for one in found.submissions}
    finder = Finder(roster, common_words([one.student for one in people.values()]))
    members = {person: finder.members_for(person) for person in people.values()}
    authors = defaultdict(list)
    for person, own in members.items():
        for member in own:
            authors[member.row].append(person)
    return Attendance(
        roster.system,
        {p: [m for m in own if len(authors[m.row]) == 1] for p, own in members.items()},
        [member for member in roster.members if not authors[member.row]],
        [person for person, own in members.items() if not own],
        {m.name: authors[m.row] for m in roster.members if len(authors[m.row]) > 1},
    )


def gradebook(roster: Roster, column: Column, present: Attendance, rows: dict[str, Row]) -> Filled:
    """Where there is no score to give, the cell stays as it was."""
    table, count, replaced = copy.deepcopy(roster.table), 0, []
    if column.place == table.width:
        for member in roster.members:
            table.put(member.row, column.place, "")
        if roster.header is not None:
            table.put(roster.header, column.place, as_text(column.heading))
    has_comma = "," in column.most or (not roster.system and table.delimiter == ";")
    for person, members in present.members.items():
        if (score := number_in(rows[person.key]["score"])) is None:
            continue
        points = score * (number_in(column.most) or 0) / FULL_SCORE
        text = f"{points:.2f}".rstrip("0").rstrip(".")
        for member in members:
            old = table.cell(member.row, column.place)
            if number_in(old) not in (None, number_in(text)):
                replaced.append((member.name, old, text))
            table.put(member.row, column.place, text.replace(".", ",") if has_comma else text)
            count += 1
    return Filled(table.to_bytes(), count, replaced)


def require_scores(rows: dict[str, Row]) -> None:
    """Those that the teacher typed must not be left out of the gradebook unseen."""
    for row in rows.values():
        score = number_in(row["score"] or "0")
        if row["outcome"] and (score is None or score > FULL_SCORE):
            words = {"name": quoted(student_in(row), 200), "x": quoted(row["score"])}
            raise InputError(
                _("The score of {name} must be a number from 0 to 100, or empty; not {x}.", **words)
            )


def _person_in(key: str, row: Row) -> Person:
    """A row with a checksum and no id came from no export, whatever its name looks like."""
    student, known_id = student_in(row), without_apostrophe(row["student's id"])
    if row["checksum"] and not known_id:
        return Person(key, student)
    for system in exports.SYSTEMS:
        if upload := exports.upload_in(student, system):
            person = upload.person._replace(key=key)
            if system != exports.BLACKBOARD:
                return person
            name = without_apostrophe(row["student's name"])
            return person._replace(name=name or None, id=known_id or person.id)
    return Person(key, student)
