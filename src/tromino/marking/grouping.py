"""Whose files are whose. The whole class is grouped in one way, and only if all of it fits.

To join two students is worse than to split one: the second shows in the list, and the first does
not. So outside an export, each program is a student's.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.language import _, listed
from tromino.marking.archives import File, Opener, Tree, is_archive, unpacked_name
from tromino.marking.authors import Authors
from tromino.marking.entries import Entry, holds_several, is_named_like_work, may_hold_a_program
from tromino.marking.people import Person, personal, words_in
from tromino.marking.submissions import Work
from tromino.marking.systems import BY_NAME, SYSTEMS, blackboard, canvas
from tromino.marking.systems.system import UNKNOWN_ORDER, Upload
from tromino.programs.versions import as_uploaded

_SYSTEMS_OWN = "index.html", "grades.csv", "classroom_roster.csv"  # beside the students' files
_DEEPEST_WRAPPER = 6
_SHORTEST_ID = 3  # digits of a user's in Canvas; a shorter one may be a section's


class Grouping(NamedTuple):
    system: str  # "" for a teacher's own folder
    works: list[Work]
    strays: list[str]  # the files that are no one's
    misfit: tuple[str, str] | None = None  # a system that most names fit, and a name that does not


def grouping_of(tree: Tree, opener: Opener) -> Grouping:
    tree, strays = _unwrapped(tree, opener, _DEEPEST_WRAPPER)
    strays += [name for name in tree if name.casefold() in _SYSTEMS_OWN]
    tree = {name: entry for name, entry in tree.items() if name.casefold() not in _SYSTEMS_OWN}
    grouping = _as_export(tree) or Grouping("", _as_own_folder(tree), [], _misfit(tree))
    if grouping.system and BY_NAME[grouping.system].has_attempts:
        grouping = grouping._replace(works=[_last_attempt(work, opener) for work in grouping.works])
    return grouping._replace(strays=strays + grouping.strays)


def _holds_work(name: str, entry: Tree | File) -> bool:
    return isinstance(entry, dict) or is_named_like_work(name)


def _holders(tree: Tree) -> list[str]:
    return [name for name, entry in tree.items() if _holds_work(name, entry)]


def _unwrapped(tree: Tree, opener: Opener, depth: int) -> tuple[Tree, list[str]]:
    """Without the folders and archives that only wrap the class; and the files beside them."""
    holders = _holders(tree)
    if len(holders) != 1 or not depth or _as_export(tree):
        return tree, []
    inner = _opened(holders[0], tree[holders[0]], opener)
    core, strays = _unwrapped(inner, opener, depth - 1)
    if len(tree) > len(core) or not _is_a_class(core):
        return tree, []
    return core, [*(name for name in tree if name not in holders), *strays]


def _opened(name: str, entry: Tree | File, opener: Opener) -> Tree:
    if isinstance(entry, dict):
        return entry
    try:
        return opener.open(entry.read(limits.CLASS_BYTES), name) if is_archive(name) else {}
    except InputError:
        return {}  # its row will say why


def _is_a_class(tree: Tree) -> bool:
    """And not the files of one student."""
    if _as_export(tree):
        return True
    (name, entry), *others = tree.items()
    is_a_container = isinstance(entry, dict) or is_archive(name)
    if not others and is_a_container and personal(words_in(unpacked_name(name))):
        return True
    return holds_several([Entry(name, name, entry) for name, entry in tree.items()])


def _as_export(tree: Tree) -> Grouping | None:
    """A file that can hold no program, such as the teacher's notes, may lie among the rest."""
    for system in SYSTEMS:
        found = {name: system.read_name(name) for name in tree}
        strays = [name for name, upload in found.items() if upload is None]
        if len(strays) == len(tree) or any(_holds_work(name, tree[name]) for name in strays):
            continue
        by_person = defaultdict(list)
        for upload in filter(None, found.values()):
            by_person[upload.person.key].append(upload)
        works = [_work(uploads, tree) for uploads in by_person.values()]
        if system.name == blackboard.NAME:
            people = blackboard.with_usernames([work.person for work in works])
            works = [work._replace(person=one) for work, one in zip(works, people, strict=True)]
        if system.name != canvas.NAME or _are_people(list(by_person.values()), works):
            return Grouping(system.name, _with_namesakes(works), strays)
    return None


