"""One run of a program: what it is fed, and how it ended."""

import signal
from contextlib import suppress
from typing import Literal, NamedTuple

from tromino import limits
from tromino.checking.verdict import Problem
from tromino.language import _
from tromino.model.piece import Cell

Ending = Literal["finished", "crashed", "timeout", "endless-output", "memory"]

_BYTES_PER_CELL = 32  # with the slack, far more than any right answer needs
_SLACK_BYTES = 2**20


class Splice(NamedTuple):
    """Text that replaces a span of a source, measured in bytes of UTF-8 as `ast` does."""

    start: int
    end: int
    text: str


class Feed(NamedTuple):
    """All that tells a program its case."""

    side: int  # of the largest board that may come of it, which sets the limits
    stdin: str = ""
    args: tuple[str, ...] = ()
    splices: tuple[Splice, ...] = ()  # for a Python program that fixes its case in the source
    draws: tuple[int, ...] = ()  # the hole, for one that draws it at random

    @property
    def seconds(self) -> float:
        return limits.CASE_SECONDS if self.side <= 16 else limits.LARGE_CASE_SECONDS

    @property
    def most_bytes(self) -> int:
        return output_limit(self.side**2)


class Run(NamedTuple):
    ending: Ending
    status: int | None  # the exit status, if it ended by itself
    stdout: bytes
    stderr: bytes  # only a part
    seconds: float
    lines: tuple[int, ...] = ()  # of the source, where it was stopped: the innermost first


class Sight(NamedTuple):
    """What one experiment showed."""

    side: int = 0  # of the board, if one was seen
    holes: tuple[Cell, ...] = ()  # where its hole may be
    valid: bool = False
    progress: int = 0  # how far the program got
    asks_again: bool = False  # for more input than it was given


def output_limit(cells: int) -> int:
    return _SLACK_BYTES + _BYTES_PER_CELL * cells


def asks_for_more(run: Run) -> bool:
    """Did it stop because its input ran out?"""
    errors = b"EOFError", b"NoSuchElementException"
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
    }
    return Problem(run.ending, messages[run.ending])


def _exit_words(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status).name
    # Windows reports an access violation and the like as a large code, known by its hex form.
    return _("exit status {status}", status=hex(status) if status > 255 else status)
