"""From the files that one student handed in to one program, or to the reason why there is none."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import NamedTuple

from tromino.errors import InputError
from tromino.judges.tasks import Task
from tromino.language import _, listed, quoted
from tromino.marking import fingerprints
from tromino.marking.archives import Opener, is_archive, unpacked_name
from tromino.marking.entries import Entry, Found, files_of, sources_in
from tromino.marking.fingerprints import Fingerprint
from tromino.marking.people import Person
from tromino.programs import choosing, projects
from tromino.programs.gathering import Texts
from tromino.programs.given import is_copy, with_given
from tromino.programs.sources import Source, is_source
from tromino.programs.versions import Times

# Any other file may be a program, in another language or under a wrong name.
_NO_PROGRAM = re.compile(
    r"(?i)\.(?:pdf|docx?|hwpx?|odt|pptx?|xlsx?|png|jpe?g|gif|bmp|heic|mp4|exe|out|o|obj|class|sln)$"
)
_TEXT = re.compile(r"(?i)\.(?:txt|html?|rtf)$")


class Work(NamedTuple):
    person: Person
    entries: list[Entry]
    replaced: list[str]  # by a later upload
    problem: str = ""  # why it cannot be marked


class Submission(NamedTuple):
    person: Person
    file: str = ""  # the one that starts the program, within the class
    source: Source | None = None
    note: str = ""  # why there is no program, or how it was chosen
    can_be_scored: bool = True  # else the note says what to do
    passed_over: tuple[str, ...] = ()  # every other file that the program does not use
    other_code: tuple[str, ...] = ()  # those of them that may be the homework
    time: float = 0  # of its latest file
    doubt: str = ""  # what to do before it gets 0, since the homework may be in another file


def submission_of(
    work: Work, opener: Opener, task: Task | None, starters: set[Fingerprint]
) -> Submission:
    files = [found for entry in work.entries for found in files_of(entry, opener)]
    if work.problem:
        paths = tuple(found.path for found in files)
        return Submission(work.person, note=work.problem, can_be_scored=False, passed_over=paths)
    texts, origins, troubles = sources_in(files)
    own_texts = _without(starters, texts, task)
    programs = projects.programs_in(own_texts, task, _times(origins))
    if not programs:
        return _with_no_program(work, [found.path for found in files], troubles)
    start, source = programs[0]
    file, note, can_be_scored = origins[start].path, "", True
    try:
        source = with_given(source, task)
    except InputError as error:
        note, can_be_scored = str(error), False
    unused = _unused(texts, start, source)
    used = {found.path for own, found in origins.items() if own not in unused}
    code = [
        origins[own].path
        for own in unused
        if own in own_texts and not is_copy(own, task) and not choosing.is_test(own, texts[own])
    ]
    other_code = (*code, *troubles, *(n for n in work.replaced if is_source(n) or is_archive(n)))
    if other_code and can_be_scored:
        words = {"file": quoted(file, 200), "others": listed(other_code)}
        note = _("{file} was marked, and not {others}.", **words)
    passed_over = (*(found.path for found in files if found.path not in used), *work.replaced)
    person = work.person._replace(student=file.partition("/")[0])
    time = max(found.file.time for found in files if found.path in used)
    doubt = _doubt(source, files, troubles)
    return Submission(
        person, file, source, note, can_be_scored, passed_over, other_code, time, doubt
    )


def without_suffix(name: str) -> str:
    """Of a known kind of file: in kim.jisu, the dot parts two words."""
    name = unpacked_name(name)
    is_known = is_source(name) or _NO_PROGRAM.search(name) or _TEXT.search(name)
    return PurePosixPath(name).stem if is_known else name


def _times(origins: dict[str, Found]) -> Times:
    """An export dates every upload alike, but the files within an archive keep their times."""
    latest: dict[int, float] = {}
    for found in origins.values():
        latest[found.order] = max(found.file.time, latest.get(found.order, 0))
    return {
        own: found.order - (latest[found.order] - found.file.time) for own, found in origins.items()
    }


def _doubt(source: Source, files: list[Found], troubles: dict[str, str]) -> str:
    """An archive that stays shut; or typed text, beside a program with no recursion."""
    opened = [PurePosixPath(found.path) for found in files if found.path not in troubles]
    for path, why in troubles.items():
        unpacked = PurePosixPath(*map(unpacked_name, path.split("/")))
        if not any(file.is_relative_to(unpacked) for file in opened):
            return _advice(path, why)
    names = [PurePosixPath(found.own).name for found in files if found.own]
    others = [name for name in names if _TEXT.search(name)]
    if not others or any(choosing.glance(*file).has_recursion for file in source.files.items()):
        return ""
    return _(
        "If the program is in {files}, save it as a source file and mark again.",
        files=listed(others),
    )


def _with_no_program(work: Work, paths: list[str], troubles: dict[str, str]) -> Submission:
    """Only one who surely handed in none gets 0."""
    nothing = Submission(work.person, passed_over=(*paths, *work.replaced))
    if not paths:
        return nothing._replace(note=_("Nothing was handed in."))
    if troubles:
        return nothing._replace(note=_advice(*next(iter(troubles.items()))), can_be_scored=False)
    names = [PurePosixPath(path).name for path in paths]
    why = _("No Python, C, C++ or Java source was found among {files}.", files=listed(names))
    if all(map(_NO_PROGRAM.search, names)):
        return nothing._replace(note=why)
    advice = _("If there is a program in that, save it as a source file and mark again.")
    return nothing._replace(note=f"{why} {advice}", can_be_scored=False)


def _advice(path: str, why: str) -> str:
    """On a file that could not be read."""
    archives = [name for name in path.split("/") if is_archive(name)]
    if not archives:
        return f"{quoted(path, 200)}: {why}"
    said = _(
        "Unpack it into a folder {folder} beside it and mark again, or ask for the source files.",
        folder=quoted(unpacked_name(archives[-1]), 200),
    )
    return f"{why} {said}"


def _unused(texts: Texts, start: str, source: Source) -> list[str]:
    """A file is known by its text, since it may have been laid under another name."""
    spare = Counter(source.own_files.values())
    unused = []
    for path in sorted(texts, key=lambda path: path != start):
        if spare[texts[path]] > 0 or path == start:
            spare[texts[path]] -= 1
        else:
            unused.append(path)
    return unused


def _without(starters: set[Fingerprint], texts: Texts, task: Task | None) -> Texts:
    """Many hand in the whole handout, with one of its starters filled in."""
    if not starters:
        return texts
    rest = {
        p: text for p, text in texts.items() if fingerprints.of_files({p: text}) not in starters
    }
    return texts if all(is_copy(path, task) for path in rest) else rest
