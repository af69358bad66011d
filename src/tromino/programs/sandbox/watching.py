"""Seeing what a command is refused on Linux, even if it carries on as if nothing had happened.

The kernel holds each watched system call until the watcher answers. On the network and on signals
the watcher decides. On a file it only foresees what Landlock will decide: a program can change a
path after the watcher has read it, and so can hide an attempt, but it cannot gain access.
"""

import ctypes
import errno
import fcntl
import os
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from tromino.programs.sandbox.access import SETTINGS, Access, Action, Refusal, cached_real_path
from tromino.programs.sandbox.system_calls import (
    LINKING,
    NETWORKING,
    ON_PATHS,
    OPENING,
    SIGNALLING,
    WATCHED,
    PathArgument,
    number_of,
)

# From linux/seccomp.h.
_RECEIVE, _SEND, _SET_FLAGS = 0xC0502100, 0xC0182101, 0x40082104
_QUESTION = struct.Struct("=QI4xi12x6Q")  # id, pid, system call, arguments
_ANSWER = struct.Struct("=QqiI")  # id, result, error, flags
_CONTINUE = _WAKE_ON_SAME_CORE = 1

_NAMES = {number_of(name): name for name in WATCHED}
_WORKING_FOLDER = -100  # in place of a folder's descriptor
_LONGEST_PATH = 4096
_MOST_REPORTS = 10
# A shell opens its terminal unasked. The others are the program's own, and are allowed.
_STREAMS = re.compile(r"/dev/(std|fd(/|$)|tty$)|/proc/(thread-)?self(/|$)")
_PROCESS = re.compile(r"/proc/(\d+)(/|$)")


class CallWatcher:
    def __init__(self, listener: int, access: Access, group: int) -> None:
        self._listener, self._access, self._group = listener, access, group
        self._reported: set[Refusal] = set()
        with suppress(OSError):  # before Linux 6.6, it is only slower
            fcntl.ioctl(listener, _SET_FLAGS, _WAKE_ON_SAME_CORE)

    def fileno(self) -> int:
        return self._listener

    def close(self) -> None:
        os.close(self._listener)

    def answer(self, report: Callable[[Refusal], None]) -> None:
        try:
            question = fcntl.ioctl(self._listener, _RECEIVE, bytes(_QUESTION.size))
        except OSError:
            return  # the process that asked has ended
        call, pid, number, *arguments = _QUESTION.unpack(question)
        error, refusal = self._decide(_NAMES[number], pid, arguments)
        if refusal and refusal not in self._reported and len(self._reported) < _MOST_REPORTS:
            self._reported.add(refusal)
            report(refusal)
        answer = _ANSWER.pack(call, 0, -error, 0 if error else _CONTINUE)
        with suppress(OSError):
            fcntl.ioctl(self._listener, _SEND, answer)

    def _decide(self, name: str, pid: int, arguments: Sequence[int]) -> tuple[int, Refusal | None]:
        """Return the error that a call gets, or 0 if it goes on, and what to report."""
        if name in NETWORKING:
            return errno.EPERM, Refusal("network")
        if name in LINKING:
            return errno.EPERM, Refusal("link")
        if name in SIGNALLING:
            return self._decide_signal(ctypes.c_int(arguments[0]).value)
        with suppress(OSError, OverflowError):  # its memory cannot be read, or the address is wild
            for action, argument in _uses_of_paths(name, arguments):
                written, path = _path_in(pid, argument, arguments)
                is_listing = name in OPENING and arguments[argument[1] + 1] & os.O_DIRECTORY
                if self._is_refused(action, path, is_listing=bool(is_listing)):
                    refusal = Refusal(action, written)
                    return 0, None if _fails_anyway(name, action, path) else refusal
        return 0, None

    def _decide_signal(self, target: int) -> tuple[int, Refusal | None]:
        try:
            group = os.getpgid(target) if target > 0 else -target or self._group
        except OSError:
            return errno.ESRCH, None
        return (0, None) if group == self._group else (errno.EPERM, Refusal("signal"))

    def _is_refused(self, action: Action, path: str, *, is_listing: bool) -> bool:
        is_allowed = self._access.can_list if is_listing else self._access.can_read
        if action == "write":
            is_allowed = self._access.can_write
        plain = os.path.normpath(path)  # following the links is slow, and seldom needed
        if is_allowed(plain) or self._is_routine(action, plain):
            return False
        real = cached_real_path(path)
        # A link such as /proc/mounts leads to the folder of whichever process follows it.
        is_its_own = real != plain and real.startswith(f"/proc/{os.getpid()}/")
        return not (is_allowed(real) or is_its_own)

    def _is_routine(self, action: Action, path: str) -> bool:
        """Return True for a path that a runtime tries by itself, and does not need."""
        if process := _PROCESS.match(path):  # Java looks at each process that it starts
            return os.getpgid(int(process[1])) == self._group
        if _STREAMS.match(path):
            return True
        is_a_setting = action != "write" and SETTINGS.match(path) is not None
        return is_a_setting and path not in self._access.named_settings


def _fails_anyway(name: str, action: Action, path: str) -> bool:
    """Return True if the call fails outside the sandbox too, as when its file is missing."""
    if name.startswith(("rmdir", "unlink")):
        return not os.path.lexists(path)
    if name.startswith("mkdir") and os.path.lexists(path):
        return True
    needed = os.path.dirname(os.path.normpath(path)) if action == "write" else path  # noqa: PTH120
    return not os.path.exists(needed)  # noqa: PTH110


def _uses_of_paths(name: str, arguments: Sequence[int]) -> Iterator[tuple[Action, PathArgument]]:
    if name in ON_PATHS:
        action, paths = ON_PATHS[name]
        yield from ((action, path) for path in paths)
        return
    flags = arguments[OPENING[name][1] + 1]
    if not flags & os.O_PATH:  # which opens nothing, and so needs no right
        yield "write" if flags & os.O_ACCMODE else "read", OPENING[name]


def _path_in(pid: int, argument: PathArgument, arguments: Sequence[int]) -> tuple[str, str]:
    """Read a path from a process's memory. Return it as it is written, and as an absolute one."""
    folder_at, path_at = argument
    memory = os.open(f"/proc/{pid}/mem", os.O_RDONLY)
    try:
        data = os.pread(memory, _LONGEST_PATH, arguments[path_at])
    finally:
        os.close(memory)
    written = os.fsdecode(data.partition(b"\0")[0])
    if written.startswith("/"):
        return written, written
    folder = _WORKING_FOLDER if folder_at is None else ctypes.c_int(arguments[folder_at]).value
    link = "cwd" if folder == _WORKING_FOLDER else f"fd/{folder}"
    return written, f"{os.readlink(f'/proc/{pid}/{link}')}/{written}"  # noqa: PTH115
