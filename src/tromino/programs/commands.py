"""Running a program or a compiler as a command, within limits, and leaving none of it running."""

import errno
import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from tromino.errors import InputError
from tromino.formats.files import cause
from tromino.language import _, quoted
from tromino.programs import disk
from tromino.programs.contexts import RunContext
from tromino.programs.processes import groups
from tromino.programs.processes.groups import Usage
from tromino.programs.processes.launch import Launch
from tromino.programs.runs import Ending, Run

STDERR_BYTES = 2**28  # generous, because a right program may print a long trace there
_POLL_SECONDS = 0.05
_QUICK_POLL_SECONDS = 0.0003
_STDERR_TAIL = 20_000
_NO_USAGE = Usage()
_NOT_A_PROGRAM = errno.EACCES, errno.ENOEXEC, errno.EINVAL  # the last, on Windows


class Limits(NamedTuple):
    seconds: float
    output: int  # bytes
    memory: float = math.inf  # resident bytes, of the program and its children
    # On a busy machine a program may take this many times as long, if it spent the time waiting.
    patience: float = 1
    reset_on_output: bool = False  # time and disk count from its latest output, not from its start
    disk: float = math.inf  # bytes, in its folder or elsewhere, beside its output


def run(
    command: Sequence[str],
    stdin: bytes,
    limits: Limits,
    context: RunContext | None,
    *,
    errors_first: bool = False,
) -> Run:
    """Run a command to its end. Keep the end of its error output, or its start if `errors_first`.

    With no context it runs as if the user had typed it, so that is never for a learner's code.
    """
    # Files instead of pipes: nothing can block, even if a stray child keeps one open.
    with (
        disk.needing_room(),
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        source.write(stdin)
        source.seek(0)
        running = _Running(command, context, [stream.fileno() for stream in (source, out, err)])
        try:
            started = time.monotonic()
            ending = _watch(running, (out, err), _Meter(limits, context, running.bytes_at_start))
            seconds = time.monotonic() - started
        finally:
            running.end()
        out.seek(0)
        err.seek(0 if errors_first else max(_size(err) - _STDERR_TAIL, 0))
        return Run(ending, running.status, out.read(limits.output), err.read(_STDERR_TAIL), seconds)


class Server:
    """A process that stays, and does one job for each line of its input.

    It prints something when a job is done. It is ended if a job breaks a limit.
    """

    def __init__(self, command: Sequence[str], context: RunContext) -> None:
        self._context = context
        with ExitStack() as cleanup:
            theirs, self._input = os.pipe()
            cleanup.callback(os.close, self._input)
            os.set_blocking(self._input, sys.platform == "win32")  # it may never read its lines
            self._output = cleanup.enter_context(tempfile.TemporaryFile())
            with os.fdopen(theirs, "rb"), Path(os.devnull).open("wb") as errors:
                streams = [theirs, self._output.fileno(), errors.fileno()]
                self._running = _Running(command, context, streams)
            cleanup.callback(self._running.end)
            self._cleanup = cleanup.pop_all()
        self.is_running = True

    def work(self, limits: Limits) -> Ending:
        with disk.needing_room():
            ending = self._work(limits)
        if ending != "finished" or self._running.status is not None:
            self.end()
        return ending

    def _work(self, limits: Limits) -> Ending:
        printed, held = _size(self._output), disk.bytes_in(self._context.folder)
        meter = _Meter(limits, self._context, held, self._running.usage())
        with suppress(OSError):  # it has died, as the loop will see
            os.write(self._input, b"\n")
        looked = time.monotonic()
        while _size(self._output) == printed:
            time.sleep(_QUICK_POLL_SECONDS)
            if time.monotonic() < looked + _POLL_SECONDS:
                continue
            looked = time.monotonic()
            self._running.wait(0)
            meter.check_cancelled()
            if self._running.status is not None:
                return "crashed"
            if ending := meter.broken_limit(self._running.usage()):
                return ending
        self._running.wait(0)
        return "finished"

    def end(self) -> None:
        self.is_running = False
        self._cleanup.close()


class _Running:
    """A command that has been started, with all the processes that it starts."""

    def __init__(
        self, command: Sequence[str], context: RunContext | None, streams: list[int]
    ) -> None:
        self._name, self._context = command[0], context
        self.bytes_at_start = disk.bytes_in(context.folder) if context else 0
        words = [_resolved(command[0]), *command[1:]]
        with self._naming_failure():
            launch = context.launch(words) if context else _as_typed(words)
            self._group = groups.start(launch, streams)

    @property
    def status(self) -> int | None:
        return self._group.status

    def wait(self, seconds: float) -> None:
        with self._naming_failure():
            refusals = self._group.wait(seconds)
        if self._context:
            self._context.note_refusals(refusals)

    def usage(self) -> Usage:
        return groups.usage_of(self._group)

    def end(self) -> None:
        self._group.end()

    @contextmanager
    def _naming_failure(self) -> Iterator[None]:
        name = quoted(self._name, 200)
        try:
            yield
        except OSError as error:
            is_source = error.errno in _NOT_A_PROGRAM and os.path.isfile(self._name)  # noqa: PTH113
            if is_source and not self._context:
                said = _(
                    "Cannot run {command} as it is. Give the whole command, "
                    "such as `python a.py`, or `./a` after compiling.",
                    command=name,
                )
            else:
                said = _("Cannot run {command}: {why}.", command=name, why=cause(error))
            raise InputError(said) from None


def _as_typed(command: list[str]) -> Launch:
    return Launch(command, str(Path.cwd()), dict(os.environ))


def _resolved(name: str) -> str:
    """Find the file that a shell would run. Windows would look beside this Python, for an .exe."""
    extensions = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    paths = (shutil.which(name + extension) for extension in [*extensions, ""])
    return next((str(Path(path).absolute()) for path in paths if path), name)


class _Meter:
    """Holds a program to its limits, from now on. `held` is the size of its folder now."""

    def __init__(
        self, limits: Limits, context: RunContext | None, held: int, before: Usage = _NO_USAGE
    ) -> None:
        self.limits, self._context, self._held = limits, context, held
        self.restart(before)

    def restart(self, before: Usage) -> None:
        self._since, self._before = time.monotonic(), before

    def check_cancelled(self) -> None:
        if self._context and self._context.stop and self._context.stop.is_set():
            raise KeyboardInterrupt
        if self._context and self._context.tick:
            self._context.tick(time.monotonic() - self._since)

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
        if self._context is None:
            return False
        return disk.bytes_in(self._context.folder) - self._held > self.limits.disk


def _watch(running: _Running, outputs: Sequence[IO[bytes]], meter: _Meter) -> Ending:
    printed = 0
    while True:
        running.wait(_POLL_SECONDS)
        meter.check_cancelled()
        if (size := _size(outputs[0])) > meter.limits.output or _size(outputs[1]) > STDERR_BYTES:
            return "endless-output"
        if running.status is not None and meter.has_filled_folder():
            return "disk"
        if running.status is not None:
            return "crashed" if running.status else "finished"
        usage = running.usage()
        usage = usage._replace(written=usage.written - sum(map(_size, outputs)))
        if meter.limits.reset_on_output and size > printed:
            meter.restart(usage)
            printed = size
        if ending := meter.broken_limit(usage):
            return ending


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size
