"""Diagnosing a program in a child process, and listening to its answers. See `child.py`."""

import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

from tromino import limits
from tromino.debugging import answers
from tromino.debugging.cases import Results
from tromino.debugging.findings import Id
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.language import current_language, current_spelling
from tromino.programs import commands, workspace
from tromino.programs.contexts import RunContext
from tromino.programs.sandbox import installations
from tromino.programs.sources import Source

_COMMAND = sys.executable, "-P", "-m", "tromino.debugging.child"


class _TooSlowError(Exception):
    """The child has used up its time, though it still shows signs of life."""


def in_child(
    source: Source,
    request: Request,
    results: Results | None,
    context: RunContext,
    tell: Callable[[Report], None],
) -> Report | None:
    """Return the last report that the child lived to give. `tell` gets each as it comes."""
    last, has_finished = None, False
    deadline = time.monotonic() + limits.TRACING_SECONDS
    with (
        workspace.fresh(context.needing(installations.python())) as own,
        (own.folder / "answers").open("w+b") as stream,
    ):

        def listen(_waited: float = 0) -> None:
            nonlocal last
            for line in _new_lines(stream):
                last = answers.decode(line, source, request, results)
                tell(last)
            if time.monotonic() > deadline:
                raise _TooSlowError

        asked = request._replace(checker=None)
        question = source, asked, results, current_language(), current_spelling(), stream.name
        with suppress(answers.BadAnswerError, _TooSlowError):
            run = commands.run(
                _COMMAND, pickle.dumps(question), _limits(), own._replace(tick=listen)
            )
            listen()
            has_finished = run.ending == "finished"
    if last and not has_finished:
        return replace(last, is_searching=False).with_note(Id.TRACING_ENDED())
    return last


def _limits() -> commands.Limits:
    return commands.Limits(
        seconds=2 * limits.LARGE_CASE_SECONDS,
        output=2**24,
        memory=1.5 * limits.PROGRAM_MEMORY,
        patience=workspace.PATIENCE,
        reset_on_output=True,
        disk=limits.PROGRAM_DISK,
    )


def _new_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the whole lines. One that is only half written is read the next time."""
    while True:
        start = stream.tell()
        line = stream.readline(limits.PROGRAM_DISK - start)
        if not line.endswith(b"\n"):
            stream.seek(start)
            return
        yield line
