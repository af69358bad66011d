"""What each system gives: a command and its descendants, as one group."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

import psutil

from tromino.programs.processes.launch import Launch
from tromino.programs.sandbox.access import Refusal


class Group(Protocol):
    """A running command. All of it ends when its first process does, and when tromino does."""

    status: int | None  # of the first process, once `wait` has seen it end

    def wait(self, seconds: float) -> list[Refusal]:
        """Wait for at most so long, and return what the sandbox has refused since the last wait.

        Raise OSError if the command turns out not to have started.
        """

    def pids(self) -> list[int]:
        """List the processes that are in the group now."""

    def end(self) -> None:
        """Kill all that is still running."""


class Usage(NamedTuple):
    seconds: float = 0  # of the processor
    written: int = 0  # bytes, to any file; 0 on macOS, which does not tell
    memory: int = 0  # resident bytes


def start(launch: Launch, streams: Sequence[int]) -> Group:
    """Start a command on these three file descriptors. Raise OSError if it cannot start."""
    if sys.platform == "win32":
        from tromino.programs.processes.windows import Job

        return Job(launch, streams)
    from tromino.programs.processes.posix import ProcessGroup

    return ProcessGroup(launch, streams)


def usage_of(group: Group) -> Usage:
    seconds, written, memory = 0.0, 0, 0
    for pid in group.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            seconds += sum(process.cpu_times()[:2])
            memory += process.memory_info().rss
            written += _written_by(process)
    return Usage(seconds, written, memory)


def _written_by(process: psutil.Process) -> int:
    if sys.platform == "linux":
        with suppress(AttributeError):  # a kernel may be built without these counters
            return process.io_counters().write_chars
    if sys.platform == "win32":
        return process.io_counters().write_bytes
    return 0
