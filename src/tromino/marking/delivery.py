"""Where the feedback pages go: into a folder, or into a zip that the course system takes back."""

import io
import re
import zipfile
from pathlib import Path, PurePosixPath

from tromino import limits, saving
from tromino.errors import InputError
from tromino.formats.files import files_in, read_file, require_folder, require_writable
from tromino.language import _, quoted
from tromino.marking import exports
from tromino.marking.archives import unpacked_name
from tromino.marking.entries import is_named_like_work
from tromino.marking.exports import MOODLE
from tromino.marking.feedback import page_for
from tromino.marking.gradebook import Attendance
from tromino.marking.marking import Mark
from tromino.marking.people import Person
from tromino.programs.sources import LANGUAGE_OF, suffix_of

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def require_place(path: Path, class_path: Path) -> None:
    if is_zip(path):
        return require_writable(path)
    is_inside = path.resolve().is_relative_to(class_path.resolve())
    if is_inside and any(is_named_like_work(file.name) for file in files_in(path)):
        said = _(
            "{path} holds submissions. Give the feedback a folder of its own.",
            path=quoted(path, 200),
        )
        raise InputError(said)
    return require_folder(path)


class Delivery:
    def __init__(self, path: Path, people: list[Person], present: Attendance | None) -> None:
        """Of two people with one name, the first gets the plainer name for a page."""
        self.path, self._plain = path, _plain_names(people)
        self._taken_back = {p: _system_names(p, present) if is_zip(path) else [] for p in people}

    def names_for(self, person: Person) -> list[str]:
        return self._taken_back[person] or [self._plain[person]]

    def is_taken_back(self, person: Person) -> bool:
        return bool(self._taken_back[person])

    def require_whole_zip(self) -> None:
        """If there is one, to which pages are to be added."""
        if is_zip(self.path):
            self._in_zip()

    def with_no_page(self) -> list[Person]:
        there = set(self._in_zip()) if is_zip(self.path) else {f.name for f in files_in(self.path)}
        return [person for person in self._plain if there.isdisjoint(self.names_for(person))]

    def save(self, marks: list[Mark], *, keeps_others: bool) -> None:
        """In a folder, the other pages always stay."""
        pages: dict[str, bytes] = {}
        for mark in marks:
            pages |= dict.fromkeys(self.names_for(mark.person), page_for(mark))
        if not is_zip(self.path):
            for name, page in pages.items():
                saving.save_bytes(page, self.path / name)
            return
        # Canvas gives a new upload a new number, and so its page has a new name.
        again = {mark.person.key for mark in marks if mark.person.system == exports.CANVAS}
        kept = self._in_zip() if keeps_others else {}
        kept = {name: page for name, page in kept.items() if _canvas_key(name) not in again}
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, page in (kept | pages).items():
                archive.writestr(name, page)
        saving.save_bytes(stream.getvalue(), self.path)

    def _in_zip(self) -> dict[str, bytes]:
        if not self.path.exists():
            return {}
        data = read_file(self.path, limits.CLASS_BYTES)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except Exception:  # zipfile raises many kinds
            said = _(
                "{path} is not a whole zip file, so no page can be added to it.",
                path=quoted(self.path, 200),
            )
            raise InputError(said) from None


def _canvas_key(name: str) -> str | None:
    upload = exports.upload_in(name, exports.CANVAS)
    return upload.person.key if upload else None


def _system_names(person: Person, present: Attendance | None) -> list[str]:
    """Moodle would take a group's number for a student's, so each member gets the page."""
    readers = [person]
    if person.system == MOODLE and present and present.system == MOODLE:
        members = present.members[person]
        if any(member.id != person.id or person.name in member.groups for member in members):
            readers = [person._replace(name=member.name, id=member.id) for member in members]
    return list(filter(None, map(exports.feedback_name, readers)))


def _plain_names(people: list[Person]) -> dict[Person, str]:
    """Each with a name of its own that any system allows."""
    names, taken = {}, set[str]()
    for person in people:
        stem = unpacked_name(person.student)
        if suffix_of(stem) in LANGUAGE_OF:
            stem = PurePosixPath(stem).stem
        if person.system == exports.BLACKBOARD:  # whose names begin alike, and end in a time
            stem = person.id or stem
        stem = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in stem[:60])
        if _RESERVED.fullmatch(stem):
            stem = "_" + stem
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        names[person] = f"{stem}.html"
    return names
