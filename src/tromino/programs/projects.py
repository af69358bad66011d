"""Which files make a program: one file with those that it names, or all of a project's folder."""

import posixpath
from pathlib import Path, PurePosixPath

from tromino import limits
from tromino.errors import InputError
from tromino.formats.files import PathLike, as_path, files_in, read_file
from tromino.judges.tasks import Task
from tromino.language import _, quoted
from tromino.programs import choosing, given
from tromino.programs.gathering import Find, Texts, gathered, with_named
from tromino.programs.sources import (
    HEADERS,
    LANGUAGE_OF,
    Source,
    family_of,
    is_source,
    suffix_of,
    text_of,
)
from tromino.programs.versions import Times, original_of


def read_source(path: PathLike, task: Task | None = None, *, is_own: bool = True) -> Source:
    """Read a file with those that it names, or the likeliest program in a folder; and the task's.

    A file that is not the user's own can name only files in its folder and below.
    """
    path = as_path(path)
    source = _read_folder(path, task) if path.is_dir() else _read_file(path, task, is_own=is_own)
    return given.with_given(source, task)


def _read_file(path: Path, task: Task | None, *, is_own: bool) -> Source:
    is_for_main = task and task.main and path.suffix.lower() in HEADERS
    if path.suffix.lower() not in LANGUAGE_OF and not is_for_main:
        words = {"path": quoted(path, 200), "known": ", ".join(LANGUAGE_OF)}
        raise InputError(
            _("Cannot tell the language of {path}: its name must end in one of {known}.", **words)
        )

    def find(name: str) -> str | None:
        file = Path(name)
        if not (is_own or file.resolve().is_relative_to(path.parent.resolve())):
            return None
        # Windows would find tile.java for Tile.java, but a compiler would not take it for that.
        is_there = file.is_file() and (
            suffix_of(name) != ".java" or file.resolve().name == file.name
        )
        return _read(file) if is_there else None

    start = (path.parent.resolve() / path.name).as_posix()
    files = with_named(start, {start: _read(path)}, find)
    return _program(start, _with_bodies(start, files, find) if family_of(start) == "C" else files)


def most_bytes(name: str) -> int:
    return limits.NOTEBOOK_BYTES if suffix_of(name) == ".ipynb" else limits.SOURCE_BYTES


def programs_in(texts: Texts, task: Task | None, times: Times) -> list[tuple[str, Source]]:
    """Each file that may start the homework, with that program; the likeliest first."""
    texts = {p: text for p, text in texts.items() if not choosing.is_test(p, text)} or texts
    own_paths = [path for path in texts if not given.is_copy(path, task)] or list(texts)
    if task and task.main and own_paths:
        return _for_main(texts, own_paths, task, times)
    paths = [path for path in own_paths if suffix_of(path) in LANGUAGE_OF]
    programs = choosing.possible_programs(paths, texts)
    rivals = choosing.rivals(programs, times)
    allowed = [path for path in rivals if task is None or task.allows(path)]
    return [(path, _program(path, programs[path])) for path in allowed or rivals]


def _for_main(
    texts: Texts, own_paths: list[str], task: Task, times: Times
) -> list[tuple[str, Source]]:
    """The teacher's file starts the program, and may call on any file in its language."""
    answers = given.answers_among({path: texts[path] for path in own_paths}, task)
    programs = []
    for start in choosing.newest_first({path: {path: texts[path]} for path in answers}, times):
        rest = {
            path: text
            for path, text in texts.items()
            if family_of(path) == family_of(start)
            if path == start or path not in answers or original_of(path) != original_of(start)
        }
        programs.append((start, _program(start, rest | gathered(start, rest))))
    return programs


def _read_folder(folder: Path, task: Task | None) -> Source:
    names = [file.relative_to(folder).as_posix() for file in files_in(folder)]
    names = list(filter(is_source, names))
    words = {"path": quoted(folder, 200), "most": limits.SOURCE_FILES}
    if len(names) > limits.SOURCE_FILES:
        raise InputError(
            _("{path} holds more than {most} source files. Name the one that starts.", **words)
        )
    programs = programs_in({name: _read(folder / name) for name in names}, task, {})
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


def _with_bodies(start: str, files: Texts, find: Find) -> Texts:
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
            return _with_bodies(start, files | with_named(path, {path: text}, find), find)
    return files


def _program(start: str, files: Texts) -> Source:
    """With paths from the folder that holds all of its files."""
    folders = [PurePosixPath(path).parent.parts for path in files]
    shared = len(posixpath.commonprefix(folders))
    within = {path: "/".join(PurePosixPath(path).parts[shared:]) for path in files}
    others = {within[path]: text for path, text in files.items() if path != start}
    return Source(within[start], files[start], others)
