"""What a confined command may touch, and what it was refused. All that is not listed is refused."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

Action = Literal["read", "write", "run", "link", "network", "signal"]

SETTINGS = re.compile(r"/(?:etc|sys|dev|run|proc)(?![\w.-])[\w./-]*")
"""A path in a folder where runtimes look for settings by themselves."""


class Access(NamedTuple):
    """Each path is a real one, with no link in it, and includes all that is below it."""

    readable: tuple[str, ...]  # these may be run too
    writable: tuple[str, ...]  # and these read and run
    listable: tuple[str, ...] = ()  # only the names in these may be read
    is_watched: bool = True  # its refusals are reported, which slows each `open` a little
    named_settings: frozenset[str] = frozenset()  # see `settings_named_in`

    def can_read(self, path: str) -> bool:
        return is_within(path, self.readable) or self.can_write(path)

    def can_write(self, path: str) -> bool:
        return is_within(path, self.writable)

    def can_list(self, path: str) -> bool:
        return self.can_read(path) or is_within(path, self.listable)


class Refusal(NamedTuple):
    action: Action
    path: str = ""  # as the program wrote it


def settings_named_in(texts: Iterable[str]) -> frozenset[str]:
    """Find paths such as /etc/passwd in source code. Reading one is then the program's own act."""
    return frozenset(os.path.normpath(path) for text in texts for path in SETTINGS.findall(text))


@lru_cache(256)
def cached_real_path(path: str) -> str:
    """Follow the links in a path. Every run asks about the same few, such as those in /lib."""
    return os.path.realpath(path)


def is_within(path: str, folders: tuple[str, ...]) -> bool:
    return f"{path}/".startswith(_prefixes(folders))


@lru_cache(16)
def _prefixes(folders: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{folder}/" for folder in folders)
