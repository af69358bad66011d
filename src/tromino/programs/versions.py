"""What a file's name and time say of it: that it is another upload, or a later version."""

import posixpath
import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

# English words must stand apart, or "bold" would be old. Korean and Chinese ones run on.
_LATER = r"(?<![a-z])(?:final|latest|last|new|fixed|fix|revised|updated)(?![a-z])"
_LATER += "|최종본?|수정본?|재제출|진짜|最终版?|最新版?"
_EARLIER = r"(?<![a-z])(?:old|backup|bak|copy|draft)(?![a-z])|복사본|백업|이전|副本"
_COPY_NUMBER = r"-\d{1,2}| ?\(\d{1,2}\)"  # as Canvas and browsers add to a name that is taken
_VERSION = re.compile(rf"[ _.-]*(?:{_LATER}|{_EARLIER})\d*|[ _.-]*v\d+|{_COPY_NUMBER}")
_SAME_MOMENT = 60  # seconds, within which files were more likely copied together than written

Times = Mapping[str, float]
"""When each file was last changed, as far as that is known."""


class Newness(NamedTuple):
    """A sort key: the weightiest first."""

    fewer_earlier_words: int  # a count, negated: all may lie in a folder that is called a copy
    is_recent: bool
    later_words: int
    numbers: list[int]


def newness(paths: Collection[str], times: Times) -> dict[str, Newness]:
    """Of each, among the others."""
    latest = max((times.get(path, 0) for path in paths), default=0)
    found = {}
    for path in paths:
        said = in_words(posixpath.splitext(path)[0])
        found[path] = Newness(
            -len(re.findall(_EARLIER, said)),
            times.get(path, 0) >= latest - _SAME_MOMENT,
            len(re.findall(_LATER, said)),
            [int(digits) for digits in re.findall(r"\d+", said)],
        )
    return found


def in_words(name: str) -> str:
    """In lower case, with hwFinal as "hw final"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()


def as_uploaded(path: str) -> str:
    """Its name, without its folder, its case or a copy's number: tile.h for src/Tile-1.h."""
    name = PurePosixPath(path.casefold())
    return re.sub(rf"(?:{_COPY_NUMBER})+$", "", name.stem) + name.suffix


def original_of(path: str) -> str:
    """The same for all versions of a file: kim/hw.py for kim/hw_final.py."""
    folder, name = posixpath.split(path)
    return posixpath.join(folder, _VERSION.sub("", in_words(name)))


def file_meant(name: str, asker: str, paths: Collection[str]) -> str | None:
    """The file that another asks for by this name, though an upload has renamed or moved it."""
    wanted = posixpath.normpath(posixpath.join(posixpath.dirname(asker), name))
    if wanted in paths:
        return wanted
    alike = [path for path in paths if as_uploaded(path) == as_uploaded(name) and path != asker]
    age = newness(alike, {})

    def nearness(path: str) -> tuple[int, Newness]:
        return len(posixpath.commonprefix([path.split("/")[:-1], wanted.split("/")])), age[path]

    return max(alike, key=nearness, default=None)
