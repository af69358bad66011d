"""Which files make a program: one file with those that it names, or all of a project's folder."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from tromino import limits
from tromino.errors import InputError
from tromino.formats.files import PathLike, as_path, files_in, read_file
from tromino.judges.tasks import Task
from tromino.language import _, quoted
from tromino.programs import given
from tromino.programs.languages import syntax_of
from tromino.programs.sources import HEADERS, LANGUAGE_OF, Source, family_of, suffix_of, text_of

_NOT_THEIRS = re.compile(r"(?i)(?:^|/)(?:venv|site-packages|node_modules|CMakeFiles)/")


def read_source(path: PathLike, task: Task | None = None) -> Source:
    """A file with those that it names, or the likeliest program in a folder; and the task's."""
    path = as_path(path)
    source = _read_folder(path, task) if path.is_dir() else _read_file(path, task)
    return given.with_given(source, task)


def _read_file(path: Path, task: Task | None) -> Source:
    is_for_main = task and task.main and path.suffix.lower() in HEADERS
    if path.suffix.lower() not in LANGUAGE_OF and not is_for_main:
        words = {"path": quoted(path, 200), "known": ", ".join(LANGUAGE_OF)}
        raise InputError(
            _("Cannot tell the language of {path}: its name must end in one of {known}.", **words)
        )

    def find(name: str) -> str | None:
        file = Path(name)
        # Windows would find tile.java for Tile.java, but a compiler would not take it for that.
        is_there = file.is_file() and (
            suffix_of(name) != ".java" or file.resolve().name == file.name
        )
        return _read(file) if is_there else None

    start = (path.parent.resolve() / path.name).as_posix()
    files = _with_named(start, _read(path), find)
    return _program(start, _with_bodies(start, files, find) if family_of(start) == "C" else files)


def is_source(name: str) -> bool:
    return suffix_of(name) in (*LANGUAGE_OF, *HEADERS) and not _NOT_THEIRS.search(name)


def most_bytes(name: str) -> int:
    return limits.NOTEBOOK_BYTES if suffix_of(name) == ".ipynb" else limits.SOURCE_BYTES


def programs_in(texts: dict[str, str], task: Task | None) -> list[tuple[str, Source]]:
    """Each file that could start a program, with that program; the likeliest first."""
    own_paths = [path for path in texts if not given.is_copy(path, task)] or list(texts)
    if task and task.main and own_paths:
        return _for_main(texts, own_paths, task)
    own = {
        path: _with_named(path, text, texts.get)
        for path, text in texts.items()
        if suffix_of(path) in LANGUAGE_OF and path in own_paths
    }

    def is_start(path: str) -> bool:
        if syntax_of(path).can_start(texts[path]):
            return True
        is_imported = any(path in files for other, files in own.items() if other != path)
        return family_of(path) == "Python" and not is_imported

    starts = list(filter(is_start, own)) or list(own)
    programs = []
    for start in starts:
        helpers = {
            path: text
            for path, text in texts.items()
            if path not in starts and family_of(path) == family_of(start)
        }
        programs.append((start, _program(start, own[start] | helpers)))
    return sorted(programs, key=lambda program: _likelihood(program[1]), reverse=True)


def _for_main(texts: dict[str, str], own_paths: list[str], task: Task) -> list[tuple[str, Source]]:
    """The teacher's file starts the program, so all the files in its language are one."""
    paths = given.answers_among({path: texts[path] for path in own_paths}, task)
    paths.sort(key=lambda path: _likelihood(Source(path, texts[path], {})), reverse=True)
    return [
        (
            start,
            _program(start, {p: t for p, t in texts.items() if family_of(p) == family_of(start)}),
        )
        for start in paths
    ]


def _read_folder(folder: Path, task: Task | None) -> Source:
    names = [file.relative_to(folder).as_posix() for file in files_in(folder)]
    names = list(filter(is_source, names))
    words = {"path": quoted(folder, 200), "most": limits.SOURCE_FILES}
    if len(names) > limits.SOURCE_FILES:
        raise InputError(
            _("{path} holds more than {most} source files. Name the one that starts.", **words)
        )
    programs = programs_in({name: _read(folder / name) for name in names}, task)
    if not programs:
        raise InputError(_("The folder {path} holds no Python, C, C++ or Java source.", **words))
    if len(programs) > 1:
        starts = ", ".join(quoted(path, 200) for path, _source in programs[:5])
        raise InputError(
            _(
                "The folder {path} holds several programs. Name one of {files}, or use `mark`.",
                files=starts,
                **words,
            )
        )
    return programs[0][1]


def _read(path: Path) -> str:
    return text_of(path.name, read_file(path, most_bytes(path.name)))


def _with_named(start: str, text: str, find: Callable[[str], str | None]) -> dict[str, str]:
    """A file, the files that it names, those that they name, and so on."""
    files, waiting = {start: text}, [start]
    while waiting and len(files) < limits.SOURCE_FILES:
        path = waiting.pop()
        for name in dict.fromkeys(syntax_of(start).named_files(files[path])):
            for folder in posixpath.dirname(path), posixpath.dirname(start):
                named = posixpath.normpath(posixpath.join(folder, name))
                if named in files or not is_source(posixpath.basename(named)):
                    continue
                if (found := find(named)) is not None and not _is_a_rival(named, found, start):
                    files[named] = found
                    waiting.append(named)
    return files


def _with_bodies(
    start: str, files: dict[str, str], find: Callable[[str], str | None]
) -> dict[str, str]:
    """C names a function, but not the file that has its body. That is looked for beside it."""
    from tromino.programs.c import syntax

    if not (lacking := syntax.only_declared(files.values())):
        return files
    beside = sorted(path.as_posix() for path in Path(start).parent.iterdir())
    for path in beside:
        if path in files or LANGUAGE_OF.get(suffix_of(path)) not in ("C", "C++"):
            continue
        try:
            text = find(path) or ""
        except InputError:
            continue  # nothing says that it is part of this program
        if syntax.defined_in(text) & lacking and not syntax.can_start(text):
            return _with_bodies(start, files | _with_named(path, text, find), find)
    return files


def _is_a_rival(path: str, text: str, start: str) -> bool:
    """Two C files with a `main` cannot be built together."""
    both_start = family_of(path) == "C" and syntax_of(path).can_start(text)
    return both_start and suffix_of(path) not in HEADERS and path != start


def _program(start: str, files: dict[str, str]) -> Source:
    """With paths from the folder that holds all of its files."""
    folders = [PurePosixPath(path).parent.parts for path in files]
    shared = len(posixpath.commonprefix(folders))
    within = {path: "/".join(PurePosixPath(path).parts[shared:]) for path in files}
    others = {within[path]: text for path, text in files.items() if path != start}
    return Source(within[start], files[start], others)


def _likelihood(source: Source) -> tuple[bool, bool, int]:
    name = posixpath.basename(source.name)
    return (
        not re.search("(?i)test|old|backup|copy", name),
        bool(re.search("(?i)trom|main|final|트로미노", name)),
        sum(map(len, source.files.values())),
    )
