"""Make sure, before any work, that no output would take the place of a student's work."""

import os
from pathlib import Path

from tromino.errors import InputError
from tromino.formats.files import files_in
from tromino.language import _, quoted
from tromino.marking import outputs
from tromino.marking.entries import is_named_like_work
from tromino.marking.submissions import without_suffix
from tromino.marking.systems import SYSTEMS


def require_no_work(path: Path, class_path: Path, own: list[Path]) -> None:
    """Refuse a file that may be a student's. `own` are the teacher's files on the command line."""
    if not (path.is_file() and class_path.is_dir()) or outputs.is_as_written(path):
        return
    target = path.stat()
    in_class = [file for file in files_in(class_path) if os.path.samestat(target, file.stat())]
    if in_class and not _is_no_ones(in_class[0], class_path, own):
        raise InputError(
            _(
                "{path} is in the class, and may be a student's work. Write to another file, or "
                "move that one away.",
                path=quoted(path, 200),
            )
        )


def require_no_work_in(folder: Path, class_path: Path) -> None:
    """Refuse a folder of the class, unless it is empty or is known to hold feedback."""
    if not folder.resolve().is_relative_to(class_path.resolve()):
        return
    files = files_in(folder)
    if any(is_named_like_work(file.name) for file in files) or (
        files and not outputs.has_pages(folder)
    ):
        raise InputError(
            _(
                "{path} is in the class, and may hold a student's work. Give the feedback a "
                "folder of its own.",
                path=quoted(folder, 200),
            )
        )


def _is_no_ones(file: Path, class_path: Path, own: list[Path]) -> bool:
    """Return True for a loose file such as marks.csv, which is named after no student."""
    if file.parent != class_path or is_named_like_work(file.name):
        return False
    teachers = {path.resolve() for path in own}
    others = (entry for entry in class_path.iterdir() if entry.resolve() not in teachers)
    is_named_alike = any(
        without_suffix(entry.name) == file.stem for entry in others if _is_work(entry)
    )
    return not (is_named_alike or any(system.read_name(file.name) for system in SYSTEMS))


def _is_work(entry: Path) -> bool:
    return entry.is_dir() or is_named_like_work(entry.name)
