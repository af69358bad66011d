"""The disk that programs run on: how much a folder holds, and whether there is room left."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, quoted

_BLOCK = 4096  # bytes, which even an empty file may take


class DiskFullError(InputError):
    """No run can be trusted now, since its output may have been cut short."""


def bytes_in(folder: Path) -> int:
    """Add up the sizes of all that is in a folder, without following links."""
    total, unread = 0, [str(folder)]
    while unread:
        with suppress(OSError), os.scandir(unread.pop()) as entries:
            for entry in entries:
                with suppress(OSError):  # the program has just removed it
                    total += max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                    if entry.is_dir(follow_symlinks=False):
                        unread.append(entry.path)
    return total


@contextmanager
def needing_room() -> Iterator[None]:
    """Raise DiskFullError if the temporary folder's disk is full before, in or after the block."""
    _require_room()
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _full() from None
        raise
    _require_room()


def _require_room() -> None:
    try:
        folder = tempfile.gettempdir()
    except FileNotFoundError:  # it could write in none of the usual folders
        raise DiskFullError(_("No temporary folder can be written to. Is the disk full?")) from None
    if shutil.disk_usage(folder).free < limits.FREE_DISK:
        raise _full()


def _full() -> DiskFullError:
    return DiskFullError(
        _(
            "The disk that holds the temporary folder {path} is full. Free some space, or name "
            "another folder in TMPDIR.",
            path=quoted(tempfile.gettempdir(), 200),
        )
    )