def _are_people(uploads: list[list[Upload]], works: list[Work]) -> bool:
    """A word and two numbers may begin any file's name, and the word may be the course's."""
    if any(len({upload.person.name for upload in own}) > 1 for own in uploads):
        return False
    names = {work.person.name for work in works}
    has_long_ids = all(len(work.person.id or "") >= _SHORTEST_ID for work in works)
    if names == {None} or (len(names) > 1 and has_long_ids):
        return True
    # Canvas gives no two files of a student the same name.
    if any(len({upload.own for upload in own}) < len(own) for own in uploads):
        return False
    return not any(holds_several(work.entries) for work in works)


def _work(uploads: list[Upload], tree: Tree) -> Work:
    uploads = sorted(uploads, key=lambda upload: (upload.order, upload.person.student))
    person = uploads[-1].person._replace(student=min(one.person.student for one in uploads))
    current = uploads
    if person.system == blackboard.NAME:
        person = _with_receipts(person, uploads, tree)
    elif person.system == canvas.NAME:
        current = [one for one in uploads if not _is_uploaded_again(one, uploads)]
    entries = [
        Entry(one.person.student, one.own, tree[one.person.student], one.order) for one in current
    ]
    return Work(person, entries, [one.person.student for one in uploads if one not in current])


def _with_receipts(person: Person, uploads: list[Upload], tree: Tree) -> Person:
    for upload in uploads:
        receipt = tree[upload.person.student]
        if not upload.own and isinstance(receipt, File):
            with suppress(InputError):
                person = blackboard.with_receipt(person, decode(receipt.read(limits.SOURCE_BYTES)))
    return person


def _last_attempt(work: Work, opener: Opener) -> Work:
    """Keep the last attempt that has a program: a later one may bring only the report."""
    attempts = {entry.name.removesuffix(entry.own) for entry in work.entries}
    if len(attempts) > 1 and any(entry.order == UNKNOWN_ORDER for entry in work.entries):
        said = _(
            "The times of these attempts could not be read: {files}. Keep only the one to mark.",
            files=listed([entry.name for entry in work.entries]),
        )
        return work._replace(problem=said)
    last = work.entries[-1].order
    if last == work.entries[0].order:
        return work
    holders = (e for e in reversed(work.entries) if may_hold_a_program(e, opener))
    last = next((entry.order for entry in holders), last)
    current = [entry for entry in work.entries if entry.order == last]
    return Work(work.person, current, [e.name for e in work.entries if e.order != last])


def _is_uploaded_again(upload: Upload, uploads: list[Upload]) -> bool:
    later = (other for other in uploads if other.order > upload.order)
    return any(as_uploaded(other.own) == upload.own.casefold() for other in later)


def _with_namesakes(works: list[Work]) -> list[Work]:
    count = Counter(work.person.name for work in works)
    return [
        work._replace(person=work.person._replace(has_namesake=count[work.person.name] > 1))
        for work in works
    ]


def _misfit(tree: Tree) -> tuple[str, str] | None:
    holders = _holders(tree)
    for system in SYSTEMS:
        others = [name for name in holders if system.read_name(name) is None]
        if 0 < 2 * len(others) <= len(holders):
            return system.name, others[0]
    return None


def _as_own_folder(tree: Tree) -> list[Work]:
    """An archive goes with the folder of its name, and a report with the program of its name."""
    authors, entries = Authors(), defaultdict(list)
    for name in sorted(tree, key=lambda name: (not _holds_work(name, tree[name]), name)):
        stem = _stem(name, tree[name])
        author = None if _holds_work(name, tree[name]) else authors.of_report(stem)
        key = author or unpacked_name(name)
        if key not in entries:
            authors.add(stem, key)
        entries[key].append(Entry(name, name, tree[name]))
    return [Work(Person(key, own[0].name), own, []) for key, own in entries.items()]


def _stem(name: str, entry: Tree | File) -> str:
    if isinstance(entry, dict) or is_archive(name):
        return unpacked_name(name)
    return PurePosixPath(name).stem
