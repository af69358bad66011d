"""Tell the language of a pasted program, which has no file name to show it."""

import re

from tromino.judges.languages import LANGUAGES, PYTHON, Language
from tromino.programs.languages import outline_of_file

_PUBLIC_CLASS = re.compile(r"(?m)^public (?:final )?class (\w+)")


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
