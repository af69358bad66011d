"""Where the feedback goes: into a folder, or into a zip that the course system takes back."""

import html
import io
import re
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path, PurePosixPath

from tromino.errors import InputError
from tromino.formats.files import read_file
from tromino.formats.zips import zipped
from tromino.language import _, use_language
from tromino.marking import systems
from tromino.marking.archives import unpacked_name
from tromino.marking.feedback import feedback_file
from tromino.marking.grades import Grade
from tromino.marking.matching import Matches
from tromino.marking.outputs import Outputs
from tromino.marking.people import Person
from tromino.marking.rosters import Roster
from tromino.programs.sources import LANGUAGE_OF, suffix_of

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_STEM = 60


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


class Delivery:
    def __init__(
        self, path: Path, grades: list[Grade], outputs: Outputs, *, with_fix: bool
    ) -> None:
        self._path = path
        self._grades = {grade.person: grade for grade in grades}
        self._outputs = outputs
        self._with_fix = with_fix

    def save_folder(self, earlier: list[Person]) -> None:
        """Write the pages. A student's `earlier` upload may have given the page another name."""
        keys = {person.key for person in self._grades}
        outdated = {name for one, name in _page_names(earlier).items() if one.key in keys}
        names = {person: [name] for person, name in _page_names(list(self._grades)).items()}
        self._outputs.save_pages(self._path, self._files(names, self._path), outdated)

    def save_zip(self, matches: Matches, roster: Roster | None) -> list[str]:
        """Write the zip. Name those whom the course system cannot give their page."""
        people, to_send = list(self._grades), []
        system = systems.exporter_of(people)
        if system and system.name_feedback:
            found = system.name_feedback({one: matches.get(one, []) for one in people}, roster)
            names = {person: addresses.files for person, addresses in found.items()}
            others = [one for one in people if found[one].missed or not found[one].files]
            for person, name in _page_names(others, is_to_be_skipped=True).items():
                names[person] = [*names[person], name]
                to_send += [member.name for member in found[person].missed] or [str(person)]
        else:
            names = {person: [name] for person, name in _page_names(people).items()}
        files = self._files(names, _opened(self._path))
        self._outputs.save(self._path, zipped(files), "feedback")
        return to_send

    def _files(self, names: dict[Person, list[str]], old: Path | zipfile.Path) -> dict[str, bytes]:
        return {
            name: _page_to_keep(old / name, grade)
            or feedback_file(name, grade, with_fix=self._with_fix)
            for person, grade in self._grades.items()
            for name in names[person]
        }


def _opened(path: Path) -> zipfile.Path:
    """Open the earlier zip in memory, since Windows cannot replace an open file."""
    with suppress(InputError, zipfile.BadZipFile):
        return zipfile.Path(io.BytesIO(read_file(path)))
    return zipfile.Path(io.BytesIO(zipped({})))


def _page_to_keep(old: Path | zipfile.Path, grade: Grade) -> bytes | None:
    """Return the earlier page of a student with no stored result, if it is still correct."""
    if grade.result.cells or grade.comment:
        return None
    with suppress(OSError, zipfile.BadZipFile), use_language(grade.result.language):
        page = old.read_bytes()
        text = html.unescape(page.decode(errors="replace"))
        is_true = f"<h1>{grade.person}</h1>" in text and grade.headline() in text
        has_old_comment = _("The teacher's comment") in text
        return page if is_true and not has_old_comment else None
    return None


def _page_names(people: list[Person], *, is_to_be_skipped: bool = False) -> dict[Person, str]:
    """Give each page a name of its own that Windows allows, whatever the order of the people."""
    stems = {one: str(one) if is_to_be_skipped and one.system else _stem(one) for one in people}
    counts = Counter(stem.casefold() for stem in stems.values())
    names, taken = {}, set[str]()
    for person in sorted(people, key=lambda one: one.student):
        stem = stems[person] if counts[stems[person].casefold()] == 1 else person.student
        stem = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in stem)
        stem = stem[:_LONGEST_STEM]
        if is_to_be_skipped:  # by the course system, which looks for numbers between underscores
            stem = stem.replace("_", " ")
        if _RESERVED.fullmatch(stem):
            stem = "_" + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        names[person] = f"{stem}.html"
    return names


def _stem(person: Person) -> str:
    if systems.has_username(person):  # its files' names all begin alike, and end in a time
        return person.id or ""
    stem = unpacked_name(person.student)
    return PurePosixPath(stem).stem if suffix_of(stem) in LANGUAGE_OF else stem
