"""GitHub Classroom's roster. Each student's folder is named like assignment-username."""

import re

from tromino.marking.archives import unpacked_name
from tromino.marking.matching import Matches, after_one_title, by_key
from tromino.marking.people import Person
from tromino.marking.rosters import Column, Member, Roster
from tromino.marking.systems.system import Candidate

NAME = "GitHub Classroom"

_HEADINGS = "identifier", "githubusername", "githubid", "name", "groupname"


def read_sheet(sheet: Candidate) -> Roster | None:
    """Read a roster. An identifier is a name, a number or an address, as the teacher chose."""
    table, places = sheet.table, sheet.places
    if not {"identifier", "githubusername"} <= places.keys():
        return None
    members = []
    for row in sheet.below:
        cells = {heading: table.cell(row, at) for heading, at in places.items()}
        known, user = cells["identifier"], cells["githubusername"]
        names = tuple(filter(None, [known, cells.get("name")]))
        members.append(Member(row, known or user, names, tuple(filter(None, [known, user])), user))
    groups = (places["groupname"],) if "groupname" in places else ()
    own = {places.get(heading) for heading in _HEADINGS}
    columns = [Column(at, one, one) for at, one in enumerate(sheet.headings) if at not in own]
    return Roster(NAME, table, sheet.header, members, columns, groups=groups, is_list=True)


def match(people: list[Person], roster: Roster) -> Matches:
    """Match by the username, or by the group's name."""
    users = by_key(roster)
    for column in roster.groups:
        teams: dict[str, list[Member]] = {}
        for member in roster.members:
            team = re.sub(r"[^\w.]+", "-", roster.table.cell(member.row, column).casefold())
            teams.setdefault(team, []).append(member)
        users.update({team: members for team, members in teams.items() if team})
    folders = {person: unpacked_name(person.student) for person in people if not person.system}
    return after_one_title(folders, "-", users)
