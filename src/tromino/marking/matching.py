"""Whose row on the roster a piece of work belongs in. In doubt it is no one's, and that is said.

Within one system, its number decides. Otherwise a student's number must be in the work's name, or
else the student's whole name, in either order. Where the two point at different rows, neither wins.
"""

import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from tromino.marking.exports import BLACKBOARD
from tromino.marking.people import Person, is_a_students_number, personal, words_in
from tromino.marking.rosters import Member, Roster
from tromino.marking.submissions import without_suffix

_SHORTEST_NUMBER = 4  # digits of a student's; a shorter one may be the homework's
_MOST_WORDS = 8  # of a name

Rows = defaultdict[str, set[int]]


class Finder:
    def __init__(self, roster: Roster, common: frozenset[str] = frozenset()) -> None:
        """`common` are the words that most of the class has put in its files' names."""
        self._system, self._common = roster.system, common
        self._members = {member.row: member for member in roster.members}
        self._by_id: Rows = defaultdict(set)
        self._by_group: Rows = defaultdict(set)
        self._by_number: Rows = defaultdict(set)  # or by a user's name, or any other whole cell
        self._by_name: Rows = defaultdict(set)  # that is distinct enough to count amid other words
        self._by_word: Rows = defaultdict(set)  # such as "kim", which counts only alone
        for member in roster.members:
            self._note(member)

    def members_for(self, person: Person) -> list[Member]:
        """One, or all of a group, or none."""
        if not person.system or person.system != self._system:
            rows = self._by_number_or_name(person)
        elif person.system == BLACKBOARD:  # a user's name may hold underscores, as a title may
            parts = person.key.split("_")
            users = (self._by_id[_plain("_".join(parts[at:]))] for at in range(1, len(parts)))
            rows = next(filter(None, users), set())
        else:  # a group's folder has the group's number, which may be some student's too
            rows = self._by_group[person.name or ""] or self._by_id[_plain(person.id or "")]
        return [self._members[row] for row in sorted(rows)]

    def _note(self, member: Member) -> None:
        if _plain(member.id):
            self._by_id[_plain(member.id)].add(member.row)
        for group in filter(None, member.groups):
            self._by_group[group].add(member.row)
        for number in _numbers_of(member):
            self._by_number[number].add(member.row)
        for words in _names_of(member):
            is_distinct = len(words) > 1 or not words[0].isascii()
            by_name = self._by_name if is_distinct else self._by_word
            for turn in range(len(words)):  # "Kim, Min Su" is "Min Su Kim"
                name = "".join(words[turn:] + words[:turn])
                by_name[name].add(member.row)

    def _by_number_or_name(self, person: Person) -> set[int]:
        words = words_in((person.name or "") if person.system else without_suffix(person.student))
        numbers = [word for word in words if word.isdecimal() and len(word) >= _SHORTEST_NUMBER]
        # The numbers of Moodle and Canvas are their own, and may be anyone's on another list.
        user = person.id if person.system == BLACKBOARD else None
        if user and len(rows := self._by_number[_plain(user)]) == 1:
            return rows
        found = (self._by_number[_plain(number)] for number in numbers)
        by_number = set[int]().union(*(rows for rows in found if len(rows) == 1))
        by_name = self._named_by(words)
        if by_number and by_name:
            rows = by_number & by_name
        else:
            rows = by_number or {row for row in by_name if not self._has_another(row, numbers)}
        return rows if len(rows) == 1 else set()

    def _named_by(self, words: list[str]) -> set[int]:
        """Those with the longest name that is among the words."""
        own = personal(words)
        for alone in words, own, [word for word in own if not word.isdecimal()]:
            name = "".join(alone)
            may_be_the_homeworks = name.isdecimal() and len(words) > 1  # as in hw2
            if not may_be_the_homeworks and (rows := self._by_name[name] | self._by_word[name]):
                return rows
        spans = itertools.combinations(range(len(words) + 1), 2)
        runs = {
            "".join(words[start:end])
            for start, end in spans
            if end - start <= _MOST_WORDS and not self._may_go_on(words, start, end)
        }
        found = [run for run in runs if self._by_name[run]]
        longest = [run for run in found if not any(run in other for other in found if other != run)]
        return set[int]().union(*(self._by_name[run] for run in longest))

    def _may_go_on(self, words: list[str], start: int, end: int) -> bool:
        """Kim Min may be the start of Kim Min Su. In Hangul, a name is one word."""
        if not _is_latin("".join(words[start:end])):
            return False
        beside = [*words[:start][-1:], *words[end:][:1]]
        return any(_is_latin(word) and word not in self._common for word in personal(beside))

    def _has_another(self, row: int, numbers: list[str]) -> bool:
        """Then the work may be a namesake's."""
        lengths = {len(number) for number in numbers if is_a_students_number(number)}
        known = _numbers_of(self._members[row])
        return any(number.isdecimal() and len(number) in lengths for number in known)


def _is_latin(word: str) -> bool:
    return word.isalpha() and unicodedata.name(word[0], "").startswith("LATIN")


def _numbers_of(member: Member) -> Iterator[str]:
    """Each cell, each number that stands apart in one, and the user of an address."""
    for cell in filter(None, member.cells):
        yield _plain(cell.partition("@")[0])
        yield from map(_plain, filter(str.isdecimal, cell.split()))


def _names_of(member: Member) -> Iterator[list[str]]:
    """Each cell with and without its number, and each two that may be a first and a last name."""
    cells = [words_in(cell.partition("@")[0]) for cell in member.cells]
    letters = [[word for word in words if not word.isdecimal()] for words in cells]
    apart = [own for own, cell in zip(letters, member.cells, strict=True) if " " in cell]
    pairs = [one + other for one, other in itertools.pairwise(letters) if one and other]
    return (words for words in [*cells, *apart, *pairs] if 0 < len(words) <= _MOST_WORDS)


def _plain(number: str) -> str:
    """Excel drops the zeros at its start, and a script may add one at its end."""
    return unicodedata.normalize("NFKC", number).casefold().lstrip("0").removesuffix(".0")
