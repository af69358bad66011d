"""Canvas's export, its gradebook, and the zip of feedback that it takes back.

    kimminsu_LATE_5502_90002_hw.py, or anon_aB3xZ_90002_hw.py

The numbers are the user's and the attachment's. A group's work has the group's name, and the number
of one of its members. The gradebook does not show the groups.
"""

import re

from tromino.marking.matching import Matches, by_key, plain_id
from tromino.marking.people import Person, personal, words_in
from tromino.marking.rosters import Member, Roster, points_column
from tromino.marking.systems.system import Addresses, Candidate, Upload

NAME = "Canvas"

_FILE = r"_(?:(?P<order>\d{1,20})_(?P<own>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _FILE)
_NAMED = re.compile(r"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<id>\d+)" + _FILE)
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_NAME_HEADINGS = "student", "lastname", "firstname"
_ID_HEADINGS = "id", "sisuserid", "sisloginid", "integrationid"
_TEST_STUDENT = {"test", "student"}, {"테스트", "학생"}
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
# The format for the feedback, by the end of the name under which Canvas will show it.
_FORMATS = {
    r"\.(?:py|c|cc|cpp|cxx|h|hpp|java|txt|md)": ".txt",
    r"\.html?": ".html",
    r"\.ipynb": ".ipynb",
    r"\.zip": ".zip",
    r"\.tar(?:-\d+)?\.gz|\.tgz": ".tgz",
    r"\.tar": ".tar",
}


def read_name(name: str) -> Upload | None:
    if not (found := _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)):
        return None
    if found["name"] and all(map(str.isdecimal, personal(words_in(found["name"])))):
        return None  # as in hw_1_20231234_kim.c
    is_late = bool(found["late"])
    person = Person(found["id"], name, NAME, found["name"] or None, found["id"], is_late)
    return Upload(person, found["own"] or "", int(found["order"] or 0))


def read_sheet(sheet: Candidate) -> Roster | None:
    """Read a gradebook. Under its headings, a row with no ID gives each homework's points."""
    table, headings, places = sheet.table, sheet.headings, sheet.places
    names = [places[heading] for heading in _NAME_HEADINGS if heading in places]
    if not (names and "id" in places):
        return None
    ids = [places[heading] for heading in _ID_HEADINGS if heading in places]
    titled = {at: found for at, one in enumerate(headings) if (found := _ASSIGNMENT.fullmatch(one))}
    points = [r for r in sheet.below[:3] if table.cell(r, names[0]) and not table.cell(r, ids[0])]
    if not (points and (titled or "section" in places)):
        return None
    columns = [
        column
        for at, found in titled.items()
        if (column := points_column(at, found[0], found[1], table.cell(points[0], at)))
    ]
    members = []
    for row in sheet.below:
        name = " ".join(table.cell(row, at) for at in names)
        key, *others = (table.cell(row, at) for at in ids)
        if key:
            is_real = not _is_test_student(name, others)
            members.append(Member(row, name, (name,), tuple(filter(None, others)), key, is_real))
    # Canvas takes every cell that differs for a change, so an old column would undo newer grades.
    needed = [*names, *ids, *(places[one] for one in ("rootaccount", "section") if one in places)]
    return Roster(NAME, table, sheet.header, members, columns, only_columns=needed)


def match(people: list[Person], roster: Roster) -> Matches:
    """Match by the user's number. Anonymous work has a code instead, which may be all digits."""
    users = by_key(roster)
    exported = (person for person in people if person.system == NAME)
    return {one: users[plain_id(one.id or "")] if one.name else [] for one in exported}


def name_feedback(matches: Matches, roster: Roster | None) -> dict[Person, Addresses]:
    """Name each page after the student's own file, in a format that opens under that name."""
    users = by_key(roster) if roster and roster.system == NAME else {}
    addresses = {}
    for person, members in matches.items():
        upload = read_name(person.student) if person.system == NAME else None
        own = upload.own if upload else ""  # typed text has no file to which a page could belong
        suffixes = [suffix for end, suffix in _FORMATS.items() if re.search(f"(?i)(?:{end})$", own)]
        uploaders = users.get(plain_id(person.id or ""), []) if person.name else []
        if suffixes and set(uploaders) <= set(members):  # the teacher may have said otherwise
            name = f"{person.student.removesuffix(own)}feedback{suffixes[0]}"
            missed = [member for member in members if uploaders and member not in uploaders]
            addresses[person] = Addresses([name], missed)
        else:
            addresses[person] = Addresses([], members)
    return addresses


def may_be_a_group(person: Person, member: Member) -> bool:
    """Return True if the work has a student's number, but another name."""
    own, listed = ("".join(words_in(name)) for name in (person.name or "", member.name))
    return person.system == NAME and sorted(own) != sorted(listed)


def _is_test_student(name: str, ids: list[str]) -> bool:
    """Return True for the student that Canvas makes up, for the teacher to try the course as."""
    return any(map(_TEST_LOGIN.fullmatch, ids)) or set(words_in(name)) in _TEST_STUDENT
