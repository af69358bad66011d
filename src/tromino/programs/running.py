"""Running a learner's program once, within limits, and leaving none of it running.

This is not a sandbox: the program runs with the rights of whoever started the grader.
"""

import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import psutil

from tromino.errors import InputError
from tromino.formats.files import cause
from tromino.language import _, quoted
from tromino.programs.runs import Ending, Run

STDERR_BYTES = 2**28  # generous, because a right program may print a long trace there
_POLL_SECONDS = 0.02
_QUICK_POLL_SECONDS = 0.0003
_STDERR_TAIL = 20_000


class Limits(NamedTuple):
    seconds: float
    output: int  # bytes
    memory: float = math.inf  # resident bytes, of the program and its children
    # On a busy machine a program may take this many times as long, if it spent the time waiting.
    patience: float = 1
    beats: bool = False  # the time counts from its latest output, not from its start


class Place(NamedTuple):
    """Where and how a program runs."""

    folder: Path | None = None
    variables: Mapping[str, str] | None = None  # added to the environment
    stop: threading.Event | None = None  # ends it as Ctrl-C does, from another thread
    tick: Callable[[float], None] | None = None  # is told, every moment, for how long it has run


def run(
    command: Sequence[str],
    stdin: bytes,
    limits: Limits,
    place: Place | None = None,
    *,
    errors_first: bool = False,
) -> Run:
    """Keeps the end of the error output, or its start if `errors_first`."""
    place = place or Place()
    # Files instead of pipes: nothing can block, even if a stray child keeps one open.
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        source.write(stdin)
        source.seek(0)
        started = time.monotonic()
        process = _start(command, place, source, out, err)
        family: set[psutil.Process] = set()
        try:
            ending = _watch(process, family, (out, err), limits, place)
        finally:
            seconds, status = time.monotonic() - started, process.returncode
            _end(process, family)
        out.seek(0)
        err.seek(0 if errors_first else max(_size(err) - _STDERR_TAIL, 0))
        return Run(ending, status, out.read(limits.output), err.read(_STDERR_TAIL), seconds)


class Server:
    """A process that stays, and does one job for each line of its input.

    It prints something when a job is done. It is ended if a job breaks a limit.
    """

    def __init__(self, command: Sequence[str], place: Place) -> None:
        self._place, self._output = place, tempfile.TemporaryFile()  # noqa: SIM115 - see `end`
        self._process = _start(command, place, subprocess.PIPE, self._output, subprocess.DEVNULL)
        self._family: set[psutil.Process] = set()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def work(self, limits: Limits) -> Ending:
        assert self._process.stdin
        printed, started = _size(self._output), time.monotonic()
        used_before = _usage(self._process, self._family)[0]
        with suppress(OSError):  # it has died, as the loop will see
            os.write(self._process.stdin.fileno(), b"\n")
        looked = started
        while _size(self._output) == printed:
            time.sleep(_QUICK_POLL_SECONDS)
            if time.monotonic() < looked + _POLL_SECONDS:
                continue
            looked = time.monotonic()
            _heed(self._place, looked - started)
            if not self.is_running:
                return "crashed"
            used, memory = _usage(self._process, self._family)
            if ending := _broken_limit(limits, looked - started, used - used_before, memory):
                _end(self._process, self._family)
                return ending
        return "finished"

    def end(self) -> None:
        assert self._process.stdin
        if self.is_running:
            _end(self._process, self._family)
        self._process.stdin.close()
        self._output.close()


def _start(
    command: Sequence[str], place: Place, *streams: IO[bytes] | int
) -> subprocess.Popen[bytes]:
    stdin, stdout, stderr = streams
    try:
        # Its own session, so that its whole process group can be ended. Windows ignores this.
        return subprocess.Popen(
            [_resolved(command[0]), *command[1:]],
            cwd=place.folder,
            env={**os.environ, **(place.variables or {})},
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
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


def _resolved(name: str) -> str:
    """The file that a shell would run. Windows would look beside this Python, and only for .exe."""
    extensions = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    found = (shutil.which(name + extension) for extension in [*extensions, ""])
    return next((str(Path(path).absolute()) for path in found if path), name)


def _watch(
    process: subprocess.Popen[bytes],
    family: set[psutil.Process],
    outputs: Sequence[IO[bytes]],
    limits: Limits,
    place: Place,
) -> Ending:
    since, used_before, printed = time.monotonic(), 0.0, 0
    # Most runs are over in a moment, and `wait` would sleep on for twice as long.
    while process.poll() is None and time.monotonic() < since + _POLL_SECONDS:
        time.sleep(_QUICK_POLL_SECONDS)
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        _heed(place, time.monotonic() - since)
        if (size := _size(outputs[0])) > limits.output or _size(outputs[1]) > STDERR_BYTES:
            return "endless-output"
        if process.returncode is not None:
            return "crashed" if process.returncode else "finished"
        used, memory = _usage(process, family)
        if limits.beats and size > printed:
            since, used_before, printed = time.monotonic(), used, size
        if ending := _broken_limit(limits, time.monotonic() - since, used - used_before, memory):
            return ending


def _heed(place: Place, waited: float) -> None:
    if place.stop and place.stop.is_set():
        raise KeyboardInterrupt
    if place.tick:
        place.tick(waited)


def _broken_limit(limits: Limits, waited: float, used: float, memory: int) -> Ending | None:
    if memory > limits.memory:
        return "memory"
    if max(waited / limits.patience, min(waited, used)) > limits.seconds:
        return "timeout"
    return None


def _usage(process: subprocess.Popen[bytes], family: set[psutil.Process]) -> tuple[float, int]:
    """The processor time and the memory of the program with its children."""
    seconds, memory = 0.0, 0
    with suppress(psutil.Error):  # noted as we go: a child cannot be traced once its parent is gone
        parent = psutil.Process(process.pid)
        family.update([parent, *parent.children(recursive=True)])
    for member in family:
        with suppress(psutil.Error):
            seconds, memory = (
                seconds + sum(member.cpu_times()[:2]),
                memory + member.memory_info().rss,
            )
    return seconds, memory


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
