"""The files of a class, from a folder or a zip. Nothing is unpacked onto the disk."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.formats.files import files_in, read_file
from tromino.language import _, quoted

Reader = Callable[[int], bytes]
"""Gives a file's bytes, or raises InputError if there are more than so many."""
Tree = dict[str, "Tree | Reader"]

_CLUTTER = re.compile(r"(?i)\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_UTF8_NAMES = 0x800


def open_class(path: Path, leave_out: list[Path]) -> Tree:
    if not path.is_dir():
        return open_zip(read_file(path, limits.CLASS_BYTES), str(path))
    tree: Tree = {}
    skipped = {Path(os.path.realpath(other)) for other in leave_out}
    found = [*(entry for entry in path.iterdir() if entry.is_dir()), *files_in(path)]
    _require_few(len(found), str(path))
    for entry in found:
        if skipped.isdisjoint(
            [real := entry.resolve(), *real.parents][: len(entry.relative_to(path).parts)]
        ):
            _add(
                tree,
                entry.relative_to(path).parts,
                None if entry.is_dir() else partial(read_file, entry),
            )
    return tree


def open_zip(data: bytes, name: str) -> Tree:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # zipfile raises many kinds
        raise InputError(
            _("{path} is neither a folder nor a whole zip file.", path=quoted(name, 200))
        ) from None
    members, tree = archive.infolist(), Tree()
    _require_few(len(members), name)
    if sum(member.file_size for member in members) > limits.CLASS_BYTES:
        raise InputError(
            _(
                "{path} unpacks to more than {most:,} bytes.",
                path=quoted(name, 200),
                most=limits.CLASS_BYTES,
            )
        )
    for member in members:
        text = _name_of(member).replace("\\", "/")
        if ".." in text.split("/") or re.match("/|[A-Za-z]:", text):
            raise InputError(
                _(
                    "{path} has a member outside its own folder: {x}.",
                    path=quoted(name, 200),
                    x=quoted(text, 200),
                )
            )
        parts = tuple(part for part in text.split("/") if part not in ("", "."))
        _add(tree, parts, None if text.endswith("/") else partial(_read_member, archive, member))
    return tree


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows writes names in its code page, and macOS in UTF-8; neither says so."""
    try:
        return (
            member.filename
            if member.flag_bits & _UTF8_NAMES
            else decode(member.filename.encode("cp437"))
        )
    except UnicodeEncodeError:  # a newer zipfile found the name in an extra field
        return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if member.file_size > most:
        raise InputError(_("The input is larger than the limit of {most:,} bytes.", most=most))
    try:
        return archive.read(member)
    except Exception:  # a bad checksum, a password, an unknown method, ...
        raise InputError(
            _("{path} is damaged or locked in its zip file.", path=quoted(_name_of(member), 200))
        ) from None


def _require_few(count: int, name: str) -> None:
    if count > limits.CLASS_FILES:
        raise InputError(
            _(
                "{path} holds more than {most:,} files.",
                path=quoted(name, 200),
                most=limits.CLASS_FILES,
            )
        )


def _add(tree: Tree, parts: tuple[str, ...], reader: Reader | None) -> None:
    """A file, or a folder for None. macOS decomposes Hangul, so names are composed again."""
    for depth, part in enumerate(parts, 1):
        if _CLUTTER.fullmatch(part):
            return
        name, is_file = unicodedata.normalize("NFC", part), reader and depth == len(parts)
        while name in tree and (is_file or callable(tree[name])):  # two things of one name
            name = "_" + name
        below = tree.setdefault(name, reader if reader and is_file else {})
        tree = below if isinstance(below, dict) else tree
