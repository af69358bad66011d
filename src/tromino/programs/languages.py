"""What can be told of one file in any language. Each has a `syntax.py` with these functions."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from tromino.programs.sources import Word, family_of

_PACKAGE_OF = {"Python": "python", "C": "c", "Java": "java"}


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


def syntax_of(path: str) -> Syntax:
    """Imported only now: a Python program needs no other language's grammar."""
    return cast(Syntax, import_module(f"tromino.programs.{_PACKAGE_OF[family_of(path)]}.syntax"))
