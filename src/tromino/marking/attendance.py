"""Whose work is whose on the roster, and who is left over on either side."""

import re
from collections import defaultdict
from typing import NamedTuple

from tromino.marking import systems
from tromino.marking.matching import Finder, Matches
from tromino.marking.people import Person
from tromino.marking.rosters import Member, Roster
from tromino.marking.systems import blackboard, canvas


class Attendance(NamedTuple):
    members: Matches  # who get each work's grade
    absent: list[Member]
    strangers: list[Person]  # whose work matches no one
    doubled: dict[Member, list[Person]]  # who match several works, and so get no grade
    has_unseen_groups: bool  # the absent may be members of a group that the roster does not show


def attendance(roster: Roster, roster_ids: dict[Person, str]) -> Attendance:
    """Match each work. `roster_ids` has everyone, with the ids that the teacher typed, if any."""
    matches = _matches(roster, roster_ids)
    works = defaultdict(list)
    for person, members in matches.items():
        for member in members:
            works[member].append(person)
    absent = [member for member in roster.members if not works[member]]
    has_unseen_groups = False
    if roster.system == canvas.NAME:
        absent = [member for member in absent if not canvas.is_test_student(member)]
        alone = ((one, own[0]) for one, own in matches.items() if own and not roster_ids[one])
        has_unseen_groups = any(canvas.may_be_a_group(*pair) for pair in alone)
    return Attendance(
        {one: [m for m in members if len(works[m]) == 1] for one, members in matches.items()},
        absent,
        [person for person, members in matches.items() if not members],
        {member: people for member, people in works.items() if len(people) > 1},
        has_unseen_groups,
    )


def _matches(roster: Roster, roster_ids: dict[Person, str]) -> Matches:
    """Go by what the teacher typed; else by what the system guarantees; else by the work's name."""
    people = list(roster_ids)
    finder = Finder(roster, people)
    by_system = systems.BY_NAME[roster.system].match(people, roster) if roster.system else {}
    matches: Matches = {}
    for person, typed in roster_ids.items():
        if typed:
            named = [finder.named(text) for text in re.split(r"[;\n]", typed) if text.strip()]
            matches[person] = sorted({found[0] for found in named}) if all(named) else []
        elif person in by_system:
            matches[person] = by_system[person]
        elif person.system == blackboard.NAME:  # whose usernames are the school's own
            matches[person] = finder.named(person.id or "") or finder.author_of(person)
        else:
            matches[person] = finder.author_of(person)
    return matches
