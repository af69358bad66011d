"""Brightspace's export, and its sheet of grades.

    40111-90210 - Kim Minsu - Oct 4, 2026 1140 PM/hw.py, or with " - " in place of the slash

The first number is the student's or the group's. The sheet does not have it, so work is matched by
name.
"""

import re

from tromino.marking.people import Person
from tromino.marking.rosters import Member, Roster, points_column
from tromino.marking.systems.system import UNKNOWN_ORDER, Candidate, Upload

NAME = "Brightspace"

_NO_DASH = r"(?:(?! - ).)*"
_ATTEMPT = re.compile(
    rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>{_NO_DASH}20\d\d{_NO_DASH})(?: - (?P<own>.+))?"
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_HEADING = re.compile(r"(?i)(.*?) Points Grade *<\w+ MaxPoints:([\d.,]+)[^<>]*>", re.DOTALL)
_LAST_HEADING = "endoflineindicator"
_ID_HEADINGS = "orgdefinedid", "username", "email"
_NAME_HEADINGS = "lastname", "firstname"


def read_name(name: str) -> Upload | None:
    if not (found := _ATTEMPT.fullmatch(name)):
        return None
    person = Person(found["id"], name, NAME, found["name"], found["id"])
    return Upload(person, found["own"] or "", _seconds(found["time"]))


def read_sheet(sheet: Candidate) -> Roster | None:
    """Read a sheet, whose ids begin with # and whose headings end like "<Numeric MaxPoints:20>"."""
    table, headings, places = sheet.table, sheet.headings, sheet.places
    if _LAST_HEADING not in places:
        return None
    titled = {at: found for at, one in enumerate(headings) if (found := _HEADING.fullmatch(one))}
    columns = [
        column
        for at, found in titled.items()
        if (column := points_column(at, found[0], found[1], found[2]))
    ]
    ids = [places[heading] for heading in _ID_HEADINGS if heading in places]
    names = [places[heading] for heading in _NAME_HEADINGS if heading in places]
    members = []
    for row in sheet.below:
        known = tuple(filter(None, (table.cell(row, at).removeprefix("#") for at in ids)))
        name = " ".join(table.cell(row, at) for at in names)
        members.append(Member(row, " ".join([name, *known[:1]]).strip(), (name,), known))
    needed = [*ids, *names, places[_LAST_HEADING]]  # an old column could undo newer grades
    return Roster(NAME, table, sheet.header, members, columns, only_columns=needed)


def _seconds(time: str) -> int:
    """Turn a time into a number that sorts. It needs an English month, or the year first."""
    words, numbers = re.findall(r"[^\W\d_]+", time.casefold()), re.findall(r"\d+", time)
    months = [_MONTHS.index(word[:3]) + 1 for word in words if word[:3] in _MONTHS]
    if months and len(numbers) == 3 and len(numbers[1]) == 4:
        numbers = [numbers[1], str(months[0]), numbers[0], numbers[2]]
    if len(numbers) != 4 or len(numbers[0]) != 4:
        return UNKNOWN_ORDER
    year, month, day, clock = map(int, numbers)
    hour, minute = divmod(clock, 100)
    half = {"am": 0, "오전": 0, "pm": 12, "오후": 12}
    if said := [word for word in words if word in half]:
        hour = hour % 12 + half[said[0]]
    elif len(words) > len(months) and not set(words) <= {"년", "월", "일"}:
        return UNKNOWN_ORDER  # another word may mean the afternoon
    return ((((year * 12 + month) * 31 + day) * 24 + hour) * 60 + minute) * 60
