"""The files of a class, from a folder, a zip or a tar. Nothing is unpacked onto the disk."""

import io
import os
import re
import tarfile
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decoded
from tromino.formats.files import files_in, read_file, require_within
from tromino.language import _, quoted

_CLUTTER = re.compile(r"(?i)\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_DOT_TAR = r"\.tar(?:-\d+| ?\(\d+\))?"  # Canvas names a second hw.tar.gz hw.tar-1.gz
_TAR = re.compile(rf"(?i)(?:{_DOT_TAR}\.(?:gz|bz2|xz)|\.tar|\.tgz)$")
_CLOSED_KINDS = "7z|rar|egg|alz|gz|bz2|xz|zst"
_CLOSED = re.compile(rf"(?i)\.(?:{_CLOSED_KINDS})$")
_ARCHIVE = re.compile(rf"(?i)(?:{_DOT_TAR})?\.(?:zip|tar|tgz|{_CLOSED_KINDS})$")
_UTF8_NAMES = 0x800


class File(NamedTuple):
    read: Callable[[int], bytes]  # raises InputError if it has more than so many bytes
    time: float = 0  # when it was last changed


Tree = dict[str, "Tree | File"]


class _Member(NamedTuple):
    name: str | bytes  # bytes, if the archive does not state their encoding
    file: File | None  # None for a folder
    size: int


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def unpacked_name(name: str) -> str:
    return _ARCHIVE.sub("", name)


def unreadable(why: str) -> File:
    def read(_most: int) -> bytes:
        raise InputError(why)

    return File(read)


class Opener:
    """Windows writes names in its code page, and macOS in UTF-8. Neither says so."""

    def __init__(self, encoding: str | None = None) -> None:
        self._encoding = encoding
        self.doubtful_name = ""  # the first that would read otherwise in another code page

    def open_class(self, path: Path, leave_out: list[Path]) -> Tree:
        if path.is_dir():
            return _open_folder(path, leave_out, is_one_work=False)
        return self.open(read_file(path, limits.CLASS_BYTES), str(path))

    def open(self, data: bytes, name: str) -> Tree:
        """Raises InputError."""
        members, size = [], 0
        for member in _members(data, name):
            members.append(member)
            _require_few(len(members), name)
            _require_small(size := size + member.size, name)
        tree: Tree = {}
        for member, text in zip(members, self._names(members), strict=True):
            parts = text.replace("\\", "/").split("/")
            if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", text):
                words = {"path": quoted(name, 200), "x": quoted(text, 200)}
                raise InputError(_("{path} has a member outside its own folder: {x}.", **words))
            _add(tree, [part for part in parts if part not in ("", ".")], member.file)
        return tree

    def _names(self, members: list[_Member]) -> list[str]:
        """All are read as one text, since a single short name fits many encodings."""
        unstated = [member.name for member in members if isinstance(member.name, bytes)]
        found = decoded(b"\0".join(unstated), self._encoding)
        texts = found.text.split("\0")
        if found.encoding != "utf-8" and not (self._encoding or self.doubtful_name):
            self.doubtful_name = next((text for text in texts if not text.isascii()), "")
        rest = iter(texts)
        return [next(rest) if isinstance(name, bytes) else name for name, _file, _size in members]


def open_work(folder: Path) -> Tree:
    """Open a folder that is all one student's. No link is followed out of it."""
    return _open_folder(folder, [], is_one_work=True)


def _open_folder(path: Path, leave_out: list[Path], *, is_one_work: bool) -> Tree:
    tree: Tree = {}
    skipped = {Path(os.path.realpath(other)) for other in leave_out}

    def stays_inside(entry: Path) -> bool:
        """Return False for a link out of the student's folder. It may lead to a private file."""
        own = path if is_one_work else path / entry.relative_to(path).parts[0]
        return Path(os.path.realpath(entry)).is_relative_to(os.path.realpath(own))

    found = [*(entry for entry in path.iterdir() if entry.is_dir()), *files_in(path, stays_inside)]
    _require_few(len(found), str(path))
    for entry in found:
        parts, real = list(entry.relative_to(path).parts), Path(os.path.realpath(entry))
        if not stays_inside(entry):
            _add(tree, parts, unreadable(_("It is a link that leads out of the student's folder.")))
        elif skipped.isdisjoint([real, *real.parents][: len(parts)]):
            file = File(partial(read_file, entry), entry.stat().st_mtime)
            _add(tree, parts, None if entry.is_dir() else file)
    return tree


def _members(data: bytes, name: str) -> Iterator[_Member]:
    is_tar, path = _TAR.search(name), quoted(name, 200)
    if _CLOSED.search(name) and not is_tar:
        raise InputError(_("{path} is a kind of archive that cannot be opened here.", path=path))
    try:
        yield from _tar_members(data, name) if is_tar else _zip_members(data)
    except InputError:
        raise
    except Exception:  # these libraries raise many kinds
        said = _("{path} is neither a folder nor a whole zip or tar file.", path=path)
        raise InputError(said) from None


def _zip_members(data: bytes) -> Iterator[_Member]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    for member in archive.infolist():
        name: str | bytes = member.filename
        # In `filename`, Windows has made a slash of each byte 0x5C, even within a letter.
        stored = member.orig_filename.partition("\0")[0]
        is_in_extra_field = member.filename not in (stored, stored.replace("\\", "/"))
        if not (member.flag_bits & _UTF8_NAMES or is_in_extra_field):
            name = stored.encode("cp437")
        file = File(
            partial(_read_member, archive, member), time.mktime((*member.date_time, 0, 0, -1))
        )
        yield _Member(
            name, None if member.filename.endswith(("/", "\\")) else file, member.file_size
        )


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    require_within(member.file_size, most)
    try:
        return archive.read(member)
    except Exception:  # a bad checksum, a password, an unknown method, ...
        raise InputError(_("The zip file is damaged, or locked with a password.")) from None


def _tar_members(data: bytes, name: str) -> Iterator[_Member]:
    """They are read at once, since a packed tar can be read only from its start."""
    with tarfile.open(fileobj=io.BytesIO(data), encoding="utf-8") as archive:
        for member in archive:
            _require_small(member.offset_data + member.size, name)
            stream = archive.extractfile(member) if member.isfile() else None
            file = File(partial(held, stream.read() if stream else b""), member.mtime)
            raw = member.name.encode(errors="surrogateescape")
            if member.isfile() or member.isdir():
                yield _Member(raw, None if member.isdir() else file, member.size)


def held(data: bytes, most: int) -> bytes:
    require_within(len(data), most)
    return data


def _require_small(size: int, name: str) -> None:
    if size > limits.CLASS_BYTES:
        words = {"path": quoted(name, 200), "most": limits.CLASS_BYTES}
        raise InputError(_("{path} unpacks to more than {most:,} bytes.", **words))


def _require_few(count: int, name: str) -> None:
    if count > limits.CLASS_FILES:
        words = {"path": quoted(name, 200), "most": limits.CLASS_FILES}
        raise InputError(_("{path} holds more than {most:,} files.", **words))


def _add(tree: Tree, parts: list[str], file: File | None) -> None:
    """A file, or a folder for None. macOS decomposes Hangul, so names are composed again."""
    for depth, part in enumerate(parts, 1):
        if _CLUTTER.fullmatch(part):
            return
        name, is_file = unicodedata.normalize("NFC", part), file and depth == len(parts)
        while name in tree and (is_file or isinstance(tree[name], File)):  # two of one name
            name = "_" + name
        below = tree.setdefault(name, file if file and is_file else {})
        tree = below if isinstance(below, dict) else tree
