"""Whose work is whose on the roster, and who is left over on either side."""

import re
from collections import defaultdict
from typing import NamedTuple

from tromino.marking import systems
from tromino.marking.matching import Finder, Matches
from tromino.marking.people import Person
from tromino.marking.rosters import Member, Roster

NO_ONE = "-"  # typed as a roster id


class Attendance(NamedTuple):
    members: Matches  # who get each work's grade
    absent: list[Member]
    strangers: list[Person]  # whose work matches no one
    unknown_ids: list[str]  # that the teacher typed
    doubled: dict[Member, list[Person]]  # who match several works, and so get no grade
    has_unseen_groups: bool  # the absent may be members of a group that the roster does not show


def attendance(roster: Roster, roster_ids: dict[Person, str]) -> Attendance:
    """Match each work. `roster_ids` has everyone, with the ids that the teacher typed, if any."""
    finder = Finder(roster, roster_ids)
    typed = {person: _ids_in(cell) for person, cell in roster_ids.items() if cell}
    found = _automatic_matches(roster, list(roster_ids), finder)
    found = {person: members for person, members in found.items() if person not in typed}
    given = {person: _named(ids, finder) for person, ids in typed.items()}
    # A member who has a row of their own is taken out of the group.
    apart = {members[0] for members in given.values() if len(members) == 1}
    matches = {
        person: [one for one in members if len(members) == 1 or one not in apart]
        for person, members in (found | given).items()
    }
    works = defaultdict(list)
    for person, members in matches.items():
        for member in members:
            works[member].append(person)
    system = systems.BY_NAME.get(roster.system)
    return Attendance(
        {one: [m for m in members if len(works[m]) == 1] for one, members in matches.items()},
        [member for member in roster.members if member.is_real and not works[member]],
        [one for one, members in (found | given).items() if not members and typed.get(one) != []],
        [known for ids in typed.values() for known in ids if not finder.named(known)],
        {member: people for member, people in works.items() if len(people) > 1},
        any(system and own and system.may_be_a_group(one, own[0]) for one, own in found.items()),
    )


def _automatic_matches(roster: Roster, people: list[Person], finder: Finder) -> Matches:
    """Match by what the roster's system guarantees, or else by the work's name."""
    matches = systems.BY_NAME[roster.system].match(people, roster) if roster.system else {}

    def by_name(person: Person) -> list[Member]:
        by_username = finder.named(person.id or "") if systems.has_username(person) else []
        return by_username or finder.author_of(person)

    return {one: matches[one] if one in matches else by_name(one) for one in people}


def _ids_in(cell: str) -> list[str]:
    ids = (known.strip() for known in re.split(r"[;\n]", cell))
    return [known for known in ids if known not in ("", NO_ONE)]


def _named(ids: list[str], finder: Finder) -> list[Member]:
    """Return the students with these ids; or none, if any of the ids is in doubt."""
    named = [finder.named(known) for known in ids]
    return sorted({found[0] for found in named}) if all(named) else []
