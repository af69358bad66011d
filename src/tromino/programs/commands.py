"""Running a program or a compiler as a command, within limits, and leaving none of it running.

This is not a sandbox: the program runs with the rights of whoever started the grader.
"""

import math
import os
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from tromino.errors import InputError
from tromino.formats.files import cause
from tromino.language import _, quoted
from tromino.programs.process_family import Family, Usage, bytes_in
from tromino.programs.runs import Ending, Run

STDERR_BYTES = 2**28  # generous, because a right program may print a long trace there
_POLL_SECONDS = 0.05
_QUICK_POLL_SECONDS = 0.0003
_STDERR_TAIL = 20_000
_NO_USAGE = Usage()


class Limits(NamedTuple):
    seconds: float
    output: int  # bytes
    memory: float = math.inf  # resident bytes, of the program and its children
    # On a busy machine a program may take this many times as long, if it spent the time waiting.
    patience: float = 1
    beats: bool = False  # time and disk count from its latest output, not from its start
    disk: float = math.inf  # bytes, in its folder or elsewhere, beside its output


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
        family = Family(place.folder)
        started, meter = time.monotonic(), _Meter(limits, place)
        process = _start(command, place, family, source, out, err)
        try:
            ending = _watch(process, family, (out, err), meter)
        finally:
            seconds, status = time.monotonic() - started, process.returncode
            family.end(process)
        out.seek(0)
        err.seek(0 if errors_first else max(_size(err) - _STDERR_TAIL, 0))
        return Run(ending, status, out.read(limits.output), err.read(_STDERR_TAIL), seconds)


class Server:
    """A process that stays, and does one job for each line of its input.

    It prints something when a job is done. It is ended if a job breaks a limit.
    """

    def __init__(self, command: Sequence[str], place: Place) -> None:
        self._place, self._output = place, tempfile.TemporaryFile()  # noqa: SIM115 - see `end`
        self._family = Family(place.folder)
        streams = subprocess.PIPE, self._output, subprocess.DEVNULL
        self._process = _start(command, place, self._family, *streams)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def work(self, limits: Limits) -> Ending:
        assert self._process.stdin
        printed = _size(self._output)
        meter = _Meter(limits, self._place, self._family.usage(self._process))
        with suppress(OSError):  # it has died, as the loop will see
            os.write(self._process.stdin.fileno(), b"\n")
        looked = time.monotonic()
        while _size(self._output) == printed:
            time.sleep(_QUICK_POLL_SECONDS)
            if time.monotonic() < looked + _POLL_SECONDS:
                continue
            looked = time.monotonic()
            meter.heed()
            if not self.is_running:
                return "crashed"
            if ending := meter.broken_limit(self._family.usage(self._process)):
                self._family.end(self._process)
                return ending
        return "finished"

    def end(self) -> None:
        assert self._process.stdin
        self._family.end(self._process)
        self._process.stdin.close()
        self._output.close()


def _start(
    command: Sequence[str], place: Place, family: Family, *streams: IO[bytes] | int
) -> subprocess.Popen[bytes]:
    stdin, stdout, stderr = streams
    try:
        # A group of its own, so that all of it can be ended, and Ctrl-C does not crash it.
        return subprocess.Popen(
            [_resolved(command[0]), *command[1:]],
            cwd=place.folder,
            env={**os.environ, **(place.variables or {}), **family.variables},
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # on Windows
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


class _Meter:
    """Holds a program to its limits, from now on."""

    def __init__(self, limits: Limits, place: Place, before: Usage = _NO_USAGE) -> None:
        self.limits, self._place = limits, place
        self._folder = place.folder if limits.disk < math.inf else None
        self._held = bytes_in(self._folder)
        self.restart(before)

    def restart(self, before: Usage) -> None:
        self._since, self._before = time.monotonic(), before

    def heed(self) -> None:
        if self._place.stop and self._place.stop.is_set():
            raise KeyboardInterrupt
        if self._place.tick:
            self._place.tick(time.monotonic() - self._since)

    def broken_limit(self, usage: Usage) -> Ending | None:
        waited, used = time.monotonic() - self._since, usage.seconds - self._before.seconds
        if usage.memory > self.limits.memory:
            return "memory"
        if usage.written - self._before.written > self.limits.disk or self.has_filled_folder():
            return "disk"
        if max(waited / self.limits.patience, min(waited, used)) > self.limits.seconds:
            return "timeout"
        return None

    def has_filled_folder(self) -> bool:
        return bytes_in(self._folder) - self._held > self.limits.disk


def _watch(
    process: subprocess.Popen[bytes], family: Family, outputs: Sequence[IO[bytes]], meter: _Meter
) -> Ending:
    printed = 0
    while True:
        _wait_a_moment(process)
        meter.heed()
        if (size := _size(outputs[0])) > meter.limits.output or _size(outputs[1]) > STDERR_BYTES:
            return "endless-output"
        if process.returncode is not None and meter.has_filled_folder():
            return "disk"
        if process.returncode is not None:
            return "crashed" if process.returncode else "finished"
        usage = family.usage(process)
        usage = usage._replace(written=usage.written - sum(map(_size, outputs)))
        if meter.limits.beats and size > printed:
            meter.restart(usage)
            printed = size
        if ending := meter.broken_limit(usage):
            return ending


def _wait_a_moment(process: subprocess.Popen[bytes]) -> None:
    """Most runs are over at once. Outside Windows, `wait` sleeps on for up to twice as long."""
    if sys.platform == "linux" and hasattr(os, "pidfd_open"):
        with suppress(OSError), os.fdopen(os.pidfd_open(process.pid), "rb", 0) as ended:
            waiting = select.poll()
            waiting.register(ended, select.POLLIN)
            waiting.poll(1000 * _POLL_SECONDS)
            process.poll()
            return
    with suppress(subprocess.TimeoutExpired):
        process.wait(_POLL_SECONDS)


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size
