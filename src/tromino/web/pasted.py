"""Tell the language of a pasted program, which has no file name to show it."""

import posixpath
import re

from tromino.errors import InputError
from tromino.handout.statement import languages_of
from tromino.judges.languages import CPP, LANGUAGES, PYTHON, C, Language
from tromino.judges.tasks import Task
from tromino.language import _
from tromino.programs.languages import outline_of_file
from tromino.programs.sources import family_of, language_of

_PUBLIC_CLASS = re.compile(r"(?m)^public (?:final )?class (\w+)")


def file_name_under(task: Task | None, text: str) -> str:
    """Name the file as a student would for this task. Raise InputError if no name would do."""
    name = file_name_for(text)
    if task is None:
        return name
    language, allowed = language_of(name), languages_of(task)
    if task.starter and family_of(task.starter.name) == family_of(name):
        return posixpath.basename(task.starter.name)
    if language in allowed:
        return name
    if language is C and CPP in allowed:  # much C++ has nothing that tells it from C
        return CPP.starter
    # The language is only a guess, so it costs no points.
    said = _(
        "This looks like {language}, and the homework must be in {allowed}.",
        language=language.name,
        allowed=", ".join(other.name for other in allowed),
    )
    raise InputError(said)


def file_name_for(text: str) -> str:
    """Choose Python if the text compiles as Python, or else the language that it fits best."""
    if outline_of_file(PYTHON.starter, text) is not None:
        return PYTHON.starter
    if public := _PUBLIC_CLASS.search(text):
        return f"{public[1]}.java"  # javac takes it under no other name
    return max(LANGUAGES, key=lambda language: _fit(language, text)).starter


def _fit(language: Language, text: str) -> tuple[int, int]:
    """Count the patterns that match. Break a tie by those that do not, so that C is not C++."""
    matches = sum(bool(re.search(pattern, text)) for pattern in language.patterns)
    return matches, matches - len(language.patterns)
