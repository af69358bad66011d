"""Blackboard's export, and the sheet of its Grade Center.

HW1_mskim_attempt_2026-03-01-10-52-33_hw.py, beside a receipt that ends in .txt
"""

import re
from itertools import takewhile

from tromino.marking.matching import Matches, after_one_title, by_key, plain_id
from tromino.marking.people import Person
from tromino.marking.rosters import Member, Roster, points_column
from tromino.marking.systems.system import Candidate, Upload

NAME = "Blackboard"

_FILE = re.compile(
    r"(?P<key>.+_(?P<id>[^_]+))_attempt_(?P<order>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|\.txt)"
)
_HEADING = re.compile(r"(.*?) *\[[^\[\]:]*: *([^\[\]]*)\] *\| *\d+", re.DOTALL)
_WHO = 4  # columns: the last name, the first name, the username and the student's number


def read_name(name: str) -> Upload | None:
    """Read a name. The title and the username may both hold underscores, so both are the key."""
    if not (found := _FILE.fullmatch(name)):
        return None
    person = Person(found["key"], name, NAME, None, found["id"])
    return Upload(person, found["own"] or "", int(found["order"].replace("-", "")))


def with_receipt(person: Person, receipt: str) -> Person:
    """Add what a receipt tells. It begins "Name: Minsu Kim (mskim)", in any language."""
    found = re.match(r"[^:\n]*: *(.*?) *\(([^()\n]+)\)\s*$", receipt.partition("\n")[0][:500])
    if not (found and person.key.endswith(f"_{found[2]}")):
        return person
    return person._replace(name=found[1] or None, id=found[2])


def with_usernames(people: list[Person]) -> list[Person]:
    """Complete the usernames of those with no receipt: each is what follows the common title."""
    fields = zip(*(person.key.split("_")[:-1] for person in people), strict=False)
    title = "_".join(field[0] for field in takewhile(lambda field: len(set(field)) == 1, fields))
    return [
        one._replace(id=one.key.removeprefix(f"{title}_")) if title and not one.name else one
        for one in people
    ]


def title_of(person: Person) -> str:
    return person.key.removesuffix(f"_{person.id}")


def read_sheet(sheet: Candidate) -> Roster | None:
    """Read a sheet, whose headings end like "[Total Pts: 10 Score] |664617".

    A sum's heading has "up to 10", and it takes no scores.
    """
    table, headings = sheet.table, sheet.headings
    titled = {at: found for at, one in enumerate(headings) if (found := _HEADING.fullmatch(one))}
    if not titled or 0 in titled:
        return None
    columns = [
        column
        for at, found in titled.items()
        if (column := points_column(at, found[0], found[1], found[2].partition(" ")[0]))
    ]
    who = [heading.casefold() for heading in headings[: min(*titled, _WHO)]]
    user = who.index("username") if "username" in who else min(2, len(who) - 1)
    members = []
    for row in sheet.below:
        cells = table.cells(row)[: len(who)]
        shown, name = " ".join(filter(None, cells[:3])), " ".join(cells[:user])
        members.append(Member(row, shown, (name,), tuple(filter(None, cells[user:])), cells[user]))
    return Roster(NAME, table, sheet.header, members, columns)


def match(people: list[Person], roster: Roster) -> Matches:
    """Match by the username. A receipt states it; otherwise it is what follows the title."""
    people, users = [person for person in people if person.system == NAME], by_key(roster)
    found = after_one_title({person: person.key for person in people}, "_", users)
    return {
        one: users[plain_id(one.id or "")] if one.name else found.get(one, []) for one in people
    }
