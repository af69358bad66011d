"""Running a learner's program once, within limits, and leaving none of it running.

This is not a sandbox: the program runs with the rights of whoever started the grader.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Literal, NamedTuple

import psutil

from tromino.errors import InputError
from tromino.formats.files import cause
from tromino.language import _, quoted

Ending = Literal["finished", "crashed", "timeout", "endless-output"]

STDERR_BYTES = 2**28  # generous, because a right program may print a long trace there
_POLL_SECONDS = 0.02
_STDERR_TAIL = 2000


class Run(NamedTuple):
    ending: Ending
    status: int | None  # the exit status, if it ended by itself
    stdout: bytes
    stderr: bytes  # only its end
    seconds: float


def run(command: Sequence[str], stdin: bytes, timeout: float, most_bytes: int) -> Run:
    # Files instead of pipes: nothing can block, even if a stray child keeps one open.
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        source.write(stdin)
        source.seek(0)
        started = time.monotonic()
        process = _start(command, source, out, err)
        family: set[psutil.Process] = set()
        try:
            ending = _watch(process, family, (out, err), started + timeout, most_bytes)
        finally:
            seconds, status = time.monotonic() - started, process.returncode
            _end(process, family)
        out.seek(0)
        err.seek(max(_size(err) - _STDERR_TAIL, 0))
        return Run(ending, status, out.read(most_bytes), err.read(_STDERR_TAIL), seconds)


def _start(command: Sequence[str], *streams: IO[bytes]) -> subprocess.Popen[bytes]:
    stdin, stdout, stderr = streams
    try:
        # Its own session, so that its whole process group can be ended. Windows ignores this.
        return subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
    except OSError as error:
        if os.path.isfile(command[0]):  # noqa: PTH113 - never raises
            raise InputError(
                _(
                    "Cannot run {command} as it is. Give the whole command, "
                    "such as `python a.py`, or `./a` after compiling.",
                    command=quoted(command[0], 200),
                )
            ) from None
        raise InputError(
            _("Cannot run {command}: {why}.", command=quoted(command[0], 200), why=cause(error))
        ) from None


def _watch(
    process: subprocess.Popen[bytes],
    family: set[psutil.Process],
    outputs: Sequence[IO[bytes]],
    deadline: float,
    most_bytes: int,
) -> Ending:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if _size(outputs[0]) > most_bytes or _size(outputs[1]) > STDERR_BYTES:
            return "endless-output"
        if process.returncode is not None:
            return "crashed" if process.returncode else "finished"
        # Noted as we go, because a child cannot be traced once its parent has gone.
        with suppress(psutil.Error):
            family.update(psutil.Process(process.pid).children(recursive=True))
        if time.monotonic() > deadline:
            return "timeout"


def _end(process: subprocess.Popen[bytes], family: set[psutil.Process]) -> None:
    for member in list(family):
        with suppress(psutil.Error):
            family.update(member.children(recursive=True))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.wait()


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size
