"""Opening users' files: reading with a limit, and replacing only when the new file is whole."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, printable, quoted

PathLike = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(_("A file is named by a string or a Path, not {x}.", x=quoted(path)))
    return Path(path)


def files_in(
    folder: PathLike, can_follow: Callable[[Path], bool] = lambda _link: True
) -> list[Path]:
    """List the files in and below a folder that are not hidden, each once however it is linked.

    A link for which `can_follow` is false is listed as a file, whatever it leads to.
    """
    seen, found = {os.path.realpath(folder)}, []

    def is_new(path: Path) -> bool:
        real = os.path.realpath(path)
        if path.name.startswith(".") or real in seen:
            return False
        seen.add(real)
        return True

    for parent, folders, names in os.walk(folder, followlinks=True):
        for entries in folders, names:
            links = (Path(parent, name) for name in entries if Path(parent, name).is_symlink())
            unfollowed = {link.name: link for link in links if not can_follow(link)}
            found += [link for name, link in unfollowed.items() if not name.startswith(".")]
            entries[:] = [name for name in entries if name not in unfollowed]
            # A thing goes by its own name rather than by a link's.
            entries.sort(key=lambda name: (Path(parent, name).is_symlink(), name))
        folders[:] = [name for name in folders if is_new(Path(parent, name))]
        found += [p for name in names if (p := Path(parent, name)).is_file() and is_new(p)]
    return sorted(found, key=natural_order)


def natural_order(name: PathLike) -> str:
    """A sort key that puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(name))


def read_file(path: PathLike, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with as_path(path).open("rb") as stream:
            require_within(os.fstat(stream.fileno()).st_size, most)
            return read_stream(stream, most)
    except OSError as error:
        raise unreadable(path, error) from None


def read_stream(stream: IO[bytes], most: int = limits.FILE_BYTES) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**20):
        chunks.append(chunk)
        size += len(chunk)
        require_within(size, most)
    return b"".join(chunks)


def require_within(size: int, most: int) -> None:
    if size > most:
        raise too_large(most)


def too_large(most: int) -> InputError:
    return InputError(_("The input is larger than the limit of {most:,} bytes.", most=most))


def unreadable(path: PathLike, error: OSError) -> InputError:
    return InputError(_("Cannot read {path}: {why}.", path=quoted(path, 200), why=cause(error)))


def cause(error: OSError) -> str:
    """What the system said, with the usual cases in the user's language."""
    if isinstance(error, FileNotFoundError):
        return _("there is no such file or folder")
    # Windows calls it a matter of permission.
    if isinstance(error, IsADirectoryError) or os.path.isdir(error.filename or ""):  # noqa: PTH112
        return _("it is a folder")
    if isinstance(error, PermissionError):
        return _("permission is denied, or another program has it open")
    return printable(error.strerror or str(error))


def require_writable(path: PathLike) -> None:
    """Fail now, and not after the work, if `replacing` could not write here."""
    with writing_errors(path):
        if (target := _regular_target(path)) is not None:
            draft = _draft_for(target)
            draft.touch(exist_ok=False)
            draft.unlink()


def require_folder(path: PathLike) -> None:
    """Make a folder to write into, if it is not there."""
    with writing_errors(path):
        as_path(path).mkdir(parents=True, exist_ok=True)
    require_writable(Path(path, "probe"))


@contextmanager
def replacing(path: PathLike, *, is_durable: bool = False) -> Iterator[IO[bytes]]:
    """Write a draft beside `path`, and put it in place only if the block ends well.

    A durable draft reaches the disk first, so that a power cut leaves the old file or the new one.
    """
    with writing_errors(path):
        target = _regular_target(path)
        if target is None:
            held = _descriptor(path)
            with Path(path).open("wb") if held is None else os.fdopen(os.dup(held), "wb") as stream:
                yield stream
            return
        draft = _draft_for(target)
        try:
            with draft.open("xb") as stream:
                yield stream
                if is_durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _regular_target(path: PathLike) -> Path | None:
    """The file behind any links, or None for a device or a stream, which must not be replaced."""
    given = as_path(path)
    if given.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise IsADirectoryError
    if given.exists():
        if not given.is_file() or _descriptor(path) is not None:
            return None
        if not os.access(given, os.W_OK):
            raise PermissionError
    return Path(os.path.realpath(given))


def _descriptor(path: PathLike) -> int | None:
    """The stream that a name such as /dev/stdout stands for, whatever file is behind it."""
    link = Path(path).absolute()
    while not (link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve()):
        if not link.is_symlink():
            return None
        link = link.parent / link.readlink()
    return int(link.name)


def _draft_for(target: Path) -> Path:
    return target.with_name(f".tromino-{os.urandom(6).hex()}.part")


@contextmanager
def writing_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's errors inside a `with` block into an InputError that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            _("Cannot write {path}: {why}.", path=quoted(path, 200), why=cause(error))
        ) from None
