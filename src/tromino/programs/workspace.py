"""What all languages do alike on a computer: copy the files, compile, and run on a case."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tromino import limits
from tromino.formats.decoding import decode
from tromino.language import _, excerpt
from tromino.programs import commands
from tromino.programs.ascii_names import restored
from tromino.programs.commands import Limits, Place
from tromino.programs.errors import error_of_process
from tromino.programs.program import BuildError, CannotRunError, LackingError
from tromino.programs.runs import Feed, Line, Run
from tromino.programs.sources import Source, write_data

PATIENCE = 4
VARIABLES = {
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",  # or the order of a set, and so a score, could change from run to run
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "ASAN_OPTIONS": "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "print_legend=0:handle_abort=1",
}
_EXCERPT_LINES = 4
_MOST_LINES = 3
_ERROR = "error: |undefined reference|relocation truncated"

Copies = dict[str, str]
"""The name of each file of a source, by the name of its copy."""


def write_out(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


@contextmanager
def fresh(place: Place, source: Source | None = None) -> Iterator[Place]:
    """A new folder for one run, so that no run sees what another left."""
    folder = tempfile.mkdtemp(dir=place.folder)
    try:
        if source:
            write_data(source, folder)
        yield place._replace(folder=Path(folder))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def within(place: Place) -> Place:
    """A folder for another build. It goes when the folder of `place` does."""
    return place._replace(folder=Path(tempfile.mkdtemp(dir=place.folder)))


def limits_of(feed: Feed) -> Limits:
    return Limits(
        feed.seconds, feed.most_bytes, limits.PROGRAM_MEMORY, PATIENCE, disk=feed.most_written
    )


def run_case(command: Sequence[str], feed: Feed, place: Place) -> Run:
    temporary = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(place.folder))  # and so removed
    place = place._replace(variables={**(place.variables or {}), **temporary})
    run = commands.run([*command, *feed.args], feed.stdin.encode(), limits_of(feed), place)
    # The folder has another name in each run, and two reports on one program must be the same.
    return run._replace(stderr=run.stderr.replace(os.fsencode(f"{place.folder}{os.sep}"), b""))


def compile_with(command: Sequence[str], place: Place, source: Source, copies: Copies) -> None:
    """Raises BuildError."""
    allowed = Limits(
        limits.BUILD_SECONDS, 2**20, 2 * limits.PROGRAM_MEMORY, PATIENCE, disk=limits.BUILD_DISK
    )
    english = place._replace(variables={**VARIABLES, "LANGUAGE": "en", "LC_MESSAGES": "C"})
    run = commands.run(command, b"", allowed, english, errors_first=True)
    if run.ending == "finished":
        return
    if run.ending in ("timeout", "memory"):
        raise CannotRunError(_("The compiler ran out of time or memory."))
    if run.ending == "disk":
        raise CannotRunError(_("The compiler wrote too much to the disk. An array may be huge."))
    output = decode(run.stdout + run.stderr).replace("\r\n", "\n")
    output = re.sub(r"(?m)^cc1: warning.*\n", "", output)
    output = output.replace(f"{place.folder}{os.sep}", "")
    errors = [line for line in output.splitlines() if re.search(_ERROR, line)]
    lines = lines_in("\n".join(errors), source, copies)
    for copy, name in copies.items():
        output = output.replace(f"./{copy}", copy).replace(copy, name)
    first = (
        re.sub(r".*?(error: |(?=undefined ref|relocation))", "", errors[0], count=1)
        if errors
        else ""
    )
    raise BuildError(first, restored(output, source.files), lines[:_MOST_LINES])


def broken_compiler(said: str, output: str) -> LackingError:
    """With the start of what the compiler wrote, which is all that is known of the cause."""
    return LackingError(f"{said}\n{excerpt(output, _EXCERPT_LINES)}")


def with_lines(run: Run, source: Source, copies: Copies, *, is_innermost_last: bool = False) -> Run:
    """Add the error and the lines that its stack trace names, with the files' own names."""
    errors = decode(run.stderr) if run.stderr else ""
    lines = lines_in(errors, source, copies)
    innermost_first = lines[::-1] if is_innermost_last else lines
    errors = restored(errors, source.files)
    return run._replace(
        lines=innermost_first[:_MOST_LINES],
        stderr=errors.encode(errors="replace"),
        error=error_of_process(errors, run.status or 0) if run.ending == "crashed" else None,
    )


def lines_in(errors: str, source: Source, copies: Copies) -> tuple[Line, ...]:
    """A stack trace may name a file without its folder."""
    names = {Path(copy).name: name for copy, name in copies.items()}
    any_name = "|".join(map(re.escape, names))
    found = re.findall(rf'(?<!\w)({any_name})(?::|", line )(\d+)', errors)
    return tuple(dict.fromkeys(source.line(names[copy], int(number)) for copy, number in found))
