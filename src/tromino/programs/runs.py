"""One run of a program: what it is fed, and how it ended."""

from typing import Literal, NamedTuple

from tromino import limits
from tromino.language import printable
from tromino.model.piece import Cell
from tromino.programs.errors import Error, ErrorKind

Ending = Literal["finished", "crashed", "timeout", "endless-output", "memory", "disk"]

_BYTES_PER_CELL = 32  # with the slack, far more than any right answer needs
_SLACK_BYTES = 2**20
_TRACE_BYTES_PER_CELL = 256
_TRACED_LINES_PER_CELL = 20
_EDITED_LINES_PER_CELL = 300  # ten times what the wordiest right program runs


class Line(NamedTuple):
    """A line of a program, from 1. The file that starts the program has no name."""

    number: int
    file: str = ""

    def __str__(self) -> str:
        return f"{self.number} ({printable(self.file)})" if self.file else str(self.number)


class Override(NamedTuple):
    """A case that is given at the first call, to a program whose input cannot carry it."""

    numbers: tuple[tuple[str, int], ...]  # new values for its arguments
    mark: Cell | None = None  # where the hole's mark goes, if the program makes one
    mark_line: Line | None = None  # that makes it
    room: int = 0  # the rows and columns that the board must have
    call: int = 0  # which of the outermost calls is the first call, counted from 0


class Feed(NamedTuple):
    """All that tells a program its case."""

    side: int  # of the largest board that may come of it, which sets the limits
    stdin: str = ""
    args: tuple[str, ...] = ()
    # A function to call in place of the program's own start: `fill 8 1,2`, or for a method
    # `Tiler 8 . fill 1,2`. An argument is a number, a pair, or board:side:row:col.
    call: tuple[str, ...] = ()
    function: str = ""  # the only recursion to trace, once it is known which lays the pieces
    override: Override | None = None
    inner_numbers: tuple[tuple[str, int], ...] = ()  # new arguments for all but outermost calls
    seed: int = 0  # of its random numbers
    only_counts: bool = False  # a full trace may leave out the writes, which are slow to watch
    edit: int = 0  # which to switch on, in a build that holds many
    timeout: float | None = None  # in place of the usual seconds

    @property
    def seconds(self) -> float:
        if self.timeout is not None:
            return self.timeout
        if self.side <= limits.SMALL_CASE_SIDE:
            return limits.CASE_SECONDS
        return limits.LARGE_CASE_SECONDS

    @property
    def most_bytes(self) -> int:
        return _SLACK_BYTES + _BYTES_PER_CELL * self.side**2

    @property
    def most_written(self) -> int:
        """Its trace goes to the disk too."""
        return limits.PROGRAM_DISK + _TRACE_BYTES_PER_CELL * self.side**2

    @property
    def most_calls(self) -> int:
        """Return how many calls of each outermost one a full trace has: all that a board needs."""
        return 2 * min(max(self.side, limits.SMALL_CASE_SIDE), limits.TRACE_SIDE) ** 2

    @property
    def most_lines(self) -> int:
        """Return how many lines of each outermost call a full trace is sure to have."""
        return _TRACED_LINES_PER_CELL * max(self.side, limits.PROGRAM_SIDE) ** 2

    @property
    def edited_lines(self) -> int:
        """How many lines an edited recursion may run. Unlike time, that is the same anywhere."""
        return _EDITED_LINES_PER_CELL * max(self.side, 4) ** 2


class Run(NamedTuple):
    ending: Ending
    status: int | None  # the exit status, if it ended by itself
    stdout: bytes
    stderr: bytes  # only a part
    seconds: float
    lines: tuple[Line, ...] = ()  # where it was stopped: the innermost first
    error: Error | None = None  # if it crashed
    ran_out_of_input: bool | None = None  # None if its input was not watched
    stubs: tuple[str, ...] = ()  # the modules that it called, and that did nothing
    missing: tuple[str, ...] = ()  # the modules that are not installed, and are not for drawing
    lacks_seeds: bool = False  # it may use random numbers that do not follow the feed's seed
    went_outside: bool = False  # of an array, and went on. Only a browser's runs can tell

    @property
    def error_kind(self) -> ErrorKind | None:
        return self.error.kind if self.error else None


NO_RUN = Run("finished", 0, b"", b"", 0)
