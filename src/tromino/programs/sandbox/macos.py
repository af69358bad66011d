"""The sandbox on macOS: Seatbelt, through the system's `sandbox-exec`. It is not tried on a Mac."""

import socket

from tromino.programs.sandbox.access import Access

_PROFILE = """\
(version 1)
(deny default)
(allow process-fork)
(allow signal process-info* (target same-sandbox))
(allow file-read-metadata)
(allow file-read-data (literal "/"))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
    (sysctl-name-prefix "kern.os") (sysctl-name-prefix "kern.max") (sysctl-name-prefix "sysctl.")
    (sysctl-name "kern.argmax" "kern.hostname" "kern.version" "kern.usrstack64" "vm.loadavg"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-data file-write-data (subpath "/dev/fd"))
"""
_READ = "file-read* file-map-executable process-exec"
# These come last, since a later rule wins.
_NEVER = """\
(deny file-write-create (vnode-type SYMLINK) (vnode-type FIFO))
(deny file-write-flags)
"""


class Seatbelt:
    def confine(self, command: list[str], access: Access, parent: socket.socket) -> list[str]:
        rules = [
            *((_READ, path) for path in access.readable),
            *((f"{_READ} file-write*", path) for path in access.writable),
        ]
        # Paths are parameters, so that no name can change the profile.
        lines = [f'(allow {what} (subpath (param "P{i}")))\n' for i, (what, _) in enumerate(rules)]
        words = [f"-DP{i}={path}" for i, (_, path) in enumerate(rules)]
        for i, path in enumerate(access.listable):
            lines.append(f'(allow file-read-data (literal (param "L{i}")))\n')
            words.append(f"-DL{i}={path}")
        profile = _PROFILE + "".join(lines) + _NEVER
        return ["/usr/bin/sandbox-exec", "-p", profile, *words, *command]

    def watcher(self, access: Access, group: int, child: socket.socket) -> None:
        """Return None, since Seatbelt reports only to the system's log."""
