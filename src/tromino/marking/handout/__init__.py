"""What students get of an assignment: its statement, starters, samples and files."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tromino import saving
from tromino.errors import InputError
from tromino.formats.files import read_file, require_folder
from tromino.judges.assignments import Assignment, read_assignment
from tromino.language import LANGUAGES, _, quoted, use_language
from tromino.marking.handout import samples, statement
from tromino.marking.handout.starters import starters


def write_handout(assignment: Assignment, folder: Path) -> list[str]:
    """The names of its files. An earlier handout is replaced, but nobody's own work is."""
    files, earlier = handout(assignment), set(_earlier(folder / assignment.file.name))
    for name, data in files.items():
        path = folder / name
        if path.exists() and (name, read_file(path)) not in {(name, data), *earlier}:
            raise InputError(
                _(
                    "{path} is not as a handout left it, and would be lost. Move it, or write to "
                    "another folder.",
                    path=quoted(path, 200),
                )
            )
    for name, data in files.items():
        require_folder((folder / name).parent)
        saving.save_bytes(data, folder / name)
    for name, data in earlier:
        path = folder / name
        if name not in files and path.is_file() and read_file(path) == data:
            path.unlink()
    return list(files)


def handout(assignment: Assignment) -> dict[str, bytes]:
    task = assignment.task
    files = {**statement.files(assignment), **dict(samples.files(task))}
    for name, data in [*starters(task), assignment.file, *task.files]:
        if name.casefold() in map(str.casefold, files):
            words = {"path": quoted(assignment.file.name, 200), "key": quoted("files")}
            why = _("The handout has a {name} of its own. Rename yours.", name=quoted(name, 200))
            raise InputError(_("{path}, key {key}: {why}", why=why, **words))
        files[name] = data
    return files


def _earlier(copy: Path) -> Iterator[tuple[str, bytes]]:
    """A handout holds its assignment, so what it held at first can be made again."""
    for language in LANGUAGES:
        with suppress(InputError), use_language(language):
            yield from handout(read_assignment(copy)).items()
