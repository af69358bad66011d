"""GitHub Classroom's roster. Each student's folder is named like assignment-username."""

import re

from tromino.marking.archives import unpacked_name
from tromino.marking.matching import Matches, after_one_title, by_key
from tromino.marking.people import Person
from tromino.marking.rosters import Column, Member, Roster
from tromino.marking.systems.system import Candidate

NAME = "GitHub Classroom"


def read_sheet(sheet: Candidate) -> Roster | None:
    """Read a roster. An identifier is a name, a number or an address, as the teacher chose."""
    table, headings = sheet.table, [heading.casefold() for heading in sheet.headings]
    if not {"identifier", "github_username"} <= set(headings):
        return None
    members = []
    for row in sheet.below:
        cells = dict(zip(headings, table.cells(row), strict=False))
        known, user = cells["identifier"], cells["github_username"]
        names = tuple(filter(None, [known, cells.get("name")]))
        members.append(Member(row, known or user, names, tuple(filter(None, [known, user])), user))
    groups = (headings.index("group_name"),) if "group_name" in headings else ()
    own = "identifier", "github_username", "github_id", "name", "group_name"
    others = ((at, one) for at, one in enumerate(sheet.headings) if one.casefold() not in own)
    columns = [Column(at, heading, heading) for at, heading in others if heading]
    return Roster(NAME, table, sheet.header, members, columns, groups=groups, is_list=True)


def match(people: list[Person], roster: Roster) -> Matches:
    """Match by the username, or by the group's name. If no folder has either, names are tried."""
    users = by_key(roster)
    for column in roster.groups:
        teams: dict[str, list[Member]] = {}
        for member in roster.members:
            team = re.sub(r"[^\w.]+", "-", roster.table.cell(member.row, column).casefold())
            teams.setdefault(team, []).append(member)
        users.update({team: members for team, members in teams.items() if team})
    folders = {person: unpacked_name(person.student) for person in people if not person.system}
    found = after_one_title(folders, "-", users)
    return {person: found.get(person, []) for person in folders} if found else {}
