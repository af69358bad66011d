"""One run of a program: what it is fed, and how it ended."""

import signal
from contextlib import suppress
from typing import Literal, NamedTuple

from tromino import limits
from tromino.checking.verdict import Problem
from tromino.language import _, printable
from tromino.model.piece import Cell

Ending = Literal["finished", "crashed", "timeout", "endless-output", "memory", "disk"]

_BYTES_PER_CELL = 32  # with the slack, far more than any right answer needs
_SLACK_BYTES = 2**20
_TRACE_BYTES_PER_CELL = 256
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


class Feed(NamedTuple):
    """All that tells a program its case."""

    side: int  # of the largest board that may come of it, which sets the limits
    stdin: str = ""
    args: tuple[str, ...] = ()
    call: tuple[str, ...] = ()  # a function that the program never calls, and its arguments
    override: Override | None = None
    seed: int = 0  # of its random numbers
    edit: int = 0  # which to switch on, in a build that holds many

    @property
    def seconds(self) -> float:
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
    stand_ins: tuple[str, ...] = ()  # the modules that it imported, and that did nothing
    missing: tuple[str, ...] = ()  # those of them that are not installed, and are not for drawing


NO_RUN = Run("finished", 0, b"", b"", 0)


def asks_for_more(run: Run) -> bool:
    """Did it stop because its input ran out?"""
    errors = b"EOFError", b"NoSuchElementException", b"NumberFormatException: Cannot parse null"
    return run.ending == "crashed" and any(error in run.stderr for error in errors)


def bad_ending(run: Run, seconds: float) -> Problem | None:
    """What went wrong, if the program did not simply finish."""
    if run.ending == "finished":
        return None
    messages = {
        "crashed": _("The program crashed: {how}.", how=_exit_words(run.status or 0)),
        "timeout": _("The program was still running after {s:g} s.", s=seconds),
        "endless-output": _(
            "The program printed far more than any answer needs, without stopping."
        ),
        "memory": _(
            "The program took more than {mb} MB of memory.", mb=limits.PROGRAM_MEMORY // 2**20
        ),
        "disk": _(
            "The program wrote more than {mb} MB to the disk.", mb=limits.PROGRAM_DISK // 2**20
        ),
    }
    return Problem(run.ending, messages[run.ending])


def _exit_words(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status).name
    # Windows reports an access violation and the like as a large code, known by its hex form.
    return _("exit status {status}", status=hex(status) if status > 255 else status)
