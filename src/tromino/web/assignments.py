"""An assignment on the page: from a reader's files or from a link, and as Debug shows it.

In a link it is *packed*: a zip of the assignment file, first, and the files that it names, in
base64 for URLs. That is a stored format.
"""

import base64
import posixpath
import unicodedata
from collections.abc import Collection
from functools import partial
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.formats.files import require_within
from tromino.formats.zips import zipped
from tromino.handout import statement
from tromino.handout.starters import starters
from tromino.judges.assignments import Assignment, read_assignment
from tromino.judges.languages import SITE_LANGUAGES, Language
from tromino.language import _, listed, quoted
from tromino.marking.archives import File, Opener, held, is_archive
from tromino.marking.entries import Entry, files_of
from tromino.programs.sources import language_of, text_of
from tromino.web.questions import Json


def pack(request: Json) -> Json:
    """The assignment among the "files" that a reader chose, which are in base64, by name."""
    chosen = {name: base64.b64decode(data) for name, data in request["files"].items()}
    return {"packed": _packed(_among(chosen))}


def as_json(
    assignment: Assignment, languages: Collection[Language], *, has_usual_format: bool
) -> Json:
    """Give its statement, and its starters in these languages."""
    task = assignment.task
    given = starters(task, has_usual_format=has_usual_format)
    return {
        "statement": statement.for_the_page(task, has_usual_format=has_usual_format),
        "notForTheSite": not_for_the_site(assignment),
        "starters": [
            {
                "language": language_of(file.name).name,
                "name": posixpath.basename(file.name),
                "text": text_of(*file),
            }
            for file in given
            if language_of(file.name) in languages
        ],
    }


def not_for_the_site(assignment: Assignment) -> str:
    """Say what to do instead, if the homework is in no language that the site runs."""
    task = assignment.task
    allowed = statement.languages_of(task)
    if any(language in SITE_LANGUAGES for language in allowed):
        return ""
    own = task.starter.name if task.starter else allowed[0].starter
    return _(
        "This homework is in {language}, which this site does not run. Students need the "
        "handout, and a computer that has tromino: `{command}`.",
        language=allowed[0].name,
        command=statement.debug_command(assignment, own if task.starter or task.main else ""),
    )


def _packed(assignment: Assignment) -> str:
    return base64.urlsafe_b64encode(zipped(dict(assignment.files))).decode().rstrip("=")


def unpacked(text: str) -> Assignment:
    try:
        files = _files_in(base64.urlsafe_b64decode(text + "=="), "link.zip")
    except ValueError:  # an InputError is one too
        files = {}
    if not files:
        raise InputError(_("The assignment in this link is damaged. The link may be cut short."))
    return _read(next(iter(files)), files)


def _among(chosen: dict[str, bytes]) -> Assignment:
    """An assignment file, with any others; or a zip of them, such as of the handout."""
    files: dict[str, File] = {}
    for name, data in chosen.items():
        if is_archive(name):
            files.update(_files_in(data, name))
        else:
            files[_composed(name)] = File(partial(held, data))
    names = [name for name in files if name.lower().removesuffix(".txt").endswith(".toml")]
    if len(names) > 1:
        raise InputError(_("Choose just one of {files}.", files=listed(names)))
    if not names:
        raise InputError(_("Choose the file whose name ends in .toml."))
    return _read(names[0], files)


def _read(name: str, files: dict[str, File]) -> Assignment:
    size = 0

    def read(path: Path, most: int) -> bytes:
        nonlocal size
        # A browser gives loose files without their folders.
        file = files.get(_composed(path.as_posix())) or files.get(_composed(path.name))
        if file is None:
            raise InputError(_("Choose {file} too, together with it.", file=quoted(path.name, 200)))
        size += len(data := file.read(most))
        require_within(size, limits.PAGE_ASSIGNMENT_BYTES)
        return data

    return read_assignment(name, read)


def _files_in(archive: bytes, name: str) -> dict[str, File]:
    """By their paths within it."""
    whole = Entry("", "", Opener().open(archive, name))
    return {found.path.lstrip("/"): found.file for found in files_of(whole, None)}


def _composed(name: str) -> str:
    """macOS decomposes Hangul."""
    return unicodedata.normalize("NFC", name)
