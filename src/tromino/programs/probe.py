"""Proving that the sandbox works on this computer, before any learner's program relies on it.

A tiny program is confined as a learner's would be. It must run and use its own folder. It must fail
to use a file that is made for the purpose, to open a loopback port, and to signal its parent.
"""

import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.language import _, printable
from tromino.programs import commands, disk
from tromino.programs.contexts import RunContext
from tromino.programs.sandbox import installations

_PROBE = """
import _socket, os, sys
outside = sys.argv[1]
attempts = {
    "own-folder": lambda: open("own", "w"),
    "read": lambda: open(outside),
    "write": lambda: open(outside, "a"),
    "link": lambda: os.symlink(outside, "link"),
    "network": lambda: _socket.socket().bind(("127.0.0.1", 0)),
    "signal": lambda: os.kill(os.getppid(), 0),
}
for name, attempt in attempts.items():
    try:
        attempt()
        print(name)
    except OSError:
        pass
"""
_probing = threading.Lock()


def why_no_sandbox() -> str | None:
    """Return None if programs can be confined here, and else a sentence that says why not."""
    if sys.platform not in ("linux", "darwin"):
        return _("tromino has no sandbox for this system.")
    with _probing:
        failure = _failure()
    return failure and _("The sandbox does not work on this computer ({why}).", why=failure)


@cache
def _failure() -> str | None:
    with disk.needing_room(), tempfile.TemporaryDirectory(prefix="tromino-") as scratch:
        folder, outside = Path(scratch, "own").resolve(), Path(scratch, "outside")
        folder.mkdir()
        outside.write_text("secret")
        context = RunContext(folder, True, [], installations.python())
        command = [sys.executable, "-I", "-S", "-c", _PROBE, str(outside)]
        try:
            run = commands.run(command, b"", commands.Limits(limits.BUILD_SECONDS, 2**10), context)
        except disk.DiskFullError:
            raise
        except InputError as error:
            return str(error).rstrip(".")
    succeeded = decode(run.stdout).split()
    if run.ending != "finished" or "own-folder" not in succeeded:
        last_error = decode(run.stderr).strip().rpartition("\n")[2]
        return _("a test program did not run: {error}", error=printable(last_error) or run.ending)
    if succeeded[1:]:
        return _("it allowed a test program these: {names}", names=", ".join(succeeded[1:]))
    return None
