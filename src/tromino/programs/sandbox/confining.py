"""What each system's sandbox gives to the launcher."""

import socket
import sys
from collections.abc import Callable
from functools import cache
from typing import Protocol

from tromino.programs.sandbox.access import Access, Refusal


class Watcher(Protocol):
    """Sees a command's system calls before the kernel carries them out."""

    def fileno(self) -> int:
        """Return a file descriptor that can be read when a call is waiting."""

    def answer(self, report: Callable[[Refusal], None]) -> None:
        """Let the waiting call go on, and report it first if the sandbox refuses it."""

    def close(self) -> None: ...


class Sandbox(Protocol):
    def confine(self, command: list[str], access: Access, parent: socket.socket) -> list[str]:
        """Confine the calling process, which is a new one, and return what it must `exec`."""

    def watcher(self, access: Access, group: int, child: socket.socket) -> Watcher | None:
        """Return a watcher for the process that is calling `confine`, if it can have one."""


@cache
def sandbox() -> Sandbox:
    """Load this system's sandbox. Raise OSError if a part of it is missing."""
    if sys.platform == "darwin":
        from tromino.programs.sandbox.macos import Seatbelt

        return Seatbelt()
    try:
        from tromino.programs.sandbox.linux import LandlockAndSeccomp
    except (ImportError, RuntimeError) as error:  # the second is for a missing libseccomp
        raise OSError(str(error)) from None
    return LandlockAndSeccomp()
