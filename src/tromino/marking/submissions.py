"""Who handed in what: from the files of a class to one program, or one reason, for each student."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.files import natural_order
from tromino.judges.tasks import Task
from tromino.language import _, quoted
from tromino.marking import fingerprints
from tromino.marking.archives import Reader, Tree, open_class, open_zip
from tromino.marking.fingerprints import Fingerprint
from tromino.programs import projects
from tromino.programs.given import is_copy, with_given
from tromino.programs.sources import LANGUAGE_OF, Source, is_source, suffix_of, text_of

# Canvas, and Moodle without folders, put the student before each file's own name.
_EXPORTED = re.compile(r"(.+?_(?:LATE_|late_)?\d+_)(?:\d+|assignsubmission_file)_(.+)")
_DEEPEST_ZIP = 3


class Submission(NamedTuple):
    student: str
    file: str  # the one that starts the program, within the class
    source: Source | None
    note: str = ""  # why there is no program, or how it was chosen
    can_run: bool = True  # else the note says why it does not go with the teacher's files


def read_class(path: Path, leave_out: list[Path], task: Task | None = None) -> list[Submission]:
    """In order of name. Raises InputError if the class as a whole cannot be read."""
    if is_source(path.name) and not path.is_dir():
        return [Submission(path.name, path.name, projects.read_source(path, task))]
    tree = _unwrapped(open_class(path, leave_out))
    if not tree:
        raise InputError(_("{path} holds no submissions.", path=quoted(path, 200)))
    starters = fingerprints.of_starters(task)
    found = [_submission(files, task, starters) for files in _by_student(tree)]
    return sorted(found, key=lambda submission: natural_order(submission.student))


def _unwrapped(tree: Tree) -> Tree:
    """Without a folder or a zip that only wraps the whole class."""
    for _level in range(2 * _DEEPEST_ZIP):
        holders = [
            name
            for name, entry in tree.items()
            if isinstance(entry, dict) or suffix_of(name) in (".zip", *LANGUAGE_OF)
        ]
        if (
            len(holders) != 1
            or suffix_of(name := holders[0]) in LANGUAGE_OF
            or "_assignsubmission_" in name
        ):
            break
        entry = tree[name]
        inner = entry if isinstance(entry, dict) else open_zip(entry(limits.CLASS_BYTES), name)
        if len(tree) > len(inner) or (len(inner) == 1 and suffix_of(min(inner)) in LANGUAGE_OF):
            break  # it is a student's
        tree = inner
    return tree


def _by_student(tree: Tree) -> list[Tree]:
    """Each entry is a student, but for files that an export or a common stem ties together."""
    groups: dict[str, Tree] = {}
    stems = {PurePosixPath(name).stem: name for name in tree if suffix_of(name) in LANGUAGE_OF}
    for name, entry in tree.items():
        key = name
        if callable(entry) and (exported := _EXPORTED.fullmatch(name)):
            key = re.sub("(?i)_late_", "_", exported[1])
        elif callable(entry) and suffix_of(name) not in (".zip", *LANGUAGE_OF):  # a report
            starts = (name[: cut.start()] for cut in re.finditer(r"[._ -]|$", name))
            key = next((stems[start] for start in starts if start in stems), name)
        groups.setdefault(key, {})[name] = entry
    return list(groups.values())


def _submission(own: Tree, task: Task | None, starters: set[Fingerprint]) -> Submission:
    student, troubles, names = min(own), [], []
    texts: dict[str, str] = {}
    paths: dict[str, str] = {}  # within the class, by the path within the program
    for path, read in _files(own, "", 0):
        names.append(path)
        is_wanted = is_source(path) or suffix_of(path) == ".zip"
        try:
            if is_wanted and len(texts) < limits.SOURCE_FILES:
                texts[_own_path(path)] = text_of(path, read(projects.most_bytes(path)))
                paths[_own_path(path)] = path
        except InputError as error:
            troubles.append(str(error))
    programs = projects.programs_in(_without(starters, texts, task), task, {})
    if not programs:
        found = ", ".join(quoted(PurePosixPath(name).name) for name in names[:5])
        why = (
            _("No Python, C, C++ or Java source was found among {files}.", files=found)
            if names
            else _("Nothing was handed in.")
        )
        return Submission(student, "", None, " ".join(troubles[:1]) or why)
    path, source = paths[programs[0][0]], programs[0][1]
    note = (
        _("Of {n} programs, {file} was marked.", n=len(programs), file=quoted(path, 200))
        if len(programs) > 1
        else ""
    )
    try:
        return Submission(path.partition("/")[0], path, with_given(source, task), note)
    except InputError as error:
        return Submission(path.partition("/")[0], path, source, str(error), can_run=False)


def _without(
    starters: set[Fingerprint], texts: dict[str, str], task: Task | None
) -> dict[str, str]:
    """Many hand in the whole handout, with one of its starters filled in."""
    if not starters:
        return texts
    rest = {
        p: text for p, text in texts.items() if fingerprints.of_files({p: text}) not in starters
    }
    return texts if all(is_copy(path, task) for path in rest) else rest


def _files(tree: Tree, above: str, zips: int) -> Iterator[tuple[str, Reader]]:
    """Every file below, with the zips opened. One that will not open stays, and raises if read."""
    for name, entry in tree.items():
        if callable(entry) and suffix_of(name) == ".zip" and zips < _DEEPEST_ZIP:
            try:
                yield from _files(
                    open_zip(entry(limits.CLASS_BYTES // 4), name), f"{above}{name}/", zips + 1
                )
            except InputError as error:
                yield above + name, _raising(error)
        elif callable(entry):
            yield above + name, entry
        elif above.count("/") < 100:
            yield from _files(entry, f"{above}{name}/", zips)


def _raising(error: InputError) -> Reader:
    def read(_most: int) -> bytes:
        raise error

    return read


def _own_path(path: str) -> str:
    """With each name as its author gave it, and fit to be written on any system."""
    names = []
    for name in path.split("/"):
        own = exported[2] if (exported := _EXPORTED.fullmatch(name)) else name
        names.append(re.sub(r'[\0-\x1f<>:"|?*\\\ud800-\udfff]|^\.+$', "_", own)[-80:])
    return "/".join(names)
