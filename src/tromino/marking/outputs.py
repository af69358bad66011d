"""The one rule for the files that `mark` writes.

A file is simply replaced only if `mark` wrote it, for the same purpose, and nobody has changed it.
Any other file first gets a numbered copy, which is never replaced. To tell which is which, a hidden
record in each folder has the checksums of what was written there. If the record is lost, the worst
that happens is a copy too many.
"""

import hashlib
import os
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from tromino.errors import InputError
from tromino.formats.files import read_file, replacing, writing_errors

Purpose = Literal["sheet", "gradebook", "feedback"]

_RECORD = ".tromino-marks"
_COPY = re.compile(r"(.*)\.old-([0-9]+)(\.[^.]*|)")


class _Written(msgspec.Struct):
    purpose: Purpose
    sha256: str
    has_edits: bool = False  # it was made from a file that someone had changed


class Outputs:
    def __init__(self) -> None:
        self.copies: dict[Path, Path] = {}  # by the files that were copied
        self._old_copies = cache(_copies_in)  # so that a folder is listed only once

    def save(self, path: Path, data: bytes, purpose: Purpose, *, is_update: bool = False) -> None:
        """Write a file. With `is_update`, the data has all that the old file held."""
        record = _read_record(path.parent)
        self._save(path, data, record, purpose, is_update)
        _write_record(path.parent, record)

    def save_pages(self, folder: Path, pages: dict[str, bytes], outdated: set[str]) -> None:
        """Write pages into a folder, and delete the outdated ones that nobody has changed."""
        record = _read_record(folder)
        try:
            for name, page in pages.items():
                self._save(folder / name, page, record, "feedback", False)
            for path in (folder / name for name in outdated - pages.keys()):
                if _unchanged(path, record, "feedback"):
                    with writing_errors(path):
                        path.unlink()
        finally:
            _write_record(folder, record)

    def keep_copy(self, path: Path) -> None:
        """Copy a file under the next free number, unless its last copy is the same."""
        copies = self._old_copies(path.parent)[path.name.casefold()]
        number = max(copies, default=0)
        if not (copies and _checksum(copies[number]) == _checksum(path)):
            number += 1
            copies[number] = path.with_name(f"{path.stem}.old-{number}{path.suffix}")
            with writing_errors(copies[number]):
                with path.open("rb") as old, copies[number].open("xb") as copy:
                    shutil.copyfileobj(old, copy)
                    copy.flush()
                    os.fsync(copy.fileno())  # it must outlast a power cut before the old file goes
                shutil.copymode(path, copies[number])
        self.copies[path] = copies[number]

    def _save(
        self,
        path: Path,
        data: bytes,
        record: dict[str, _Written],
        purpose: Purpose,
        is_update: bool,
    ) -> None:
        checksum, has_edits = hashlib.sha256(data).hexdigest(), False
        if path.is_file():
            if _checksum(path) == checksum:
                return
            old = _unchanged(path, record, purpose)
            has_edits = old is None or old.has_edits
            if old is None or (has_edits and not is_update):
                self.keep_copy(path)
        with replacing(path, is_durable=purpose == "sheet") as stream:
            stream.write(data)
        record[path.name] = _Written(purpose, checksum, has_edits and is_update)


def copies_of(path: Path) -> list[Path]:
    """Find the numbered copies of a file."""
    return list(_copies_in(path.parent)[path.name.casefold()].values())


def is_as_written(path: Path) -> bool:
    """Return True if `mark` wrote this file, and nobody has changed it."""
    written = _read_record(path.parent).get(path.name)
    return written is not None and written.sha256 == _checksum(path)


def has_pages(folder: Path) -> bool:
    """Return True if `mark` has written feedback into this folder."""
    return any(written.purpose == "feedback" for written in _read_record(folder).values())


def _copies_in(folder: Path) -> defaultdict[str, dict[int, Path]]:
    """Find a folder's copies, by the names of their originals and then by their numbers."""
    copies: defaultdict[str, dict[int, Path]] = defaultdict(dict)
    with suppress(OSError):
        for path in folder.iterdir():
            if found := _COPY.fullmatch(path.name.casefold()):
                copies[found[1] + found[3]][int(found[2])] = path
    return copies


def _unchanged(path: Path, record: dict[str, _Written], purpose: Purpose) -> _Written | None:
    written = record.get(path.name)
    is_unchanged = written and written.purpose == purpose and written.sha256 == _checksum(path)
    return written if is_unchanged else None


def _checksum(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def _read_record(folder: Path) -> dict[str, _Written]:
    with suppress(InputError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(read_file(folder / _RECORD), type=dict[str, _Written])
    return {}


def _write_record(folder: Path, record: dict[str, _Written]) -> None:
    with suppress(InputError, UnicodeError), replacing(folder / _RECORD) as stream:
        stream.write(msgspec.json.encode(record))
