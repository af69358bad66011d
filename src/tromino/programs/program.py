"""What every language gives: a program that can be run, traced, listed and edited."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from tromino.errors import InputError
from tromino.language import _
from tromino.programs.listings import Listing
from tromino.programs.outlines import Outline
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace


class BuildError(Exception):
    """The program does not compile."""

    def __init__(
        self, first: str, output: str, lines: tuple[Line, ...], compiler: str = ""
    ) -> None:
        super().__init__(output)
        self.first, self.lines = first, lines  # the first error, in the compiler's words
        self.compiler = compiler  # with its version, since newer code fails on an older one

    @property
    def name_in_library(self) -> str:
        """Return a name of the program's own that clashes with one in C++'s `std`, or else ""."""
        clash = re.match(r"reference to \W(\w+)\W is ambiguous", self.first)
        return clash[1] if clash and re.search(rf"std::\S*\b{clash[1]}\b", str(self)) else ""

    @property
    def has_too_large_array(self) -> bool:
        return self.first.startswith("relocation")  # as a linker says of globals above 2 GB


class CannotRunError(Exception):
    """The program is written for another system, so nothing is known of it."""

    def __init__(self, why: str, lines: tuple[Line, ...] = ()) -> None:
        super().__init__(why)
        self.lines = lines


class LackingError(InputError):
    """This computer lacks a compiler or a module, so nothing is known of the program."""


class MissingModuleError(LackingError):
    def __init__(self, finding: str) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        advice = _("If it is a library, install it with pip; if it is a file, add that.")
        return f"{self.finding} {advice}"


class Splice(NamedTuple):
    """Text that replaces a span of a file, measured in bytes of UTF-8."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One small change to one file."""

    kind: str
    line: Line
    splices: tuple[Splice, ...]
    other_lines: tuple[Line, ...] = ()  # where it undoes the same mistake
    needs_own_build: bool = False  # it changes a declaration, and so fits behind no switch

    def made_in(self, source: Source) -> Source:
        file = self.line.file
        return source.with_texts({file: spliced(source.by_line_file[file].encode(), self.splices)})

    def without(self, earlier: "Edit") -> "Edit | None":
        """Move it onto the text from before an earlier edit. Return None if the two overlap."""
        if earlier.line.file != self.line.file:
            return self
        splices = self.splices
        for start, end, text in sorted(earlier.splices):
            new_end = start + len(text.encode())
            if any(own.start < new_end and start < own.end for own in splices):
                return None
            shift = end - new_end
            splices = tuple(
                Splice(own.start + shift, own.end + shift, own.text)
                if own.start >= new_end
                else own
                for own in splices
            )
        return self._replace(splices=splices)

    def line_before(self, line: Line, source: Source) -> Line:
        """Return the line of `source` that this edit turns into `line`."""
        if line.file != self.line.file:
            return line
        data, number = source.by_line_file[line.file].encode(), line.number
        for start, end, text in sorted(self.splices):
            first = data.count(b"\n", 0, start) + 1
            if number > first:
                added = text.count("\n") - data.count(b"\n", start, end)
                number = max(number - added, first)
        return line._replace(number=number)


class Program(Protocol):
    source: Source
    can_grow: bool  # its board can be made larger at the first call
    runs_at_once: bool  # several cases can be traced at the same time

    @property
    def outline(self) -> Outline: ...

    @property
    def listing(self) -> Listing: ...

    def run(self, feed: Feed) -> Run:
        """Raises BuildError, CannotRunError or LackingError."""

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        """Trace one whole run, briefly unless `full`. See `traces.joined` for what comes back.

        The list is empty if the program has no recursion, or if it could not be traced.
        """

    def bad_access(self, feed: Feed) -> Run | None:
        """A run with the compiler's address checks on, if it has them and they stop it."""

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, "Program"]]:
        """With each of these in turn, as far as that is quick. A run gets only so many lines."""

    def changed(self, source: Source) -> "Program":
        """Another program in the same language, built anew."""


def spliced(data: bytes, splices: Iterable[Splice]) -> str:
    for start, end, text in sorted(splices, key=lambda splice: splice[:2], reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data.decode()
