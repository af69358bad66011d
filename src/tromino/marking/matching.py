"""Find a student on the roster by an id, a username or a whole name.

Every match is exact, apart from case, punctuation and the order of a name's words. Work that fits
two students, or whose id and name fit different ones, is no one's.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tromino.marking.people import Person, common_words, is_a_students_number, personal, words_in
from tromino.marking.rosters import Member, Roster
from tromino.marking.submissions import without_suffix

_SHORTEST_ID = 4  # characters of a student's; a shorter number may be the homework's
_YEAR = re.compile(r"20[1-4]\d")
_MOST_WORDS = 8  # of a name

Matches = dict[Person, list[Member]]
"""The students whose work each is: one, all of a group, or none."""


class Finder:
    def __init__(self, roster: Roster, people: Iterable[Person] = ()) -> None:
        self._by_id: defaultdict[str, set[Member]] = defaultdict(set)
        self._by_name: defaultdict[str, set[Member]] = defaultdict(set)
        self._by_key = by_key(roster)
        in_names = set()
        for member in roster.members:
            for known in _ids_of(member):
                self._by_id[known].add(member)
            for words in _names_of(member):
                in_names.update(words)
                for turn in range(len(words)):  # "Kim, Min Su" is "Min Su Kim"
                    self._by_name["".join(words[turn:] + words[:turn])].add(member)
        # Such as the course's name, which most of the class has put in its files' names.
        self._common = common_words([person.student for person in people]) - in_names

    def named(self, text: str) -> list[Member]:
        """Return the one student whose id or whole name this is, or else none."""
        by_id = self._by_id[plain_id(text)].union(self._by_key[plain_id(text)])
        return _only(by_id or self._by_name["".join(words_in(text))])

    def author_of(self, person: Person) -> list[Member]:
        """Return the one student whose id or whole name is in the work's name, or else none."""
        # The numbers that an export adds are its own, and may be anyone's on another list.
        text = (person.name or "") if person.system else without_suffix(person.student)
        text = unicodedata.normalize("NFKC", text)
        ids = {*re.findall(r"\d+", text), *re.findall(r"[^\W_]*\d[^\W_]*", text)}
        ids = {one for one in ids - self._common if len(one) >= _SHORTEST_ID}
        ids = {one for one in ids if not _YEAR.fullmatch(one)}
        by_id = {member for known in ids for member in _only(self._by_id[plain_id(known)])}
        by_name = self._named_by(words_in(text))
        if by_id:
            return _only(by_id & by_name if by_name else by_id)
        return _only({member for member in by_name if not _has_another_number(member, ids)})

    def _named_by(self, words: list[str]) -> set[Member]:
        own = list(self._own_words(words))
        if found := self._by_name["".join(words)] or self._by_name["".join(own)]:
            return found
        # A name in Hangul or in Chinese is one word, so it is whole beside any other.
        names = [word for word in own if not _is_latin(word) and not word.isdecimal()]
        if any(len(word) == 1 for word in names):  # unless it is written with spaces
            return set()
        if len(latin := list(filter(_is_latin, own))) > 1:
            names.append("".join(latin))
        return {member for name in names for member in self._by_name[name]}

    def _own_words(self, words: list[str]) -> Iterator[str]:
        """Leave out the homework's words and numbers. In kim2, the 2 may be part of a username."""
        follows_name = False
        for word in words:
            if word.isdecimal():
                is_own = follows_name and len(word) < _SHORTEST_ID
            else:
                is_own = bool(personal([word])) and word not in self._common
            follows_name = is_own
            if is_own:
                yield word


def by_key(roster: Roster) -> defaultdict[str, list[Member]]:
    members = defaultdict(list)
    for member in roster.members:
        if member.key:
            members[plain_id(member.key)].append(member)
    return members


def after_one_title(
    names: dict[Person, str], separator: str, members: dict[str, list[Member]]
) -> Matches:
    """Match names that are the homework's title, a separator and a username.

    Both may hold the separator, so hw-min-kim alone may be min-kim's or kim's. But the title is the
    same for the whole class: it is the one after which the most usernames follow.
    """
    by_title: defaultdict[str, Matches] = defaultdict(dict)
    for person, name in names.items():
        parts = name.split(separator)
        for at in range(len(parts)):
            if found := members.get(plain_id(separator.join(parts[at:]))):
                by_title[separator.join(parts[:at])][person] = found
    best = Counter({title: len(found) for title, found in by_title.items()}).most_common(2)
    is_tied = len(best) == 2 and best[0][1] == best[1][1]
    return by_title[best[0][0]] if best and not is_tied else {}


def plain_id(text: str) -> str:
    """Drop what may differ: the case, the zeros that Excel drops, and the .0 that a script adds."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    return str(int(found[1])) if (found := re.fullmatch(r"(\d{1,30})(?:\.0)?", text)) else text


def _only(members: set[Member]) -> list[Member]:
    return list(members) if len(members) == 1 else []


def _has_another_number(member: Member, ids: set[str]) -> bool:
    """Return True if the work has another student's number, as a namesake's work would."""
    lengths = {len(known) for known in ids if is_a_students_number(known)}
    numbers = (word for cell in (*member.ids, *member.names) for word in words_in(cell))
    return any(word.isdecimal() and len(word) in lengths for word in numbers)


def _is_latin(word: str) -> bool:
    return word.isalpha() and unicodedata.name(word[0], "").startswith("LATIN")


def _ids_of(member: Member) -> Iterator[str]:
    """Yield each id, the user of an address, and each number that stands apart in a cell."""
    for cell in member.ids:
        yield from map(plain_id, {cell, cell.partition("@")[0]})
    for cell in (*member.ids, *member.names):
        yield from map(plain_id, filter(str.isdecimal, cell.split()))


def _names_of(member: Member) -> Iterator[list[str]]:
    """Yield the words of each name, without a number beside it; and each username as one word."""
    for name in member.names:
        words = words_in(" ".join(part for part in name.split() if not part.isdecimal()))
        if 0 < len(words) <= _MOST_WORDS:
            yield words
    for known in (*member.ids, member.key if len(member.key) >= _SHORTEST_ID else ""):
        if username := "".join(words_in(known.partition("@")[0])):
            yield [username]
