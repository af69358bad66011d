"""Moodle's export, its grading worksheet, and the zip of feedback that it takes back.

    Kim Minsu_41001_assignsubmission_file/hw.py, or with _ in place of the slash

The number is a participant's, or in group work the group's. Nothing in the name tells which. The
worksheet's headings are in the teacher's language, so its columns are known by their order:

    Identifier, Full name, ..., Status, [Group], [Marker], Grade, Maximum grade or Scale, ...,
    Last modified (grade), [Feedback comments]
"""

import re
import unicodedata
from collections import defaultdict

from tromino.language import _
from tromino.marking.matching import Matches, by_key, plain_id
from tromino.marking.people import Person, words_in
from tromino.marking.rosters import SCORE_HEADINGS, Column, Member, Roster
from tromino.marking.systems.system import Addresses, Candidate, Upload
from tromino.marking.tables import number_in

NAME = "Moodle"

_FOLDER = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<own>.*))?")
_PARTICIPANT = re.compile(r"(\D{3,}?)(\d+)")  # a word in the teacher's language, and the number
_IDENTIFIER = "Identifier", "식별자"
_GROUP = "group", "모둠", "그룹"
_NO_GROUP = "marker", "status", "채점자", "상태"
_COMMENTS = re.compile(r"(?i)feedback|피드백")
_TIME = re.compile(r"-|(?=.*\d{4}).{0,80} .{0,3}\d[:.]\d\d.{0,20}")  # a dash stands for never


def read_name(name: str) -> Upload | None:
    if not (found := _FOLDER.fullmatch(name)):
        return None
    key = found["id"] or found["name"]  # the default group has no number
    return Upload(Person(key, name, NAME, found["name"], found["id"]), found["own"] or "")


def read_sheet(sheet: Candidate) -> Roster | None:
    table, headings = sheet.table, sheet.headings
    if not _PARTICIPANT.fullmatch(table.cell(sheet.below[0], 0)):
        return None
    if _PARTICIPANT.fullmatch(headings[0]):
        return None
    numbers = {r: m[2] for r in sheet.below if (m := _PARTICIPANT.fullmatch(table.cell(r, 0)))}
    cells = [{table.cell(row, at) for row in numbers} for at in range(len(headings))]
    times = [at for at, column in enumerate(cells) if all(map(_TIME.fullmatch, column))]
    scales = [at for at in range(1, len(cells) - 1) if _is_scale(cells[at], cells[at + 1])]
    columns = _grade_columns(headings, cells)
    # Its first column alone is no proof: a list may have ids like CSE2301.
    signs = bool(columns), bool(times), sheet.export == NAME
    if not (headings[0] in _IDENTIFIER or scales or sum(signs) >= 2):
        return None
    grade = (scales or [column.place for column in columns] or [len(headings)])[-1]
    return Roster(
        NAME,
        table,
        sheet.header,
        [_member(sheet, row, number, grade) for row, number in numbers.items()],
        columns,
        comments=_comments_column(headings, times, grade),
        groups=_group_columns(headings, grade),
        refusal=_scale_refusal() if scales or not columns else "",
    )


def match(people: list[Person], roster: Roster) -> Matches:
    """Match the whole export either as groups, by name, or as students, by number and name."""
    people = [person for person in people if person.system == NAME]
    participants = by_key(roster)
    by_number = [(one, member) for one in people for member in participants[plain_id(one.id or "")]]
    named = [(person, member) for person, member in by_number if _has_name(person, member)]
    for column in roster.groups:
        groups = _groups_by_folder(roster, column)
        alike = {person: groups.get(_as_folder(person.name or ""), []) for person in people}
        # A column under an unknown heading may be the marker's, who may have a student's name.
        least = 0 if _heading(roster, column) in _GROUP else len(named)
        if sum(map(bool, alike.values())) > least:
            return {person: own[0] if len(own) == 1 else [] for person, own in alike.items()}
    matches: Matches = {person: [] for person in people}
    is_blind = _is_blind(people, roster)
    for person, member in by_number:
        if is_blind or _has_name(person, member) or _may_be_spoilt(member.name, roster):
            matches[person].append(member)
    return matches


