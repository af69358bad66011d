"""What all languages do alike on a computer: copy the files, compile, and run on a case."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tromino import limits
from tromino.formats.decoding import decode
from tromino.language import _, excerpt
from tromino.programs import commands
from tromino.programs.commands import Limits
from tromino.programs.contexts import RunContext
from tromino.programs.diagnostics import Copies, build_error
from tromino.programs.program import CannotRunError, LackingError
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox.access import Refusal
from tromino.programs.sources import Source, write_data

PATIENCE = 4
_EXCERPT_LINES = 4
_NOT_PERMITTED = re.compile(
    r"error: (?:cannot open file ')?(.+?)'?: (?:Permission denied|Operation not permitted)"
)
# A link is not followed, and a pipe is not waited for. Windows has neither flag.
_LEFT_FILE = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def write_out(files: dict[str, str], folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def read_left(path: Path, most: int) -> bytes:
    """Read a file that a program may have removed, or replaced by anything. Then it is empty."""
    with suppress(OSError), os.fdopen(os.open(path, _LEFT_FILE), "rb") as file:
        facts = os.fstat(file.fileno())
        if stat.S_ISREG(facts.st_mode):
            return file.read(min(facts.st_size, most))
    return b""


def remove(path: Path) -> None:
    """Remove what a program has left, as far as that can be done. A link is not followed."""
    with suppress(OSError, RecursionError):  # the second, for folders a thousand deep
        if stat.S_ISDIR(path.lstat().st_mode):
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


@contextmanager
def fresh(context: RunContext, source: Source | None = None) -> Iterator[RunContext]:
    """Make a new folder for one run, so that no run sees what another left."""
    own = within(context)
    try:
        if source:
            write_data(source, own.folder)
        yield own
    finally:
        remove(own.folder)


def within(context: RunContext) -> RunContext:
    """Make a folder for another build. It goes when the folder of `context` does."""
    return context._replace(folder=Path(tempfile.mkdtemp(dir=context.folder)))


def limits_of(feed: Feed) -> Limits:
    return Limits(
        feed.seconds, feed.most_bytes, limits.PROGRAM_MEMORY, PATIENCE, disk=feed.most_written
    )


def run_case(command: Sequence[str], feed: Feed, context: RunContext) -> Run:
    context = context.needing(context.needs.setting(TROMINO_SEED=str(feed.seed)))
    run = commands.run([*command, *feed.args], feed.stdin.encode(), limits_of(feed), context)
    # The folder has another name in each run, and two reports on one program must be the same.
    return run._replace(stderr=run.stderr.replace(os.fsencode(f"{context.folder}{os.sep}"), b""))


def compile_with(
    command: Sequence[str], context: RunContext, source: Source, copies: Copies
) -> None:
    """Run a compiler. Raise BuildError with its first error, in the files' own names."""
    allowed = Limits(
        limits.BUILD_SECONDS, 2**20, 2 * limits.PROGRAM_MEMORY, PATIENCE, disk=limits.BUILD_DISK
    )
    english = context.needs.setting(LANGUAGE="en", LC_MESSAGES="C")
    context = context._replace(needs=english, is_watched=False)
    run = commands.run(command, b"", allowed, context, errors_first=True)
    if run.ending == "finished":
        return
    if run.ending in ("timeout", "memory"):
        raise CannotRunError(_("The compiler ran out of time or memory."))
    if run.ending == "disk":
        raise CannotRunError(_("The compiler wrote too much to the disk. An array may be huge."))
    output = decode(run.stdout + run.stderr).replace("\r\n", "\n")
    output = re.sub(r"(?m)^cc1: warning.*\n", "", output)
    output = output.replace(f"{context.folder}{os.sep}", "")
    if context.is_confined:
        context.note_refusals(Refusal("read", path) for path in _NOT_PERMITTED.findall(output))
    raise build_error(output, source, copies)


def broken_compiler(said: str, output: str, context: RunContext) -> LackingError:
    """Add the start of what the compiler wrote, which is all that is known of the cause."""
    lines = [said, excerpt(output, _EXCERPT_LINES)]
    if context.is_confined:
        lines.append(_("If it works by itself, the sandbox is in its way."))
    return LackingError("\n".join(lines))
