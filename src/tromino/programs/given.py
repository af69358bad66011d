"""Laying the teacher's files beside a learner's, and over any copies of them."""

import posixpath

from tromino.errors import InputError
from tromino.judges.tasks import GivenFile, Task
from tromino.language import N_, _, quoted
from tromino.programs.languages import syntax_of
from tromino.programs.sources import HEADERS, LANGUAGE_OF, Source, family_of, suffix_of, text_of
from tromino.programs.versions import as_uploaded, original_of


def is_copy(path: str, task: Task | None) -> bool:
    files = task.files if task else ()
    names = posixpath.basename(path).casefold(), as_uploaded(path)
    return any(file.base_name in names for file in files)


def with_given(source: Source, task: Task | None) -> Source:
    """Raises InputError if none of it is the learner's, or if it does not go with `main`."""
    if task is None or not task.files:
        return source
    own = {path: text for path, text in source.files.items() if not is_copy(path, task)}
    if own and not task.allows(next(iter(own))):
        return source  # which will not be run
    name = _own_start(source, own, task)
    folder = _folder_for(source, task, posixpath.dirname(name))
    texts = {posixpath.join(folder, path): text for path, text in _parts(task, name).items()}
    data = tuple(file for file in task.files if not _is_part(file, name))
    text, wanted = own.pop(name), wanted_file(task)
    own = {path: other for path, other in own.items() if not _is_a_rival(path, other, text, task)}
    # A class's files are named after their students, and the teacher's code wants one name.
    if wanted and not any(posixpath.basename(path) == wanted for path in [name, *own]):
        name = posixpath.join(folder, posixpath.dirname(task.main), wanted)
    main = posixpath.join(folder, task.main) if task.main else ""
    return Source(name, text, own | texts, frozenset(texts), main, data)


def answers_among(texts: dict[str, str], task: Task) -> list[str]:
    """The learner's files that `main` may be meant to call. Several, if nothing tells which."""
    expected = [wanted_file(task), task.starter.name if task.starter else ""]
    names = {original_of(posixpath.basename(name)) for name in expected if name}

    def merit(path: str) -> tuple[bool, ...]:
        """The weightiest first."""
        return (
            family_of(path) == family_of(task.main),
            not _is_untouched(texts[path], task),
            bool(_called_in(path, texts[path], task)),
            original_of(posixpath.basename(path)) in names,
            suffix_of(path) not in HEADERS,
        )

    merits = {path: merit(path) for path in texts}
    return [path for path in texts if merits[path] == max(merits.values())]


def wanted_file(task: Task) -> str:
    """The name of the learner's file, if the teacher's `main` and its helpers need one."""
    if not task.main:
        return ""
    syntax, texts = syntax_of(task.main), _parts(task, task.main).values()
    required = (posixpath.basename(name) for text in texts for name in syntax.required_files(text))
    packages = {f"{folder}.py" for file in task.files for folder in file.name.split("/")[:-1]}
    return next((name for name in required if not is_copy(name, task) and name not in packages), "")


def _own_start(source: Source, own: dict[str, str], task: Task) -> str:
    if not own:
        said = N_("{file} is replaced by the teacher's file of that name. Write yours in another.")
        raise InputError(_(said, file=quoted(source.name, 200)))
    name = next(iter(own))
    if task.main and family_of(name) != family_of(task.main):
        language = LANGUAGE_OF[suffix_of(task.main)]
        words = {"file": quoted(name, 200), "main": quoted(task.main), "language": language}
        raise InputError(_("{file} cannot be run by {main}, which is in {language}.", **words))
    return name


def _is_a_rival(path: str, other: str, text: str, task: Task) -> bool:
    """Is `other` the starter, or an old version, that could not be built beside this text?"""
    if _is_untouched(other, task):
        return True
    both_define = _called_in(path, other, task) & _called_in(path, text, task)
    return family_of(path) != "Python" and bool(both_define)  # each module has names of its own


def _called_in(path: str, text: str, task: Task) -> set[str]:
    """What a learner's file defines of the names that the teacher's code uses."""
    syntax = syntax_of(path)
    texts = _parts(task, path).values()
    used = {word.text for one in texts for word in syntax.words(one) if word.is_name}
    return used & syntax.defined_in(text) - {"main"}


def _is_untouched(text: str, task: Task) -> bool:
    return task.starter is not None and text.split() == text_of(*task.starter).split()


def _folder_for(source: Source, task: Task, otherwise: str) -> str:
    """The teacher's files go where the learner had them."""
    for file in task.files:
        for path in source.files:
            if f"/{path}".endswith(f"/{file.name}"):
                return path.removesuffix(file.name).rstrip("/")
    return otherwise


def _parts(task: Task, start: str) -> dict[str, str]:
    """The text of each of the teacher's files that is source, and goes with this one."""
    return {file.name: text_of(*file) for file in task.files if _is_part(file, start)}


def _is_part(file: GivenFile, start: str) -> bool:
    """Is it source that goes with this file?"""
    is_source = suffix_of(file.name) in (*LANGUAGE_OF, *HEADERS)
    return is_source and family_of(file.name) == family_of(start)
