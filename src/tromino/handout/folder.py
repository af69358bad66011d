"""The handout's folder: which files it has, and how an earlier one is replaced."""

import hashlib
from pathlib import Path

from tromino import saving
from tromino.debugging.checkers.sandboxed import running_checker
from tromino.errors import InputError
from tromino.formats.files import files_in, read_file, require_folder
from tromino.handout import samples, statement, wheel
from tromino.handout.starters import starters
from tromino.judges.assignments import Assignment
from tromino.judges.keys import bad_key
from tromino.language import _, quoted
from tromino.programs.building import toolchain_of

_RECORD = ".tromino-handout"  # the checksum of each file that was written, as sha256sum lists them


def write_handout(assignment: Assignment, folder: Path, *, has_usual_format: bool) -> list[str]:
    """The names of its files. An earlier handout is replaced, but nobody's own work is."""
    files = handout(assignment, has_usual_format=has_usual_format)
    replaceable = _unchanged_in(folder)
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


def handout(assignment: Assignment, *, has_usual_format: bool) -> dict[str, bytes]:
    """Return its files. `has_usual_format` is False if the checker rejects the samples."""
    task, package = assignment.task, wheel.wheel()
    toolchains = tuple((one.name, toolchain_of(one)) for one in statement.languages_of(task))
    files = statement.files(assignment, package.name, toolchains, has_usual_format=has_usual_format)
    files |= dict([package, *(samples.files(task) if has_usual_format else [])])
    usual_starters = [] if task.starter else starters(task, has_usual_format=has_usual_format)
    for file in [*usual_starters, *assignment.files]:
        if file.name.casefold() in map(str.casefold, files):
            key = {task.statement: "statement", task.checker: "checker"}.get(file, "files")
            name = quoted(file.name, 200)
            why = _("The handout has a {name} of its own. Rename yours.", name=name)
            raise bad_key(assignment.file.name, key, why)
        files[file.name] = file.data
    return files


def complaint_about_samples(assignment: Assignment) -> str:
    with running_checker(assignment.task) as checker:
        return samples.complaint_about(assignment, checker)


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
