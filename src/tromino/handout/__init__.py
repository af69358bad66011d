"""What students get of an assignment: its statement, starters, samples and files."""

import hashlib
from pathlib import Path

from tromino import saving
from tromino.errors import InputError
from tromino.formats.files import files_in, read_file, require_folder
from tromino.handout import samples, statement
from tromino.handout.starters import starters
from tromino.judges.assignments import Assignment
from tromino.judges.keys import bad_key
from tromino.language import _, quoted

_RECORD = ".tromino-handout"  # the checksum of each file that was written, as sha256sum lists them


def write_handout(assignment: Assignment, folder: Path) -> list[str]:
    """The names of its files. An earlier handout is replaced, but nobody's own work is."""
    files, replaceable = handout(assignment), _unchanged_in(folder)
    for name, data in files.items():
        path = folder / name
        if path.exists() and name not in replaceable and read_file(path) != data:
            raise InputError(
                _(
                    "{path} is not as a handout left it, and would be lost. Move it, or write to "
                    "another folder.",
                    path=quoted(path, 200),
                )
            )
    # A file that is there already may be the teacher's original, so it never enters the record.
    written = [name for name in files if name in replaceable or not (folder / name).exists()]
    for name in written:
        require_folder((folder / name).parent)
        saving.save_bytes(files[name], folder / name)
    for name in replaceable - files.keys():
        (folder / name).unlink()
    record = "".join(_entry(name, files[name]) + "\n" for name in written)
    saving.save_bytes(record.encode(errors="replace"), folder / _RECORD)
    return list(files)


def handout(assignment: Assignment) -> dict[str, bytes]:
    task = assignment.task
    files = {**statement.files(assignment), **dict(samples.files(task))}
    for name, data in [*starters(task), assignment.file, *task.files]:
        if name.casefold() in map(str.casefold, files):
            why = _("The handout has a {name} of its own. Rename yours.", name=quoted(name, 200))
            raise bad_key(assignment.file.name, "files", why)
        files[name] = data
    return files


def _unchanged_in(folder: Path) -> set[str]:
    """The files that are as an earlier handout left them."""
    if not (folder / _RECORD).is_file():
        return set()
    entries = read_file(folder / _RECORD).decode(errors="replace").splitlines()
    named = {entry.partition("  ")[2] for entry in entries}
    there = {path.relative_to(folder).as_posix() for path in files_in(folder)}
    return {name for name in named & there if _entry(name, read_file(folder / name)) in entries}


def _entry(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"