def name_feedback(matches: Matches, roster: Roster | None) -> dict[Person, Addresses]:
    """Name each page by every number that can lead only to its own authors.

    For group work, newer versions of Moodle read the number as a group's, and older ones as a
    participant's. A number that the two would take for different people is not used.
    """
    participants = by_key(roster) if roster and roster.system == NAME else {}
    folders = {plain_id(one.id): one for one in matches if one.system == NAME and one.id}
    names = {}
    for person, members in matches.items():
        readers = {plain_id(member.key): member.name for member in members if participants}
        if person.system == NAME and person.id:
            readers[plain_id(person.id)] = person.name or ""
        files = {
            number: f"{_as_folder(name)}_{number}_assignsubmission_file_/feedback.html"
            for number, name in readers.items()
            if folders.get(number, person) == person
            and set(participants.get(number, [])) <= set(members)
        }
        missed = [one for one in members if participants and plain_id(one.key) not in files]
        names[person] = Addresses(list(files.values()), missed)
    return names


def _member(sheet: Candidate, row: int, number: str, grade: int) -> Member:
    """Read a participant. Blind marking leaves out the name; a site may add ids after it."""
    headings, cells = sheet.headings, sheet.table.cells(row)
    who = [cells[at] for at in range(1, grade) if headings[at].casefold() not in _GROUP + _NO_GROUP]
    name, *ids = who or cells[:1]
    return Member(row, name, (name,), tuple(filter(None, ids)), number)


def _grade_columns(headings: list[str], cells: list[set[str]]) -> list[Column]:
    """Find the columns that stand before a maximum, which all the students share."""
    columns = []
    for at in range(1, len(headings) - 1):
        most = number_in(min(cells[at + 1])) if len(cells[at + 1]) == 1 else None
        grades = [number_in(cell) for cell in cells[at] - {"", "-"}]
        if most is not None and all(grade is not None and grade <= most for grade in grades):
            columns.append(Column(at, headings[at], headings[at], most, "," in min(cells[at + 1])))
    return [one for one in columns if one.heading.casefold() in SCORE_HEADINGS] or columns


def _is_scale(grades: set[str], beside: set[str]) -> bool:
    """Return True if all the students share a list of choices, and each grade is one of them."""
    choices = [choice.strip() for choice in min(beside).splitlines()]
    return len(beside) == 1 and len(choices) > 1 and grades <= {"", *choices}


def _scale_refusal() -> str:
    return _(
        "The roster has no column for points: the homework is graded on a scale, or not at all. "
        "In Moodle, grade it in points, and download the worksheet again."
    )


def _group_columns(headings: list[str], grade: int) -> tuple[int, ...]:
    if named := [at for at, heading in enumerate(headings) if heading.casefold() in _GROUP]:
        return (named[-1],)
    return tuple(
        at for at in (grade - 2, grade - 1) if at >= 2 and headings[at].casefold() not in _NO_GROUP
    )


def _comments_column(headings: list[str], times: list[int], grade: int) -> int | None:
    named = [at for at in range(grade + 1, len(headings)) if _COMMENTS.search(headings[at])]
    after_times = [at + 1 for at in times[-1:] if grade < at < len(headings) - 1]
    return next(iter(named + after_times), None)


def _groups_by_folder(roster: Roster, column: int) -> dict[str, list[list[Member]]]:
    """List the groups that would give each folder's name. Team_1 and Team 1 give the same."""
    members, groups = defaultdict(list), defaultdict(list)
    for member in roster.members:
        members[roster.table.cell(member.row, column)].append(member)
    for name, group in members.items():
        groups[_as_folder(name)].append(group)
    return groups


def _has_name(person: Person, member: Member) -> bool:
    """Return True if the folder has the student's name. A site may add a username to either."""
    own, listed = set(words_in(person.name or "")), set(words_in(_as_folder(member.name)))
    return bool(own and listed) and (listed <= own or own <= listed)


def _may_be_spoilt(name: str, roster: Roster) -> bool:
    """Return True if saving the worksheet in a code page may have changed this name."""
    is_unicode = roster.table.style.encoding.startswith("utf")
    return "?" in name or not (is_unicode or name.isascii())


def _is_blind(people: list[Person], roster: Roster) -> bool:
    """Return True if the folders have the word Participant in place of the names."""
    names = {_as_folder(person.name or "") for person in people}
    found = _PARTICIPANT.fullmatch(roster.table.cell(roster.members[0].row, 0))
    word = _as_folder(found[1]) if found else ""
    return names == {word} or len(people) > len(names) == 1


def _heading(roster: Roster, column: int) -> str:
    return roster.table.cell(roster.header or 0, column).casefold()


def _as_folder(name: str) -> str:
    """Change a name as Moodle does for a folder."""
    name = re.sub(r"""[&<>"':/\\|`]""", "", unicodedata.normalize("NFC", name))
    return " ".join(name.replace("_", " ").split())
