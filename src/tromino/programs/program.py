"""What every language gives: a program that can be run as it is, or traced."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from tromino.errors import InputError
from tromino.programs.outlines import Outline
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source
from tromino.programs.traces import Trace


class BuildError(Exception):
    """The program does not compile."""

    def __init__(self, first: str, output: str, lines: tuple[Line, ...]) -> None:
        super().__init__(output)
        self.first, self.lines = first, lines  # the first error, in the compiler's words


class CannotRunError(Exception):
    """The program is written for another system, so nothing is known of it."""

    def __init__(self, why: str, lines: tuple[Line, ...] = ()) -> None:
        super().__init__(why)
        self.lines = lines


class LackingError(InputError):
    """This computer lacks a compiler or a module, so nothing is known of the program."""


class Program(Protocol):
    source: Source
    can_grow: bool  # its board can be made larger at the first call
    runs_at_once: bool  # several cases can be traced at the same time

    @property
    def outline(self) -> Outline: ...

    def run(self, feed: Feed) -> Run:
        """Raises BuildError, CannotRunError or LackingError."""

    def trace(self, feed: Feed, *, full: bool = False) -> Trace | None:
        """Brief unless `full`. None if this program cannot be traced, through no fault of its."""

    def bad_access(self, feed: Feed) -> Run | None:
        """A run with the compiler's address checks on, if it has them and they stop it."""


class Splice(NamedTuple):
    """Text that replaces a span of a source, measured in bytes of UTF-8."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One small change to the file that starts a program."""

    cost: float  # lower the likelier the slip is
    line: int
    splices: tuple[Splice, ...]


@runtime_checkable
class Editable(Program, Protocol):
    """A program in which a fix can be searched for."""

    def feeding(self, lines: Iterable[Line], ran: list[Line]) -> list[Line]:
        """These lines, then those in `ran` that gave them their values or let them run."""

    def lines_of(self, cause: str, run: Run) -> list[Line]:
        """The lines that a fault of this cause is most often on."""

    def edits(self, lines: list[Line], ran: set[Line], types: dict[str, str]) -> Iterator[Edit]:
        """The likeliest first, if `lines` are the suspects."""

    def edited(self, splices: tuple[Splice, ...]) -> "Editable": ...


def spliced(data: bytes, splices: Iterable[Splice]) -> str:
    for start, end, text in sorted(splices, key=lambda splice: splice[:2], reverse=True):
        data = data[:start] + text.encode() + data[end:]
    return data.decode()
