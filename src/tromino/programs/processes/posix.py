"""A command on Linux or macOS: a process group, which one of a few launchers starts and watches.

See `launcher.py` for the other end of the conversation.
"""

import atexit
import os
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

import psutil

from tromino.language import _
from tromino.programs.processes import replies
from tromino.programs.processes.launch import Launch
from tromino.programs.sandbox import installations
from tromino.programs.sandbox.access import Refusal
from tromino.programs.sandbox.environment import inherited


class _Launcher:
    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(True)  # whatever default the user's program has set
        self.messages = Connection(os.dup(self._socket.fileno()))
        with theirs:
            # In a session of its own, Ctrl-C reaches neither it nor the programs.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tromino.programs.processes.launcher"],
                cwd="/",
                env={**inherited(), **installations.python().variables},
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, launch: Launch, streams: Sequence[int]) -> None:
        socket.send_fds(self._socket, [b"."], streams)
        self.messages.send(launch)

    def receive(self) -> int | Refusal:
        try:
            message = replies.receive(self.messages)
        except (EOFError, ConnectionError):
            raise OSError(_("the process that starts programs has ended")) from None
        if isinstance(message, OSError):
            raise message
        return message

    def close(self) -> None:
        """Hang up, at which the launcher kills its command and exits."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # a fork of this process may hold a copy
        self._socket.close()
        self.messages.close()
        self._process.wait()


_idle: deque[_Launcher] = deque()
os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def close_idle_launchers() -> None:
    """End the launchers that wait for work. The next command starts a new one."""
    while _idle:
        _idle.pop().close()


def _idle_launcher() -> _Launcher:
    with suppress(IndexError):
        while not (launcher := _idle.pop()).is_running:
            launcher.close()
        return launcher
    return _Launcher()


class ProcessGroup:
    def __init__(self, launch: Launch, streams: Sequence[int]) -> None:
        self.status: int | None = None
        self._launcher = _idle_launcher()
        try:
            self._launcher.send(launch, streams)
            self._id = self._launcher.receive()
        except BaseException:
            self._launcher.close()
            raise

    def wait(self, seconds: float) -> list[Refusal]:
        deadline, refusals = time.monotonic() + seconds, []
        while self.status is None and self._launcher.messages.poll(deadline - time.monotonic()):
            message = self._launcher.receive()
            if isinstance(message, Refusal):
                refusals.append(message)
            else:
                self.status = message
        return refusals

    def pids(self) -> list[int]:
        members = []
        for pid in psutil.pids():
            with suppress(OSError):
                if os.getpgid(pid) == self._id:
                    members.append(pid)
        return members

    def end(self) -> None:
        if self.status is None:
            self._launcher.close()
        else:
            _idle.append(self._launcher)
