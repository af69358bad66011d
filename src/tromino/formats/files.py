"""Opening users' files: reading with a limit, and replacing only when the new file is whole."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, printable, quoted

PathLike = str | os.PathLike[str]


def read_file(path: PathLike, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > most:
                raise _too_large(most)
            return read_stream(stream, most)
    except OSError as error:
        raise unreadable(path, error) from None


def read_stream(stream: IO[bytes], most: int = limits.FILE_BYTES) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**20):
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise _too_large(most)
    return b"".join(chunks)


def _too_large(most: int) -> InputError:
    return InputError(_("The input is larger than the limit of {most:,} bytes.", most=most))


def unreadable(path: PathLike, error: OSError) -> InputError:
    return InputError(_("Cannot read {path}: {why}.", path=quoted(path, 200), why=cause(error)))


def cause(error: OSError) -> str:
    """What the system said, with the usual cases in the user's language."""
    if isinstance(error, FileNotFoundError):
        return _("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    if isinstance(error, PermissionError):
        return _("permission is denied, or another program has it open")
    return printable(error.strerror or str(error))


def require_writable(path: PathLike) -> None:
    """Fail now, and not after the work, if `replacing` could not write here."""
    with _reported(path):
        if (target := _regular_target(path)) is not None:
            draft = _draft_for(target)
            draft.touch(exist_ok=False)
            draft.unlink()


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a draft beside `path`, and put it in place only if the block ends well."""
    with _reported(path):
        target = _regular_target(path)
        if target is None:
            with Path(path).open("wb") as stream:
                yield stream
            return
        draft = _draft_for(target)
        try:
            with draft.open("xb") as stream:
                yield stream
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _regular_target(path: PathLike) -> Path | None:
    """The file behind any links, or None for a device or pipe, which must not be replaced."""
    given = Path(path)
    if given.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise IsADirectoryError
    if given.exists():
        if not given.is_file():
            return None
        if not os.access(given, os.W_OK):
            raise PermissionError
    return Path(os.path.realpath(given))


def _draft_for(target: Path) -> Path:
    return target.with_name(f".tromino-{os.urandom(6).hex()}.part")


@contextmanager
def _reported(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            _("Cannot write {path}: {why}.", path=quoted(path, 200), why=cause(error))
        ) from None
