"""Who handed in what: from the files of a class to one program, or one reason, for each student."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.formats.files import natural_order
from tromino.language import _, quoted
from tromino.marking.archives import Reader, Tree, open_class, open_zip
from tromino.programs.sources import HEADERS, LANGUAGE_OF, Source, is_needed, tidied

# Canvas, and Moodle without folders, put the student before each file's own name.
_EXPORTED = re.compile(r"(.+?_(?:LATE_|late_)?\d+_)(?:\d+|assignsubmission_file)_(.+)")
_NOT_THEIRS = re.compile(r"(?i)(?:^|/)(?:venv|site-packages|node_modules|CMakeFiles)/")
_MAIN = re.compile(r"\bmain\s*\(")
_DEEPEST_ZIP = 3
_MOST_SOURCES = 200


class Submission(NamedTuple):
    student: str
    file: str  # the one that starts the program, within the class
    source: Source | None
    note: str = ""  # why there is no program, or how it was chosen


def read_class(path: Path, leave_out: list[Path]) -> list[Submission]:
    """In order of name. Raises InputError if the class as a whole cannot be read."""
    tree = _unwrapped(open_class(path, leave_out))
    if not tree:
        raise InputError(_("{path} holds no submissions.", path=quoted(path, 200)))
    found = [_submission(files) for files in _by_student(tree)]
    return sorted(found, key=lambda submission: natural_order(submission.student))


def _unwrapped(tree: Tree) -> Tree:
    """Without a folder or a zip that only wraps the whole class."""
    for _level in range(2 * _DEEPEST_ZIP):
        holders = [
            name
            for name, entry in tree.items()
            if isinstance(entry, dict) or _suffix(name) in (".zip", *LANGUAGE_OF)
        ]
        if (
            len(holders) != 1
            or _suffix(name := holders[0]) in LANGUAGE_OF
            or "_assignsubmission_" in name
        ):
            break
        entry = tree[name]
        inner = entry if isinstance(entry, dict) else open_zip(entry(limits.CLASS_BYTES), name)
        if len(tree) > len(inner) or (len(inner) == 1 and _suffix(min(inner)) in LANGUAGE_OF):
            break  # it is a student's
        tree = inner
    return tree


def _by_student(tree: Tree) -> list[Tree]:
    """Each entry is a student, but for files that an export or a common stem ties together."""
    groups: dict[str, Tree] = {}
    stems = {PurePosixPath(name).stem: name for name in tree if _suffix(name) in LANGUAGE_OF}
    for name, entry in tree.items():
        key = name
        if callable(entry) and (exported := _EXPORTED.fullmatch(name)):
            key = re.sub("(?i)_late_", "_", exported[1])
        elif callable(entry) and _suffix(name) not in (".zip", *LANGUAGE_OF):  # a report
            starts = (name[: cut.start()] for cut in re.finditer(r"[._ -]|$", name))
            key = next((stems[start] for start in starts if start in stems), name)
        groups.setdefault(key, {})[name] = entry
    return list(groups.values())


def _submission(own: Tree) -> Submission:
    student, troubles, names = min(own), [], []
    texts: dict[str, str] = {}
    for path, read in _files(own, "", 0):
        names.append(path)
        try:
            if (
                _suffix(path) in (".zip", *LANGUAGE_OF, *HEADERS)
                and not _NOT_THEIRS.search(path)
                and len(texts) < _MOST_SOURCES
            ):
                texts[path] = tidied(decode(read(limits.SOURCE_BYTES)))
        except InputError as error:
            troubles.append(str(error))
    programs = _programs(texts)
    if not programs:
        found = ", ".join(quoted(PurePosixPath(name).name) for name in names[:5])
        why = (
            _("No Python, C, C++ or Java source was found among {files}.", files=found)
            if names
            else _("Nothing was handed in.")
        )
        return Submission(student, "", None, " ".join(troubles[:1]) or why)
    path, source = max(programs, key=_likelihood)
    note = (
        _("Of {n} programs, {file} was marked.", n=len(programs), file=quoted(path, 200))
        if len(programs) > 1
        else ""
    )
    return Submission(path.partition("/")[0], path, source, note)


def _files(tree: Tree, above: str, zips: int) -> Iterator[tuple[str, Reader]]:
    """Every file below, with the zips opened. One that will not open stays, and raises if read."""
    for name, entry in tree.items():
        if callable(entry) and _suffix(name) == ".zip" and zips < _DEEPEST_ZIP:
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


def _programs(texts: dict[str, str]) -> list[tuple[str, Source]]:
    """Each file that could start a program, with the files that belong to it."""
    alone = {
        path: Source(_own_name(path), text, {})
        for path, text in texts.items()
        if _suffix(path) in LANGUAGE_OF
    }

    def is_start(path: str) -> bool:
        if alone[path].language != "Python":
            return bool(_MAIN.search(texts[path]))
        users = (source for other, source in alone.items() if other != path)
        return not any(is_needed(Path(_own_name(path)), source) for source in users)

    starts = list(filter(is_start, alone)) or list(alone)
    for path in starts:
        family = _family(path)
        helpers = {
            _own_name(other): text
            for other, text in texts.items()
            if other not in starts and _family(other) == family
        }
        alone[path].others.update(helpers)
    return [(path, alone[path]) for path in starts]


def _likelihood(program: tuple[str, Source]) -> tuple[bool, bool, int]:
    name = program[1].name
    return (
        not re.search("(?i)test|old|backup|copy", name),
        bool(re.search("(?i)trom|main|final|트로미노", name)),
        len(program[1].all_text),
    )


def _own_name(path: str) -> str:
    """A file's name as its author gave it, and fit to be written on any system."""
    name = PurePosixPath(path).name
    name = exported[2] if (exported := _EXPORTED.fullmatch(name)) else name
    return re.sub(r'[\0-\x1f<>:"|?*\\\ud800-\udfff]', "_", name)[-80:]


def _family(path: str) -> str:
    return LANGUAGE_OF.get(_suffix(path), "C").removesuffix("++")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
