"""What a Python program sees while it runs here: its own streams and folder, and no waiting."""

import contextlib
import io
import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tromino.programs.python import seeding
from tromino.programs.runs import Ending, Feed

_MOST_ENDS = 100
_DEEPEST = 5000  # calls; C's stack must not overflow


class Stopped(BaseException):
    """Ends a program from outside. No `except` of the program catches it: see `compiling.py`."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Output(io.BytesIO):
    """Bounded, and still readable after the program has closed it."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def write(self, data: Any) -> int:
        if self.tell() > self.most:
            raise Stopped("endless-output")
        return super().write(data)

    def readable(self) -> bool:
        return False  # or each print would reset a decoder

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return 1


class Input(io.BytesIO):
    """Stops a program that asks again and again when its input has run out."""

    ends_read = 0

    @property
    def has_run_out(self) -> bool:
        return self.ends_read > 0

    def read(self, size: int | None = -1, /) -> bytes:
        return self._counted(super().read(size))

    def read1(self, size: int | None = -1, /) -> bytes:
        return self._counted(super().read1(size))

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._counted(super().readline(size))

    def _counted(self, data: bytes) -> bytes:
        if not data:
            self.ends_read += 1
        if self.ends_read > _MOST_ENDS:
            raise Stopped("timeout")
        return data

    def fileno(self) -> int:
        return 0


@contextmanager
def surroundings(
    feed: Feed, random_use: seeding.RandomUse, input: Input, output: Output
) -> Iterator[dict[str, Any]]:
    """The built-in names that the program gets in place of the real ones. All is put back after."""
    stdin = io.TextIOWrapper(input, "utf-8")
    stdout, stderr = (io.TextIOWrapper(to, "utf-8", newline="\n") for to in (output, Output(2**26)))
    streams: dict[object, Any] = {0: stdin, "/dev/stdin": stdin, 1: stdout}
    set_depth, depth = sys.setrecursionlimit, sys.getrecursionlimit()
    read, write = os.read, os.write

    def open_(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if file not in streams:
            return open(file, mode, *args, **options)  # noqa: PTH123
        return streams[file].buffer if "b" in mode else streams[file]

    changes: dict[tuple[object, str], object] = {
        (sys, "stdin"): stdin,
        (sys, "stdout"): stdout,
        (sys, "stderr"): stderr,
        (sys, "argv"): ["program.py", *feed.args],
        (sys, "path"): list(sys.path),
        (sys, "setrecursionlimit"): lambda limit: set_depth(max(min(limit, _DEEPEST), depth)),
        (time, "sleep"): lambda _seconds: None,
        (os, "system"): lambda _command: 0,  # "cls" and "pause"
        (os, "read"): lambda fd, size: read(fd, size) if fd else stdin.buffer.read(size or -1),
        (os, "write"): lambda fd, data: output.write(data) if fd == 1 else write(fd, data),
        **_threads_in_turn(),
        **seeding.seeded(feed.seed, random_use),
    }
    kept = {place: getattr(*place) for place in changes}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
    ):
        try:
            for (module, name), value in changes.items():
                setattr(module, name, value)
            yield {"open": open_, "exit": sys.exit, "quit": sys.exit}
        finally:
            for stream in sys.stdout, stdout:
                with suppress(Exception, Stopped):
                    stream.flush()
            for (module, name), value in kept.items():
                setattr(module, name, value)
            set_depth(depth)


def _threads_in_turn() -> dict[tuple[object, str], object]:
    """Many programs start a thread for a deeper stack. It runs at once, where it can be traced."""
    start, join = threading.Thread.start, threading.Thread.join

    def start_here(thread: threading.Thread) -> None:
        is_own = getattr(getattr(thread, "_target", thread), "__module__", None) == "__main__"
        return thread.run() if is_own else start(thread)

    def join_here(thread: threading.Thread, timeout: float | None = None) -> None:
        if thread.ident is not None:
            join(thread, timeout)

    return {
        (threading.Thread, "start"): start_here,
        (threading.Thread, "join"): join_here,
        (threading, "stack_size"): lambda _size=0: 0,
    }
