"""What can be told of one file in any language. Each has a `syntax.py` with these functions."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from tromino.programs.outlines import Outline
from tromino.programs.sources import Source, Word, language_of


class Syntax(Protocol):
    def named_files(self, text: str) -> Iterator[str]:
        """The paths, from its own folder, of the files that it may need."""

    def required_files(self, text: str) -> Iterator[str]:
        """Those that must be there under just that name."""

    def defined_in(self, text: str) -> set[str]:
        """The names by which another file would call it: its functions, or in Java its classes."""

    def can_start(self, text: str) -> bool: ...

    def words(self, text: str) -> Iterator[Word]:
        """All that it says, without its comments and its spacing."""

    def outline_of_text(self, text: str) -> Outline | None:
        """Outline one file alone, or return None if it cannot be parsed."""


def syntax_of(path: str) -> Syntax:
    """Imported only now: a Python program needs no other language's grammar."""
    return cast(Syntax, import_module(f"tromino.programs.{language_of(path).package}.syntax"))


def outline_of_file(path: str, text: str) -> Outline | None:
    """Of this file alone. None for Python that does not compile."""
    return syntax_of(path).outline_of_text(text)


def is_empty(source: Source) -> bool:
    """Has it nothing but comments? Python that does not compile has no words either."""
    if source.main:
        return False
    files = source.own_files.items()
    has_words = any(any(syntax_of(name).words(text)) for name, text in files)
    return not has_words and outline_of_file(source.name, source.text) is not None
