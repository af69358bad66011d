"""The sandbox on Linux. Landlock decides on files, and seccomp on every other system call.

A process takes both on itself, with no privilege. Its children inherit them, and cannot drop them.
"""

import ctypes
import os
import socket
import stat
from contextlib import suppress

import landlock
from landlock import FSAccess, plumbing

from tromino.programs.sandbox import system_calls
from tromino.programs.sandbox.access import Access
from tromino.programs.sandbox.watching import CallWatcher

_LIST = FSAccess.READ_DIR
_READ = FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE
# Links, pipes and devices are left out, so that all that a program leaves is a file or a folder.
_WRITE = (
    _READ
    | (FSAccess.WRITE_FILE | FSAccess.TRUNCATE | FSAccess.MAKE_REG | FSAccess.MAKE_DIR)
    | (FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR | FSAccess.REFER)
)


class LandlockAndSeccomp:
    def __init__(self) -> None:
        """Prepare all that is the same for every command. Raise OSError on an old kernel."""
        ctypes.set_errno(0)  # `landlock` takes any error that is left there for its own
        try:
            self._known, for_files = FSAccess.all(), FSAccess.all_file()
        except landlock.SyscallError as error:
            raise OSError(f"Landlock: {error.strerror}") from None
        # The package looks these up at their first use, which would else be in every new process.
        for look_up in plumbing.get_add_rule, plumbing.get_prctl, plumbing.get_restrict_self:
            look_up()
        self._rights = [
            (int(rights & self._known), int(rights & for_files))
            for rights in (_LIST, _READ, _WRITE)
        ]
        allowing = system_calls.allowing_filter(can_truncate=FSAccess.TRUNCATE in self._known)
        self._allowing = system_calls.compiled(allowing)
        self._watching = system_calls.compiled(system_calls.watching_filter())

    def confine(self, command: list[str], access: Access, parent: socket.socket) -> list[str]:
        self._restrict_files(access)
        listeners = []
        if access.is_watched:
            with suppress(OSError):  # a process can have only one listener, and WSL may be it
                listeners.append(system_calls.load(self._watching, with_listener=True))
        if not listeners:
            system_calls.unwatched_filter(os.getpid()).load()
        socket.send_fds(parent, [b"."], listeners)
        system_calls.load(self._allowing)
        return command

    def watcher(self, access: Access, group: int, child: socket.socket) -> CallWatcher | None:
        if child.recv(1, socket.MSG_PEEK) != b".":
            return None  # the child has failed, and this is its error
        listeners = socket.recv_fds(child, 1, 1)[1]
        return CallWatcher(listeners[0], access, group) if listeners else None

    def _restrict_files(self, access: Access) -> None:
        ctypes.set_errno(0)
        ruleset = landlock.Ruleset(self._known)
        # A rule is tied to an inode, and /proc makes a new one unless the old one is held open.
        os.set_inheritable(os.open("/proc/self", os.O_PATH), True)
        # A program may open its streams again, as /dev/stdin and /dev/stdout.
        streams = [f"/proc/self/fd/{fd}" for fd in range(3) if stat.S_ISREG(os.fstat(fd).st_mode)]
        groups = access.listable, (*access.readable, "/proc/self"), (*access.writable, *streams)
        for paths, (for_folder, for_file) in zip(groups, self._rights, strict=True):
            for path in paths:
                with suppress(FileNotFoundError):
                    ruleset.allow(path, rules=for_folder if os.path.isdir(path) else for_file)  # noqa: PTH112
        ruleset.apply()
