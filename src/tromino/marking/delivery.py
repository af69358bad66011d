"""Where the feedback goes: into a folder, or into a zip that the course system takes back."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from tromino.marking import systems
from tromino.marking.archives import unpacked_name
from tromino.marking.feedback import feedback_file, zipped
from tromino.marking.grades import Grade
from tromino.marking.matching import Matches
from tromino.marking.people import Person
from tromino.marking.rosters import Roster
from tromino.marking.systems import blackboard
from tromino.programs.sources import LANGUAGE_OF, suffix_of

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def pages_for_folder(grades: list[Grade], *, with_fix: bool) -> dict[str, bytes]:
    names = plain_names([grade.person for grade in grades])
    return _files(grades, {person: [name] for person, name in names.items()}, with_fix)


def zip_to_upload(
    grades: list[Grade], matches: Matches, roster: Roster | None, *, with_fix: bool
) -> tuple[bytes, list[str]]:
    """Make the zip. Also name those whom the course system could not give their page."""
    people = [grade.person for grade in grades]
    system = systems.exporter_of(people)
    if not (system and system.name_feedback):
        return zipped(pages_for_folder(grades, with_fix=with_fix)), []
    found = system.name_feedback({person: matches.get(person, []) for person in people}, roster)
    names = {person: addresses.files for person, addresses in found.items()}
    others = [person for person in people if found[person].missed or not found[person].files]
    to_send = []
    for person, name in plain_names(others, _stem_to_skip).items():
        names[person] = [*names[person], name]
        to_send += [member.name for member in found[person].missed] or [str(person)]
    return zipped(_files(grades, names, with_fix)), to_send


def _files(grades: list[Grade], names: dict[Person, list[str]], with_fix: bool) -> dict[str, bytes]:
    return {
        name: feedback_file(name, grade, with_fix=with_fix)
        for grade in grades
        for name in names[grade.person]
    }


def _stem(person: Person) -> str:
    if person.system == blackboard.NAME and person.id:  # whose names begin alike, and end in a time
        return person.id
    stem = unpacked_name(person.student)
    return PurePosixPath(stem).stem if suffix_of(stem) in LANGUAGE_OF else stem


def _stem_to_skip(person: Person) -> str:
    """Name a page that the system must pass over: it looks for numbers between underscores."""
    return (str(person) if person.system else _stem(person)).replace("_", " ")


def plain_names(
    people: list[Person], stem_of: Callable[[Person], str] = _stem
) -> dict[Person, str]:
    """Give each page a name of its own that Windows allows. Of two alike, the first is plainer."""
    names, taken = {}, set[str]()
    for person in people:
        stem = stem_of(person)
        stem = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in stem[:60])
        if _RESERVED.fullmatch(stem):
            stem = "_" + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        names[person] = f"{stem}.html"
    return names
