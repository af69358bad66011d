"""Keep a file from students' programs where there is no sandbox, by giving up root's rights.

Root opens the file. Then this process becomes `nobody`, and so does every program that it starts.
The open file can still be written, but only by this process: no child inherits it, and Linux lets
no other process of `nobody` look into this one.
"""

import ctypes
import os
import stat
import sys
from pathlib import Path

from tromino.errors import InputError
from tromino.language import _, quoted

_NOBODY = 65534  # the user's number, and the group's
_SET_DUMPABLE = 4  # from linux/prctl.h
_SET_NO_NEW_PRIVS = 38


def is_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


def become_nobody(protected: list[Path]) -> None:
    """Give up root for good. Raise InputError if `nobody` could change one of these paths."""
    from tromino.programs.processes.posix import close_idle_launchers

    protected = [path.resolve() for path in protected]
    for path in protected:
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~(stat.S_IWGRP | stat.S_IWOTH))
    # Whoever can change a folder can put something else in the place of all that is below it.
    above = [folder for path in protected for folder in path.parents]
    modes = {path: path.stat() for path in [*protected, *above]}
    # The sandbox's test has left a launcher, which would go on starting programs as root.
    close_idle_launchers()
    os.chdir("/")
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)
    _set_for_process(_SET_DUMPABLE, 0)  # `setuid` does so too, unless the system is set otherwise
    _set_for_process(_SET_NO_NEW_PRIVS, 1)  # or a program such as `sudo` could become root again
    for path, facts in modes.items():
        if _can_change(path, facts):
            said = _("A student's program could change {path}.", path=quoted(path, 200))
            raise InputError(said)
    for path in map(Path, [sys.executable, os.__file__, __file__]):
        if not os.access(path, os.R_OK):
            raise InputError(_("The user nobody cannot read {path}.", path=quoted(path, 200)))


def _set_for_process(option: int, value: int) -> None:
    arguments = map(ctypes.c_ulong, [value, 0, 0, 0])
    if ctypes.CDLL(None, use_errno=True).prctl(option, *arguments) != 0:
        raise OSError(ctypes.get_errno(), f"prctl({option})")


def _can_change(path: Path, facts: os.stat_result) -> bool:
    # In a sticky folder, such as /tmp, users can replace only their own files.
    is_sticky = stat.S_ISDIR(facts.st_mode) and facts.st_mode & stat.S_ISVTX
    return facts.st_uid == _NOBODY or (os.access(path, os.W_OK) and not is_sticky)
